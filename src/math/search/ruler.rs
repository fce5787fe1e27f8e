//! A row's distance to a prototype over all its cells, in whichever way their frame measures it.

use super::holes::over_holes;
use super::podium::{Podium, squared_distances};
use super::sketch::Points;

pub struct Ruler<'a> {
    pub rows: &'a Points,
    pub prototypes: &'a Points,
}

impl Ruler<'_> {
    /// The squared distances from a `row` to some `units`, for its `podium`. Those from
    /// `RESIDUALS` are lowered by their error, and the podium is told how far they may fall short.
    #[inline(always)]
    pub fn measure<const HOLES: bool, const RESIDUALS: bool, const COUNT: usize>(
        &self,
        row: usize,
        units: [u32; COUNT],
        podium: &mut Podium,
    ) -> [f32; COUNT] {
        if !RESIDUALS {
            let mut cells = [self.rows.cells(row); COUNT];
            (0..COUNT).for_each(|at| cells[at] = self.prototypes.cells(units[at] as usize));
            return squared_distances::<HOLES, COUNT>(self.rows.cells(row), cells);
        }
        let (Some(own), Some(theirs)) = (&self.rows.residuals, &self.prototypes.residuals) else {
            unreachable!("points of one frame all have residuals, or none")
        };
        let mut squares = [0.0; COUNT];
        for (at, (mut square, mut error)) in own.measure(row, theirs, units).into_iter().enumerate()
        {
            if HOLES {
                // Both terms of the difference have the podium's errors, at the size of the first.
                let (holes, most) = (self.rows.holes(row), square + error);
                let share = (holes.len() + 32) as f32 * f32::EPSILON + (podium.stretch - 1.0);
                error += share * most + podium.slack * (most.sqrt() + 2.0 * podium.slack);
                square -= over_holes(holes, self.prototypes.cells(units[at] as usize));
            }
            squares[at] = if square > error { square - error } else { 0.0 };
            if 2.0 * error > podium.shortfall {
                podium.shortfall = 2.0 * error;
            }
        }
        squares
    }

    /// [`Ruler::measure`] for any row and frame, outside the hot loops.
    #[inline(never)]
    pub fn least_square(&self, row: usize, unit: u32) -> f32 {
        let mut podium = Podium::new(self.rows.length(row), self.rows.tolerance);
        if self.rows.residuals.is_some() {
            self.measure::<true, true, 1>(row, [unit], &mut podium)[0]
        } else {
            self.measure::<true, false, 1>(row, [unit], &mut podium)[0]
        }
    }
}
