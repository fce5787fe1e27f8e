//! Distances over the lattice from sixteen units at once: the paper's d_M and d_WM.
//!
//! The paper finds all shortest paths with Johnson's algorithm. On a lattice it is quicker to
//! relax every link in sweeps, down the rows and back up, until nothing changes (Bellman-Ford):
//! the sweeps have no branches, so each SIMD lane follows a source of its own.
//!
//! No link is shorter than 1 or spans more than one row and one column. So a path of length d
//! stays within d rows and columns of its source, and the sweeps stay inside that window.

use std::ops::Range;

use wide::f32x4;

use super::{GridDistance, Lattice, LatticeShape};
use crate::math::lanes::held;

/// A patch of 4 × 4 units, as four squares of 2 × 2; `None` beyond the lattice.
pub(super) type Patch = [[Option<usize>; 4]; 4];
/// One number for each unit of a [`Patch`].
pub(super) type Lanes = [f32x4; 4];

pub(super) struct Paths<'a> {
    lattice: &'a Lattice,
    /// How distances are measured, unless the links have learned lengths.
    uniform: Option<GridDistance>,
    /// Each unit's x and row, for those distances.
    places: Vec<[f32; 2]>,
    /// Per unit, the neighbours and link lengths that the downward and upward sweep read.
    steps: [Vec<[(u32, f32); 3]>; 2],
    /// Per unit, its distance from the current sources; infinite outside the window.
    pub distances: Vec<Lanes>,
    /// The units near the current sources, row after row.
    pub window: Vec<u32>,
    window_width: usize,
    /// The rows of the window that hold the sources.
    source_rows: Range<usize>,
}

impl<'a> Paths<'a> {
    /// Over links of these `lengths`, none below 1.
    pub fn learned(lattice: &'a Lattice, lengths: &[f64]) -> Self {
        let mut steps = [Vec::with_capacity(lattice.units()), Vec::with_capacity(lattice.units())];
        for unit in 0..lattice.units() {
            let mut own = [(unit as u32, f32::INFINITY); 6];
            for (step, edge) in own.iter_mut().zip(lattice.edges(unit)) {
                *step = edge.map_or(*step, |edge| (edge.unit, lengths[edge.link as usize] as f32));
            }
            steps[0].push([own[3], own[4], own[5]]);
            steps[1].push([own[0], own[1], own[2]]);
        }
        let distances = vec![[f32x4::splat(f32::INFINITY); 4]; lattice.units()];
        Self {
            lattice,
            uniform: None,
            places: vec![],
            steps,
            distances,
            window: vec![],
            window_width: 0,
            source_rows: 0..0,
        }
    }

    /// Over a grid whose links are all 1 long.
    pub fn uniform(lattice: &'a Lattice, distance: GridDistance) -> Self {
        let place = |unit| [lattice.position(unit)[0] as f32, lattice.row_col(unit).0 as f32];
        let places = (0..lattice.units()).map(place).collect();
        Self {
            uniform: Some(distance),
            places,
            ..Self::learned(lattice, &vec![1.0; lattice.links().len()])
        }
    }

    /// The patches that tile the lattice.
    pub fn patches(&self) -> impl Iterator<Item = Patch> + use<'a> {
        let lattice = self.lattice;
        let corners = (0..lattice.cols()).step_by(4);
        corners.flat_map(move |col| {
            (0..lattice.rows()).step_by(4).map(move |row| patch(lattice, row, col))
        })
    }

    /// An upper bound on each unit's distance to the nearest unit with `hits`.
    pub fn gaps(&mut self, hits: &[u32]) -> Vec<f32> {
        self.open_window(0, f32::INFINITY);
        for (distances, _) in self.distances.iter_mut().zip(hits).filter(|(_, hits)| **hits > 0) {
            *distances = [f32x4::ZERO; 4];
        }
        self.source_rows = 0..self.lattice.rows();
        self.relax();
        self.distances.iter().map(|lanes| lanes[0].to_array()[0]).collect()
    }

    /// Finds the distances from `patch`. Those beyond `reach` may be given as `reach`.
    pub fn measure(&mut self, patch: &Patch, reach: f32) {
        self.open_window(patch[0][0].unwrap_or_default(), reach);
        if let Some(distance) = self.uniform {
            return self.measure_directly(patch, distance);
        }
        for (lane, source) in patch.as_flattened().iter().enumerate() {
            if let Some(source) = *source {
                bytemuck::cast_mut::<Lanes, [f32; 16]>(&mut self.distances[source])[lane] = 0.0;
            }
        }
        self.relax();
    }

    /// Without learned lengths, a distance follows from the gaps x and y in columns and rows.
    #[inline(never)]
    fn measure_directly(&mut self, patch: &Patch, distance: GridDistance) {
        let (lattice, places) = (self.lattice, &self.places);
        let along = |axis: usize| {
            patch
                .map(|square| f32x4::from_array(square.map(|unit| places[unit.unwrap_or(0)][axis])))
        };
        let sources = [along(0), along(1)];
        let sizes = [lattice.cols(), lattice.rows()]
            .map(|size| f32x4::splat(if lattice.is_torus() { size as f32 } else { f32::INFINITY }));
        let (hexagonal, height) =
            (lattice.shape() == LatticeShape::Hexagonal, lattice.row_height());
        for unit in self.window.iter().map(|&unit| unit as usize) {
            let (place, distances) = (places[unit], &mut self.distances[unit]);
            for (square, lanes) in distances.iter_mut().enumerate() {
                let gap = |axis: usize| {
                    let gap = (sources[axis][square] - f32x4::splat(place[axis])).abs();
                    gap.fast_min(sizes[axis] - gap)
                };
                let (x, y) = (gap(0), gap(1));
                *lanes = match distance {
                    GridDistance::Euclidean => {
                        (x * x + y * y * f32x4::splat((height * height) as f32)).sqrt()
                    }
                    GridDistance::Hops if hexagonal => y.fast_max(x + y * f32x4::HALF),
                    GridDistance::Hops => x + y,
                };
            }
        }
    }

    /// Moves the window over all within `reach` of the patch at `corner`, and fills it with
    /// `reach`, so that the sweeps spend no time on longer paths.
    fn open_window(&mut self, corner: usize, reach: f32) {
        let lattice = self.lattice;
        let unreached = held(f32x4::splat(f32::INFINITY));
        for unit in self.window.drain(..) {
            self.distances[unit as usize] = [unreached; 4];
        }
        let span = |start: usize, size: usize, reach: f32| {
            let margin = (reach as usize).min(size);
            if lattice.is_torus() {
                let first = start + size - margin.min(size / 2);
                first..first + size.min(4 + 2 * margin)
            } else {
                start.saturating_sub(margin)..size.min(start + 4 + margin)
            }
        };
        let (row, col) = lattice.row_col(corner);
        // A straight line gains on the links: rows lie closer than 1, and odd ones are shifted.
        let [down, across] = if self.uniform == Some(GridDistance::Euclidean) {
            [reach * 1.16, reach + 0.5]
        } else {
            [reach; 2]
        };
        let cols: Vec<usize> =
            span(col, lattice.cols(), across).map(|col| col % lattice.cols()).collect();
        let rows = span(row, lattice.rows(), down);
        let first_source = (row + lattice.rows() - rows.start % lattice.rows()) % lattice.rows();
        (self.window_width, self.source_rows) = (cols.len(), first_source..first_source + 4);
        for row in rows.map(|row| row % lattice.rows()) {
            self.window.extend(cols.iter().map(|&col| lattice.unit(row, col) as u32));
        }
        for &unit in &self.window {
            self.distances[unit as usize] = [f32x4::splat(reach); 4];
        }
    }

    /// Sweeps until no link offers a shorter path. A sweep skips each row unless that row, or
    /// the one that it reads, has changed since.
    #[inline(never)]
    fn relax(&mut self) {
        let (width, rows) = (self.window_width, self.window.len() / self.window_width);
        let (wraps, mut due) = (self.lattice.is_torus(), vec![[false; 2]; rows]);
        let wake = |due: &mut [[bool; 2]], row: usize| {
            due[row] = [true; 2];
            due[(row + 1) % rows][0] |= wraps || row + 1 < rows;
            due[(row + rows - 1) % rows][1] |= wraps || row > 0;
        };
        self.source_rows.clone().for_each(|row| wake(&mut due, row % rows));
        while due.as_flattened().contains(&true) {
            let turns = (0..rows).map(|row| (row, 0)).chain((0..rows).rev().map(|row| (row, 1)));
            for (row, way) in turns {
                if !std::mem::take(&mut due[row][way]) {
                    continue;
                }
                let (units, steps) = (self.window[row * width..][..width].iter(), &self.steps[way]);
                let changed = match way {
                    0 => sweep(units, steps, &mut self.distances),
                    _ => sweep(units.rev(), steps, &mut self.distances),
                };
                if changed {
                    wake(&mut due, row);
                    // Unless it wraps, a row is left with all its links of this way relaxed.
                    due[row][way] = wraps;
                }
            }
        }
    }
}

/// The patch whose first unit is in this row and column.
pub(super) fn patch(lattice: &Lattice, row: usize, col: usize) -> Patch {
    std::array::from_fn(|square| {
        std::array::from_fn(|lane| {
            let (row, col) = (row + square % 2 * 2 + lane % 2, col + square / 2 * 2 + lane / 2);
            (row < lattice.rows() && col < lattice.cols()).then(|| lattice.unit(row, col))
        })
    })
}

/// Relaxes three links of each unit in turn, and tells whether any distance fell.
fn sweep<'a>(
    units: impl Iterator<Item = &'a u32>,
    steps: &[[(u32, f32); 3]],
    distances: &mut [Lanes],
) -> bool {
    let mut units = units.map(|&unit| unit as usize).peekable();
    let Some(&first) = units.peek() else { return false };
    // The neighbour in the same row is the unit before, which need not be read back.
    let (mut beside, mut changed) = (distances[steps[first][0].0 as usize], f32x4::ZERO);
    for unit in units {
        let [(_, along), (left, from_left), (right, from_right)] = steps[unit];
        let (before, left, right) =
            (distances[unit], distances[left as usize], distances[right as usize]);
        for i in 0..4 {
            let across =
                (left[i] + f32x4::splat(from_left)).fast_min(right[i] + f32x4::splat(from_right));
            beside[i] = before[i].fast_min(across).fast_min(beside[i] + f32x4::splat(along));
            changed |= beside[i].simd_lt(before[i]);
        }
        distances[unit] = beside;
    }
    changed.any()
}
