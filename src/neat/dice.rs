//! Cheap random draws. Breeding makes several for every gene, so each costs one 32-bit number.

use rand::Rng;

use crate::math::random::{self, Random};

const POOL: usize = 4096;

/// A seeded source of the draws that evolution needs.
pub struct Dice {
    random: Random,
    /// Draws from N(0, 1) made in advance, each with its negative, so that their mean is 0.
    normals: Box<[f32; POOL]>,
}

impl Dice {
    /// Dice for one seed.
    pub fn new(seed: u32) -> Self {
        let mut random = random::seeded(seed, "NEAT");
        let mut normals = Box::new([0.0; POOL]);
        for pair in normals.as_chunks_mut().0 {
            let draw = random::normal(&mut random) as f32;
            *pair = [draw, -draw];
        }
        Self { random, normals }
    }

    /// A uniform draw on [0, 1) and an independent one from N(0, 1).
    #[inline]
    pub fn uniform_and_normal(&mut self) -> (f32, f32) {
        let bits = self.random.next_u32() as usize;
        ((bits / POOL) as i32 as f32 / (1 << 20) as f32, self.normals[bits % POOL])
    }

    /// A uniform draw on [0, 1).
    #[inline]
    pub fn uniform(&mut self) -> f32 {
        self.uniform_and_normal().0
    }

    /// A draw from N(0, 1).
    #[inline]
    pub fn normal(&mut self) -> f32 {
        self.uniform_and_normal().1
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.uniform() < probability
    }

    /// An index below `count`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.random.next_u32()) * count as u64) >> 32) as usize
    }
}
