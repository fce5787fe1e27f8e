//! A mixture of Student-t components that share one shape and differ in size, fitted by EM.
//!
//! The shared shape discounts noise columns and correlated columns, and the heavy tails discount
//! outliers. The fit starts from many of Ward's clusters and merges two at a time, so each count
//! starts from the shape that the last one learnt. The Bayesian information criterion (BIC) picks
//! the count.

use super::covariance::{add_outer, whitening};
use super::sample::Sample;
use super::vectors::{self, add_scaled, dot, least, pairs};
use super::ward;
use crate::math::task::pause;
use crate::math::{Matrix, products, update};
use crate::validity::distance::squared;

/// Components at the start, and at a second start if the first kept nearly all of its own.
const STARTS: [usize; 2] = [16, 30];
/// EM rounds at each count.
const ROUNDS: usize = 3;
/// ν + D, the degrees of freedom plus the columns. Holding it makes the density an eighth power.
const TAIL: f64 = 16.0;
/// A factor on BIC's penalty. Real groups are never quite the model's, which favours extra
/// components.
const PENALTY: f64 = 1.25;
/// Rows' worth of belief that a component has the common size.
const SIZE_PRIOR: f64 = 5.0;

struct Component {
    /// In whitened coordinates.
    centre: Vec<f64>,
    rows: f64,
    /// Its variance as a multiple of the shared shape's.
    size: f64,
}

/// A fitted mixture.
pub struct Mixture {
    whitening: Matrix,
    components: Vec<Component>,
    log_likelihood: f64,
}

/// How far each row belongs to one component.
struct Membership {
    shares: Vec<f64>,
    /// The shares, reduced for rows far out in the tails.
    pulls: Vec<f64>,
}

impl Mixture {
    /// The mixture with the best BIC.
    pub async fn fit(sample: &Sample) -> Self {
        let first = Self::best_from(sample, STARTS[0]).await;
        if first.count() + 1 < STARTS[0] { first } else { Self::best_from(sample, STARTS[1]).await }
    }

    pub fn count(&self) -> usize {
        self.components.len()
    }

    /// Each point's likeliest component.
    pub fn label(&self, points: &Matrix) -> Vec<u32> {
        let likeliest = |point: &[f64]| {
            let density = |component: &Component| {
                let distance = squared(point, &component.centre);
                component.height() * eighth_power(component.closeness(distance))
            };
            least((0..).zip(self.components.iter().map(|c| -density(c)))).map_or(0, |best| best.0)
        };
        products(points, &self.whitening).iter().map(likeliest).collect()
    }

    /// The mixture of the components whose index is `wanted`.
    pub fn only(mut self, wanted: impl Fn(usize) -> bool) -> Self {
        let mut indices = 0..;
        self.components.retain(|_| indices.next().is_some_and(&wanted));
        self
    }

    async fn best_from(sample: &Sample, start: usize) -> Self {
        let columns = sample.rows.transposed();
        let labels = sample.ward_labels(start.min(columns.cols().div_ceil(sample.least_group())));
        let membership = |cluster| {
            let shares: Vec<f64> =
                labels.iter().map(|&label| f64::from(label == cluster)).collect();
            Membership { pulls: shares.clone(), shares }
        };
        let mut memberships: Vec<_> = (0..vectors::count(&labels) as u32).map(membership).collect();
        let mut best: Option<Self> = None;
        loop {
            pause().await;
            let mixture = Self::converged(&columns, &mut memberships);
            let closest = mixture.closest_pair();
            let kept = best.filter(|best| best.criterion(&columns) > mixture.criterion(&columns));
            let kept = kept.unwrap_or(mixture);
            let Some((a, b)) = closest else { return kept };
            best = Some(kept);
            let absorbed = memberships.swap_remove(b);
            add_scaled(&mut memberships[a].shares, 1.0, &absorbed.shares);
            add_scaled(&mut memberships[a].pulls, 1.0, &absorbed.pulls);
        }
    }

    /// −BIC/2, without the shared shape's parameters: each component has a centre, size and share.
    fn criterion(&self, columns: &Matrix) -> f64 {
        let parameters = (self.count() * (columns.rows() + 2)) as f64;
        self.log_likelihood - PENALTY * parameters * libm::log(columns.cols() as f64) / 2.0
    }

    fn closest_pair(&self) -> Option<(usize, usize)> {
        let cost = |a: &Component, b: &Component| {
            ward::cost(a.rows, b.rows, squared(&a.centre, &b.centre))
        };
        let each = pairs(self.count())
            .map(|(a, b)| ((a, b), cost(&self.components[a], &self.components[b])));
        least(each).map(|closest| closest.0)
    }

    #[inline(never)]
    fn converged(columns: &Matrix, memberships: &mut [Membership]) -> Self {
        let mut sizes = vec![1.0; memberships.len()];
        let mut round = 0;
        loop {
            round += 1;
            let mut mixture = Self::shaped(columns, memberships, &sizes);
            let densities = mixture.share_out(columns, memberships);
            if round == ROUNDS {
                let diagonal = mixture.whitening.iter().enumerate().map(|(axis, row)| row[axis]);
                mixture.log_likelihood =
                    densities.iter().map(|&density| libm::log(density)).sum::<f64>()
                        + densities.len() as f64 * diagonal.map(libm::log).sum::<f64>();
                return mixture;
            }
            sizes = mixture.components.iter().map(|component| component.size).collect();
        }
    }

    /// The M step: the centres and the shared shape, given the last round's `sizes`.
    fn shaped(columns: &Matrix, memberships: &[Membership], sizes: &[f64]) -> Self {
        let (axes, rows) = (columns.rows(), columns.cols());
        let (mut scatter, mut weights) = (Matrix::zeros(axes, axes), vec![0.0; rows]);
        let mut centres = Matrix::zeros(sizes.len(), axes);
        let ones = vec![1.0; rows];
        for ((membership, size), centre) in memberships.iter().zip(sizes).zip(centres.iter_mut()) {
            let pull = dot(&membership.pulls, &ones) + f64::EPSILON;
            for (mean, column) in centre.iter_mut().zip(columns.iter()) {
                *mean = dot(&membership.pulls, column) / pull;
            }
            add_scaled(&mut weights, 1.0 / size, &membership.pulls);
            add_outer(&mut scatter, -pull / size, centre);
        }
        for (axis, (sums, column)) in scatter.iter_mut().zip(columns.iter()).enumerate() {
            let weighted: Vec<f64> =
                column.iter().zip(&weights).map(|(x, weight)| x * weight).collect();
            for (sum, other) in sums[..=axis].iter_mut().zip(columns.iter()) {
                *sum += dot(&weighted, other);
            }
        }
        let whitening = whitening(&scatter, rows as f64);
        let component = |(centre, membership): (&[f64], &Membership)| Component {
            centre: centre.to_vec(),
            rows: dot(&membership.shares, &ones) + f64::EPSILON,
            size: 1.0,
        };
        let components =
            products(&centres, &whitening).iter().zip(memberships).map(component).collect();
        Self { whitening, components, log_likelihood: 0.0 }
    }

    /// Sets the components' sizes, then does the E step. Gives the density at each row.
    fn share_out(&mut self, columns: &Matrix, memberships: &mut [Membership]) -> Vec<f64> {
        let (axes, rows) = (columns.rows(), columns.cols());
        let mut whitened = Matrix::zeros(axes, rows);
        for (axis, (sums, factors)) in whitened.iter_mut().zip(self.whitening.iter()).enumerate() {
            factors[..=axis]
                .iter()
                .zip(columns.iter())
                .for_each(|(&f, column)| add_scaled(sums, f, column));
        }
        let mut densities = vec![f64::MIN_POSITIVE; rows];
        for (component, Membership { shares, pulls }) in
            self.components.iter_mut().zip(&mut *memberships)
        {
            let distances = component.squared_distances(&whitened);
            let spread = dot(&distances, pulls) / axes as f64;
            component.size = (spread + SIZE_PRIOR) / (component.rows + SIZE_PRIOR);
            let (height, boost) = (component.height(), TAIL / component.freedom());
            for ((share, pull), &distance) in shares.iter_mut().zip(pulls).zip(&distances) {
                let closeness = component.closeness(distance);
                *share = height * eighth_power(closeness);
                *pull = *share * boost * closeness;
            }
            add_scaled(&mut densities, 1.0, shares);
        }
        let inverses: Vec<f64> = densities.iter().map(|density| 1.0 / density).collect();
        for values in memberships.iter_mut().flat_map(|both| [&mut both.shares, &mut both.pulls]) {
            update(values, [&inverses; 2], |value, inverse, _| value * inverse);
        }
        densities
    }
}

impl Component {
    /// ν.
    fn freedom(&self) -> f64 {
        TAIL - self.centre.len() as f64
    }

    /// The density at the centre, up to a factor that all components share.
    fn height(&self) -> f64 {
        self.centre.iter().fold(self.rows, |height, _| height / self.size.sqrt())
    }

    /// 1/(1 + d²/ν), with d in the component's own deviations.
    #[inline]
    fn closeness(&self, squared_distance: f64) -> f64 {
        let reach = self.size * self.freedom();
        reach / (reach + squared_distance)
    }

    fn squared_distances(&self, columns: &Matrix) -> Vec<f64> {
        let mut sums = vec![0.0; columns.cols()];
        for (column, &centre) in columns.iter().zip(&self.centre) {
            update(&mut sums, [column; 2], |sum, x, _| sum + (x - centre) * (x - centre));
        }
        sums
    }
}

#[inline]
fn eighth_power(value: f64) -> f64 {
    (0..3).fold(value, |power, _| power * power)
}
