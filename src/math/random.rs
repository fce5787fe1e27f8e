//! Seeded random numbers that are the same on every platform.

use rand::RngExt;
use rand::seq::SliceRandom;

/// The generator behind every random choice.
pub type Random = rand_pcg::Pcg32;

/// A generator for one `purpose`, so that one part's draws never shift another's.
pub fn seeded(seed: u32, purpose: &str) -> Random {
    let stream = purpose.bytes().fold(0_u64, |hash, byte| hash.wrapping_mul(131) ^ u64::from(byte));
    let state = <Random as rand::SeedableRng>::seed_from_u64(stream ^ u64::from(seed)).random();
    Random::new(state, stream)
}

/// A draw from N(0, 1) by Marsaglia's polar method, on `libm` so that native and wasm agree.
pub fn normal(random: &mut Random) -> f64 {
    loop {
        let (x, y) = (random.random_range(-1.0..1.0), random.random_range(-1.0..1.0));
        let square: f64 = x * x + y * y;
        if square > 0.0 && square < 1.0 {
            return x * (-2.0 * libm::log(square) / square).sqrt();
        }
    }
}

/// `most` of the indices below `count`, in rising order; all of them if there are no more.
pub fn sample(count: usize, most: usize, random: &mut Random) -> Vec<usize> {
    if count <= most {
        return (0..count).collect();
    }
    // Marks put them in order, as one more copy of the slice sort would add kilobytes to the wasm.
    let mut marks = vec![0_u64; count.div_ceil(64)];
    for index in rand::seq::index::sample(random, count, most) {
        marks[index / 64] |= 1 << (index % 64);
    }
    let mut chosen = Vec::with_capacity(most);
    for (word, mut bits) in marks.into_iter().enumerate() {
        while bits != 0 {
            chosen.push(64 * word + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
    chosen
}

/// The indices below `count` in random order.
pub fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.shuffle(random);
    order
}
