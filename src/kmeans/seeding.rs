//! Greedy k-means++ (Arthur and Vassilvitskii 2007): each further centroid is the best of
//! 2 + ln k rows, drawn in proportion to their squared distance from the centroids so far.

use rand::RngExt;

use crate::math::{Matrix, random::Random};
use crate::validity::distance::squared;

pub struct Seeding {
    k: usize,
    chosen: Vec<usize>,
    /// Each row's squared distance to the nearest chosen row.
    gaps: Vec<f64>,
}

impl Seeding {
    pub fn new(data: &Matrix, k: usize, random: &mut Random) -> Self {
        let first = random.random_range(0..data.rows() as u32) as usize;
        let gaps = data.iter().map(|row| squared(row, data.row(first))).collect();
        Self { k, chosen: vec![first], gaps }
    }

    /// Chooses one more centroid, and gives them all once there are k.
    pub fn step(&mut self, data: &Matrix, random: &mut Random) -> Option<Matrix> {
        let total: f64 = self.gaps.iter().sum();
        let mut best = (f64::INFINITY, 0, vec![]);
        for _ in 0..2 + libm::log(self.k as f64) as u32 {
            let mut left = random.random::<f64>() * total;
            let passes = |gap: &f64| {
                left -= gap;
                left < 0.0
            };
            let candidate = self.gaps.iter().position(passes).unwrap_or(0);
            let narrowed = |(row, gap): (&[f64], &f64)| gap.min(squared(row, data.row(candidate)));
            let gaps: Vec<f64> = data.iter().zip(&self.gaps).map(narrowed).collect();
            let scatter = gaps.iter().sum();
            if scatter < best.0 {
                best = (scatter, candidate, gaps);
            }
        }
        self.chosen.push(best.1);
        self.gaps = best.2;
        (self.chosen.len() == self.k).then(|| data.select(&self.chosen))
    }
}
