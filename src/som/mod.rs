//! Self-organizing maps, and their data-driven relaxation: Cabanes and Bennani, "Learning
//! Topological Constraints in Self-Organizing Map", ICONIP 2010.
//!
//! | The paper | Here |
//! |---|---|
//! | §2 the map, its links and its distances | `lattice`, `map` |
//! | §3.1 link values v, and the kernel K | `relaxation` |
//! | §3.2 step 1, initialisation | `start`, `schedule` |
//! | §3.2 step 2, competition | `competition`, `tally` |
//! | §3.2 step 3, adaptation | `batch` over `totals`, `blend` and `panels`, or `online` |
//! | §3.2 step 4, the loop | `epochs`, `training` |
//! | §4.2 Qe, Te, Ne and Ge | `quality` |
//!
//! `paths` and `neighbourhood` compute d and K quickly. `crew`, `helper` and `messages` share a
//! training among threads.

mod batch;
mod blend;
mod competition;
mod crew;
mod epochs;
mod helper;
mod lattice;
mod map;
mod messages;
mod neighbourhood;
mod online;
mod panels;
mod params;
mod paths;
mod polish;
mod quality;
mod relaxation;
mod schedule;
mod start;
mod tally;
mod totals;
mod training;

pub use crew::{Crew, useful_workers};
pub use epochs::Observation;
pub use helper::Helper;
pub use lattice::{Lattice, LatticeShape, Path};
pub use map::{Assignment, Map};
pub use params::{Epochs, Error, Params, Start, Update};
pub use polish::Polish;
pub use quality::{Quality, general_error};
pub use relaxation::{GridDistance, Relaxation, link_counts, link_length};
pub use training::{Step, Training};
