//! Principal axes: the directions in which the rows vary most.

use std::ops::Range;

use nalgebra::DMatrix;
use rand::RngExt;

use super::floats::Floats;
use super::products::{add_products, add_scaled, dot, products, subtract, update};
use super::task::{Pace, complete, pause, ranges};
use super::{Matrix, Summary, random};

/// Up to this many columns the whole covariance matrix is solved, at a cost of columns³.
pub(super) const MOST_SOLVED_COLUMNS: usize = 128;
/// Subspace iteration carries this many axes more than were asked for, to converge sooner.
const SPARE_AXES: usize = 6;
/// It stops when the next round would turn the two leading axes by less than this many radians,
/// or after `MOST_ROUNDS`: axes that take longer have rivals of nearly the same variance.
const TOLERANCE: f64 = 5e-3;
const MOST_ROUNDS: usize = 12;
/// Its first rounds, which only have to come near, read about this many rows.
const WARM_UP_ROWS: usize = 256;
/// Rows that are centred and multiplied at a time, to stay in the cache.
const CHUNK: usize = 64;

/// The leading eigenvectors of a table's covariance matrix.
#[derive(Clone, Debug)]
pub struct Axes {
    /// Each column's mean.
    pub mean: Vec<f64>,
    /// The variance along each axis, with divisor N, largest first.
    pub variances: Vec<f64>,
    /// The square roots of the variances, which hold where those are too small for an `f64`.
    pub deviations: Vec<f64>,
    /// One axis a row, of length 1, with its largest entry positive.
    pub vectors: Matrix,
}

/// The first `count` principal axes, or one per column if that is fewer.
/// A missing cell counts as its column's mean.
pub fn principal_axes(data: &Matrix, count: usize) -> Axes {
    complete(async { Axes::of(data, &Summary::of(data).await, count).await })
}

impl Axes {
    /// [`principal_axes`], with pauses.
    pub async fn of(data: &Matrix, summary: &Summary, count: usize) -> Self {
        Self::with_spares(data, summary, count, SPARE_AXES).await
    }

    /// With fewer `spares`, a wide table's axes are quicker to find, and the last are rougher.
    pub(super) async fn with_spares(
        data: &Matrix,
        summary: &Summary,
        count: usize,
        spares: usize,
    ) -> Self {
        let (zoom, count) = (summary.zoom(), count.min(data.cols()));
        let rows = Centred { data, mean: &summary.mean, zoom, step: 1 };
        let (scatter, vectors) = if data.cols() <= MOST_SOLVED_COLUMNS {
            eigen(&rows.scatter().await)
        } else {
            iterate_subspace(rows, (count + spares).min(data.cols())).await
        };
        let deviation = |scatter: &f64| (scatter / data.rows().max(1) as f64).sqrt() / zoom;
        let deviations: Vec<f64> = scatter[..count].iter().map(deviation).collect();
        let mut vectors = vectors.select(&Vec::from_iter(0..count));
        vectors.iter_mut().for_each(orient);
        let variances = deviations.iter().map(|deviation| deviation * deviation).collect();
        Self { mean: summary.mean.clone(), variances, deviations, vectors }
    }
}

/// Every `step`th row, less the mean and zoomed: the matrix X below.
#[derive(Clone, Copy)]
struct Centred<'a> {
    data: &'a Matrix,
    mean: &'a [f64],
    zoom: f64,
    step: usize,
}

impl Centred<'_> {
    fn chunks(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        ranges(self.data.rows().div_ceil(self.step), CHUNK)
    }

    /// XᵀX, of which only the lower triangle is complete.
    async fn scatter(&self) -> Matrix {
        let (cols, mut pace) = (self.mean.len(), Pace::default());
        let mut scatter = Matrix::zeros(cols, cols);
        for rows in self.chunks() {
            let mut chunk = Matrix::zeros(rows.len(), cols);
            for (cells, row) in chunk.iter_mut().zip(rows) {
                if subtract(cells, self.row(row), self.mean, self.zoom).is_nan() {
                    update(cells, [self.mean; 2], |gap, _, _| gap & gap.simd_eq(gap));
                }
            }
            let columns = chunk.transposed();
            add_products(&columns, &columns, &mut scatter, true);
            pace.spend(CHUNK * cols * (cols + 8)).await;
        }
        scatter
    }

    /// XᵀX applied to each row of `basis`. The tolerance is far above the errors of `f32`.
    async fn apply(&self, basis: &Matrix) -> Matrix {
        let (mut image, mut pace) = (Floats::default(), Pace::default());
        image.reset(basis.rows(), basis.cols());
        let (mut chunk, floats) = (Floats::default(), Floats::of(basis));
        for rows in self.chunks() {
            chunk.reset(rows.len(), basis.cols());
            for (index, row) in rows.enumerate() {
                if chunk.set(index, self.row(row), self.mean, self.zoom) {
                    chunk.row_mut(index).iter_mut().for_each(|gap| *gap &= gap.simd_eq(*gap));
                }
            }
            let along = chunk.products(&floats);
            chunk.add_mixtures(&|axis, row| along.row(row)[axis], &mut image);
            pace.spend(CHUNK * basis.values().len()).await;
        }
        image.widened(basis.cols())
    }

    fn row(&self, index: usize) -> &[f64] {
        self.data.row(index * self.step)
    }
}

/// Subspace iteration with a Rayleigh-Ritz step (Rutishauser 1970), for `size` axes.
async fn iterate_subspace(rows: Centred<'_>, size: usize) -> (Vec<f64>, Matrix) {
    let (cols, mut random) = (rows.mean.len(), random::seeded(0, "axes"));
    let mut basis =
        Matrix::new(cols, (0..size * cols).map(|_| random.random_range(-1.0..1.0)).collect());
    let sample = Centred { step: rows.data.rows().div_ceil(WARM_UP_ROWS).max(1), ..rows };
    for _ in 0..2 {
        basis = orthonormal(sample.apply(&basis).await);
    }
    let mut scatter = vec![];
    for _ in 0..MOST_ROUNDS {
        let image = rows.apply(&basis).await;
        let rotation;
        (scatter, rotation) = eigen(&products(&basis, &image));
        let turned = products(&rotation, &image.transposed());
        // An axis v with vᵀXᵀXv = s turns by an angle whose tangent² is (‖XᵀXv‖² − s²)/s².
        // Each round shrinks that by about the least s over its own; a tenth at best is assumed.
        let settled = turned.iter().zip(&scatter).take(2).all(|(image, s)| {
            let shrink = (scatter[size - 1] / s).max(0.1);
            (dot(image, image) - s * s) * shrink * shrink
                <= (TOLERANCE * TOLERANCE * s + 1e-20 * scatter[0]) * scatter[0]
        });
        basis = orthonormal(turned);
        if settled {
            break;
        }
        pause().await;
    }
    (scatter, basis)
}

/// Eigenvalues, largest first and none below zero, and eigenvectors as rows, of the symmetric
/// matrix with this lower triangle.
pub(crate) fn eigen(matrix: &Matrix) -> (Vec<f64>, Matrix) {
    let size = matrix.cols();
    if size == 0 {
        return Default::default();
    }
    let solved =
        DMatrix::from_fn(size, size, |i, j| matrix.row(i.max(j))[i.min(j)]).symmetric_eigen();
    let mut order = vec![];
    for (axis, value) in solved.eigenvalues.iter().enumerate() {
        order.insert(order.partition_point(|&other| solved.eigenvalues[other] >= *value), axis);
    }
    let values = order.iter().map(|&axis| solved.eigenvalues[axis]);
    let vectors = Matrix::new(size, solved.eigenvectors.as_slice().to_vec()).select(&order);
    (values.map(|value| if value > 0.0 { value } else { 0.0 }).collect(), vectors)
}

/// Gram-Schmidt, twice over. A row that adds no direction is replaced by a random one.
pub(crate) fn orthonormal(mut vectors: Matrix) -> Matrix {
    let mut random = random::seeded(0, "spare axes");
    for index in 0..vectors.rows() {
        let mut vector = vectors.row(index).to_vec();
        loop {
            let before = dot(&vector, &vector);
            for earlier in (0..index).chain(0..index).map(|earlier| vectors.row(earlier)) {
                let along = dot(&vector, earlier);
                add_scaled(&mut vector, -along, earlier);
            }
            let after = dot(&vector, &vector);
            if after > 1e-24 * before && after.is_normal() {
                vector.iter_mut().for_each(|x| *x /= after.sqrt());
                break;
            }
            vector.fill_with(|| random::normal(&mut random));
        }
        vectors.row_mut(index).copy_from_slice(&vector);
    }
    vectors
}

/// Makes the largest entry positive: the first such, on ties within 1e-9.
fn orient(axis: &mut [f64]) {
    let largest = axis.iter().fold(0.0, |most, x| x.abs().max(most));
    if axis.iter().find(|x| x.abs() >= largest - 1e-9).is_some_and(|lead| *lead < 0.0) {
        axis.iter_mut().for_each(|x| *x = -*x);
    }
}
