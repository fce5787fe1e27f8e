//! What differs between one use of NEAT and another. The rates that never differ are constants
//! beside the code that uses them.

use crate::limits::{Limit, limit};

/// Link genes in one generation. Two generations are alive at once, at 16 bytes a gene. A genome
/// stops growing at its share of these.
pub const GENES: Limit = limit(
    8_000_000,
    "links in a population (genomes × columns × outputs)",
    "choose a smaller population, fewer clusters or fewer columns",
);

/// How far a weight mutation goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steps {
    /// Every weight moves with this deviation, δ; a tenth are replaced instead.
    Fixed(f32),
    /// δ is drawn for each genome, log-uniform on 0.01…1. Half the genomes change every weight
    /// and the rest a fifth of them; a hundredth of the changes are replacements.
    Mixed,
}

/// How a node is added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    /// A sigmoid splits a link (§3.1).
    Split,
    /// A node of any bending kind joins all inputs to all outputs, and may later change kind.
    Join,
}

/// One way to run NEAT.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// How far a weight mutation goes.
    pub steps: Steps,
    /// How a node is added.
    pub growth: Growth,
    /// The chance that a child gains a node.
    pub add_node: f32,
    /// The chance that a child gains a link.
    pub add_link: f32,
    /// The species count to steer the compatibility threshold toward; `None` leaves it at 3.
    pub species: Option<usize>,
    /// The quantile of the population's fitness that sharing counts as zero, as it does all below.
    /// At 0, one heavily penalised genome makes all other species look alike.
    pub baseline: f32,
}

impl Settings {
    /// The settings of §4.1, with weight steps of deviation `delta`.
    pub const fn paper(delta: f32) -> Self {
        let steps = Steps::Fixed(delta);
        Self {
            steps,
            growth: Growth::Split,
            add_node: 0.03,
            add_link: 0.05,
            species: None,
            baseline: 0.0,
        }
    }
}
