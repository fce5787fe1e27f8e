//! From a genome to its fitness: compile, run, decode, score.

use super::space::Space;
use super::{Decoding, Fitness, Params, Weights};
use crate::math::Matrix;
use crate::neat::{Batch, Genome, Network};

pub struct Judge {
    pub k: usize,
    pub fitness: Fitness,
    /// The last genome's network, its values for each row, and each row's cluster.
    pub network: Network,
    pub batch: Batch,
    pub labels: Vec<u32>,
    pub space: Space,
    /// Roughly the multiplications done, by which steps are cut to size.
    pub work: u64,
    decoding: Decoding,
    weights: Weights,
}

impl Judge {
    /// Networks read `batch`, and their partitions are judged on the same rows of `points`.
    pub fn new(batch: Batch, points: Matrix, params: &Params) -> Self {
        Self {
            k: params.k,
            fitness: params.fitness_at(0),
            network: Network::default(),
            batch,
            labels: vec![],
            space: Space::new(points, params.k),
            work: 0,
            decoding: params.mode.decoding(),
            weights: params.weights,
        }
    }

    pub fn run(&mut self, genome: &Genome) {
        self.network.compile(genome);
        self.network.run(&mut self.batch);
        let per_row = genome.links.len() + 16 * genome.nodes.len();
        self.work += per_row as u64 * (self.batch.rows() as u64 + 100);
    }

    /// Labels the rows as the genome that has just run does.
    pub fn decode(&mut self, genome: &Genome) {
        self.decoding.decode(self.k, &self.batch, genome.first_output(), &mut self.labels);
    }

    pub fn terms(&mut self, genome: &Genome) -> [f64; 3] {
        self.run(genome);
        self.decode(genome);
        if matches!(self.fitness, Fitness::SDbw | Fitness::Silhouette) {
            let rows = self.space.compared_rows() as u64;
            self.work += rows * (rows + 16 * self.space.points().cols() as u64);
        }
        self.fitness.terms(&self.weights, &mut self.space, &self.labels)
    }

    pub fn score(&mut self, genome: &Genome) -> f64 {
        self.terms(genome).iter().sum()
    }
}
