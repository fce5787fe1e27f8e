//! An open table.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;

use wasm_bindgen::prelude::*;

use super::job::now;
use super::{Job, Result, from_json, to_js};
use crate::limits;
use crate::math::task::Task;
use crate::run::{self, Data, Model, Spec};
use crate::table::{Scale, Table};

/// A table, and its rows as last scaled, which all its runs share.
#[wasm_bindgen]
pub struct Dataset {
    pub(super) table: Rc<RefCell<Table>>,
    scaled: Option<(Scale, Scaled)>,
}

enum Scaled {
    /// The task borrows the table until it ends or is dropped.
    UnderWay(Task<run::Result<Data>>),
    Done(Arc<Data>),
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
        self.scaled = None;
        Ok(self.table.borrow_mut().choose(&from_json(choices)?)?)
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

    /// Scales the rows for about `budget` milliseconds ahead of a run, and tells whether to stop.
    /// Work under way for another scale goes first, so that two callers never undo each other's.
    pub fn prepare(&mut self, spec: &str, budget: f64) -> Result<bool> {
        let scale = match self.scaled {
            Some((scale, Scaled::UnderWay(_))) => scale,
            _ => scale_of(spec)?,
        };
        Ok(self.scale_until(scale, now() + budget)?.is_some())
    }

    /// The packed scene, for a [`super::Stage`].
    pub fn scene(&mut self, spec: &str) -> Result<Vec<u8>> {
        Ok(postcard::to_vec(self.scaled(scale_of(spec)?)?.scene())?)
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
        Ok(self.scale_until(scale, f64::INFINITY)?.expect("no deadline"))
    }

    /// The scaled rows, unless the `deadline` comes first.
    fn scale_until(&mut self, scale: Scale, deadline: f64) -> Result<Option<Arc<Data>>> {
        // The old matrix goes before the new one is made.
        let mut scaled = match self.scaled.take().filter(|(before, _)| *before == scale) {
            Some((_, scaled)) => scaled,
            None => Scaled::UnderWay(Task::new(scale_rows(self.table.clone(), scale))),
        };
        while let Scaled::UnderWay(task) = &mut scaled {
            match task.step() {
                Poll::Ready(data) => scaled = Scaled::Done(Arc::new(data?)),
                Poll::Pending if now() > deadline => break,
                Poll::Pending => {}
            }
        }
        Ok(match &self.scaled.insert((scale, scaled)).1 {
            Scaled::Done(data) => Some(data.clone()),
            Scaled::UnderWay(_) => None,
        })
    }
}

#[expect(clippy::await_holding_refcell_ref, reason = "`choose` drops the task before it writes")]
async fn scale_rows(table: Rc<RefCell<Table>>, scale: Scale) -> run::Result<Data> {
    Data::in_pieces(&table.borrow(), scale).await
}

fn scale_of(spec: &str) -> Result<Scale> {
    Ok(from_json::<Spec>(spec)?.resolved()?.scale.unwrap_or_default())
}
