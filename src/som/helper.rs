//! The far end of a [`Crew`](super::Crew).

use std::borrow::Cow;
use std::sync::Arc;

use super::competition::Share;
use super::messages::{Competed, Message, Order};
use super::totals::Totals;
use super::{Assignment, Lattice, batch};
use crate::math::Matrix;
use crate::math::search::Search;
use crate::math::task::complete;

/// Does a share of another thread's training.
#[derive(Default)]
pub struct Helper {
    shape: (usize, usize),
    cells: Vec<f64>,
    search: Option<Search>,
    share: Option<Share>,
    totals: Option<Totals>,
    prototypes: Matrix,
}

impl Helper {
    /// Carries out one of a crew's orders. The reply is empty if none is needed.
    ///
    /// # Panics
    /// If the orders are not a crew's, whole and in the order sent.
    pub fn handle(&mut self, order: &[u8]) -> Vec<u8> {
        complete(self.obey(Order::decode(order))).expect("a job begins with its rows and its plan")
    }

    async fn obey(&mut self, order: Order<'_>) -> Option<Vec<u8>> {
        match order {
            Order::Begin { rows, cols } => {
                *self = Self { shape: (rows, cols), ..Self::default() };
                self.cells.reserve_exact(rows * cols);
            }
            Order::Rows(cells) => {
                let (rows, cols) = self.shape;
                self.cells.extend(cells);
                if self.cells.len() == rows * cols {
                    let data = Matrix::new(cols, std::mem::take(&mut self.cells));
                    self.search = Some(Search::new(Arc::new(data), 0..rows).await);
                }
            }
            Order::Plan { grid, shape, torus, fixed } => {
                let lattice = Lattice::new(grid.0, grid.1, shape, torus).ok()?;
                self.totals = Some(Totals::new(fixed.clone()));
                self.share = Some(Share::new(self.search.take()?, lattice, fixed).await);
            }
            Order::Compete { prototypes, wanted, row_by_row } => {
                self.prototypes = Matrix::new(self.shape.1, prototypes);
                let share = self.share.as_mut()?;
                share.compete(&self.prototypes, wanted).await;
                let tally = Cow::Borrowed(&share.tally);
                let Assignment { best, second, squared_distance } = if row_by_row {
                    share.assignment(&self.prototypes).await
                } else {
                    Assignment::default()
                };
                return Some(Competed { tally, best, second, squared_distance }.encode());
            }
            Order::Adapt(adaptation, part) => {
                let (lattice, totals) = (&self.share.as_ref()?.lattice, self.totals.as_mut()?);
                let next =
                    batch::adapt(lattice, &self.prototypes, totals, &adaptation, part, None).await;
                return Some(next.moves().encode());
            }
        }
        Some(vec![])
    }
}
