//! Ranking prototypes by their distance in `f32`, and knowing when that is not enough.
//!
//! An `f32` distance d between a row x and a prototype is off by at most ε‖x‖ + γd: the first
//! term from rounding both points, the second from the sum, with γ < (columns/32 + 4)·ε.
//! If each point is also off by a share b of its length, that adds b(‖x‖ + ‖w‖) ≤ 2b‖x‖ + bd.

use wide::f32x4;

use super::Wanted;

/// More than a distance can lose to underflow.
const UNDERFLOW: f32 = 1e-18;

/// Of two measured distances d < d′, the first is truly the shorter if
/// d′ > d·stretch + ‖x‖·slack.
#[derive(Clone, Copy)]
pub struct Tolerance {
    stretch: f32,
    slack: f32,
}

impl Tolerance {
    /// For sums of this many `terms`, between points that are each off by this `blur` besides.
    /// The errors above count twice for two distances, and as much again to spare.
    pub fn new(terms: usize, blur: f32) -> Self {
        Self {
            stretch: 1.0 + (terms / 8 + 16) as f32 * f32::EPSILON + 2.0 * blur,
            slack: 4.0 * (f32::EPSILON + blur),
        }
    }
}

/// The three prototypes nearest to one row, of those measured so far.
#[derive(Clone, Copy, Default)]
pub struct Podium {
    /// A squared distance in the high half, where floats sort as their bits do, and its
    /// prototype in the low half.
    places: [u64; 3],
    /// As in [`Tolerance`], for this row.
    pub stretch: f32,
    pub slack: f32,
    /// The most by which any entry's square falls short, besides those errors.
    pub shortfall: f32,
}

impl Podium {
    /// An empty podium for a row of this `length`.
    #[inline(always)]
    pub fn new(length: f32, tolerance: Tolerance) -> Self {
        Self {
            places: [u64::from(f32::INFINITY.to_bits()) << 32; 3],
            stretch: tolerance.stretch,
            slack: tolerance.slack * length + UNDERFLOW,
            shortfall: 0.0,
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, square: f32, unit: u32) {
        let mut entry = u64::from(square.to_bits()) << 32 | u64::from(unit);
        for place in &mut self.places {
            (*place, entry) = (entry.min(*place), entry.max(*place));
        }
    }

    #[inline(always)]
    fn square(&self, place: usize) -> f32 {
        f32::from_bits((self.places[place] >> 32) as u32)
    }

    /// A prototype beyond this distance, measured or true, is truly farther than `place`.
    #[inline(always)]
    pub fn clear_of(&self, place: usize) -> f32 {
        self.beyond(self.square(place))
    }

    #[inline(always)]
    fn beyond(&self, square: f32) -> f32 {
        (square + self.shortfall).sqrt() * self.stretch + self.slack
    }

    /// A prototype beyond this distance can take none of the `wanted` places.
    #[inline(always)]
    pub fn reach(&self, wanted: Wanted) -> f32 {
        self.beyond(if wanted == Wanted::Best { self.square(0) } else { self.square(1) })
    }

    /// The first two, if each that is `wanted` is clear of the next.
    #[inline(always)]
    pub fn winners(&self, wanted: Wanted) -> Option<[u32; 2]> {
        let is_clear = |place| self.square(place + 1) > self.clear_of(place) * self.clear_of(place);
        (is_clear(0) & (is_clear(1) | (wanted == Wanted::Best)))
            .then_some([self.places[0] as u32, self.places[1] as u32])
    }
}

/// The squared distances from `row` to some `prototypes`, each in eight running sums.
/// With `HOLES`, the row's NaN cells are left out.
#[inline(always)]
pub fn squared_distances<const HOLES: bool, const COUNT: usize>(
    row: &[f32x4],
    prototypes: [&[f32x4]; COUNT],
) -> [f32; COUNT] {
    let square = |x: f32x4, w: f32x4| {
        let square = (x - w) * (x - w);
        if HOLES { square & x.simd_eq(x) } else { square }
    };
    let (twos, last) = row.as_chunks::<2>();
    let mut their_twos = [twos; COUNT];
    let mut sums = [[f32x4::ZERO; 2]; COUNT];
    for i in 0..COUNT {
        their_twos[i] = &prototypes[i].as_chunks::<2>().0[..twos.len()];
        if let [x] = last {
            sums[i][0] = square(*x, prototypes[i][row.len() - 1]);
        }
    }
    for (at, x) in twos.iter().enumerate() {
        for (sums, w) in sums.iter_mut().zip(their_twos) {
            *sums = [sums[0] + square(x[0], w[at][0]), sums[1] + square(x[1], w[at][1])];
        }
    }
    let mut squares = [0.0; COUNT];
    for (square, [left, right]) in squares.iter_mut().zip(sums) {
        let [a, b, c, d] = (left + right).to_array();
        *square = (a + c) + (b + d);
    }
    squares
}
