//! Numbers that every learner shares.

mod axes;
mod matrix;
pub mod random;
pub mod search;
mod summary;
pub mod task;

pub use axes::{Axes, principal_axes};
pub(crate) use axes::{eigen, orthonormal, products};
pub use matrix::{Matrix, squared_distance};
pub use summary::{Summary, zoom};
