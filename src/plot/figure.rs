//! What to draw, how it should look, and what came of it.

use serde::{Deserialize, Serialize};
use thiserror::Error;
use tsify::Tsify;

use crate::run::papers::Chart;

/// The figures there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// The rows alone, as a thumbnail.
    Points,
    /// The map's net over the rows.
    #[default]
    Net,
    /// Each prototype's move from the first panel to the second.
    Moves,
    /// Each unit's mean distance to its neighbours.
    Umatrix,
    /// The rows that each unit wins.
    Hits,
    /// One column's value at each unit.
    Plane,
    /// One unit's neighbourhood kernel.
    Kernel,
    /// Each unit's share of each class.
    Labels,
    /// Each prototype as a fan.
    Glyphs,
    /// Each unit's segment.
    Segments,
    /// Each link's value, and the paths between two units.
    Links,
    /// The curve that turns a link's count into its value.
    Logistic,
    /// Quantisation error by epoch.
    Qe,
    /// Topographic error by epoch.
    Te,
    /// Unused units by epoch.
    Ne,
    /// The paper's cost function by epoch.
    Cost,
    /// The run's clusters.
    Partition,
    /// The clusters of the k-means beside it.
    Kmeans,
    /// The champion's nodes and links.
    Network,
    /// What one node responds to.
    Response,
    /// Best and mean fitness by generation.
    Fitness,
    /// The champion's fitness, term by term.
    Terms,
    /// The species' sizes by generation.
    Species,
    /// A result of a paper's experiment.
    Chart,
}

/// A figure. Each kind reads only the fields that it needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Figure {
    /// Which figure.
    pub kind: Kind,
    /// Which of the runs shown.
    pub panel: usize,
    /// A plane's feature.
    pub column: usize,
    /// A kernel's unit, or the ends of a path or link.
    pub units: Vec<usize>,
    /// The node whose response is shown.
    pub node: usize,
    /// A row of the scene, to join to `units` in the net.
    pub row: Option<usize>,
    /// Turns of the principal axes about the vertical and the horizontal, in radians.
    pub turn: [f64; 2],
    /// Points being drawn. They are shown instead of the rows, in a frame that stays put.
    pub pad: Option<Vec<[u8; 2]>>,
    /// A chart's numbers.
    pub chart: Option<Chart>,
}

/// Size and style, in CSS pixels.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// From 16 to 8,000.
    pub width: f64,
    /// From 16 to 8,000.
    pub height: f64,
    /// Light on dark.
    pub dark: bool,
    /// Large type and thick lines, for a projector.
    pub bold: bool,
    /// With a title and a margin, to stand alone.
    pub titled: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { width: 720.0, height: 540.0, dark: false, bold: false, titled: true }
    }
}

impl Look {
    pub(super) fn check(&self) -> Result<(), NotShown> {
        let fits = [self.width, self.height].iter().all(|side| (16.0..=8000.0).contains(side));
        if fits { Ok(()) } else { Err(NotShown("each side must be from 16 to 8,000 pixels")) }
    }
}

/// What the page needs to caption a figure and to point at things in it.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Drawn {
    /// A few words.
    pub title: String,
    /// The text alternative.
    pub description: String,
    /// x and y of each unit or node.
    #[serde(skip)]
    pub marks: Vec<f32>,
    /// The radius of a unit or node.
    pub radius: f64,
    /// Left, top, right and bottom of the drawing pad.
    pub frame: [f64; 4],
}

impl Drawn {
    pub(super) fn new(title: impl Into<String>, description: impl Into<String>) -> Self {
        Self { title: title.into(), description: description.into(), ..Self::default() }
    }

    pub(super) fn marked(self, points: &[[f64; 2]], radius: f64) -> Self {
        Self { marks: points.as_flattened().iter().map(|&x| x as f32).collect(), radius, ..self }
    }
}

/// Why a figure cannot be drawn.
#[derive(Clone, Copy, Debug, Error)]
#[error("This figure cannot be drawn: {0}.")]
pub struct NotShown(pub &'static str);
