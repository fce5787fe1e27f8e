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
