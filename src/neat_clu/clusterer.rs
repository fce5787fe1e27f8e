//! An evolved network with all that it needs to label new rows.

use serde::{Deserialize, Serialize};

use super::{Decoding, Error, Mode};
use crate::limits;
use crate::math::Matrix;
use crate::neat::{Batch, Genome, Network};

/// Rows run at a time, which bounds the memory that labelling takes.
const BATCH_ROWS: usize = 256;

/// A network that sorts rows into clusters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Clusterer {
    /// K: the labels lie below it.
    pub k: usize,
    /// Each input is (cell − centre)/spread.
    pub centre: Vec<f64>,
    /// One spread for all columns, which keeps the data's shape.
    pub spread: f64,
    /// How the outputs name a cluster.
    pub decoding: Decoding,
    /// The network.
    pub genome: Genome,
}

/// A node's layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// Reads a feature.
    Input,
    /// Grown by evolution.
    Hidden,
    /// Read by the decoding.
    Output,
}

/// A node, for pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeView {
    /// Its layer.
    pub kind: NodeKind,
    /// Its function's name; "input" for an input.
    pub activation: &'static str,
    /// Added to its weighted sum.
    pub bias: f32,
    /// The longest chain of links from an input. The outputs share the greatest depth.
    pub depth: usize,
}

/// An enabled link, for pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkView {
    /// The node that it reads, as an index into [`Clusterer::nodes`].
    pub from: usize,
    /// The node that it feeds.
    pub to: usize,
    /// Its weight.
    pub weight: f32,
}

impl Clusterer {
    /// Wraps a genome in the input scaling and decoding that `mode` gives it for `data`.
    pub(super) fn new(genome: Genome, mode: Mode, k: usize, data: &Matrix) -> Self {
        let (mut centre, mut spread) = (vec![0.0; data.cols()], 1.0);
        if mode != Mode::Paper {
            centre = data.column_means();
            let squares = |(column, centre): (usize, &f64)| -> f64 {
                data.iter().map(|row| (row[column] - centre) * (row[column] - centre)).sum()
            };
            let largest = centre.iter().enumerate().map(squares).fold(0.0, f64::max);
            spread =
                Some((largest / data.rows() as f64).sqrt()).filter(|&s| s > 0.0).unwrap_or(1.0);
        }
        Self { k, centre, spread, decoding: mode.decoding(), genome }
    }

    /// Refuses a clusterer from a file unless it can label rows of `features` columns.
    pub fn check(&self, features: usize) -> Result<(), Error> {
        limits::COLUMNS.check(features as u64)?;
        limits::CLUSTERS.check(self.k as u64)?;
        let fits = self.k >= 2
            && usize::from(self.genome.outputs) == self.decoding.outputs(self.k)
            && [self.genome.inputs.into(), self.centre.len()] == [features; 2]
            && self.centre.iter().chain([&self.spread]).all(|value| value.is_finite())
            && self.spread > 0.0;
        if !fits {
            return Err(Error::Misfit { features, k: self.k });
        }
        Ok(self.genome.check()?)
    }

    /// The network's inputs for `count` rows from `first` on.
    pub(super) fn batch(&self, data: &Matrix, first: usize, count: usize) -> Batch {
        Batch::new(self.centre.len(), count, |row, column| {
            (data.row(first + row)[column] - self.centre[column]) / self.spread
        })
    }

    fn run(&self, data: &Matrix, read: &mut dyn FnMut(&Batch)) {
        let mut network = Network::default();
        network.compile(&self.genome);
        for first in (0..data.rows()).step_by(BATCH_ROWS) {
            let mut batch = self.batch(data, first, BATCH_ROWS.min(data.rows() - first));
            network.run(&mut batch);
            read(&batch);
        }
    }

    /// Each row's cluster.
    pub fn label(&self, data: &Matrix) -> Vec<u32> {
        let (mut labels, mut some) = (Vec::with_capacity(data.rows()), vec![]);
        self.run(data, &mut |batch| {
            self.decoding.decode(self.k, batch, self.genome.first_output(), &mut some);
            labels.extend_from_slice(&some);
        });
        labels
    }

    /// The value that one of the [`nodes`](Self::nodes) takes for each row.
    pub fn responses(&self, data: &Matrix, node: usize) -> Vec<f32> {
        let mut responses = Vec::with_capacity(data.rows());
        if let Some(place) = self.shown_places().nth(node) {
            self.run(data, &mut |batch| responses.extend_from_slice(batch.values(place)));
        }
        responses
    }

    /// The genome's places in the order of [`nodes`](Self::nodes).
    fn shown_places(&self) -> impl Iterator<Item = usize> {
        let (inputs, first_output) = (self.genome.inputs.into(), self.genome.first_output());
        (0..inputs).chain(first_output..self.genome.places()).chain(inputs..first_output)
    }

    /// The inputs in feature order, then the outputs, then the hidden nodes.
    pub fn nodes(&self) -> Vec<NodeView> {
        let genome = &self.genome;
        let (inputs, first_output) = (usize::from(genome.inputs), genome.first_output());
        let mut depths = vec![0; first_output];
        for place in inputs..first_output {
            let feeds = genome.links.iter().filter(|l| l.enabled && usize::from(l.to) == place);
            depths[place] = 1 + feeds.map(|link| depths[usize::from(link.from)]).max().unwrap_or(0);
        }
        let deepest = 1 + depths.iter().max().unwrap_or(&0);
        let view = |place: usize| match place.checked_sub(inputs).map(|node| genome.nodes[node]) {
            None => NodeView { kind: NodeKind::Input, activation: "input", bias: 0.0, depth: 0 },
            Some(node) => NodeView {
                kind: if place < first_output { NodeKind::Hidden } else { NodeKind::Output },
                activation: node.activation.name(),
                bias: node.bias,
                depth: depths.get(place).copied().unwrap_or(deepest),
            },
        };
        self.shown_places().map(view).collect()
    }

    /// The enabled links.
    pub fn links(&self) -> Vec<LinkView> {
        let mut shown = vec![0; self.genome.places()];
        self.shown_places().enumerate().for_each(|(index, place)| shown[place] = index);
        let enabled = self.genome.links.iter().filter(|link| link.enabled);
        let index = |place: u16| shown[usize::from(place)];
        enabled
            .map(|l| LinkView { from: index(l.from), to: index(l.to), weight: l.weight })
            .collect()
    }
}
