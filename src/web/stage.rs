//! The page's side: unpacked snapshots, drawn on canvases.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::{Result, from_json, to_js, with};
use crate::plot::{self, Look, Subject};
use crate::run::{MapSnapshot, Scene, Snapshot};
use crate::som::general_error;

/// The most points and units in a picture that the page itself can paint within a frame or so.
const FEW_POINTS: usize = 1500;
const FEW_UNITS: usize = 300;

/// A scene, and one round of each run that is shown over it.
#[wasm_bindgen]
#[derive(Default)]
pub struct Stage {
    scene: Option<Scene>,
    panels: Vec<Option<Snapshot>>,
}

impl Stage {
    fn subject(&self) -> Subject<'_> {
        Subject { scene: self.scene.as_ref(), panels: &self.panels }
    }

    fn map(&self, panel: usize) -> Option<(&Scene, &MapSnapshot)> {
        let Some(Some(Snapshot::Map(map))) = self.panels.get(panel) else { return None };
        Some((self.scene.as_ref()?, map))
    }
}

#[wasm_bindgen]
impl Stage {
    /// A stage with empty panels.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: Option<Vec<u8>>, panels: usize) -> Result<Self> {
        let scene = scene.map(|packed| postcard::from_bytes(&packed)).transpose()?;
        Ok(Self { scene, panels: vec![None; panels] })
    }

    /// Puts a snapshot in a panel, moved a `share` of the way to the `next` if it is a map.
    #[wasm_bindgen(unchecked_return_type = "Glance")]
    pub fn show(
        &mut self,
        panel: usize,
        snapshot: &[u8],
        next: Option<Vec<u8>>,
        share: f64,
    ) -> Result<JsValue> {
        let mut snapshot: Snapshot = postcard::from_bytes(snapshot)?;
        if let (Snapshot::Map(map), Some(next)) = (&mut snapshot, next)
            && let Snapshot::Map(next) = postcard::from_bytes(&next)?
        {
            map.blend(&next, share);
        }
        let slot =
            self.panels.get_mut(panel).ok_or_else(|| JsError::new("There is no such panel."))?;
        to_js(&slot.insert(snapshot).glance())
    }

    /// Sizes a canvas to `scale` of its pixels for each of the look's, and draws on it.
    #[wasm_bindgen(unchecked_return_type = "Drawn & { marks: Float32Array }")]
    pub fn draw(
        &self,
        canvas: HtmlCanvasElement,
        figure: &str,
        look: &str,
        scale: f64,
    ) -> Result<JsValue> {
        let look: Look = from_json(look)?;
        let size = ((look.width * scale).round() as u32, (look.height * scale).round() as u32);
        if size != (canvas.width(), canvas.height()) {
            canvas.set_width(size.0);
            canvas.set_height(size.1);
        }
        let backend = CanvasBackend::with_canvas_object(canvas)
            .ok_or_else(|| JsError::new("This canvas cannot be drawn on."))?;
        let drawn = plot::draw(backend, scale, self.subject(), &from_json(figure)?, &look)?;
        Ok(with(to_js(&drawn)?, "marks", &js_sys::Float32Array::from(&drawn.marks[..])))
    }

    /// Whether its pictures have so many shapes that a worker should paint them.
    #[wasm_bindgen(js_name = isCrowded)]
    pub fn is_crowded(&self) -> bool {
        self.scene.as_ref().is_some_and(|scene| scene.points.len() > FEW_POINTS)
            || self.map(0).is_some_and(|(_, map)| map.hits.len() > FEW_UNITS)
    }

    /// A figure as an SVG document.
    pub fn svg(&self, figure: &str, look: &str) -> Result<String> {
        Ok(plot::svg(self.subject(), &from_json(figure)?, &from_json(look)?)?)
    }

    /// The features' names.
    pub fn features(&self) -> Vec<String> {
        self.scene.iter().flat_map(|scene| &scene.features).map(|feature| feature.name()).collect()
    }

    /// Each cluster's colour in a panel's figures.
    pub fn colours(&self, panel: usize) -> Vec<String> {
        let (Some(scene), Some(Some(snapshot))) = (&self.scene, self.panels.get(panel)) else {
            return Vec::new();
        };
        plot::cluster_colours(scene, snapshot).into_iter().map(plot::hex).collect()
    }

    /// One panel's Ge against another's.
    #[wasm_bindgen(js_name = generalError)]
    pub fn general_error(&self, panel: usize, baseline: usize) -> Option<f64> {
        let ((scene, map), (_, baseline)) = (self.map(panel)?, self.map(baseline)?);
        Some(general_error(&map.quality, &baseline.quality, scene.total, map.hits.len()))
    }

    /// See [`MapSnapshot::unit`].
    #[wasm_bindgen(unchecked_return_type = "UnitView | null")]
    pub fn unit(&self, panel: usize, unit: usize) -> Result<JsValue> {
        to_js(&self.map(panel).and_then(|(scene, map)| map.unit(scene, unit)))
    }

    /// See [`MapSnapshot::paths`].
    #[wasm_bindgen(unchecked_return_type = "Paths | null")]
    pub fn paths(&self, panel: usize, from: usize, to: usize) -> Result<JsValue> {
        to_js(&self.map(panel).and_then(|(_, map)| map.paths(from, to)))
    }

    /// The epoch from the first panel to the second. See [`MapSnapshot::explain`].
    #[wasm_bindgen(unchecked_return_type = "Explanation | null")]
    pub fn explain(&self, point: usize) -> Result<JsValue> {
        let epochs = self.map(0).zip(self.map(1));
        to_js(&epochs.and_then(|((scene, before), (_, after))| before.explain(scene, after, point)))
    }
}
