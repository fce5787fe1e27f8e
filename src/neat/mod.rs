//! The `neat` module.
