//! A row's distance to a prototype over all its cells, in whichever way their frame measures it.

use super::groups::Groups;
use super::holes::Columns;
use super::podium::{Podium, squared_distances};
use super::sketch::Points;

pub struct Ruler<'a> {
    rows: &'a Points,
    prototypes: &'a Points,
    groups: &'a Groups,
    columns: &'a Columns,
}

impl<'a> Ruler<'a> {
    #[inline(always)]
    pub fn new(
        rows: &'a Points,
        prototypes: &'a Points,
        groups: &'a Groups,
        columns: &'a Columns,
    ) -> Self {
        Self { rows, prototypes, groups, columns }
    }

    /// The squared distances from a `row` to some `units`, for its `podium`. Those from
    /// `RESIDUALS` are lowered by their error, and the podium is told how far they may fall short.
    #[inline(always)]
    pub fn measure<const HOLES: bool, const RESIDUALS: bool, const COUNT: usize>(
        &self,
        row: usize,
        units: [u32; COUNT],
        podium: &mut Podium,
    ) -> [f32; COUNT] {
        let (true, Some(own), Some(theirs)) =
            (RESIDUALS, &self.rows.residuals, &self.prototypes.residuals)
        else {
            let mut cells = [self.rows.cells(row); COUNT];
            (0..COUNT).for_each(|at| cells[at] = self.prototypes.cells(units[at] as usize));
            return squared_distances::<HOLES, COUNT>(self.rows.cells(row), cells);
        };
        let mut squares = [0.0; COUNT];
        for (at, (mut square, mut error)) in own.measure(row, theirs, units).into_iter().enumerate()
        {
            if HOLES {
                // Both terms of the difference have the podium's errors, at the size of the first.
                let (holes, most) = (self.rows.holes(row), square + error);
                let share = (holes.len() + 64) as f32 * f32::EPSILON;
                error += share * most + 4.0 * podium.slack * (most.sqrt() + podium.slack);
                square -= self.columns.to_member(holes, self.groups.place(units[at]));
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
        let mut podium = Podium::new(self.rows.length(row), self.rows.terms());
        self.measure::<true, true, 1>(row, [unit], &mut podium)[0]
    }
}
