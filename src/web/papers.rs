//! The papers' experiments, stepped against the clock.

use wasm_bindgen::prelude::*;

use super::job::now;
use super::{Dataset, Result, to_js};
use crate::run::papers::{DdrExperiment, Experiment, NeatExperiment, PAPER_SETS};
use crate::table::Scale;

/// The tables for the DDR-SOM experiment, gathered one by one.
#[wasm_bindgen]
#[derive(Default)]
pub struct Sets(Vec<(String, std::sync::Arc<crate::math::Matrix>)>);

#[wasm_bindgen]
impl Sets {
    /// No tables yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a table. One that is not the paper's goes by "your data", so that no text of the
    /// user's reaches the exported CSV.
    pub fn add(&mut self, name: &str, dataset: &mut Dataset) -> Result<()> {
        let name = if PAPER_SETS.contains(&name) { name } else { "your data" };
        self.0.push((name.into(), dataset.scaled(Scale::None)?.matrix.clone()));
        Ok(())
    }
}

/// The samples that the DDR-SOM experiment needs.
#[wasm_bindgen(js_name = paperSets)]
pub fn paper_sets() -> Vec<String> {
    PAPER_SETS.map(String::from).into()
}

/// An experiment under way.
#[wasm_bindgen]
pub struct Rerun(Box<dyn Experiment>);

#[wasm_bindgen]
impl Rerun {
    /// The DDR-SOM paper's.
    pub fn ddr(sets: Sets) -> Result<Self> {
        Ok(Self(Box::new(DdrExperiment::new(sets.0)?)))
    }

    /// The NEAT-CLU paper's.
    pub fn neat(leaves: &Dataset) -> Result<Self> {
        Ok(Self(Box::new(NeatExperiment::new(&leaves.table.borrow())?)))
    }

    /// Works for about `budget` milliseconds. Returns the share that is done, or at last the findings.
    #[wasm_bindgen(unchecked_return_type = "number | Findings")]
    pub fn advance(&mut self, budget: f64) -> Result<JsValue> {
        let deadline = now() + budget;
        while now() < deadline {
            if self.0.step()? {
                return to_js(&self.0.findings());
            }
        }
        Ok(self.0.progress().into())
    }
}
