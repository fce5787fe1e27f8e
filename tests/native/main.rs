//! The native tests, as one binary so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod support;

#[cfg(feature = "formats")]
mod data;
mod evolution;
#[cfg(feature = "engine")]
mod run;
mod segments;
mod som;
