//! Tests of the validity indices, k-means, NEAT and NEAT-CLU.

mod clusterer;
mod embedding;
mod fitness;
mod genes;
mod kmeans;
mod network;
mod runs;
mod targets;
mod trials;
mod validity;
