//! Clusters' sums by table: the sum of every subset of each four rows is worked out once.
//!
//! A cluster's sum then takes one addition for four rows. That beats adding each row to its own
//! cluster while the clusters are few, and the table fits the cache.

use wide::{f64x2, u32x4};

/// Four columns of one row.
pub type Quad = [f64x2; 2];

/// For some rows' [`Quad`]s: per four rows, the sums of their sixteen subsets.
pub struct Subsets(Vec<[Quad; 16]>);

impl Subsets {
    pub fn new(rows: &[Quad]) -> Self {
        let mut table = vec![[Quad::default(); 16]; rows.len().div_ceil(4)];
        for (index, row) in rows.iter().enumerate() {
            let (sums, bit) = (&mut table[index / 4], 1 << (index % 4));
            (0..bit).for_each(|others| sums[bit + others] = add(sums[others], *row));
        }
        Self(table)
    }

    /// The sum of the rows whose label is `cluster`.
    #[inline(never)]
    pub fn sum(&self, labels: &[u32], cluster: u32) -> Quad {
        let ((fours, rest), mut sum) = (labels.as_chunks::<4>(), Quad::default());
        for (four, sums) in fours.iter().zip(&self.0) {
            let members = u32x4::from_array(*four).simd_eq(u32x4::splat(cluster)).to_bitmask();
            sum = add(sum, sums[members as usize % 16]);
        }
        let members = rest.iter().rfold(0, |bits, &label| 2 * bits + usize::from(label == cluster));
        self.0.get(fours.len()).map_or(sum, |sums| add(sum, sums[members]))
    }
}

#[inline]
pub fn add(a: Quad, b: Quad) -> Quad {
    [a[0] + b[0], a[1] + b[1]]
}
