//! A bound for long rows with missing cells, whose cost does not grow with their number.
//!
//! A filled row x̂ and a prototype w are Δ apart along the frame's axes. Their residuals have the
//! lengths rₓ and r_w, of which η and t fall into the row's holes. The holes hold at most a share
//! λ of any vector along the axes, so they take at most (λΔ + η + t)² from the squared distance.
//! But a residual that lies in the holes cannot also point along the row's, which gives back
//! t²·rₓ/r_w − 2ηt. For sketches that are S apart, and any R ≥ r_w, that leaves at least
//!
//! (1 − μ)·S² + μ·(rₓ − R)₊² − 34η² − R·(2η + (2R − rₓ)₊), with μ = 17λ²/8.

use bytemuck::cast_slice;
use wide::f32x4;

use super::holes::Hole;
use crate::math::floats::Floats;

/// With a larger μ, the bound rules out too little to be worth computing.
const MOST_SHARE: f32 = 0.5;
/// Each factor of the bound errs on the safe side by this much, which covers its arithmetic.
const SPARE: f32 = 1.001;

/// What one row's holes can hide: μ, η and rₓ.
#[derive(Clone, Copy)]
pub struct Leak {
    share: f32,
    strays: f32,
    length: f32,
}

impl Leak {
    /// For a row with this `residual` of this `length`, both within `blur` of the true ones.
    /// `entries` has the axes' entries in each column.
    pub fn new(
        residual: &[f32x4],
        length: f32,
        blur: f32,
        holes: &[Hole],
        entries: &Floats,
    ) -> Option<Self> {
        // λ² is the largest eigenvalue of this matrix, so no more than its largest row sum.
        let (mut gram, mut strays) = ([[f32x4::ZERO; 4]; 16], 0.0);
        for hole in holes {
            let entries = entries.row(hole.column as usize);
            for (sums, entry) in gram.iter_mut().zip(cast_slice::<_, f32>(entries)) {
                sums.iter_mut().zip(entries).for_each(|(sum, other)| *sum += *other * *entry);
            }
            let stray = cast_slice::<_, f32>(residual)[hole.column as usize];
            strays += stray * stray;
        }
        let sum = |row: &[f32x4; 4]| cast_slice::<_, f32>(row).iter().map(|x| x.abs()).sum();
        let most = gram.iter().map(sum).fold(f32::EPSILON, f32::max);
        let share = 17.0 / 8.0 * most * (SPARE + 16.0 * holes.len() as f32 * f32::EPSILON);
        let strays = f32::sqrt(strays) * SPARE + blur;
        (share < MOST_SHARE).then_some(Self { share, strays, length: length - blur })
    }

    /// Lower bounds on the squared distances over the present cells, from those on the
    /// `sketched` ones, for prototypes whose residuals are no longer than `longest`.
    #[inline(always)]
    pub fn bounds(&self, sketched: f32x4, longest: f32x4) -> f32x4 {
        let (length, zero) = (f32x4::splat(self.length), f32x4::ZERO);
        let (gap, excess) = ((length - longest).fast_max(zero), longest + longest - length);
        let lost = longest * (excess.fast_max(zero) + 2.0 * self.strays)
            + 34.0 * self.strays * self.strays;
        sketched * (1.0 - self.share) + gap * gap * (self.share / SPARE) - lost * SPARE
    }
}
