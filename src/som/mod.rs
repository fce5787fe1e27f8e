//! The `som` module.
