//! SIMD distances between complete rows. Sums run in one fixed order on every platform.

use wide::f64x2;

use crate::math::Matrix;

/// Squared Euclidean distance between two rows without missing cells.
#[inline]
pub fn squared(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [f64x2::ZERO; 2];
    for (a, b) in a_fours.iter().zip(b_fours) {
        let (a, b): ([f64x2; 2], [f64x2; 2]) = (bytemuck::cast(*a), bytemuck::cast(*b));
        let gaps = [a[0] - b[0], a[1] - b[1]];
        sums = [sums[0] + gaps[0] * gaps[0], sums[1] + gaps[1] * gaps[1]];
    }
    let [even, odd] = (sums[0] + sums[1]).to_array();
    a_rest.iter().zip(b_rest).fold(even + odd, |sum, (a, b)| sum + (a - b) * (a - b))
}

/// Rows in a tile.
const TILE: usize = 8;
type Tile = [f64x2; TILE / 2];

/// Rows stored eight at a time, column by column, to measure one point against many.
pub struct Tiles {
    cols: usize,
    cells: Vec<Tile>,
    distances: Vec<Tile>,
    rows: usize,
}

impl Tiles {
    /// Copies the rows of `data`.
    pub fn new(data: &Matrix) -> Self {
        let (rows, cols) = (data.rows(), data.cols().max(1));
        let mut cells = vec![Tile::default(); rows.div_ceil(TILE) * cols];
        let flat: &mut [f64] = bytemuck::cast_slice_mut(&mut cells);
        for (index, row) in data.iter().enumerate() {
            for (column, value) in row.iter().enumerate() {
                flat[(index / TILE * cols + column) * TILE + index % TILE] = *value;
            }
        }
        Self { cols, cells, distances: vec![Tile::default(); rows.div_ceil(TILE)], rows }
    }

    /// The distance, not squared, from `point` to each row from `first` on.
    pub fn distances(&mut self, point: &[f64], first: usize) -> &[f64] {
        let tiles = self.cells.chunks_exact(self.cols).zip(&mut self.distances);
        for (columns, distances) in tiles.skip(first / TILE) {
            let mut sums = Tile::default();
            for (column, &value) in columns.iter().zip(point) {
                for (sum, cells) in sums.iter_mut().zip(column) {
                    let gap = *cells - f64x2::splat(value);
                    *sum += gap * gap;
                }
            }
            *distances = sums.map(f64x2::sqrt);
        }
        &bytemuck::cast_slice(&self.distances)[first..self.rows]
    }
}
