//! From a network's outputs to a cluster.

use serde::{Deserialize, Serialize};
use wide::{f32x4, u32x4};

use crate::neat::{BLOCK_ROWS, Batch, Block};

type Labels = [u32x4; BLOCK_ROWS / 4];

/// How outputs name one of K clusters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Decoding {
    /// The paper's: b = ⌊log₂K⌋ + 1 outputs, each a bit that is set above 0, the first most
    /// significant. Code c is cluster ⌊(2c + 1)K/2ᵇ⁺¹⌋, which for K = 3 gives 0, 1, 1, 2.
    Binary,
    /// One output a cluster. The largest wins, and the first of equals.
    Largest,
}

impl Decoding {
    /// The outputs that `k` clusters need.
    pub fn outputs(self, k: usize) -> usize {
        match self {
            Self::Binary => k.ilog2() as usize + 1,
            Self::Largest => k,
        }
    }

    /// Replaces `labels` by each row's cluster, read from the places from `first_output` on.
    pub fn decode(self, k: usize, batch: &Batch, first_output: usize, labels: &mut Vec<u32>) {
        labels.resize(batch.width() * BLOCK_ROWS, 0);
        let (width, count) = (batch.width(), self.outputs(k));
        let blocks = batch.blocks_from(first_output);
        for (index, stored) in labels.as_chunks_mut::<BLOCK_ROWS>().0.iter_mut().enumerate() {
            let output = |output: usize| &blocks[output * width + index];
            *stored = bytemuck::cast(match self {
                Self::Binary => binary(count, output, k as u32),
                Self::Largest => largest(count, output),
            });
        }
        labels.truncate(batch.rows());
    }
}

#[inline(always)]
fn binary<'a>(bits: usize, output: impl Fn(usize) -> &'a Block, k: u32) -> Labels {
    // (2c + 1)K, bit by bit.
    let mut scaled: Labels = [u32x4::splat(k); _];
    for bit in 0..bits {
        let (output, worth) = (output(bit), u32x4::splat(k << (bits - bit)));
        for four in 0..output.len() {
            scaled[four] += output[four].simd_gt(f32x4::ZERO).to_bits() & worth;
        }
    }
    scaled.iter_mut().for_each(|scaled| *scaled >>= bits as u32 + 1);
    scaled
}

#[inline(always)]
fn largest<'a>(clusters: usize, output: impl Fn(usize) -> &'a Block) -> Labels {
    let (mut labels, mut highest): (Labels, Block) =
        (Labels::default(), [f32x4::splat(f32::MIN); _]);
    for cluster in 0..clusters {
        let output = output(cluster);
        for four in 0..output.len() {
            let (label, highest, output) = (&mut labels[four], &mut highest[four], output[four]);
            // Clusters come in rising order, so a new winner's number is the larger.
            *label =
                (*label).max(output.simd_gt(*highest).to_bits() & u32x4::splat(cluster as u32));
            *highest = highest.fast_max(output);
        }
    }
    labels
}
