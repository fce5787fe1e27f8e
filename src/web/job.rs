//! A run stepped against the clock, or a model applied, and what can be had from either.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{Result, from_json, to_js, with};
use crate::plot::{self, Subject};
use crate::run::{Data, Error, Outcome, Run, Seconds, Spec, Tick};
use crate::som::Crew;
use crate::table::Table;

/// On the way to a far round, about this many are kept for the timeline.
const FRAMES_ON_THE_WAY: u32 = 200;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    pub(super) fn now() -> f64;
}

/// How far a run has come.
#[derive(Serialize, Tsify)]
pub struct Progress {
    /// The last epoch or generation that has ended; null before the start is ready.
    round: Option<u32>,
    /// The number of the last round.
    rounds: u32,
    /// The share of the work that is done.
    share: f64,
    done: bool,
}

/// A run or an applied model, with the table that it labels.
#[wasm_bindgen]
pub struct Job {
    table: Rc<RefCell<Table>>,
    work: Work,
    watched: bool,
    started: bool,
    training_ms: f64,
}

enum Work {
    Run(Box<Run>),
    Applied(Box<Outcome>),
}

impl Job {
    pub(super) fn start(
        table: Rc<RefCell<Table>>,
        data: Arc<Data>,
        spec: &Spec,
        watched: bool,
    ) -> Result<Self> {
        let start = now();
        let work = Work::Run(Box::new(Run::new(data, spec, watched)?));
        Ok(Self { table, work, watched, started: false, training_ms: now() - start })
    }

    pub(super) fn applied(table: Rc<RefCell<Table>>, outcome: Outcome) -> Self {
        Self {
            table,
            work: Work::Applied(Box::new(outcome)),
            watched: false,
            started: true,
            training_ms: 0.0,
        }
    }

    fn run(&mut self) -> Result<&mut Run> {
        match &mut self.work {
            Work::Run(run) => Ok(run),
            Work::Applied(_) => Err(JsError::new("A saved model is not trained again.")),
        }
    }

    fn outcome(&self) -> Result<&Outcome> {
        match &self.work {
            Work::Run(run) => Ok(run.outcome()?),
            Work::Applied(outcome) => Ok(outcome),
        }
    }

    fn crew(&self) -> Option<&Crew> {
        if let Work::Run(run) = &self.work { run.crew() } else { None }
    }

    fn timed_step(&mut self) -> Result<Tick> {
        let (counts, start) = (self.run()?.is_training(), now());
        let tick = self.run()?.step()?;
        self.training_ms += if counts { now() - start } else { 0.0 };
        self.started |= tick != Tick::Working;
        Ok(tick)
    }
}

#[wasm_bindgen]
impl Job {
    /// Steps until round `until` has ended, a helper must be waited for, or about `budget`
    /// milliseconds have passed. A watched run also returns the snapshots of the rounds that it passed.
    #[wasm_bindgen(
        unchecked_return_type = "Progress & { frames: { round: number; snapshot: Uint8Array<ArrayBuffer> }[] }"
    )]
    pub fn advance(&mut self, until: u32, budget: f64) -> Result<JsValue> {
        let (deadline, frames) = (now() + budget, js_sys::Array::new());
        loop {
            let tick = self.timed_step()?;
            let (round, rounds) = self.run()?.rounds();
            let arrived = tick == Tick::Done || (tick == Tick::Round && round >= until);
            let on_the_way =
                tick == Tick::Round && round.is_multiple_of(rounds.div_ceil(FRAMES_ON_THE_WAY));
            if self.watched && (arrived || on_the_way) {
                let frame = with(js_sys::Object::new().into(), "round", &round.into());
                frames.push(&with(
                    frame,
                    "snapshot",
                    &js_sys::Uint8Array::from(&self.snapshot()?[..]),
                ));
            }
            if arrived || self.is_waiting() || now() > deadline {
                let (share, done) = (self.run()?.progress(), tick == Tick::Done);
                let progress =
                    Progress { round: self.started.then_some(round), rounds, share, done };
                return Ok(with(to_js(&progress)?, "frames", &frames));
            }
        }
    }

    /// How many helpers to start: for the `workers` that were asked for, or else for `cores`.
    #[wasm_bindgen(js_name = helpersWanted)]
    pub fn helpers_wanted(&mut self, workers: Option<usize>, cores: usize) -> Result<usize> {
        let run = self.run()?;
        let workers = workers.filter(|_| run.crew().is_some());
        Ok(workers.unwrap_or_else(|| run.useful_workers(cores)).saturating_sub(1))
    }

    /// See [`Crew::hire`].
    pub fn hire(
        &self,
        helpers: usize,
        #[wasm_bindgen(
            unchecked_param_type = "(helper: number, order: Uint8Array<ArrayBuffer>) => void"
        )]
        post: js_sys::Function,
    ) {
        let Some(crew) = self.crew() else { return };
        crew.hire(helpers, move |helper, order| {
            post.call2(&JsValue::NULL, &helper.into(), &js_sys::Uint8Array::from(order))
                .unwrap_throw();
        });
    }

    /// See [`Crew::deliver`].
    pub fn deliver(&self, helper: usize, reply: Vec<u8>) {
        if let Some(crew) = self.crew() {
            crew.deliver(helper, reply);
        }
    }

    /// See [`Crew::is_waiting`].
    #[wasm_bindgen(js_name = isWaiting)]
    pub fn is_waiting(&self) -> bool {
        self.crew().is_some_and(Crew::is_waiting)
    }

    /// Counts `milliseconds` of waiting for helpers as training time.
    pub fn waited(&mut self, milliseconds: f64) -> Result<()> {
        self.training_ms += if self.run()?.is_training() { milliseconds } else { 0.0 };
        Ok(())
    }

    /// The packed snapshot of the round that has just ended, for a [`super::Stage`].
    pub fn snapshot(&mut self) -> Result<Vec<u8>> {
        Ok(postcard::to_vec(&self.run()?.snapshot().ok_or(Error::Unfinished)?)?)
    }

    /// A figure of the round that has just ended, as an SVG document.
    pub fn svg(&mut self, figure: &str, look: &str) -> Result<String> {
        let run = self.run()?;
        let panels = [Some(run.snapshot().ok_or(Error::Unfinished)?)];
        let subject = Subject { scene: Some(run.data().scene()), panels: &panels };
        Ok(plot::svg(subject, &from_json(figure)?, &from_json(look)?)?)
    }

    /// The settings, with any change made since the start.
    #[wasm_bindgen(unchecked_return_type = "Spec")]
    pub fn spec(&mut self) -> Result<JsValue> {
        to_js(self.run()?.spec())
    }

    /// See [`Run::change_fitness`].
    #[wasm_bindgen(js_name = changeFitness)]
    pub fn change_fitness(&mut self, fitness: &str) -> Result<()> {
        Ok(self.run()?.change_fitness(from_json(fitness)?)?)
    }

    /// See [`Run::regroup`].
    pub fn regroup(&mut self, spec: &str) -> Result<()> {
        Ok(self.run()?.regroup(from_json::<Spec>(spec)?.segments)?)
    }

    /// See [`Run::rename`].
    pub fn rename(&mut self, names: Vec<String>) -> Result<()> {
        Ok(self.run()?.rename(&names)?)
    }

    /// The report as JSON, which is the quickest way across for its long lists.
    pub fn report(&self, in_full: bool, read_seconds: f64) -> Result<String> {
        let mut report = self.outcome()?.report(in_full);
        report.seconds = Seconds { read: read_seconds, train: self.training_ms / 1e3 };
        Ok(serde_json::to_string(&report)?)
    }

    /// The model file.
    pub fn model(&self) -> Result<String> {
        Ok(self.outcome()?.model().to_json())
    }

    /// The labelled rows, as CSV.
    pub fn export(&self, typed: bool) -> Result<Vec<u8>> {
        Ok(self.outcome()?.export(&self.table.borrow(), typed)?)
    }

    /// See [`Outcome::rows_of`].
    #[wasm_bindgen(js_name = rowsOf)]
    pub fn rows_of(&self, units: &[u32]) -> Result<Vec<usize>> {
        Ok(self.outcome()?.rows_of(units)?)
    }

    /// See [`Outcome::unit_of`].
    #[wasm_bindgen(js_name = unitOf)]
    pub fn unit_of(&self, row: usize) -> Result<Option<u32>> {
        Ok(self.outcome()?.unit_of(row))
    }
}
