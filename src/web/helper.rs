//! A worker that does a share of another worker's map.

use wasm_bindgen::prelude::*;

use crate::som;

/// See [`som::Helper`].
#[wasm_bindgen]
#[derive(Default)]
pub struct Helper(som::Helper);

#[wasm_bindgen]
impl Helper {
    /// A helper without a job.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// See [`som::Helper::handle`].
    pub fn handle(&mut self, order: &[u8]) -> Vec<u8> {
        self.0.handle(order)
    }
}
