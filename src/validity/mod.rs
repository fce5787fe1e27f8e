//! The `validity` module.
