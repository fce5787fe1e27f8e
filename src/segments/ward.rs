//! Ward's method (1963) over weighted points, by nearest-neighbour chains: no table of distances.

use super::vectors::{add_scaled, falling, least, root};
use crate::kmeans;
use crate::math::Matrix;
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
    pub fn new(points: &Matrix, weights: &[u32]) -> Self {
        let (leaves, weightless): (Vec<_>, Vec<_>) =
            (0..weights.len()).partition(|&point| weights[point] > 0);
        let centres = points.select(&leaves);
        let mut stand_ins: Vec<usize> = (0..weights.len()).collect();
        for (&point, leaf) in
            weightless.iter().zip(kmeans::label(&centres, &points.select(&weightless)))
        {
            stand_ins[point] = leaves[leaf as usize];
        }
        let weights = leaves.iter().map(|&leaf| weights[leaf].into()).collect();
        Self { merges: Clusters { centres, weights, points: leaves }.merges(), stand_ins }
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
    fn merges(mut self) -> Vec<[usize; 2]> {
        let (mut merges, mut costs, mut chain) = (vec![], vec![], vec![]);
        while self.points.len() > 1 {
            let tip = chain.pop().unwrap_or(0);
            let previous = chain.last().copied();
            // The previous cluster goes first and so wins ties, which keeps the chain from looping.
            let others = previous.into_iter().chain((0..self.points.len()).filter(|&c| c != tip));
            let Some((nearest, cost)) = least(others.map(|other| (other, self.cost(tip, other))))
            else {
                break;
            };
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

    #[inline(always)]
    fn cost(&self, a: usize, b: usize) -> f64 {
        cost(self.weights[a], self.weights[b], squared(self.centres.row(a), self.centres.row(b)))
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
