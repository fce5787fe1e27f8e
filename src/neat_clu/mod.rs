//! The `neat_clu` module.
