//! Each row's two nearest prototypes.

use std::ops::Range;

use wide::f64x2;

use super::task::{pause, pieces};
use super::{Matrix, zoom};

/// The two prototypes nearest to each of `rows`, nearest first; the lowest index wins a tie.
pub async fn best_two(data: &Matrix, rows: Range<usize>, prototypes: &Matrix) -> Vec<[u32; 2]> {
    let (units, zoom) = (prototypes.rows(), zoom(prototypes.values()));
    let cell = |unit: usize, column: usize| prototypes.row(unit.min(units - 1))[column] * zoom;
    let mut tiles: Vec<[f64x2; 4]> = vec![];
    for first in (0..units).step_by(8) {
        tiles.extend((0..data.cols()).map(|column| {
            [0, 2, 4, 6]
                .map(|i| f64x2::from_array([cell(first + i, column), cell(first + i + 1, column)]))
        }));
    }
    let mut winners = Vec::with_capacity(rows.len());
    for piece in pieces(rows.len(), prototypes.values().len()) {
        for row in piece.map(|row| data.row(rows.start + row)) {
            let mut best = [(f64::INFINITY, 0), (f64::INFINITY, 1)];
            for (tile, first) in tiles.chunks_exact(row.len()).zip((0..).step_by(8)) {
                let mut sums = [f64x2::ZERO; 4];
                for (x, cells) in row.iter().zip(tile).filter(|(x, _)| !x.is_nan()) {
                    for (sum, cell) in sums.iter_mut().zip(cells) {
                        let gap = f64x2::splat(x * zoom) - *cell;
                        *sum += gap * gap;
                    }
                }
                for (distance, unit) in
                    bytemuck::cast::<_, [f64; 8]>(sums).into_iter().zip(first..units as u32)
                {
                    if distance < best[0].0 {
                        best = [(distance, unit), best[0]];
                    } else if distance < best[1].0 {
                        best[1] = (distance, unit);
                    }
                }
            }
            winners.push(best.map(|(_, unit)| unit));
        }
        pause().await;
    }
    winners
}
