//! The genetic encoding (§3.1).

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Activation, Dice};

/// The most hidden nodes in a genome, which bounds the time and memory of a long run.
pub const MOST_HIDDEN: usize = 64;
/// Far beyond what evolution reaches, and small enough that no sum overflows.
const LARGEST_WEIGHT: f32 = 1e9;

/// A hidden or output node.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, tsify::Tsify)]
pub struct NodeGene {
    /// The historical marking: the same in every genome that has this node.
    pub id: u32,
    /// Its function.
    pub activation: Activation,
    /// Added to its weighted sum.
    pub bias: f32,
}

/// A link between two places of a [`Genome`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, tsify::Tsify)]
pub struct LinkGene {
    /// The historical marking (§3.2): the same in every genome that has this link.
    pub innovation: u32,
    /// The place that it reads.
    pub from: u16,
    /// The place that it feeds, always a later one.
    pub to: u16,
    /// Its weight.
    pub weight: f32,
    /// Whether the network uses it.
    pub enabled: bool,
}

/// A network's genes.
///
/// *Places* number the inputs from 0, and then the nodes in the order in which they are computed.
/// As every link leads to a later place, no genome has a cycle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, tsify::Tsify)]
pub struct Genome {
    /// The number of inputs.
    pub inputs: u16,
    /// The number of outputs.
    pub outputs: u16,
    /// The hidden nodes, then the outputs.
    pub nodes: Vec<NodeGene>,
    /// The links, by rising innovation number.
    pub links: Vec<LinkGene>,
}

/// Why a genome from outside cannot be run.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum GenomeError {
    /// Too few nodes for the outputs, or too many hidden ones.
    #[error("it has {nodes} nodes for {outputs} outputs")]
    Nodes {
        /// Hidden and output nodes.
        nodes: usize,
        /// The outputs that it claims.
        outputs: u16,
    },
    /// A linear hidden node, or an output that is not linear.
    #[error("node {0} has the wrong kind of activation")]
    Activation(u32),
    /// A link that leads backward or out of the network, or is there twice.
    #[error("it cannot have the link from {0} to {1}")]
    Link(u16, u16),
    /// A weight or bias that is enormous or not a number.
    #[error("it has a weight of {0:e}")]
    Weight(f32),
}

impl Genome {
    /// The minimal start (§3.4): every input linked to every output, with weights from N(0, 1).
    pub fn minimal(inputs: u16, outputs: u16, dice: &mut Dice) -> Self {
        let places = inputs..inputs + outputs;
        let output = |place: u16| NodeGene {
            id: place.into(),
            activation: Activation::Linear,
            bias: dice.normal(),
        };
        let nodes = places.clone().map(output).collect();
        let mut links = Vec::with_capacity(usize::from(inputs) * usize::from(outputs));
        links.extend(
            places
                .flat_map(|to| (0..inputs).map(move |from| (from, to)))
                .zip(0..)
                .map(|((from, to), innovation)| LinkGene::new(innovation, from, to, dice.normal())),
        );
        Self { inputs, outputs, nodes, links }
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    pub fn copy(&mut self, other: &Self) {
        (self.inputs, self.outputs) = (other.inputs, other.outputs);
        self.nodes.clone_from(&other.nodes);
        self.links.clone_from(&other.links);
    }

    /// The number of hidden nodes.
    pub fn hidden(&self) -> usize {
        self.nodes.len() - usize::from(self.outputs)
    }

    /// The place of the first output; the others follow it.
    pub fn first_output(&self) -> usize {
        usize::from(self.inputs) + self.hidden()
    }

    /// The number of places.
    pub fn places(&self) -> usize {
        usize::from(self.inputs) + self.nodes.len()
    }

    /// The id of the node at a place. An input's id is its place.
    pub fn id(&self, place: u16) -> u32 {
        place.checked_sub(self.inputs).map_or(place.into(), |node| self.nodes[usize::from(node)].id)
    }

    /// The links' weights, then the nodes' biases.
    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let weights = self.links.iter_mut().map(|link| &mut link.weight);
        weights.chain(self.nodes.iter_mut().map(|node| &mut node.bias))
    }

    /// Refuses a genome that evolution could not have made and a network could not run.
    pub fn check(&self) -> Result<(), GenomeError> {
        let (nodes, outputs) = (self.nodes.len(), self.outputs);
        if nodes.checked_sub(outputs.into()).is_none_or(|hidden| hidden > MOST_HIDDEN) {
            return Err(GenomeError::Nodes { nodes, outputs });
        }
        for (index, node) in self.nodes.iter().enumerate() {
            if (node.activation == Activation::Linear) != (index >= self.hidden()) {
                return Err(GenomeError::Activation(node.id));
            }
        }
        let mut seen = vec![false; nodes * self.places()];
        for link in &self.links {
            let (from, to) = (usize::from(link.from), usize::from(link.to));
            let forward = from < to.min(self.first_output()) && to < self.places();
            let node = to.checked_sub(self.inputs.into()).filter(|_| forward);
            if node.is_none_or(|node| std::mem::replace(&mut seen[from * nodes + node], true)) {
                return Err(GenomeError::Link(link.from, link.to));
            }
        }
        let biases = self.nodes.iter().map(|node| node.bias);
        let mut weights = self.links.iter().map(|link| link.weight).chain(biases);
        let wild = weights.find(|weight| weight.is_nan() || weight.abs() > LARGEST_WEIGHT);
        wild.map_or(Ok(()), |weight| Err(GenomeError::Weight(weight)))
    }
}

impl LinkGene {
    /// An enabled link.
    pub fn new(innovation: u32, from: u16, to: u16, weight: f32) -> Self {
        Self { innovation, from, to, weight, enabled: true }
    }
}
