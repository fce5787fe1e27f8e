//! NEAT-CLU: networks that read a row and name its cluster, evolved on a cluster validity index.
//!
//! Kadish, "Clustering sensory inputs using NeuroEvolution of Augmenting Topologies", GECCO 2018.
//!
//! ```
//! use hexloom::math::Matrix;
//! use hexloom::neat_clu::{Evolution, Params, Step};
//!
//! let data = Matrix::new(1, vec![0.0, 1.0, 10.0, 11.0]);
//! let params = Params { k: 2, generations: 10, ..Params::default() };
//! let mut evolution = Evolution::new(data.into(), &params)?;
//! while evolution.step() != Step::Done {}
//!
//! let labels = evolution.champion().label(&Matrix::new(1, vec![-5.0, 0.5, 12.0]));
//! assert!(labels[0] == labels[1] && labels[1] != labels[2]);
//! # Ok::<(), hexloom::neat_clu::Error>(())
//! ```

mod clusterer;
mod course;
mod decoding;
mod evolution;
mod fitness;
mod graph;
mod judge;
mod params;
mod refinement;
mod space;
mod spectral;
mod subsets;

pub use clusterer::{Clusterer, LinkView, NodeKind, NodeView};
pub use course::{GenerationRecord, Step};
pub use decoding::Decoding;
pub use evolution::Evolution;
pub use fitness::{Fitness, FitnessChange, Weights};
pub use params::{Error, Mode, Params};
pub use spectral::embed;
