//! What a training and its helpers send each other.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::batch::{Moves, Part};
use super::tally::{FixedPoint, Tally};
use super::{LatticeShape, Relaxation};
use crate::math::search::Wanted;

/// A training's message to a helper. A job is `Begin`, all its `Rows`, `Plan`, and then any
/// number of `Compete` and `Adapt`.
#[derive(Serialize, Deserialize)]
pub(super) enum Order<'a> {
    /// Forget any earlier job, and expect a share of this size.
    Begin {
        rows: usize,
        cols: usize,
    },
    /// The next cells of the share.
    Rows(#[serde(with = "raw")] Vec<f64>),
    Plan {
        grid: (usize, usize),
        shape: LatticeShape,
        torus: bool,
        fixed: FixedPoint,
    },
    /// Answered with [`Competed`].
    Compete {
        #[serde(with = "raw")]
        prototypes: Vec<f64>,
        wanted: Wanted,
        row_by_row: bool,
    },
    /// Move a part of the last `Compete`'s prototypes. Answered with [`Moves`].
    Adapt(Adaptation<'a>, Part),
}

/// All that an update depends on besides the map.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Adaptation<'a> {
    /// The tally of all rows.
    pub tally: Cow<'a, Tally>,
    pub relaxation: Relaxation,
    pub radius: f64,
    /// Per unit, Σ‖x − centre‖² over its rows; empty unless the cost is wanted.
    #[serde(with = "raw")]
    pub squares: Vec<f64>,
}

/// A share's tally, and its `Assignment` if that was asked for.
#[derive(Serialize, Deserialize)]
pub(super) struct Competed<'a> {
    pub tally: Cow<'a, Tally>,
    #[serde(with = "raw")]
    pub best: Vec<u32>,
    #[serde(with = "raw")]
    pub second: Vec<u32>,
    #[serde(with = "raw")]
    pub squared_distance: Vec<f64>,
}

/// A message that travels as bytes between two copies of one program.
pub(super) trait Message: Serialize + DeserializeOwned {
    fn encode(&self) -> Vec<u8> {
        postcard::to_vec(self).expect("messages hold only numbers")
    }

    fn decode(bytes: &[u8]) -> Self {
        postcard::from_bytes(bytes).expect("messages arrive whole and in order")
    }
}

impl Message for Order<'_> {}
impl Message for Competed<'_> {}
impl Message for Moves {}

/// Long lists of numbers travel as their bytes, in one copy.
pub(super) mod raw {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(values: &[T], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(bytemuck::cast_slice(values))
    }

    pub fn deserialize<'a, T: Pod, D: Deserializer<'a>>(from: D) -> Result<Vec<T>, D::Error> {
        let bytes = <&[u8]>::deserialize(from)?;
        let mut values = vec![T::zeroed(); bytes.len() / size_of::<T>()];
        bytemuck::cast_slice_mut(&mut values).copy_from_slice(bytes);
        Ok(values)
    }
}
