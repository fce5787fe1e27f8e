//! The default rule: chooses between the gaps, the mixture's groups and a few compact segments.

use super::vectors::{self, through};
use super::{compact, gaps::Gaps, mixture::Mixture, sample::Sample, valleys::Groups};
use crate::math::Matrix;

/// A map is sharp when its Qe is under this share of the variance within the parts that it found.
const SHARP: f64 = 0.05;
/// Groups stay apart where the density between them falls below this share of the lower peak.
const SHALLOW_VALLEY: f64 = 0.8;
/// A valley is a natural gap where the density falls below this share of the lower peak.
const DEEP_VALLEY: f64 = 0.5;
/// A valley below this share is too deep to come from cutting through one ring or band.
const CHASM: f64 = 0.2;
/// A mixture fits the data if its groups have at most this many components each, on average.
const COMPONENTS_A_GROUP: usize = 3;
/// Without a natural gap, a group with more than this share of the rows tells the user nothing.
const LOPSIDED: f64 = 0.85;
/// Groups lie within parts if this share of the rows do.
const NESTED: f64 = 0.95;

/// Each unit's group, and whether the data has natural gaps.
pub async fn segments(sample: &Sample, gaps: &Gaps, seed: u32) -> (Vec<u32>, bool) {
    let mixture = Mixture::fit(sample).await;
    choose(sample, gaps, Groups::new(sample, mixture), seed)
}

fn choose(sample: &Sample, gaps: &Gaps, components: Groups, seed: u32) -> (Vec<u32>, bool) {
    let groups = components.clone().joined_above(SHALLOW_VALLEY);
    let [by_valleys, by_chasms] =
        [DEEP_VALLEY, CHASM].map(|share| groups.clone().joined_above(share).count());
    let (parted, sharp) = (gaps.count > 1, gaps.coarseness < SHARP);
    // A ring or a bent cloud takes many components that then join again. The more of that a
    // mixture needed, the deeper its valleys must be to count.
    let fits_well = components.count() <= groups.count() + 1;
    let fits = components.count() <= COMPONENTS_A_GROUP * groups.count();
    let distinct = |trusted| if trusted { by_valleys } else { by_chasms };
    let deep = distinct(fits) > 1 && (parted || !sharp);
    let finer =
        distinct(fits_well) > gaps.count && nested(&groups.of_unit(), &gaps.of_unit, &sample.best);
    let useful = |groups: &Groups| groups.count() > 1 && groups.largest_share() <= LOPSIDED;
    let of_unit = if parted && sharp && !finer {
        gaps.of_unit.clone()
    } else if deep || (fits && useful(&groups)) {
        groups.of_unit()
    } else if parted {
        gaps.of_unit.clone()
    } else if useful(&components) && components.count() <= *compact::COUNTS.end() {
        components.of_unit()
    } else {
        compact::segments(sample, seed)
    };
    (of_unit, deep || gaps.deepest < DEEP_VALLEY)
}

/// Whether each `fine` set of units lies within one `coarse` set, judged by the rows' `best` units.
fn nested(fine: &[u32], coarse: &[u32], best: &[u32]) -> bool {
    let mut shared = Matrix::zeros(vectors::count(fine), vectors::count(coarse));
    for (fine, coarse) in through(fine, best).into_iter().zip(through(coarse, best)) {
        shared.row_mut(fine as usize)[coarse as usize] += 1.0;
    }
    let within: f64 = shared.iter().map(vectors::largest).sum();
    within >= NESTED * best.len() as f64
}
