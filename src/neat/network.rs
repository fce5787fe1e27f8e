//! A genome compiled once and run over all rows at once.
//!
//! Rows lie side by side in SIMD lanes. Each node sums its links for 32 rows in registers, and a
//! row's answer does not depend on the rows around it.

use std::ops::Range;

use wide::f32x4;

use super::{Activation, Genome};

/// Rows that are summed together.
pub const BLOCK_ROWS: usize = 32;
/// One place's values for [`BLOCK_ROWS`] rows.
pub type Block = [f32x4; BLOCK_ROWS / 4];
/// Inputs are clamped here, so that no sum overflows.
const LARGEST_INPUT: f64 = 1e20;

/// Rows of inputs, and what each node of the last network made of them.
pub struct Batch {
    rows: usize,
    /// Place after place, each padded to whole blocks.
    pub(super) blocks: Vec<Block>,
}

impl Batch {
    /// Reads `cell(row, input)` for every row and input. NaN counts as 0.
    pub fn new(inputs: usize, rows: usize, cell: impl Fn(usize, usize) -> f64) -> Self {
        let width = rows.div_ceil(BLOCK_ROWS);
        let mut blocks = vec![Block::default(); inputs * width];
        let flat: &mut [f32] = bytemuck::cast_slice_mut(&mut blocks);
        for row in 0..rows {
            for input in 0..inputs {
                let value = cell(row, input).clamp(-LARGEST_INPUT, LARGEST_INPUT) as f32;
                flat[input * width * BLOCK_ROWS + row] = if value.is_nan() { 0.0 } else { value };
            }
        }
        Self { rows, blocks }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of blocks that each place has.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.rows.div_ceil(BLOCK_ROWS)
    }

    /// One place's values, in blocks.
    #[inline(always)]
    pub fn blocks(&self, place: usize) -> &[Block] {
        &self.blocks[place * self.width()..][..self.width()]
    }

    /// The blocks of `place` and of the places after it.
    pub fn blocks_from(&self, place: usize) -> &[Block] {
        &self.blocks[place * self.width()..]
    }

    /// One place's value for each row.
    pub fn values(&self, place: usize) -> &[f32] {
        &bytemuck::cast_slice(self.blocks(place))[..self.rows]
    }
}

pub(super) struct Neuron {
    pub bias: f32,
    pub activation: Activation,
    /// Its stretch of the synapses.
    pub incoming: Range<usize>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Synapse {
    pub from: usize,
    pub weight: f32,
    /// Its index among the genome's links.
    pub gene: usize,
}

/// The enabled links of a genome, grouped by the node that they feed.
#[derive(Default)]
pub struct Network {
    pub(super) inputs: usize,
    pub(super) neurons: Vec<Neuron>,
    pub(super) synapses: Vec<Synapse>,
}

impl Network {
    /// Becomes the network of `genome`, in the memory that it already has.
    pub fn compile(&mut self, genome: &Genome) {
        let inputs = usize::from(genome.inputs);
        let enabled = || genome.links.iter().enumerate().filter(|(_, link)| link.enabled);
        self.inputs = inputs;
        self.neurons.clear();
        self.neurons.extend(genome.nodes.iter().map(|node| Neuron {
            bias: node.bias,
            activation: node.activation,
            incoming: 0..0,
        }));
        // A counting sort: size each stretch, lay them end to end, then fill them.
        enabled()
            .for_each(|(_, link)| self.neurons[usize::from(link.to) - inputs].incoming.end += 1);
        let mut total = 0;
        for Neuron { incoming, .. } in &mut self.neurons {
            (*incoming, total) = (total..total, total + incoming.end);
        }
        self.synapses.resize(total, Synapse::default());
        for (gene, link) in enabled() {
            let end = &mut self.neurons[usize::from(link.to) - inputs].incoming.end;
            self.synapses[*end] = Synapse { from: link.from.into(), weight: link.weight, gene };
            *end += 1;
        }
    }

    /// Computes every node for every row.
    pub fn run(&self, batch: &mut Batch) {
        let width = batch.width();
        let needed = (self.inputs + self.neurons.len()) * width;
        if batch.blocks.len() < needed {
            batch.blocks.resize(needed, Block::default());
        }
        for (place, neuron) in (self.inputs..).zip(&self.neurons) {
            let (earlier, later) = batch.blocks.split_at_mut(place * width);
            self.sum(neuron, earlier, &mut later[..width]);
            neuron.activation.apply(later[..width].as_flattened_mut());
        }
    }

    /// Writes a neuron's weighted sum of the `earlier` places.
    #[inline(always)]
    pub(super) fn sum(&self, neuron: &Neuron, earlier: &[Block], sums: &mut [Block]) {
        let (synapses, width) = (&self.synapses[neuron.incoming.clone()], sums.len());
        for (index, stored) in sums.iter_mut().enumerate() {
            let mut sum: Block = [f32x4::splat(neuron.bias); _];
            for synapse in synapses {
                add_scaled(&mut sum, &earlier[synapse.from * width + index], synapse.weight);
            }
            *stored = sum;
        }
    }
}

#[inline(always)]
pub(super) fn add_scaled(sum: &mut Block, values: &Block, weight: f32) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += *value * weight);
}
