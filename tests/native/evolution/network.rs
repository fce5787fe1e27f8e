//! The compiled SIMD network equals a naive recursive one, and so do its derivatives.

use hexloom::neat::{
    Activation, BLOCK_ROWS, Batch, Block, Dice, Genome, Gradient, Growth, Innovations, Network,
    add_link, add_node,
};
use proptest::prelude::*;

use crate::support::quick;

fn plain_activation(activation: Activation, x: f64) -> f64 {
    match activation {
        Activation::Linear => x,
        Activation::Sigmoid => 1.0 / (1.0 + (-4.9 * x).exp()),
        Activation::Tanh => x.tanh(),
        Activation::Gaussian => (-x * x).exp(),
        Activation::Square => x * x,
        Activation::Sine => (2.0 * x).sin(),
        Activation::Abs => x.abs(),
    }
}

/// The plain twin: one place's value for one row.
pub fn plain_value(genome: &Genome, row: &[f64], place: usize) -> f64 {
    let Some(node) = place.checked_sub(row.len()).map(|node| genome.nodes[node]) else {
        return row[place];
    };
    let feeds = genome.links.iter().filter(|link| link.enabled && usize::from(link.to) == place);
    let terms =
        feeds.map(|link| f64::from(link.weight) * plain_value(genome, row, link.from.into()));
    plain_activation(node.activation, f64::from(node.bias) + terms.sum::<f64>())
}

/// A genome of 3 inputs and 2 outputs with nodes of both kinds of growth, and a quarter of its
/// links disabled.
pub fn grown(seed: u32, hidden: usize) -> Genome {
    let (mut dice, mut innovations) = (Dice::new(seed), Innovations::new(3, 2));
    let mut genome = Genome::minimal(3, 2, &mut dice);
    for _ in 0..hidden {
        let growth = if dice.chance(0.5) { Growth::Split } else { Growth::Join };
        add_node(&mut genome, growth, &mut innovations, &mut dice);
        add_link(&mut genome, &mut innovations, &mut dice);
    }
    genome.weights_mut().for_each(|weight| *weight = 0.5 * dice.normal());
    genome.links.iter_mut().for_each(|link| link.enabled = dice.chance(0.75));
    genome
}

fn run(genome: &Genome, rows: &[[f64; 3]]) -> (Network, Batch) {
    let mut batch = Batch::new(3, rows.len(), |row, input| rows[row][input]);
    let mut network = Network::default();
    // What a larger network has left behind must not matter.
    for genome in [&grown(0, 9), genome] {
        network.compile(genome);
        network.run(&mut batch);
    }
    (network, batch)
}

#[track_caller]
fn assert_runs_plainly(genome: &Genome, rows: &[[f64; 3]], tolerance: f64) {
    let (_, batch) = run(genome, rows);
    for place in 0..genome.places() {
        for (row, &got) in rows.iter().zip(batch.values(place)) {
            let expected = plain_value(genome, row, place);
            let gap = (f64::from(got) - expected).abs();
            assert!(gap <= tolerance * (1.0 + expected.abs()), "{got} for {expected} at {place}");
        }
    }
}

fn some_rows() -> impl Strategy<Value = Vec<[f64; 3]>> {
    prop::collection::vec(prop::array::uniform3(-2.0..2.0), 1..70)
}

proptest! {
    #![proptest_config(quick(100))]

    #[test]
    fn any_genome_runs_as_its_plain_twin(seed: u32, hidden in 0..8_usize, rows in some_rows()) {
        let genome = grown(seed, hidden);
        prop_assert_eq!(genome.check(), Ok(()));
        assert_runs_plainly(&genome, &rows, 1e-4);
    }

    #[test]
    fn backpropagation_equals_finite_differences(seed: u32, hidden in 0..5_usize, rows in some_rows()) {
        // The loss is the first output less the second, summed over the rows.
        let loss = |genome: &Genome| -> f64 {
            let output = |row: &[f64; 3], at| plain_value(genome, row, genome.first_output() + at);
            rows.iter().map(|row| output(row, 0) - output(row, 1)).sum()
        };
        let genome = grown(seed, hidden);
        let (network, batch) = run(&genome, &rows);
        let mut errors = vec![Block::default(); 2 * batch.width()];
        let flat: &mut [f32] = bytemuck::cast_slice_mut(&mut errors);
        flat[..rows.len()].fill(1.0);
        flat[batch.width() * BLOCK_ROWS..][..rows.len()].fill(-1.0);
        let mut gradient = Gradient::default();
        for (gene, &slope) in gradient.of(&genome, &network, &batch, &errors).iter().enumerate() {
            let mut nudged = genome.clone();
            let weight = nudged.weights_mut().nth(gene).unwrap();
            let before = f64::from(*weight);
            *weight += 1e-6;
            let expected = (f64::from(*weight) - before).recip() * (loss(&nudged) - loss(&genome));
            prop_assert!((f64::from(slope) - expected).abs() < 2e-3 * (1.0 + expected.abs()));
        }
    }
}

#[test]
fn a_hidden_node_fed_by_its_bias_alone_still_counts() {
    let mut genome = grown(1, 1);
    genome.links.iter_mut().for_each(|link| link.enabled = link.from == 3);
    let (_, batch) = run(&genome, &[[1.0, 2.0, 3.0]]);
    let biases = genome.nodes[1..].iter().map(|node| node.bias);
    assert!((4..6).zip(biases).any(|(place, bias)| batch.values(place)[0] != bias));
    assert_runs_plainly(&genome, &[[1.0, 2.0, 3.0]], 1e-5);
}

#[test]
fn each_activation_is_within_a_hundred_thousandth_of_the_true_function() {
    let rows: Vec<[f64; 3]> = (-4_000..4_000).map(|x| [f64::from(x) / 256.0; 3]).collect();
    let mut genome = grown(1, 1);
    genome.nodes[0].bias = 0.0;
    genome.links.retain(|link| link.to == 3);
    genome.links.truncate(1);
    (genome.links[0].weight, genome.links[0].enabled) = (1.0, true);
    for activation in Activation::BENDING.into_iter().chain([Activation::Sigmoid]) {
        genome.nodes[0].activation = activation;
        assert_runs_plainly(&genome, &rows, 1e-5);
    }
}

#[test]
fn no_input_makes_a_node_overflow() {
    for seed in 0..20 {
        let mut genome = grown(seed, 30);
        genome.weights_mut().for_each(|weight| *weight = weight.signum() * 1e9);
        let (_, batch) = run(&genome, &[[f64::INFINITY, -1e300, f64::NAN], [1e19, 1e-300, 0.0]]);
        let mut values = (0..genome.places()).flat_map(|place| batch.values(place));
        assert!(values.all(|value| value.is_finite()));
    }
}
