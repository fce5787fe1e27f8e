//! Parts of the data between gaps in its density, of any shape.
//!
//! Units that are near the same rows are joined. Groups grow along the densest joins first, and
//! two stay apart if their join is much thinner than the lower of their peaks.

use wide::f64x2;

use super::sample::Sample;
use super::vectors::{self, dot, falling, least, root, through};
use crate::kmeans;
use crate::math::{Matrix, update};
use crate::validity::distance::squared;

/// A join with at least this share of the lower peak's density is never a gap.
const NO_GAP: f64 = 0.8;
/// The shares of gaps lie at least this far below those of the other joins.
const LEAST_CONTRAST: f64 = 0.1;
/// Standard errors added to a join's density, so that chance in a few rows makes no gap.
const DOUBT: f64 = 0.5;
/// Chance leaves clumps of fewer rows than this in a long tail. They are no parts, unless they
/// are a tenth of the table.
const CLUMP: usize = 15;
/// Rows whose kernels are held at one time.
const BLOCK: usize = 128;

/// The parts that gaps divide the data into.
pub struct Gaps {
    pub of_unit: Vec<u32>,
    pub count: usize,
    /// The least density between two large groups, as a share of the lower peak.
    pub deepest: f64,
    /// The kernel's variance over that within the parts. A coarse map blurs gaps away.
    pub coarseness: f64,
}

impl Gaps {
    pub fn find(sample: &Sample) -> Self {
        let (nodes, node_of_unit) = nodes(sample);
        let landscape = Landscape::new(nodes, sample);
        let (_, shares) = landscape.flood(f64::NEG_INFINITY);
        let deepest = shares.iter().copied().fold(1.0, f64::min);
        let (parts, _) = landscape.flood(threshold(shares));
        let of_unit = through(&parts, &node_of_unit);
        let (of_row, count) = (through(&of_unit, &sample.best), vectors::count(&parts));
        let within =
            mean_squared(&sample.rows, &vectors::means(&sample.rows, &of_row, count), &of_row);
        Self { of_unit, count, deepest, coarseness: landscape.variance / within }
    }
}

/// The prototypes in use, and each unit's among them. A map with more than 6√N of those is
/// coarsened by Ward's method, as its nodes would have too few rows to measure a density.
fn nodes(sample: &Sample) -> (Matrix, Vec<u32>) {
    let rows = sample.rows.rows();
    let of_unit = sample.tree.cut((6.0 * (rows as f64).sqrt()) as usize);
    let best: Vec<usize> = sample.best.iter().map(|&unit| unit as usize).collect();
    let of_row = through(&of_unit, &sample.best);
    (vectors::means(&sample.prototypes.select(&best), &of_row, vectors::count(&of_unit)), of_unit)
}

/// The mean squared distance from a row to its centre, kept above zero.
fn mean_squared(rows: &Matrix, centres: &Matrix, of_row: &[u32]) -> f64 {
    let each = rows.iter().zip(of_row).map(|(row, &own)| squared(row, centres.row(own as usize)));
    (each.sum::<f64>() / rows.rows() as f64).max(1e-12)
}

/// The middle of the widest interval between shares; below them all if none is wide.
fn threshold(mut shares: Vec<f64>) -> f64 {
    shares.retain(|&share| share < NO_GAP);
    shares.push(NO_GAP);
    let order = falling(&shares);
    let intervals = order.array_windows().map(|&[high, low]| (shares[high], shares[low]));
    let wide = intervals.filter(|(high, low)| high - low >= LEAST_CONTRAST);
    let widest = least(wide.map(|(high, low)| ((high + low) / 2.0, low - high)));
    widest.map_or(f64::NEG_INFINITY, |(middle, _)| middle)
}

/// The density at the nodes and along the joins between them.
struct Landscape {
    nodes: Matrix,
    /// The rows nearest to each node.
    masses: Vec<u32>,
    least_mass: u32,
    /// Of the Gaussian kernel: the nodes' Qe.
    variance: f64,
    heights: Vec<f64>,
    /// Two nodes and the least density at them and midway, the densest first.
    joins: Vec<(usize, usize, f64)>,
}

impl Landscape {
    fn new(nodes: Matrix, sample: &Sample) -> Self {
        let (nearest, joins) = neighbours(&nodes, &sample.rows);
        let variance = mean_squared(&sample.rows, &nodes, &nearest);
        let (heights, saddles) = densities(&nodes, &joins, &sample.rows, variance);
        let join = |at: usize| (joins[at].0, joins[at].1, saddles[at]);
        Self {
            masses: vectors::sizes(&nearest, nodes.rows()),
            least_mass: sample.least_group().max(CLUMP.min(sample.rows.rows() / 10)) as u32,
            joins: falling(&saddles).into_iter().map(join).collect(),
            nodes,
            variance,
            heights,
        }
    }

    /// Merges groups, densest join first, where the join's share of the lower peak is above
    /// `threshold` or one is too small to stand alone. Gives each node's part and the shares
    /// between large groups, with a 0 for each further part that is left.
    fn flood(&self, threshold: f64) -> (Vec<u32>, Vec<f64>) {
        let mut peaks: Vec<usize> = (0..self.nodes.rows()).collect();
        let (mut masses, mut shares) = (self.masses.clone(), vec![]);
        for &(a, b, density) in &self.joins {
            let (a, b) = (root(&mut peaks, a), root(&mut peaks, b));
            if a == b {
                continue;
            }
            let (high, low) = if self.heights[a] < self.heights[b] { (b, a) } else { (a, b) };
            let small = masses[a].min(masses[b]) < self.least_mass;
            let doubted = density + DOUBT * density.sqrt();
            let share =
                if small { 1.0 } else { doubted / self.heights[low].max(f64::MIN_POSITIVE) };
            shares.push(share);
            if share > threshold {
                peaks[low] = high;
                masses[high] += masses[low];
            }
        }
        let peak_of: Vec<usize> = (0..peaks.len()).map(|node| root(&mut peaks, node)).collect();
        let parts = self.parts(&peak_of, &masses);
        shares.resize(shares.len() + vectors::count(&parts) - 1, 0.0);
        (parts, shares)
    }

    /// Numbers the large groups, and gives each node of a small island to the nearest of them.
    fn parts(&self, peak_of: &[usize], masses: &[u32]) -> Vec<u32> {
        let large = |&node: &usize| masses[peak_of[node]] >= self.least_mass;
        let mainland: Vec<usize> = (0..peak_of.len()).filter(large).collect();
        let peaks: Vec<usize> =
            mainland.iter().copied().filter(|&node| peak_of[node] == node).collect();
        let part = |nearest: u32| {
            let peak = mainland.get(nearest as usize).map_or(0, |&node| peak_of[node]);
            peaks.partition_point(|&other| other < peak) as u32
        };
        kmeans::label(&self.nodes.select(&mainland), &self.nodes).into_iter().map(part).collect()
    }
}

/// Each row's nearest node, and the joins from that node to the row's next two.
fn neighbours(nodes: &Matrix, rows: &Matrix) -> (Vec<u32>, Vec<(usize, usize)>) {
    let count = nodes.rows();
    let mut joined = vec![false; count * count];
    let nearest = |row: &[f64]| {
        let mut three = [(f64::INFINITY, 0); 3];
        for (node, position) in nodes.iter().enumerate() {
            let distance = squared(row, position);
            if distance < three[2].0 {
                let place = three.iter().take_while(|other| other.0 <= distance).count();
                three.copy_within(place..2, place + 1);
                three[place] = (distance, node);
            }
        }
        let first = three[0].1;
        for &(_, next) in &three[1..count.min(3)] {
            joined[first.min(next) * count + first.max(next)] = true;
        }
        first as u32
    };
    let nearest = rows.iter().map(nearest).collect();
    (nearest, vectors::pairs(count).filter(|&(a, b)| joined[a * count + b]).collect())
}

/// The Gaussian density at each node, and each join's least at its ends and its midpoint.
///
/// With K = exp(−d²/2v), a row's kernel midway between a and b is √Kₐ·√K_b·exp(‖a−b‖²/8v), so
/// the midpoints need no distances of their own.
fn densities(
    nodes: &Matrix,
    joins: &[(usize, usize)],
    rows: &Matrix,
    variance: f64,
) -> (Vec<f64>, Vec<f64>) {
    let (mut heights, mut middles) = (vec![0.0; nodes.rows()], vec![0.0; joins.len()]);
    for block in rows.values().chunks(BLOCK * rows.cols()) {
        let mut roots = Matrix::zeros(nodes.rows(), block.len() / rows.cols());
        for ((roots, node), height) in roots.iter_mut().zip(nodes.iter()).zip(&mut heights) {
            let mut exponents = [0.0; BLOCK];
            for (exponent, row) in exponents.iter_mut().zip(block.chunks_exact(rows.cols())) {
                *exponent = squared(row, node) / (4.0 * variance);
            }
            update(roots, [&exponents; 2], |_, x, _| decay(x));
            *height += dot(roots, roots);
        }
        for (middle, &(a, b)) in middles.iter_mut().zip(joins) {
            *middle += dot(roots.row(a), roots.row(b));
        }
    }
    let saddle = |(middle, &(a, b)): (&f64, &(usize, usize))| {
        let exponent = squared(nodes.row(a), nodes.row(b)) / (8.0 * variance);
        (middle * libm::exp(exponent.min(2.0 * FADED))).min(heights[a]).min(heights[b])
    };
    let saddles = middles.iter().zip(joins).map(saddle).collect();
    (heights, saddles)
}

/// The exponent at which a kernel's root counts as zero.
const FADED: f64 = 32.0;

/// exp(−x) as the 64th power of a cubic's reciprocal: within 1e-4.
#[inline(always)]
fn decay(x: f64x2) -> f64x2 {
    let counts = x.simd_lt(f64x2::splat(FADED));
    let part = (x / 64.0) & counts;
    let base = 1.0 / (1.0 + part * (1.0 + part * (0.5 + part / 6.0)));
    (0..6).fold(base, |power, _| power * power) & counts
}
