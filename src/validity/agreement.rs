//! Agreement between two partitions of the same rows.

use super::partition::renumbered;
use super::ratio;

/// The adjusted Rand index of Hubert and Arabie 1985: 1 for the same partition, about 0 for
/// unrelated ones.
pub fn adjusted_rand(a: &[u32], b: &[u32]) -> f64 {
    assert_eq!(a.len(), b.len(), "both partitions must cover the same rows");
    let pairs = |size: usize| size as f64 * (size as f64 - 1.0) / 2.0;
    let together = |key: &dyn Fn(u64, u64) -> u64| -> f64 {
        let keys = a.iter().zip(b).map(|(&a, &b)| key(a.into(), b.into()));
        renumbered(keys).1.into_iter().map(pairs).sum()
    };
    let (in_a, in_b) = (together(&|a, _| a), together(&|_, b| b));
    let in_both = together(&|a, b| a << 32 | b);
    if in_both == in_a && in_both == in_b {
        return 1.0;
    }
    let expected = in_a * in_b / pairs(a.len());
    ratio(in_both - expected, (in_a + in_b) / 2.0 - expected)
}
