//! Kohonen's online rule: after each row x, every prototype moves by rate·K(i, u*)·(x − wᵢ).

use std::ops::Range;

use wide::f32x4;

use super::neighbourhood::{Neighbourhood, PRECISION};
use super::paths::patch;
use super::{Lattice, Map};
use crate::math::random::{self, Random};
use crate::math::task::Pace;
use crate::math::{Matrix, Summary};

/// The rate falls linearly over the whole training.
const RATES: [f64; 2] = [0.5, 0.01];
/// The most groups of weights that are remembered at once: about 40 MB.
const MOST_REMEMBERED: usize = 1 << 21;

/// K from one unit, as the groups of four units that it reaches.
type Kernel = Vec<(u32, f32x4)>;

/// One pass over the rows in random order, which takes up the `share` of the whole training.
pub(super) async fn adapt(
    map: &Map,
    data: &Matrix,
    summary: &Summary,
    neighbourhood: &mut Neighbourhood<'_>,
    share: Range<f64>,
    random: &mut Random,
) -> Matrix {
    let (zoom, mut pace) = (summary.zoom(), Pace::default());
    let narrow = |row: &[f64], narrowed: &mut Vec<(usize, f32)>| {
        let cells = row.iter().zip(&summary.centre).map(|(x, centre)| ((x - centre) * zoom) as f32);
        narrowed.clear();
        narrowed.extend(cells.enumerate().filter(|(_, x)| !x.is_nan()));
    };
    let (mut prototypes, mut row) = (Prototypes::new(map.lattice.units(), data.cols()), vec![]);
    for (unit, prototype) in map.prototypes.iter().enumerate() {
        narrow(prototype, &mut row);
        row.iter().for_each(|&(column, x)| *prototypes.cell(unit, column) = x);
    }
    let mut kernels = Kernels { of_unit: vec![vec![]; map.lattice.units()], remembered: 0 };
    for (visit, index) in random::shuffled(data.rows(), random).into_iter().enumerate() {
        let done = share.start + (share.end - share.start) * visit as f64 / data.rows() as f64;
        narrow(data.row(index), &mut row);
        let best = prototypes.best_unit(&row);
        if kernels.of_unit[best].is_empty() {
            kernels.add_around(best, &map.lattice, neighbourhood);
            pace.spend(256 * neighbourhood.window_size()).await;
        }
        prototypes.pull(
            &row,
            &kernels.of_unit[best],
            (RATES[0] + (RATES[1] - RATES[0]) * done) as f32,
        );
        pace.spend(map.prototypes.values().len() + 256).await;
    }
    let mut moved = map.prototypes.clone();
    for (unit, prototype) in moved.iter_mut().enumerate() {
        for (column, (cell, centre)) in prototype.iter_mut().zip(&summary.centre).enumerate() {
            *cell = centre + f64::from(*prototypes.cell(unit, column)) / zoom;
        }
    }
    moved
}

/// The prototypes in `f32`, column after column, in groups of four units.
struct Prototypes {
    cells: Vec<f32x4>,
    groups: usize,
}

impl Prototypes {
    /// The units that pad the last groups lie too far away to win.
    fn new(units: usize, cols: usize) -> Self {
        let groups = units.next_multiple_of(32) / 4;
        Self { cells: vec![f32x4::splat(1e6); groups * cols], groups }
    }

    fn cell(&mut self, unit: usize, column: usize) -> &mut f32 {
        &mut bytemuck::cast_slice_mut(&mut self.cells)[4 * column * self.groups + unit]
    }

    /// The unit nearest to a `row` of columns and values.
    fn best_unit(&self, row: &[(usize, f32)]) -> usize {
        let (mut least, mut best) = (f32::INFINITY, 0);
        let tiles = self.cells.as_chunks::<8>().0;
        for tile in 0..self.groups / 8 {
            let mut sums = [f32x4::ZERO; 8];
            for &(column, x) in row {
                for (sum, w) in sums.iter_mut().zip(&tiles[column * (self.groups / 8) + tile]) {
                    let gap = *w - f32x4::splat(x);
                    *sum += gap * gap;
                }
            }
            let lowest = sums.into_iter().fold(sums[0], f32x4::fast_min);
            if lowest.simd_lt(f32x4::splat(least)).any() {
                least = lowest.to_array().into_iter().fold(least, f32::min);
                let sums: [f32; 32] = bytemuck::cast(sums);
                best = 32 * tile + sums.iter().position(|&sum| sum == least).unwrap_or(0);
            }
        }
        best
    }

    fn pull(&mut self, row: &[(usize, f32)], kernel: &Kernel, rate: f32) {
        for &(column, x) in row {
            let cells = &mut self.cells[column * self.groups..][..self.groups];
            for &(group, weights) in kernel {
                let w = &mut cells[group as usize];
                *w += weights * f32x4::splat(rate) * (f32x4::splat(x) - *w);
            }
        }
    }
}

/// The kernels of the units that have won in this epoch.
struct Kernels {
    of_unit: Vec<Kernel>,
    remembered: usize,
}

impl Kernels {
    /// Works out the kernels of the patch that holds `unit`, forgetting others to make room.
    fn add_around(&mut self, unit: usize, lattice: &Lattice, neighbourhood: &mut Neighbourhood) {
        let mut others = self.of_unit.iter_mut();
        while self.remembered > MOST_REMEMBERED
            && let Some(kernel) = others.next()
        {
            self.remembered -= std::mem::take(kernel).len();
        }
        let (row, col) = lattice.row_col(unit);
        let (patch, mut weights) = (patch(lattice, row / 4 * 4, col / 4 * 4), <[_; 4]>::default());
        neighbourhood.weigh(&patch, |_| (0.0, PRECISION), |_| true, weights.each_mut());
        for (square, weights) in patch.iter().zip(&weights) {
            for (lane, source) in square.iter().enumerate() {
                let Some(source) = *source else { continue };
                let mut dense = vec![[0.0; 4]; lattice.units().div_ceil(4)];
                for (unit, weights) in weights {
                    dense.as_flattened_mut()[*unit as usize] = weights.as_array()[lane];
                }
                let reached = (0..).zip(dense).filter(|(_, weights)| *weights != [0.0; 4]);
                self.remembered -= self.of_unit[source].len();
                self.of_unit[source] =
                    reached.map(|(group, weights)| (group, f32x4::from_array(weights))).collect();
                self.remembered += self.of_unit[source].len();
            }
        }
    }
}
