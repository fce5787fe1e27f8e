//! How far apart units count as being, and the kernel that follows from it (§3.1).

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Assignment, Error, Lattice};

/// How a plain SOM measures its grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum GridDistance {
    /// The fewest links between two units: the paper's d_M.
    #[default]
    Hops,
    /// The straight line, as in the SOM Toolbox.
    Euclidean,
}

/// How the grid's hold on the prototypes is loosened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Relaxation {
    /// SOM(α), §4.3: every distance is multiplied alike. α = 1 is the plain SOM.
    Uniform {
        /// The factor α.
        alpha: f64,
        /// The distance that it multiplies.
        distance: GridDistance,
    },
    /// DDR-SOM: each link is as long as the rows say; see [`link_length`].
    DataDriven {
        /// The softness σ of the step from short links to long ones.
        sigma: f64,
    },
}

impl Default for Relaxation {
    fn default() -> Self {
        Self::DataDriven { sigma: 0.5 }
    }
}

impl Relaxation {
    /// The plain SOM, on hops.
    pub const NONE: Self = Self::Uniform { alpha: 1.0, distance: GridDistance::Hops };

    /// Refuses a σ or α that is not a finite number above zero.
    pub fn check(self) -> Result<(), Error> {
        let positive = |value: f64| value > 0.0 && value.is_finite();
        match self {
            Self::Uniform { alpha, .. } if !positive(alpha) => Err(Error::Alpha(alpha)),
            Self::DataDriven { sigma } if !positive(sigma) => Err(Error::Sigma(sigma)),
            _ => Ok(()),
        }
    }

    /// Each link's length, given [`link_counts`]: v for DDR-SOM, otherwise α.
    pub fn link_lengths(self, counts: &[u32]) -> Vec<f64> {
        match self {
            Self::Uniform { alpha, .. } => vec![alpha; counts.len()],
            Self::DataDriven { sigma } => {
                let mean = counts.iter().map(|&n| f64::from(n)).sum::<f64>() / counts.len() as f64;
                let length = |shared: u32| link_length(shared.into(), mean, sigma);
                // On small tables most links share a few small counts.
                let common: Vec<f64> = (0..counts.len() as u32 / 16).map(length).collect();
                counts
                    .iter()
                    .map(|&shared| {
                        common.get(shared as usize).copied().unwrap_or_else(|| length(shared))
                    })
                    .collect()
            }
        }
    }

    /// K = exp(−d²/λ²) from `unit` to every unit, without the paper's factor 1/λ.
    pub fn kernel(
        self,
        lattice: &Lattice,
        link_lengths: &[f64],
        radius: f64,
        unit: usize,
    ) -> Vec<f64> {
        let distances: Vec<f64> = match self {
            Self::Uniform { alpha, distance: GridDistance::Euclidean } => (0..lattice.units())
                .map(|other| alpha * lattice.straight_distance(unit, other))
                .collect(),
            _ => lattice.ways_to(unit, Some(link_lengths)).iter().map(|way| way.0).collect(),
        };
        let lambda = temperature(radius);
        distances.iter().map(|d| libm::exp(-(d / lambda) * (d / lambda))).collect()
    }
}

/// The paper's λ = √2·r, which makes K the Toolbox's Gaussian of deviation r.
pub(super) fn temperature(radius: f64) -> f64 {
    SQRT_2 * radius
}

/// Length of a link that `shared` rows straddle, where the average link has `mean`.
///
/// v = 1 + logistic((Nth − N) / (σ·Nth)), §3.2: near 1 between units that describe the same
/// rows, near 2 across a gap in the data, and 1.5 when no link has any row.
pub fn link_length(shared: f64, mean: f64, sigma: f64) -> f64 {
    let surplus = if mean > 0.0 { shared / mean - 1.0 } else { 0.0 };
    1.0 + 1.0 / (1.0 + libm::exp(surplus / sigma))
}

/// N(i, j) for each link: the rows whose two best units are its ends, in either order.
pub fn link_counts(lattice: &Lattice, assignment: &Assignment) -> Vec<u32> {
    let mut counts = vec![0; lattice.links().len()];
    let pairs = assignment.best.iter().zip(&assignment.second);
    for link in pairs.filter_map(|(&best, &second)| lattice.link(best as usize, second as usize)) {
        counts[link] += 1;
    }
    counts
}
