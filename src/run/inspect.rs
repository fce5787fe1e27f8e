//! A closer look at one epoch: a unit, the paths between two, and one row's part in the update.

use serde::Serialize;
use tsify::Tsify;

use super::words::{counted, short};
use super::{MapSnapshot, Scene};
use crate::math::{Matrix, squared_distance};
use crate::som::Relaxation;
use crate::table::Feature;

/// The hops at which [`MapSnapshot::explain`] compares the two distances, as in the paper's Figure 1.
const EXPLAINED_HOPS: usize = 3;

/// One unit.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct UnitView {
    /// Its row on the lattice, from 0.
    pub row: usize,
    /// Its column on the lattice, from 0.
    pub col: usize,
    /// The rows that it wins.
    pub hits: u32,
    /// Its segment's name, once training has ended.
    pub segment: Option<String>,
    /// Each feature's name, and the prototype's value in the file's units.
    pub prototype: Vec<(String, f64)>,
    /// The units that its kernel reaches, each with its weight.
    pub reach: Vec<(usize, f64)>,
}

/// The two ways from one unit to another.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Paths {
    /// The units on a path with the fewest links.
    pub hops: Vec<usize>,
    /// The units on the shortest path over the links' values.
    pub weighted: Vec<usize>,
    /// The values along that path.
    pub lengths: Vec<f64>,
    /// Their sum.
    pub total: f64,
    /// Both paths in words.
    pub sentence: String,
}

/// The real numbers of one epoch, followed from one row.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    /// The row's place in the scene.
    pub point: usize,
    /// Its best and second-best unit, which are linked.
    pub units: [usize; 2],
    /// Its distance to each.
    pub distances: [f64; 2],
    /// N(i, j) of their link.
    pub count: u32,
    /// Nth, the mean count.
    pub mean_count: f64,
    /// The link's v.
    pub value: f64,
    /// The way from the best unit to one a few hops off.
    pub paths: Paths,
    /// The kernel's radius.
    pub radius: f64,
    /// The kernel's weight on that far unit in a plain SOM, and in this map.
    pub weights: [f64; 2],
    /// How far the best unit's prototype moves, and how far a prototype moves on average.
    pub moves: [f64; 2],
}

impl MapSnapshot {
    /// K from `unit` to every unit.
    pub fn kernel(&self, unit: usize) -> Vec<f64> {
        self.relaxation.kernel(&self.map.lattice, &self.link_lengths, self.radius, unit)
    }

    /// Nth: the mean of N(i, j) over all links.
    pub fn mean_count(&self) -> f64 {
        self.link_counts.iter().map(|&count| f64::from(count)).sum::<f64>()
            / self.link_counts.len().max(1) as f64
    }

    /// A unit in the file's terms.
    pub fn unit(&self, scene: &Scene, unit: usize) -> Option<UnitView> {
        let hits = *self.hits.get(unit)?;
        let (row, col) = self.map.lattice.row_col(unit);
        let values = scene.features.iter().zip(self.map.prototypes.row(unit));
        // The kernel's far tail leaves crumbs such as 1e-7 in a column of zeros.
        let tidy = |feature: &Feature, x: f64| {
            let value = feature.unscale(x);
            if value.abs() < 1e-4 * feature.mean.abs().min(feature.spread) { 0.0 } else { value }
        };
        Some(UnitView {
            segment: self.segments.get(unit).map(|&segment| self.names[segment as usize].clone()),
            prototype: values.map(|(feature, &x)| (feature.name(), tidy(feature, x))).collect(),
            reach: self.kernel(unit).into_iter().enumerate().filter(|&(_, k)| k > 0.02).collect(),
            row,
            col,
            hits,
        })
    }

    /// The hop path and the weighted path.
    pub fn paths(&self, from: usize, to: usize) -> Option<Paths> {
        if from == to || from.max(to) >= self.hits.len() {
            return None;
        }
        let hops = self.map.lattice.path(from, to, None).units;
        let weighted = self.map.lattice.path(from, to, Some(&self.link_lengths));
        let total: f64 = weighted.lengths.iter().sum();
        let terms: Vec<String> = weighted.lengths.iter().map(|v| format!("{v:.2}")).collect();
        let sum = if terms.len() > 1 { format!("{} = ", terms.join(" + ")) } else { String::new() };
        let sentence = format!(
            "Units {from} and {to} are {} apart; the shortest weighted path is {sum}{}.",
            counted(hops.len() - 1, "hop"),
            if total < 1e4 { format!("{total:.2}") } else { short(total) }
        );
        Some(Paths { hops, weighted: weighted.units, lengths: weighted.lengths, total, sentence })
    }

    /// Follows the first row from `point` on whose two best units are linked, up to the `next` epoch.
    pub fn explain(&self, scene: &Scene, next: &Self, point: usize) -> Option<Explanation> {
        let points = scene.sample.rows();
        let found = self.map.assign(&scene.sample);
        let ends = |point: usize| [found.best[point] as usize, found.second[point] as usize];
        let linked =
            |point: usize| Some((point, self.map.lattice.link(ends(point)[0], ends(point)[1])?));
        let (point, link) = (0..points).find_map(|offset| linked((point + offset) % points))?;
        let (units, lattice) = (ends(point), &self.map.lattice);
        let plain = Relaxation::NONE.kernel(
            lattice,
            &vec![1.0; self.link_lengths.len()],
            self.radius,
            units[0],
        );
        let ours = self.kernel(units[0]);
        // Of the units a few hops off, the one that relaxation has moved farthest away.
        let mut ring = vec![units[0]];
        let mut seen = ring.clone();
        for _ in 0..EXPLAINED_HOPS {
            let is_next = |unit: &usize| {
                !seen.contains(unit) && ring.iter().any(|&inner| lattice.linked(inner, *unit))
            };
            let outer: Vec<usize> = (0..lattice.units()).filter(is_next).collect();
            seen.extend(&outer);
            ring = if outer.is_empty() { ring } else { outer };
        }
        let far = ring.into_iter().min_by(|&a, &b| ours[a].total_cmp(&ours[b]))?;
        let gap = |a: &[f64], b: &Matrix, unit: usize| squared_distance(a, b.row(unit)).sqrt();
        let moved = |unit: usize| gap(self.map.prototypes.row(unit), &next.map.prototypes, unit);
        Some(Explanation {
            distances: units.map(|unit| gap(scene.sample.row(point), &self.map.prototypes, unit)),
            count: self.link_counts[link],
            mean_count: self.mean_count(),
            value: self.link_lengths[link],
            paths: self.paths(units[0], far)?,
            radius: self.radius,
            weights: [plain[far], ours[far]],
            moves: [
                moved(units[0]),
                (0..lattice.units()).map(moved).sum::<f64>() / lattice.units() as f64,
            ],
            point,
            units,
        })
    }
}
