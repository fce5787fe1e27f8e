//! The rows that figures show, and the space in which they show them.

use serde::{Deserialize, Serialize};

use super::{Classes, Data};
use crate::math::{Matrix, principal_axes, random};
use crate::table::Feature;

/// More points than this hide each other, and slow each frame.
const MOST_POINTS: usize = 2_000;
const MOST_CELLS: usize = 500_000;

/// A seeded sample of the rows. It does not change while a run goes on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    /// How each column was scaled.
    pub features: Vec<Feature>,
    /// The sampled rows, scaled, with missing cells left as NaN.
    pub sample: Matrix,
    /// The number of rows that the sample stands for.
    pub total: usize,
    /// The sampled rows' classes.
    pub classes: Option<Classes>,
    /// Each sampled row's coordinates, as [`Scene::project`] gives them.
    pub points: Vec<[f64; 3]>,
    /// The share of the variance along each principal axis; empty up to two columns.
    pub shares: Vec<f64>,
    means: Vec<f64>,
    axes: Matrix,
}

impl Scene {
    pub(super) fn of(data: &Data) -> Self {
        let (total, cols) = (data.matrix.rows(), data.matrix.cols());
        let most = MOST_POINTS.min(MOST_CELLS / cols);
        let chosen = random::sample(total, most, &mut random::seeded(0, "scene"));
        let mut scene = Self {
            features: data.features.clone(),
            sample: data.matrix.select(&chosen),

            total,
            classes: data.classes.as_ref().map(|classes| classes.select(&chosen)),
            points: Vec::new(),
            shares: Vec::new(),
            means: data.means(),
            axes: Matrix::default(),
        };
        if cols > 2 {
            let complete = scene.complete();
            let axes = principal_axes(&complete, 3);
            let scatter = complete.iter().map(|row| crate::math::squared_distance(row, &axes.mean));
            let variance = (scatter.sum::<f64>() / chosen.len() as f64).max(f64::MIN_POSITIVE);
            scene.shares = axes.variances.iter().map(|along| along / variance).collect();
            scene.axes = axes.vectors;
        }
        scene.points = scene.sample.iter().map(|row| scene.project(row)).collect();
        scene
    }

    /// The sample with the column's mean in each missing cell.
    pub fn complete(&self) -> Matrix {
        self.sample.clone().filled(&self.means)
    }

    /// Where a scaled row is drawn: at its values in the file's units or, beyond two columns,
    /// on the first three principal axes.
    pub fn project(&self, row: &[f64]) -> [f64; 3] {
        let cells =
            || row.iter().zip(&self.means).map(|(&x, &mean)| if x.is_nan() { mean } else { x });
        let mut point = [0.0; 3];
        if self.shares.is_empty() {
            for ((along, cell), feature) in point.iter_mut().zip(cells()).zip(&self.features) {
                *along = feature.unscale(cell);
            }
        }
        for (along, axis) in point.iter_mut().zip(self.axes.iter()) {
            *along = cells().zip(&self.means).zip(axis).map(|((x, mean), a)| (x - mean) * a).sum();
        }
        point
    }
}
