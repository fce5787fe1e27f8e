//! Ward's method (1963) over weighted points, by nearest-neighbour chains: no table of distances.

use super::vectors::{add_scaled, falling, root};
use crate::kmeans;
use crate::math::Matrix;
use crate::math::task::Pace;
use crate::validity::distance::squared;

/// How much the sum of squares grows when two clusters, `distance²` apart, become one.
#[inline(always)]
pub fn cost(weight: f64, other_weight: f64, squared_distance: f64) -> f64 {
    weight * other_weight / (weight + other_weight) * squared_distance
}

/// The order in which points merge. Points without weight are not leaves.
pub struct Tree {
    /// A point from each of the two clusters, the last merge first.
    merges: Vec<[usize; 2]>,
    stand_ins: Vec<usize>,
}

/// The clusters that are left, packed so that a search reads them in one run.
struct Clusters {
    centres: Matrix,
    weights: Vec<f64>,
    /// A point of each.
    points: Vec<usize>,
}

impl Tree {
    /// Merges the points, of which at least one has weight.
    pub async fn new(points: &Matrix, weights: &[u32]) -> Self {
        let (leaves, weightless): (Vec<_>, Vec<_>) =
            (0..weights.len()).partition(|&point| weights[point] > 0);
        let centres = points.select(&leaves);
        let mut stand_ins: Vec<usize> = (0..weights.len()).collect();
        let mut pace = Pace::default();
        for point in weightless {
            stand_ins[point] = leaves[kmeans::nearest(&centres, points.row(point)) as usize];
            pace.spend(leaves.len() * (points.cols() + 8)).await;
        }
        let weights = leaves.iter().map(|&leaf| weights[leaf].into()).collect();
        Self { merges: Clusters { centres, weights, points: leaves }.merges().await, stand_ins }
    }

    /// The number of points with weight.
    pub fn leaves(&self) -> usize {
        self.merges.len() + 1
    }

    /// For each point, itself if it has weight, or else the nearest that has.
    pub fn stand_ins(&self) -> &[usize] {
        &self.stand_ins
    }

    /// Each point's cluster when `count` are left, or as many as there are leaves.
    pub fn cut(&self, count: usize) -> Vec<u32> {
        let mut parents = self.stand_ins.clone();
        for &[a, b] in self.merges.iter().skip(count - 1) {
            let (a, b) = (root(&mut parents, a), root(&mut parents, b));
            parents[b] = a;
        }
        let (mut numbers, mut next) = (vec![None; parents.len()], 0..);
        let number = |point| {
            let number = &mut numbers[root(&mut parents, point)];
            *number = number.or_else(|| next.next());
            *number
        };
        (0..self.stand_ins.len()).filter_map(number).collect()
    }
}

impl Clusters {
    /// Follows each cluster to its nearest until two are each other's, and merges those. As a
    /// merge never brings clusters closer, sorting by cost gives Ward's own order.
    async fn merges(mut self) -> Vec<[usize; 2]> {
        let (mut merges, mut costs, mut chain) = (vec![], vec![], vec![]);
        let mut pace = Pace::default();
        while self.points.len() > 1 {
            pace.spend(self.points.len() * (self.centres.cols() + 8)).await;
            let (tip, previous) = (chain.pop().unwrap_or(0), chain.last().copied());
            let (nearest, cost) = self.nearest(tip, previous);
            if Some(nearest) != previous {
                chain.retain(|&cluster| cluster != nearest);
                chain.extend([tip, nearest]);
                continue;
            }
            chain.pop();
            merges.push([self.points[tip], self.points[nearest]]);
            costs.push(cost);
            let (kept, freed) = (tip.min(nearest), tip.max(nearest));
            self.merge(kept, freed);
            chain.iter_mut().filter(|c| **c == self.points.len()).for_each(|moved| *moved = freed);
        }
        falling(&costs).into_iter().map(|merge| merges[merge]).collect()
    }

    /// The cluster that is cheapest to merge with `tip`, and that cost. The `previous` one in the
    /// chain wins ties, which keeps the chain from looping.
    #[inline(never)]
    fn nearest(&self, tip: usize, previous: Option<usize>) -> (usize, f64) {
        let (centre, weight) = (self.centres.row(tip), self.weights[tip]);
        let mut best = (usize::from(tip == 0), f64::INFINITY);
        for (other, (theirs, &their_weight)) in self.centres.iter().zip(&self.weights).enumerate() {
            let cost = cost(weight, their_weight, squared(centre, theirs));
            if cost <= best.1 && other != tip && (cost < best.1 || Some(other) == previous) {
                best = (other, cost);
            }
        }
        best
    }

    /// Adds `freed` to `kept`, and moves the last cluster into its place.
    fn merge(&mut self, kept: usize, freed: usize) {
        let mut offset = self.centres.row(freed).to_vec();
        add_scaled(&mut offset, -1.0, self.centres.row(kept));
        let weight = self.weights.swap_remove(freed);
        self.weights[kept] += weight;
        add_scaled(self.centres.row_mut(kept), weight / self.weights[kept], &offset);
        self.points.swap_remove(freed);
        let last = self.centres.row(self.points.len()).to_vec();
        self.centres.row_mut(freed).copy_from_slice(&last);
    }
}
