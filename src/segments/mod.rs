//! The `segments` module.
