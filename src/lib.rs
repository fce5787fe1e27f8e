//! Self-organizing maps with data-driven relaxation (DDR-SOM) and clustering by
//! neuroevolution (NEAT-CLU).
//!
//! Each module imports only from the groups listed before its own.

pub mod limits;
pub mod math;

pub mod table;
pub mod validity;

#[cfg(feature = "formats")]
pub mod formats;

pub mod kmeans;
pub mod neat;
pub mod som;

pub mod neat_clu;
pub mod segments;

#[cfg(feature = "engine")]
pub mod run;

#[cfg(feature = "engine")]
pub mod plot;

#[cfg(all(target_arch = "wasm32", any(feature = "engine", feature = "formats")))]
pub mod web;
