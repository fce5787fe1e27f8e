//! Small operations on vectors and labels. Sums run in one fixed order on every platform.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::math::Matrix;
pub(super) use crate::math::{add_scaled, dot, largest};

/// One more than the largest label.
pub fn count(labels: &[u32]) -> usize {
    labels.iter().max().map_or(0, |&largest| largest as usize + 1)
}

/// How often each of `count` labels occurs.
pub fn sizes(labels: &[u32], count: usize) -> Vec<u32> {
    let mut sizes = vec![0; count];
    labels.iter().for_each(|&label| sizes[label as usize] += 1);
    sizes
}

/// The mean of each label's points; zero for a label without any.
pub fn means(points: &Matrix, labels: &[u32], count: usize) -> Matrix {
    let sizes = sizes(labels, count);
    let mut means = Matrix::zeros(count, points.cols());
    for (point, &label) in points.iter().zip(labels) {
        add_scaled(means.row_mut(label as usize), 1.0 / f64::from(sizes[label as usize]), point);
    }
    means
}

/// The indices of `values` from the largest magnitude down; the first wins a tie.
///
/// A heap sorts them, as one more copy of the slice sort would add kilobytes to the wasm.
pub fn falling(values: &[f64]) -> Vec<usize> {
    let keys = values.iter().map(|value| Reverse(value.abs().to_bits()));
    let heap: BinaryHeap<_> = keys.zip(0..).collect();
    heap.into_sorted_vec().into_iter().map(|(_, index)| index).collect()
}

/// Each of the items that `keys` point at.
pub fn through(items: &[u32], keys: &[u32]) -> Vec<u32> {
    keys.iter().map(|&key| items[key as usize]).collect()
}

/// The item with the least key, and that key; the first wins a tie.
pub fn least<Item>(items: impl Iterator<Item = (Item, f64)>) -> Option<(Item, f64)> {
    items.reduce(|best, next| if next.1 < best.1 { next } else { best })
}

/// Every pair of indices below `count`, the lower first.
pub fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|b| (0..b).map(move |a| (a, b)))
}

/// The root of `item` in a forest of `parents`, halving the path to it.
pub fn root(parents: &mut [usize], mut item: usize) -> usize {
    while parents[item] != item {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    item
}
