//! The adaptation step (§3.2, step 3), and the cost that it lowers (§2).
//!
//! wᵢ = Σₖ K(i, u*(xₖ))·xₖ / Σₖ K(i, u*(xₖ)). Rows with the same best unit share a weight, so
//! both sums run over the units' totals instead of the rows.

use serde::{Deserialize, Serialize};

use super::blend::Terms;
use super::messages::{Adaptation, raw};
use super::neighbourhood::{Neighbourhood, PRECISION};
use super::totals::Totals;
use super::{Lattice, Relaxation, panels};
use crate::math::Matrix;
use crate::math::floats::Strip;
use crate::math::task::Pace;

/// Up to this many strips, blending a unit costs no more than finding that it need not be.
const FEW_STRIPS: usize = 3;
/// Beyond this many cells in a line, it pays to collect like terms, or to list each unit's own.
const MANY_CELLS: usize = 192;

/// Every `of`th patch of the lattice, from the `index`th on.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Part {
    pub index: usize,
    pub of: usize,
}

/// Where the units of a [`Part`] go.
#[derive(Serialize, Deserialize)]
pub(super) struct Moves {
    #[serde(with = "raw")]
    units: Vec<u32>,
    #[serde(with = "raw")]
    prototypes: Vec<f64>,
    #[serde(with = "raw")]
    costs: Vec<f64>,
}

/// The next prototypes, as far as they are known.
pub(super) struct Successors {
    pub prototypes: Matrix,
    /// Σₖ K(i, u*(xₖ))·‖xₖ − wᵢ‖² of each unit i before its move, if the cost is wanted.
    pub costs: Vec<f64>,
    /// The units of the own part.
    units: Vec<usize>,
}

impl Successors {
    /// The own part, for another worker.
    pub fn moves(&self) -> Moves {
        let mut moves = Moves { units: vec![], prototypes: vec![], costs: vec![] };
        for &unit in &self.units {
            moves.units.push(unit as u32);
            moves.prototypes.extend_from_slice(self.prototypes.row(unit));
            moves.costs.push(self.costs[unit]);
        }
        moves
    }

    /// Fills in another worker's part.
    pub fn add(&mut self, moves: &Moves) {
        for (at, row) in moves.prototypes.chunks(self.prototypes.cols()).enumerate() {
            let unit = moves.units[at] as usize;
            self.prototypes.row_mut(unit).copy_from_slice(row);
            self.costs[unit] = moves.costs[at];
        }
    }
}

/// Moves a `part` of the `prototypes`. They are written over a `spare` matrix of their size, if
/// there is one.
pub(super) async fn adapt(
    lattice: &Lattice,
    prototypes: &Matrix,
    totals: &mut Totals,
    Adaptation { tally, relaxation, radius, squares }: &Adaptation<'_>,
    part: Part,
    spare: Option<Matrix>,
) -> Successors {
    let (hits, is_wide) = (tally.hits(), totals.cells() > MANY_CELLS);
    let has_like_terms = matches!(relaxation, Relaxation::Uniform { .. });
    let in_panels = is_wide && !has_like_terms && *radius <= panels::WIDEST_RADIUS;
    totals.update(tally, squares, in_panels);
    let mut neighbourhood = Neighbourhood::new(lattice, *relaxation, tally.link_counts(), *radius);
    // A unit's total weight is at least its own hits, or 1. What the busiest unit would add
    // beyond the cut is less than one rounding of that.
    let busiest = hits.iter().fold(1, |most, &hits| hits.max(most)) as f32;
    let cut = |unit: usize| PRECISION + libm::logf(busiest / hits[unit].max(1) as f32);
    let gaps = neighbourhood.paths.gaps(hits);

    let mut next = Successors {
        prototypes: spare.unwrap_or_else(|| Matrix::zeros(hits.len(), prototypes.cols())),
        costs: vec![0.0; hits.len()],
        units: vec![],
    };
    let (mut terms, mut pace) = (<[Terms; 4]>::default(), Pace::default());
    let mut lines = vec![Strip::default(); 16 * totals.width];
    for patch in neighbourhood.paths.patches().skip(part.index).step_by(part.of) {
        let offsets = neighbourhood.weigh(
            &patch,
            |unit| (gaps[unit], cut(unit)),
            |unit| hits[unit] > 0,
            terms.each_mut().map(|terms| &mut terms.ones),
        );
        let blended: usize = terms.iter().map(|terms| terms.ones.len() + 16).sum();
        for terms in &mut terms {
            if totals.width > FEW_STRIPS {
                terms.drop_negligible(hits, in_panels);
            }
            if is_wide && has_like_terms {
                terms.collect_like_terms();
            }
        }
        totals.blend(&terms, &mut lines);
        let offsets: [f32; 16] = bytemuck::cast(offsets);
        for (lane, line) in lines.chunks(totals.width).enumerate() {
            let Some(unit) = patch.as_flattened()[lane] else { continue };
            let (line, prototype) = (bytemuck::cast_slice(line), prototypes.row(unit));
            next.units.push(unit);
            totals.write_mean(line, prototype, next.prototypes.row_mut(unit));
            if !squares.is_empty() {
                next.costs[unit] =
                    libm::exp(-f64::from(offsets[lane])) * totals.cost(line, prototype);
            }
        }
        pace.spend(blended * 16 * totals.width + 128 * neighbourhood.window_size()).await;
    }
    next
}
