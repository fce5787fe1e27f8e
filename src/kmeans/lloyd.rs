//! Lloyd's iteration, skipping the rows that Hamerly's bounds (2010) prove cannot change cluster.

use super::nearest_two;
use crate::math::Matrix;
use crate::validity::distance::squared;

/// A pass in which at most one row in this many changes cluster is the last. On a smaller table
/// that means that no row changes.
const SETTLED: usize = 2_000;
/// Cells compared in one step.
const STEP_WORK: usize = 8_000_000;
const UNASSIGNED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Bounds {
    cluster: u32,
    /// At least the distance to the row's own centroid.
    upper: f64,
    /// At most the distance to any other.
    lower: f64,
}

pub struct Lloyd {
    centroids: Matrix,
    /// Each cluster's sum of rows, measured from the table's first row to keep their digits.
    sums: Matrix,
    sizes: Vec<usize>,
    bounds: Vec<Bounds>,
    /// How far each centroid moved after the last pass.
    moves: Vec<f64>,
    passes_left: u32,
    next_row: usize,
    changes: usize,
}

impl Lloyd {
    pub fn new(data: &Matrix, centroids: Matrix, most_passes: u32) -> Self {
        let k = centroids.rows();
        Self {
            centroids,
            sums: Matrix::zeros(k, data.cols()),
            sizes: vec![0; k],
            bounds: vec![Bounds { cluster: UNASSIGNED, upper: 0.0, lower: 0.0 }; data.rows()],
            moves: vec![0.0; k],
            passes_left: most_passes,
            next_row: 0,
            changes: 0,
        }
    }

    pub fn centroids(&self) -> &Matrix {
        &self.centroids
    }

    /// S_W of the current clusters.
    pub fn scatter(&self, data: &Matrix) -> f64 {
        let rows = data.iter().zip(&self.bounds);
        rows.map(|(row, bounds)| squared(row, self.centroids.row(bounds.cluster as usize))).sum()
    }

    /// Continues the pass over the rows, and says whether the clusters have settled.
    pub fn step(&mut self, data: &Matrix) -> bool {
        let largest_move = self.moves.iter().copied().fold(0.0, f64::max);
        let mut work = 0;
        while self.next_row < data.rows() {
            if work > STEP_WORK {
                return false;
            }
            work += 8 + self.visit(data, self.next_row, largest_move) * (data.cols() + 8);
            self.next_row += 1;
        }
        let restarted = self.move_centroids(data);
        let settled = self.changes == 0 || (!restarted && self.changes <= data.rows() / SETTLED);
        (self.next_row, self.changes, self.passes_left) = (0, 0, self.passes_left - 1);
        settled || self.passes_left == 0
    }

    /// Gives a row to its nearest centroid, and counts the distances that this took.
    #[inline]
    fn visit(&mut self, data: &Matrix, index: usize, largest_move: f64) -> usize {
        let bounds = &mut self.bounds[index];
        let old = bounds.cluster;
        if let Some(own_move) = self.moves.get(old as usize) {
            bounds.upper += own_move;
            bounds.lower -= largest_move;
            if bounds.upper < bounds.lower {
                return 0;
            }
            bounds.upper = squared(data.row(index), self.centroids.row(old as usize)).sqrt();
            if bounds.upper < bounds.lower {
                return 1;
            }
        }
        let (cluster, least) = nearest_two(&self.centroids, data.row(index));
        *bounds = Bounds { cluster, upper: least[0].sqrt(), lower: least[1].sqrt() };
        if cluster != old {
            self.changes += 1;
            self.count(data, index, cluster, 1);
            if old != UNASSIGNED {
                self.count(data, index, old, -1);
            }
        }
        self.sizes.len()
    }

    fn count(&mut self, data: &Matrix, index: usize, cluster: u32, sign: isize) {
        let cluster = cluster as usize;
        self.sizes[cluster] = self.sizes[cluster].wrapping_add_signed(sign);
        let cells = data.row(index).iter().zip(data.row(0));
        for (sum, (value, origin)) in self.sums.row_mut(cluster).iter_mut().zip(cells) {
            *sum += sign as f64 * (value - origin);
        }
    }

    /// Moves each centroid to its rows' mean. One without rows restarts at the row that seems
    /// farthest from its own; says whether any did.
    fn move_centroids(&mut self, data: &Matrix) -> bool {
        for (cluster, &size) in self.sizes.iter().enumerate() {
            let target: Vec<f64> = if size == 0 {
                let upper = |&row: &usize| self.bounds[row].upper;
                let farthest = (0..data.rows()).max_by(|a, b| upper(a).total_cmp(&upper(b)));
                data.row(farthest.unwrap_or(0)).to_vec()
            } else {
                let sums = self.sums.row(cluster).iter().zip(data.row(0));
                sums.map(|(sum, origin)| origin + sum / size as f64).collect()
            };
            self.moves[cluster] = squared(&target, self.centroids.row(cluster)).sqrt();
            self.centroids.row_mut(cluster).copy_from_slice(&target);
        }
        self.sizes.contains(&0)
    }
}
