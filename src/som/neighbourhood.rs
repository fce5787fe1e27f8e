//! The kernel K, sixteen units at a time, so that no M × M matrix ever exists.
//!
//! The paper finds all shortest paths with Johnson's algorithm. On a lattice it is quicker to
//! relax every link in sweeps, down the rows and back up, until nothing changes (Bellman-Ford):
//! the sweeps have no branches, so each SIMD lane follows a source of its own.
//!
//! No link is shorter than 1 or spans more than one row and one column. So a path of length d
//! stays within d rows and columns of its source, and the sweeps stay inside that window.

use std::ops::Range;

use wide::{f32x4, i32x4};

use super::relaxation::temperature;
use super::{GridDistance, Lattice, LatticeShape, Relaxation};

/// A patch of 4 × 4 units, as four squares of 2 × 2; `None` beyond the lattice.
pub(super) type Patch = [[Option<usize>; 4]; 4];
/// One number for each unit of a [`Patch`].
pub(super) type Lanes = [f32x4; 4];

/// exp(−this) is the precision of an `f32`.
pub(super) const PRECISION: f32 = 16.7;
/// exp(−x) is zero in an `f64` beyond this.
const LAST_EXPONENT: f32 = 745.0;

/// The kernel of one epoch.
pub(super) struct Neighbourhood<'a> {
    lattice: &'a Lattice,
    /// How distances are measured, unless the links have learned lengths.
    uniform: Option<GridDistance>,
    /// Each unit's x and row.
    places: Vec<[f32; 2]>,
    /// 1/λ², times α² for SOM(α), whose links then count as 1 long.
    sharpness: f32,
    /// Per unit, the neighbours and link lengths that the downward and upward sweep read.
    steps: [Vec<[(u32, f32); 3]>; 2],
    /// Per unit, its distance from the current sources; infinite outside the window.
    distances: Vec<Lanes>,
    /// The units near the current sources, row after row.
    window: Vec<u32>,
    window_width: usize,
    /// The rows of the window that hold the sources.
    source_rows: Range<usize>,
    /// Room for those of them that are wanted.
    listed: Vec<u32>,
}

impl<'a> Neighbourhood<'a> {
    #[inline(never)]
    pub fn new(
        lattice: &'a Lattice,
        relaxation: Relaxation,
        link_counts: &[u32],
        radius: f64,
    ) -> Self {
        let (alpha, uniform) = match relaxation {
            Relaxation::Uniform { alpha, distance } => (alpha, Some(distance)),
            Relaxation::DataDriven { .. } => (1.0, None),
        };
        let link_lengths = relaxation.link_lengths(link_counts);
        let step = |unit: usize, direction: usize| match lattice.edges(unit)[direction] {
            Some(edge) => (edge.unit, (link_lengths[edge.link as usize] / alpha) as f32),
            None => (unit as u32, f32::INFINITY),
        };
        let steps = [3, 0].map(|first| {
            (0..lattice.units())
                .map(|unit| [0, 1, 2].map(|turn| step(unit, first + turn)))
                .collect()
        });
        let rate = (alpha / temperature(radius)).clamp(1e-12, 1e12);
        let distances = vec![[f32x4::splat(f32::INFINITY); 4]; lattice.units()];
        let place = |unit| [lattice.position(unit)[0] as f32, lattice.row_col(unit).0 as f32];
        Self {
            lattice,
            uniform,
            places: (0..lattice.units()).filter(|_| uniform.is_some()).map(place).collect(),
            listed: vec![0; lattice.units()],
            sharpness: (rate * rate) as f32,
            steps,
            distances,
            window: vec![],
            window_width: 0,
            source_rows: 0..0,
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

    /// Lists K from the units of `patch` to the units that are `wanted`.
    ///
    /// Each lane is divided by its largest weight, which would otherwise underflow far from
    /// the data; the divisors are returned as exponents. `range` gives each unit of the patch a
    /// bound on its distance to the nearest wanted one, and a cut: weights below exp(−cut) of the
    /// largest are zero. So is a whole lane whose largest is zero in an `f64`.
    pub fn weigh(
        &mut self,
        patch: &Patch,
        range: impl Fn(usize) -> (f32, f32),
        wanted: impl Fn(usize) -> bool,
        weights: &mut [Vec<(u32, f32x4)>; 4],
    ) -> Lanes {
        let (mut cuts, mut last) = ([0.0; 16], 0.0_f32);
        for (lane_cut, unit) in cuts.iter_mut().zip(patch.as_flattened()) {
            let (gap, cut) = unit.map_or((0.0, 0.0), &range);
            (*lane_cut, last) =
                (cut, last.max((gap * gap * self.sharpness).min(LAST_EXPONENT) + cut));
        }
        let cuts: Lanes = bytemuck::cast(cuts);
        self.measure(patch, (last / self.sharpness).sqrt() * 1.001 + 0.001);
        let (mut listed, mut nearest) = (0, [f32x4::splat(f32::INFINITY); 4]);
        for &unit in &self.window {
            self.listed[listed] = unit;
            listed += usize::from(wanted(unit as usize));
        }
        for &unit in &self.listed[..listed] {
            let distances = &self.distances[unit as usize];
            nearest
                .iter_mut()
                .zip(distances)
                .for_each(|(nearest, d)| *nearest = nearest.fast_min(*d));
        }
        let offsets = nearest.map(|nearest| nearest * nearest * f32x4::splat(self.sharpness));
        for (square, weights) in weights.iter_mut().enumerate() {
            let alive = offsets[square].simd_le(f32x4::splat(LAST_EXPONENT));
            self.list_weights(square, listed, nearest[square], alive & cuts[square], weights);
        }
        offsets
    }

    /// The weights from one square to the first `listed` units, where any is within its `cut`.
    #[inline(never)]
    fn list_weights(
        &self,
        square: usize,
        listed: usize,
        nearest: f32x4,
        cut: f32x4,
        weights: &mut Vec<(u32, f32x4)>,
    ) {
        let (sharpness, distances, mut count) =
            (f32x4::splat(self.sharpness), &self.distances[..], 0);
        weights.resize(listed, Default::default());
        for &unit in &self.listed[..listed] {
            let distance = distances[unit as usize][square];
            let exponent = (distance - nearest) * (distance + nearest) * sharpness;
            weights[count] = (unit, exponent);
            count += usize::from(exponent.simd_lt(cut).any());
        }
        weights.truncate(count);
        for (_, weight) in weights {
            let counts = weight.simd_lt(cut);
            *weight = decay(*weight & counts) & counts;
        }
    }

    /// The number of units that the last patch looked at.
    pub fn window_size(&self) -> usize {
        self.window.len()
    }

    /// Finds the distances from `patch`. Those beyond `reach` may be given as `reach`.
    fn measure(&mut self, patch: &Patch, reach: f32) {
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
        for unit in self.window.drain(..) {
            self.distances[unit as usize] = [f32x4::splat(f32::INFINITY); 4];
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

/// exp(−x) for x from 0 to 80, as 2ⁿ·exp(r) with |r| ≤ ½·ln 2 and Taylor's series for exp(r).
/// Plain multiplications and additions give the same bits everywhere.
fn decay(x: f32x4) -> f32x4 {
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    const SERIES: [f32; 6] = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let rounder = f32x4::splat((3 << 22) as f32);
    let rounded = rounder - x * f32x4::LOG2_E;
    let n = rounded - rounder;
    let r = n * f32x4::splat(-LN_2[0]) - x - n * f32x4::splat(LN_2[1]);
    let series =
        SERIES.iter().fold(f32x4::splat(1.0 / 720.0), |sum, term| sum * r + f32x4::splat(*term));
    bytemuck::cast(bytemuck::cast::<_, i32x4>(series) + (bytemuck::cast::<_, i32x4>(rounded) << 23))
}
