//! Segments: sets of units that describe one group of rows each.
//!
//! A segment is a set of units so that a saved map can label new rows. [`Rule::Count`] cuts
//! Ward's tree (`ward`), [`Rule::Gaps`] follows the density of the rows (`gaps`), and
//! [`Rule::Auto`] (`auto`) also fits a mixture (`mixture`, `valleys`), as a map is often too
//! coarse to show a gap.

mod auto;
mod compact;
mod covariance;
mod gaps;
mod mixture;
mod profile;
mod sample;
mod taming;
mod valleys;
mod vectors;
mod ward;

use thiserror::Error;

use self::{gaps::Gaps, sample::Sample, ward::Tree};
use crate::limits::{self, OverLimit};
use crate::math::task::{complete, pause};
use crate::math::{Matrix, principal_axes, products};
use crate::som::{Assignment, Map};
pub use profile::{Profile, Trait, profiles};

/// Ward's tree takes units² × columns operations. Past this many, it uses the leading axes.
const WARD_WORK: u64 = 400_000_000;

/// How the number of segments is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    /// The data's own groups, or three to six compact segments if it has none.
    #[default]
    Auto,
    /// The parts between gaps in the density; one segment if there is no gap.
    Gaps,
    /// This many, by Ward's method over the prototypes, weighted by hits.
    Count(usize),
}

/// Why a map cannot be cut as asked.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum Error {
    /// A count of zero.
    #[error("A map cannot be cut into 0 segments: ask for 1 or more.")]
    NoSegments,
    /// More segments than units that win a row.
    #[error("This map has too few units in use for {count} segments: ask for at most {used}.")]
    TooFewUnits {
        /// The segments asked for.
        count: usize,
        /// The units that win a row.
        used: usize,
    },
    /// Too many segments.
    #[error(transparent)]
    Limit(#[from] OverLimit),
}

/// A map cut into segments, each of which holds rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segmentation {
    /// Each unit's segment, numbered by falling size. An unused unit follows the nearest used one.
    pub of_unit: Vec<u32>,
    /// The number of segments.
    pub count: usize,
    /// Whether the data has natural gaps. Under [`Rule::Gaps`], whether that rule found any.
    pub natural_gaps: bool,
}

/// Each row's segment: that of its best unit.
pub fn of_rows(of_unit: &[u32], assignment: &Assignment) -> Vec<u32> {
    vectors::through(of_unit, &assignment.best)
}

/// A trained map, analysed once so that every cut is instant.
pub struct Segmenter {
    hits: Vec<u32>,
    tree: Tree,
    gaps: Vec<u32>,
    auto: Vec<u32>,
    natural_gaps: bool,
}

impl Segmenter {
    /// Analyses `map`, given the rows that it was trained on and their `assignment` to it.
    pub fn new(map: &Map, data: &Matrix, assignment: &Assignment, seed: u32) -> Self {
        complete(Self::analyse(map, data, assignment, seed))
    }

    /// [`Segmenter::new`], with pauses.
    pub async fn analyse(map: &Map, data: &Matrix, assignment: &Assignment, seed: u32) -> Self {
        let hits = assignment.hits(map.lattice.units());
        let sample = Sample::new(&map.prototypes, data, &assignment.best, seed).await;
        pause().await;
        let gaps = Gaps::find(&sample);
        let (auto, natural_gaps) = auto::segments(&sample, &gaps, seed).await;
        let tree = Tree::new(&ward_points(&map.prototypes), &hits).await;
        Self { tree, hits, gaps: gaps.of_unit, auto, natural_gaps }
    }

    /// Cuts the map by `rule`.
    pub fn cut(&self, rule: Rule) -> Result<Segmentation, Error> {
        match rule {
            Rule::Auto => Ok(self.numbered(&self.auto)),
            Rule::Gaps => {
                let found = self.numbered(&self.gaps);
                Ok(Segmentation { natural_gaps: found.count > 1, ..found })
            }
            Rule::Count(0) => Err(Error::NoSegments),
            Rule::Count(count) => {
                limits::CLUSTERS.check(count as u64)?;
                let used = self.tree.leaves();
                if count > used {
                    return Err(Error::TooFewUnits { count, used });
                }
                Ok(self.numbered(&self.tree.cut(count)))
            }
        }
    }

    /// Numbers the groups that hold rows by falling size.
    fn numbered(&self, groups: &[u32]) -> Segmentation {
        let mut sizes = vec![0.0; vectors::count(groups)];
        for (&group, &hits) in groups.iter().zip(&self.hits) {
            sizes[group as usize] += f64::from(hits);
        }
        let mut numbers = vec![0; sizes.len()];
        (0..).zip(vectors::falling(&sizes)).for_each(|(number, group)| numbers[group] = number);
        let of_unit: Vec<u32> =
            self.tree.stand_ins().iter().map(|&unit| numbers[groups[unit] as usize]).collect();
        Segmentation { count: vectors::count(&of_unit), of_unit, natural_gaps: self.natural_gaps }
    }
}

/// The prototypes, on as many of their principal axes as [`WARD_WORK`] allows.
fn ward_points(prototypes: &Matrix) -> Matrix {
    let affordable = (WARD_WORK / (prototypes.rows() as u64).pow(2)).max(sample::AXES as u64);
    if prototypes.cols() as u64 <= 2 * affordable {
        return prototypes.clone();
    }
    products(prototypes, &principal_axes(prototypes, affordable.min(32) as usize).vectors)
}
