//! An open table.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use wasm_bindgen::prelude::*;

use super::{Job, Result, from_json, to_js};
use crate::limits;
use crate::run::{Data, Model, Spec};
use crate::table::{Scale, Table};

/// A table, and its rows as last scaled, which all its runs share.
#[wasm_bindgen]
pub struct Dataset {
    pub(super) table: Rc<RefCell<Table>>,
    scaled: Option<(Scale, Arc<Data>)>,
}

/// Refuses a file that is too large, before it is read.
#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(bytes: f64) -> Result<()> {
    Ok(limits::FILE_BYTES.check(bytes as u64)?)
}

/// Checks a model file, and returns the settings that trained it.
#[wasm_bindgen(js_name = checkModel, unchecked_return_type = "Spec")]
pub fn check_model(json: &str) -> Result<JsValue> {
    to_js(&Model::from_json(json)?.spec)
}

#[wasm_bindgen]
impl Dataset {
    /// Reads plain CSV.
    #[wasm_bindgen(constructor)]
    pub fn new(csv: Vec<u8>, source: &str, choices: &str) -> Result<Self> {
        let table = Table::read(csv, from_json(source)?, &from_json(choices)?)?;
        Ok(Self { table: Rc::new(RefCell::new(table)), scaled: None })
    }

    /// Changes roles and missing markers.
    pub fn choose(&mut self, choices: &str) -> Result<()> {
        self.table.borrow_mut().choose(&from_json(choices)?)?;
        self.scaled = None;
        Ok(())
    }

    /// What was understood of each column.
    #[wasm_bindgen(unchecked_return_type = "Preview")]
    pub fn preview(&self) -> Result<JsValue> {
        to_js(&self.table.borrow().preview())
    }

    /// One row's number in the file, and its cells as typed.
    #[wasm_bindgen(unchecked_return_type = "[number, string[]]")]
    pub fn row(&self, row: usize) -> Result<JsValue> {
        let table = self.table.borrow();
        if row >= table.rows() {
            return Err(JsError::new("There is no such row."));
        }
        to_js(&(table.file_row(row), table.row(row)))
    }

    /// The first rows that hold a text.
    pub fn find(&self, text: &str, most: usize) -> Vec<usize> {
        self.table.borrow().find(text, most)
    }

    /// The packed scene, for a [`super::Stage`].
    pub fn scene(&mut self, spec: &str) -> Result<Vec<u8>> {
        let scale = from_json::<Spec>(spec)?.scale.unwrap_or_default();
        Ok(postcard::to_allocvec(self.scaled(scale)?.scene())?)
    }

    /// Begins a run.
    pub fn start(&mut self, spec: &str, watched: bool) -> Result<Job> {
        let spec = from_json::<Spec>(spec)?.resolved()?;
        Job::start(self.table.clone(), self.scaled(spec.scale.unwrap_or_default())?, &spec, watched)
    }

    /// Labels the rows with a saved model.
    pub fn apply(&self, model: &str) -> Result<Job> {
        let outcome = Model::from_json(model)?.apply(&self.table.borrow())?;
        Ok(Job::applied(self.table.clone(), outcome))
    }

    pub(super) fn scaled(&mut self, scale: Scale) -> Result<Arc<Data>> {
        // The old matrix goes before the new one is made.
        let data = match self.scaled.take().filter(|(before, _)| *before == scale) {
            Some((_, data)) => data,
            None => Arc::new(Data::new(&self.table.borrow(), scale)?),
        };
        Ok(self.scaled.insert((scale, data)).1.clone())
    }
}
