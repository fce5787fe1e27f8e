//! NeuroEvolution of Augmenting Topologies, for feed-forward networks.
//!
//! Stanley and Miikkulainen, "Evolving Neural Networks through Augmenting Topologies",
//! Evolutionary Computation 10(2), 2002. Section numbers in this module are that paper's.
//!
//! ```
//! use hexloom::neat::{Batch, Genome, Network, Population, Settings};
//!
//! // Evolve a network that doubles its input.
//! let mut batch = Batch::new(1, 2, |row, _| [-1.0, 1.0][row]);
//! let mut network = Network::default();
//! let mut judge = |genome: &Genome| {
//!     network.compile(genome);
//!     network.run(&mut batch);
//!     let answers = batch.values(genome.first_output());
//!     -f64::from((answers[0] + 2.0).abs() + (answers[1] - 2.0).abs())
//! };
//! let mut population = Population::new(1, 1, 50, Settings::paper(0.5), 1);
//! for _generation in 0..30 {
//!     while !population.advance(&mut judge) {}
//! }
//! assert!(population.champion().fitness > -0.1);
//! ```

mod activation;
mod crossover;
mod dice;
mod genome;
mod gradient;
mod innovation;
mod mutation;
mod network;
mod population;
mod reproduction;
mod settings;
mod species;

pub use activation::{Activation, exp};
pub use crossover::{compatibility, cross};
pub use dice::Dice;
pub use genome::{Genome, GenomeError, LinkGene, MOST_HIDDEN, NodeGene};
pub use gradient::Gradient;
pub use innovation::Innovations;
pub use mutation::{add_link, add_node};
pub use network::{BLOCK_ROWS, Batch, Block, Network};
pub use population::{Member, Population};
pub use settings::{GENES, Growth, Settings, Steps};
