//! Numbers that every learner shares.

mod axes;
pub(crate) mod floats;
pub(crate) mod lanes;
mod matrix;
mod order;
mod products;
pub mod random;
pub mod search;
mod summary;
pub mod task;

pub use axes::{Axes, principal_axes};
pub(crate) use axes::{eigen, orthonormal};
pub use matrix::{Matrix, squared_distance};
pub(crate) use order::{quantile, range, ranked};
pub(crate) use products::{add_scaled, dot, products, update};
pub use summary::{Summary, largest, zoom};
