//! The experiments behind the quality targets. The tests run a few seeds, the benchmark many.

use std::f64::consts::{PI, TAU};

use hexloom::kmeans::{self, KMeans};
use hexloom::math::{Matrix, random};
use hexloom::neat::{Batch, Genome, Network, Population, Settings};
use hexloom::neat_clu::{Clusterer, Evolution, Params, Step};
use hexloom::validity::{Scores, adjusted_rand, calinski_harabasz};

/// Rows and their classes.
pub type Labelled = (Matrix, Vec<u32>);

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2] + values[(values.len() - 1) / 2]) / 2.0
}

/// The champion of a whole run, after a trip through JSON.
pub fn evolve(data: &Matrix, params: &Params) -> Clusterer {
    let mut evolution = Evolution::new(data.clone().into(), params).unwrap();
    while evolution.step() != Step::Done {}
    let saved = serde_json::to_string(&evolution.champion()).unwrap();
    let loaded: Clusterer = serde_json::from_str(&saved).unwrap();
    loaded.check(data.cols()).unwrap();
    loaded
}

/// `params` with K set to the number of classes.
fn for_classes(classes: &[u32], params: &Params, seed: u32) -> Params {
    Params { k: *classes.iter().max().unwrap() as usize + 1, seed, ..params.clone() }
}

/// The champion's CH over that of k-means, or 0 if it has lost a cluster.
pub fn ch_ratio((data, classes): &Labelled, params: &Params, seed: u32) -> f64 {
    let params = for_classes(classes, params, seed);
    let scores = Scores::of(data, &evolve(data, &params).label(data), seed);
    let centroids = KMeans::new(data.clone().into(), params.k, seed).unwrap().finish();
    let baseline = calinski_harabasz(data, &kmeans::label(&centroids, data));
    if scores.clusters == params.k { scores.calinski_harabasz / baseline } else { 0.0 }
}

/// The champion's adjusted Rand index on the rows that it evolved on, and on `unseen` ones.
pub fn agreement(seen: &Labelled, unseen: &Labelled, params: &Params, seed: u32) -> [f64; 2] {
    let clusterer = evolve(&seen.0, &for_classes(&seen.1, params, seed));
    [seen, unseen].map(|(data, classes)| adjusted_rand(&clusterer.label(data), classes))
}

/// Two independent draws of a shape, both z-scored by the first's means and deviations.
pub fn two_draws(shape: &str, seed: u32) -> [Labelled; 2] {
    let mut draws = [seed, !seed].map(|seed| draw(shape, seed));
    for (column, mean) in draws[0].0.column_means().into_iter().enumerate() {
        let squares = draws[0].0.iter().map(|row| (row[column] - mean).powi(2));
        let deviation = (squares.sum::<f64>() / 299.0).sqrt();
        let rows = draws.iter_mut().flat_map(|draw| draw.0.iter_mut());
        rows.for_each(|row| row[column] = (row[column] - mean) / deviation);
    }
    draws
}

/// 300 new points like those of the sample with this name, or `noisier` than any sample.
fn draw(shape: &str, seed: u32) -> Labelled {
    let polar = |radius: f64, angle: f64| [radius * angle.cos(), radius * angle.sin()];
    let moon = |class: f64, along: f64| {
        let [x, y] = polar(1.0 - 2.0 * class, PI * along);
        [x + class, y + class / 2.0]
    };
    let ring = |class: f64, along: f64| polar(1.0 - class / 2.0, TAU * along);
    let one_of_three = |class: f64, along: f64| polar(1.0 + class, TAU * along);
    let arm = |class: f64, along: f64| {
        let angle = PI * (0.7 + 1.8 * along);
        polar(angle * (1.0 - 2.0 * class), angle)
    };
    let (count, noise, curve): (u32, f64, &dyn Fn(f64, f64) -> [f64; 2]) = match shape {
        "moons" => (2, 0.06, &moon),
        "moons_noisy" => (2, 0.12, &moon),
        "moons_noisier" => (2, 0.2, &moon),
        "rings" => (2, 0.05, &ring),
        "rings_noisy" => (2, 0.09, &ring),
        "rings_noisier" => (2, 0.13, &ring),
        "rings3" => (3, 0.08, &one_of_three),
        "spirals" => (2, 0.15, &arm),
        _ => panic!("no shape is called {shape}"),
    };
    let mut random = random::seeded(seed, shape);
    let points = (0..300).flat_map(|row| curve(f64::from(row % count), f64::from(row) / 300.0));
    let noisy = points.map(|value| value + noise * random::normal(&mut random));
    (Matrix::new(2, noisy.collect()), (0..300).map(|row| row % count).collect())
}

/// The generations and hidden nodes that 150 genomes need to get XOR right, with the fitness of
/// Stanley and Miikkulainen: (4 − summed error)², on outputs squashed by their sigmoid.
pub fn solve_xor(seed: u32) -> Option<(u32, usize)> {
    let mut batch = Batch::new(2, 4, |row, input| (row >> input & 1) as f64);
    let mut network = Network::default();
    let mut population = Population::new(2, 1, 150, Settings::paper(1.5), seed);
    (1..=300).find_map(|generation| {
        let mut solver = None;
        let mut judge = |genome: &Genome| {
            network.compile(genome);
            network.run(&mut batch);
            let answers = batch.values(genome.first_output()).iter().zip([0.0, 1.0, 1.0, 0.0]);
            let errors = answers.map(|(&sum, wanted)| {
                (1.0 / (1.0 + libm::exp(-4.9 * f64::from(sum))) - wanted).abs()
            });
            if errors.clone().all(|error| error < 0.5) {
                solver.get_or_insert((generation, genome.hidden()));
            }
            let closeness = 4.0 - errors.sum::<f64>();
            closeness * closeness
        };
        while !population.advance(&mut judge) {}
        solver
    })
}
