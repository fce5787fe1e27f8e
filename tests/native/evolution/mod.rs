//! Tests of the validity indices, k-means, NEAT and NEAT-CLU.

mod kmeans;
mod validity;
