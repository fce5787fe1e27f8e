//! Joins a mixture's components where no valley lies between them.
//!
//! A skewed or bent group takes several components to describe. Seen along the direction that
//! best separates two of those (Fisher's), their rows form one hill; two real groups form two.

use super::covariance::{add_outer, whitening};
use super::mixture::Mixture;
use super::sample::Sample;
use super::vectors::{add_scaled, dot, largest, least, pairs, sizes, through};
use crate::math::Matrix;

/// Bins from one group's mean to the other's.
const BINS: usize = 24;
/// The deviation of the kernel that smooths them: an eighth of the way.
const BANDWIDTH: usize = BINS / 8;
/// Bins beyond each mean that the kernel reaches.
const MARGIN: usize = 3 * BANDWIDTH;

#[derive(Clone)]
struct Group {
    components: Vec<u32>,
    rows: Vec<usize>,
    mean: Vec<f64>,
    scatter: Matrix,
}

/// Sets of a mixture's components.
#[derive(Clone)]
pub struct Groups<'a> {
    rows: &'a Matrix,
    component_of_unit: Vec<u32>,
    components: usize,
    groups: Vec<Group>,
}

impl<'a> Groups<'a> {
    /// One group for each component whose units hold enough rows.
    pub fn new(sample: &'a Sample, mixture: Mixture) -> Self {
        let held = sizes(&through(&mixture.label(&sample.centres), &sample.best), mixture.count());
        let least = held.iter().copied().max().unwrap_or(0).min(sample.least_group() as u32);
        let mixture = mixture.only(|component| held[component] >= least);
        let labels = mixture.label(&sample.rows);
        let group = |component| {
            let rows = (0..labels.len()).filter(|&row| labels[row] == component).collect();
            Group::new(vec![component], rows, &sample.rows)
        };
        Self {
            rows: &sample.rows,
            component_of_unit: mixture.label(&sample.centres),
            components: mixture.count(),
            groups: (0..mixture.count() as u32).map(group).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.groups.len()
    }

    /// The largest group's share of the rows.
    pub fn largest_share(&self) -> f64 {
        let largest = self.groups.iter().map(|group| group.rows.len()).max();
        largest.unwrap_or(0) as f64 / self.rows.rows() as f64
    }

    /// Each unit's group.
    pub fn of_unit(&self) -> Vec<u32> {
        let mut of_component = vec![0; self.components];
        for (number, group) in (0..).zip(&self.groups) {
            group
                .components
                .iter()
                .for_each(|&component| of_component[component as usize] = number);
        }
        through(&of_component, &self.component_of_unit)
    }

    /// Joins the least separated pair until every valley is below `share` of its lower peak.
    pub fn joined_above(mut self, share: f64) -> Self {
        loop {
            let valley =
                |(a, b): (usize, usize)| ((a, b), -self.valley(&self.groups[a], &self.groups[b]));
            let Some(((a, b), _)) =
                least(pairs(self.count()).map(valley)).filter(|pair| -pair.1 >= share)
            else {
                return self;
            };
            let (absorbed, kept) = (self.groups.swap_remove(b), &self.groups[a]);
            let components = [&kept.components[..], &absorbed.components].concat();
            self.groups[a] =
                Group::new(components, [&kept.rows[..], &absorbed.rows].concat(), self.rows);
        }
    }

    /// The lowest density between two groups' means, as a share of the lower peak beside it.
    fn valley(&self, a: &Group, b: &Group) -> f64 {
        if a.rows.is_empty() || b.rows.is_empty() {
            return 1.0;
        }
        let direction = a.direction_to(b);
        let (start, end) = (dot(&a.mean, &direction), dot(&b.mean, &direction));
        let mut counts = [0.0; BINS + 2 * MARGIN + 1];
        for &row in a.rows.iter().chain(&b.rows) {
            let way = (dot(self.rows.row(row), &direction) - start) / (end - start);
            let bin = way * BINS as f64 + MARGIN as f64 + 0.5;
            if (0.0..counts.len() as f64).contains(&bin) {
                counts[bin as usize] += 1.0;
            }
        }
        let kernel: [f64; 2 * MARGIN + 1] = std::array::from_fn(|bin| {
            let deviations = (bin as f64 - MARGIN as f64) / BANDWIDTH as f64;
            libm::exp(-deviations * deviations / 2.0)
        });
        let density: Vec<f64> =
            counts.windows(kernel.len()).map(|near| dot(near, &kernel)).collect();
        let peak = |bin| largest(&density[..=bin]).min(largest(&density[bin..]));
        let shares = (0..density.len()).map(|bin| density[bin] / peak(bin));
        shares.filter(|share| !share.is_nan()).fold(1.0, f64::min)
    }
}

impl Group {
    fn new(components: Vec<u32>, rows: Vec<usize>, all: &Matrix) -> Self {
        let (mut mean, mut scatter) =
            (vec![0.0; all.cols()], Matrix::zeros(all.cols(), all.cols()));
        for &row in &rows {
            add_scaled(&mut mean, 1.0 / rows.len() as f64, all.row(row));
            add_outer(&mut scatter, 1.0, all.row(row));
        }
        add_outer(&mut scatter, -(rows.len() as f64), &mean);
        Self { components, rows, mean, scatter }
    }

    /// Fisher's direction: the pooled covariance's inverse times the difference of the means.
    fn direction_to(&self, other: &Self) -> Vec<f64> {
        let mut scatter = self.scatter.clone();
        scatter
            .iter_mut()
            .zip(other.scatter.iter())
            .for_each(|(sums, more)| add_scaled(sums, 1.0, more));
        let mut direction = vec![0.0; self.mean.len()];
        for axis in whitening(&scatter, (self.rows.len() + other.rows.len()) as f64).iter() {
            add_scaled(&mut direction, dot(axis, &other.mean) - dot(axis, &self.mean), axis);
        }
        direction
    }
}
