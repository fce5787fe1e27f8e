//! Quality benchmark.

fn main() {}
