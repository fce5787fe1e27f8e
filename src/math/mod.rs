//! Numbers that every learner shares.

mod matrix;
pub mod random;

pub use matrix::{Matrix, squared_distance};
