//! How well a map describes its rows (§4.2 and §4.3).

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Assignment, Map};
use crate::math::task::{complete, pause, pieces};
use crate::math::{Matrix, Summary, squared_distance};

/// The paper's three errors, and two figures that other tools report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Quality {
    /// Quantization error: the mean squared distance from a row to its best unit.
    pub qe: f64,
    /// The mean of the same distances, unsquared.
    pub mean_distance: f64,
    /// Topographic error: the share of rows whose two best units are not linked.
    pub te: f64,
    /// The share of units that win no row.
    pub ne: f64,
    /// 1 − Qe / (mean squared distance to the rows' mean); 0 if the rows do not vary.
    pub explained_variance: f64,
}

impl Map {
    /// The quality of the map on `data`, given [`Map::assign`] of it.
    pub fn quality(&self, data: &Matrix, assignment: &Assignment) -> Quality {
        complete(self.assess(data, assignment))
    }

    /// [`Map::quality`], with pauses.
    pub async fn assess(&self, data: &Matrix, assignment: &Assignment) -> Quality {
        let scatter = total_scatter(data, &Summary::of(data).await.mean).await;
        self.measure(assignment, scatter).await
    }

    /// The quality on rows with this [`total_scatter`].
    pub(super) async fn measure(&self, assignment: &Assignment, scatter: f64) -> Quality {
        let (mut squares, mut distances, mut unlinked) = (0.0, 0.0, 0_u32);
        for piece in pieces(assignment.best.len(), 32) {
            for row in piece {
                let (best, second) = (assignment.best[row], assignment.second[row]);
                squares += assignment.squared_distance[row];
                distances += assignment.squared_distance[row].sqrt();
                unlinked += u32::from(!self.lattice.linked(best as usize, second as usize));
            }
            pause().await;
        }
        let (rows, units) = (assignment.best.len().max(1) as f64, self.lattice.units());
        let unused = assignment.hits(units).iter().filter(|&&hits| hits == 0).count();
        Quality {
            qe: squares / rows,
            mean_distance: distances / rows,
            te: f64::from(unlinked) / rows,
            ne: unused as f64 / units as f64,
            explained_variance: if scatter > 0.0 { 1.0 - squares / scatter } else { 0.0 },
        }
    }
}

/// The sum of the rows' squared distances to their `mean`.
pub(super) async fn total_scatter(data: &Matrix, mean: &[f64]) -> f64 {
    let mut scatter = 0.0;
    for piece in pieces(data.rows(), 4 * data.cols()) {
        scatter += piece.map(|row| squared_distance(data.row(row), mean)).sum::<f64>();
        pause().await;
    }
    scatter
}

/// Ge = Te²·Ne·Qe, each as a ratio to the `baseline` map's, on `rows` rows and `units` units.
///
/// A Te or Ne of zero counts as half a row or half a unit, so that no ratio is 0 or infinite.
/// A baseline without any quantization error leaves Qe out.
pub fn general_error(quality: &Quality, baseline: &Quality, rows: usize, units: usize) -> f64 {
    let floored = |share: f64, count: usize| if share > 0.0 { share } else { 0.5 / count as f64 };
    let te = floored(quality.te, rows) / floored(baseline.te, rows);
    let ne = floored(quality.ne, units) / floored(baseline.ne, units);
    te * te * ne * if baseline.qe > 0.0 { quality.qe / baseline.qe } else { 1.0 }
}
