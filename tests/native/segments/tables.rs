//! Generated tables with known groups, of the kinds that analysts bring.
//!
//! A few hidden factors carry the groups, and each column is a noisy reading of them.

use hexloom::math::Matrix;
use hexloom::math::random::{self, Random, normal};
use rand::RngExt;

use crate::support::zscored;

/// What a table's columns are like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Correlated measurements.
    Plain,
    /// Each group has a spread of its own.
    Unequal,
    /// 60 to 200 columns.
    Wide,
    /// As many columns again of pure noise.
    Noisy,
    /// Half the columns are 0/1, some of them rare.
    Flags,
    /// Ratings from 1 to 5.
    Ratings,
    /// Log-normal amounts.
    Skewed,
    /// One row in fifty has a wild cell.
    Outliers,
    /// One cell in six is missing.
    Blanks,
}

pub const KINDS: [Kind; 9] = {
    use Kind::*;
    [Plain, Unequal, Wide, Noisy, Flags, Ratings, Skewed, Outliers, Blanks]
};

/// A z-scored table of 200 to 2,000 rows in 2 to 7 groups of unequal size, and each row's group.
pub fn table(kind: Kind, seed: u32) -> (Matrix, Vec<u32>) {
    let random = &mut random::seeded(seed, &format!("{kind:?}"));
    let rows = (200.0 * 10_f64.powf(random.random())) as usize;
    let cols: u32 = random.random_range(if kind == Kind::Wide { 60..=200 } else { 6..=24 });
    let (factors, groups) = factors(rows, kind == Kind::Unequal, random);
    let mut columns: Vec<Vec<f64>> = (0..cols).map(|_| reading(&factors, random)).collect();
    if kind == Kind::Noisy {
        columns.extend((0..cols).map(|_| normals(rows, random)));
    }
    for (index, column) in columns.iter_mut().enumerate() {
        let level = random.random_range(0.0..2.0);
        for value in column {
            *value = match kind {
                Kind::Flags if index % 2 == 0 => f64::from(*value > level),
                Kind::Ratings => (3.0 + 1.2 * *value).round().clamp(1.0, 5.0),
                Kind::Skewed => ((0.2 + 0.4 * level) * *value).exp(),
                Kind::Outliers if random.random_ratio(1, 50 * cols) => 15.0 * normal(random),
                _ => *value,
            };
        }
    }
    let mut data = zscored(&Matrix::from_rows(&columns).transposed());
    for value in data.iter_mut().flat_map(|row| &mut row[1..]) {
        if kind == Kind::Blanks && random.random_ratio(1, 6) {
            *value = f64::NAN;
        }
    }
    (data, groups)
}

pub fn normals(count: usize, random: &mut Random) -> Vec<f64> {
    (0..count).map(|_| normal(random)).collect()
}

/// Z-scored factors, in which no two groups' centres are under 3.5 to 6 deviations apart.
fn factors(rows: usize, unequal: bool, random: &mut Random) -> (Matrix, Vec<u32>) {
    let (count, dimensions) = (random.random_range(2..=7_u32), random.random_range(2..=5_u32));
    let apart: f64 = random.random_range(3.5..6.0);
    let mut centres = vec![vec![0.0; dimensions as usize]];
    while centres.len() < count as usize {
        let direction = normals(dimensions as usize, random);
        let length = direction.iter().map(|x| x * x).sum::<f64>().sqrt();
        let from = &centres[random.random_range(0..centres.len() as u32) as usize];
        let next: Vec<f64> =
            from.iter().zip(direction).map(|(x, d)| x + 1.05 * apart * d / length).collect();
        if centres
            .iter()
            .all(|other| hexloom::math::squared_distance(other, &next) >= apart * apart)
        {
            centres.push(next);
        }
    }
    let tickets: Vec<u32> =
        (0..count).flat_map(|group| vec![group; random.random_range(1..=4_u32) as usize]).collect();
    let spreads: Vec<f64> =
        (0..count).map(|_| if unequal { random.random_range(0.4..1.4) } else { 1.0 }).collect();
    let groups: Vec<u32> = (0..rows).map(|row| tickets[row % tickets.len()]).collect();
    let mut point = |group: usize| -> Vec<f64> {
        centres[group].iter().map(|centre| centre + spreads[group] * normal(random)).collect()
    };
    let points: Vec<_> = groups.iter().map(|&group| point(group as usize)).collect();
    (zscored(&Matrix::from_rows(&points)), groups)
}

/// One column: a random blend of the factors, and noise of its own.
fn reading(factors: &Matrix, random: &mut Random) -> Vec<f64> {
    let loadings = normals(factors.cols(), random);
    let length = loadings.iter().map(|x| x * x).sum::<f64>().sqrt();
    let noise = random.random_range(0.15..0.6);
    let blend = |row: &[f64]| row.iter().zip(&loadings).map(|(x, a)| x * a / length).sum::<f64>();
    factors.iter().map(|row| blend(row) + noise * normal(random)).collect()
}
