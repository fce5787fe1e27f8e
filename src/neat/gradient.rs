//! Backpropagation through a compiled network, for callers that tune weights between generations.

use wide::f32x4;

use super::network::add_scaled;
use super::{Activation, Batch, Block, Genome, Network};

/// A loss's derivatives, and the memory to compute them.
#[derive(Default)]
pub struct Gradient {
    /// ∂loss/∂value for each node and row, node after node.
    errors: Vec<Block>,
    sums: Vec<Block>,
    slopes: Vec<f32>,
}

impl Gradient {
    /// ∂loss/∂weight in the order of [`Genome::weights_mut`], for a `network` of `genome` that has
    /// just run on `batch`. `output_errors` holds ∂loss/∂output, output after output, with zeros
    /// past the last row.
    pub fn of(
        &mut self,
        genome: &Genome,
        network: &Network,
        batch: &Batch,
        output_errors: &[Block],
    ) -> &[f32] {
        let width = batch.width();
        self.errors.clear();
        self.errors.resize(genome.hidden() * width, Block::default());
        self.errors.extend_from_slice(output_errors);
        self.sums.resize(width, Block::default());
        self.slopes.clear();
        self.slopes.resize(genome.links.len() + genome.nodes.len(), 0.0);
        for (node, neuron) in network.neurons.iter().enumerate().rev() {
            let (earlier, later) = self.errors.split_at_mut(node * width);
            let errors = &mut later[..width];
            if neuron.activation != Activation::Linear {
                network.sum(neuron, &batch.blocks, &mut self.sums);
                let answers = batch.blocks(network.inputs + node).as_flattened();
                let points = self.sums.as_flattened().iter().zip(answers);
                for (error, (sum, answer)) in errors.as_flattened_mut().iter_mut().zip(points) {
                    *error *= neuron.activation.slope(*sum, *answer);
                }
            }
            let ones = std::iter::repeat(&[f32x4::ONE; _]);
            self.slopes[genome.links.len() + node] = dot(errors, ones);
            for synapse in &network.synapses[neuron.incoming.clone()] {
                self.slopes[synapse.gene] = dot(errors, batch.blocks(synapse.from).iter());
                if let Some(source) = synapse.from.checked_sub(network.inputs) {
                    let pairs = earlier[source * width..].iter_mut().zip(&*errors);
                    pairs.for_each(|(sum, errors)| add_scaled(sum, errors, synapse.weight));
                }
            }
        }
        &self.slopes
    }
}

#[inline]
fn dot<'a>(a: &[Block], b: impl Iterator<Item = &'a Block>) -> f32 {
    let mut sums = Block::default();
    for (a, b) in a.iter().zip(b) {
        sums.iter_mut().zip(a).zip(b).for_each(|((sum, a), b)| *sum += *a * *b);
    }
    sums.into_iter().fold(f32x4::ZERO, |total, sum| total + sum).to_array().iter().sum()
}
