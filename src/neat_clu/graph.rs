//! The shared-neighbour graph on which `shapes` mode judges partitions.
//!
//! Each row has a profile: weight 1 on itself, falling evenly toward 0 over its nearest rows. A row
//! is joined to each of those with the cosine of their two profiles, raised to a high power. Rows
//! on one strand share most neighbours, and rows across a gap share few even when noise puts them
//! close, so this cuts bridges that weights by distance would keep.

use crate::math::Matrix;
use crate::math::task::Pace;
use crate::validity::distance::Tiles;

/// The power of the cosine.
const SHARPNESS: f64 = 18.0;

/// A tenth of the rows, from 8 to 28. More outvote noise, but reach across narrow gaps.
fn neighbour_count(rows: usize) -> usize {
    (rows / 10).clamp(8, 28).min(rows - 1)
}

/// An entry, and its mirror image, of a symmetric sparse matrix.
pub struct Edge {
    pub ends: [usize; 2],
    pub weight: f64,
}

/// The normalised affinity D^(−½)·W·D^(−½), whose eigenvalues lie in −1…1.
pub async fn affinity(data: &Matrix) -> Vec<Edge> {
    let nearest = nearest_rows(data).await;
    let size = nearest[0].len();
    let profile = |rank: usize| (size - rank) as f64;
    let squared_norm: f64 = (0..size).map(|rank| profile(rank) * profile(rank)).sum();
    let (mut edges, mut degrees) = (vec![], vec![0.0; data.rows()]);
    let mut own_profile = vec![0.0; data.rows()];
    for (row, own) in nearest.iter().enumerate() {
        own.iter().enumerate().for_each(|(rank, &other)| own_profile[other] = profile(rank));
        // Two rows that are each other's neighbours get one edge.
        for &other in own.iter().filter(|&&other| other > row || !nearest[other].contains(&row)) {
            let ranked = nearest[other].iter().enumerate();
            let overlap: f64 = ranked.map(|(rank, &at)| profile(rank) * own_profile[at]).sum();
            let weight = libm::pow(overlap / squared_norm, SHARPNESS);
            degrees[row] += weight;
            degrees[other] += weight;
            edges.push(Edge { ends: [row, other], weight });
        }
        own.iter().for_each(|&other| own_profile[other] = 0.0);
    }
    for Edge { ends, weight } in &mut edges {
        *weight /= (degrees[ends[0]] * degrees[ends[1]]).sqrt();
    }
    edges
}

/// Each row, followed by its neighbours from the nearest out. The first row wins a tie.
async fn nearest_rows(data: &Matrix) -> Vec<Vec<usize>> {
    let size = 1 + neighbour_count(data.rows());
    let (mut tiles, mut pace, mut all) = (Tiles::new(data), Pace::default(), vec![]);
    for (row, point) in data.iter().enumerate() {
        let distances = tiles.distances(point, 0);
        let mut nearest = vec![row];
        for (other, &distance) in distances.iter().enumerate() {
            if other != row && (nearest.len() < size || distance < distances[nearest[size - 1]]) {
                nearest.insert(nearest.partition_point(|&at| distances[at] <= distance), other);
                nearest.truncate(size);
            }
        }
        all.push(nearest);
        pace.spend(data.rows() * (data.cols() + 16)).await;
    }
    all
}
