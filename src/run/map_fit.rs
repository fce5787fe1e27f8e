//! A map's training followed, on request, by its polish.

use std::sync::Arc;
use std::task::Poll;

use super::{Result, Tick};
use crate::math::Matrix;
use crate::math::task::Task;
use crate::som::{Assignment, Crew, Map, Params, Polish, Step, Training};

/// Polish takes about this share of the time, when there is one.
const POLISH_SHARE: f64 = 0.7;

pub(super) struct MapFit {
    data: Arc<Matrix>,
    polish_seed: Option<u32>,
    phase: Phase,
}

enum Phase {
    Training(Box<Training>),
    Polishing(Box<Polish>),
    /// The polished map's competition.
    Competing(Task<(Map, Assignment)>),
    Fitted(Box<(Map, Assignment)>),
    Taken,
}

impl MapFit {
    pub fn new(data: Arc<Matrix>, params: &Params, polish: bool, crew: &Crew) -> Result<Self> {
        let phase = Phase::Training(Box::new(Training::with_crew(data.clone(), params, crew)?));
        Ok(Self { data, polish_seed: polish.then_some(params.seed), phase })
    }

    /// A short piece of work. Each epoch is a round, the last one too.
    pub fn step(&mut self) -> Tick {
        let ended = match &mut self.phase {
            Phase::Training(training) => match training.step() {
                Step::Epoch => return Tick::Round,
                step => step == Step::Done,
            },
            Phase::Polishing(polish) => polish.step(),
            Phase::Competing(task) => {
                if let Poll::Ready(fitted) = task.step() {
                    self.phase = Phase::Fitted(Box::new(fitted));
                }
                false
            }
            Phase::Fitted(_) | Phase::Taken => return Tick::Done,
        };
        if ended {
            let phase = std::mem::replace(&mut self.phase, Phase::Taken);
            self.phase = self.after(phase);
        }
        Tick::Working
    }

    fn after(&self, phase: Phase) -> Phase {
        match (phase, self.polish_seed) {
            (Phase::Training(training), None) => Phase::Fitted(Box::new(training.finish())),
            (Phase::Training(training), Some(seed)) => {
                let (map, assignment) = training.finish();
                Phase::Polishing(Box::new(Polish::new(map, self.data.clone(), &assignment, seed)))
            }
            (Phase::Polishing(polish), _) => {
                let (map, data) = (polish.finish(), self.data.clone());
                Phase::Competing(Task::new(async move {
                    let assignment = map.compete(&data).await;
                    (map, assignment)
                }))
            }
            (phase, _) => phase,
        }
    }

    pub fn training(&self) -> Option<&Training> {
        if let Phase::Training(training) = &self.phase { Some(training) } else { None }
    }

    /// Whether the prototypes may still move.
    pub fn is_moving(&self) -> bool {
        matches!(self.phase, Phase::Polishing(_))
            || self.training().is_some_and(|t| !t.is_trained())
    }

    pub fn progress(&self) -> f64 {
        let polishing = if self.polish_seed.is_some() { POLISH_SHARE } else { 0.0 };
        match &self.phase {
            Phase::Training(training) => training.progress() * (1.0 - polishing),
            Phase::Polishing(polish) => 1.0 - polishing * (1.0 - polish.progress()),
            Phase::Competing(_) | Phase::Fitted(_) | Phase::Taken => 1.0,
        }
    }

    /// The map and its rows' best units, once [`Tick::Done`] has been reached.
    pub fn fitted(&self) -> Option<&(Map, Assignment)> {
        if let Phase::Fitted(fitted) = &self.phase { Some(fitted) } else { None }
    }

    /// As [`MapFit::fitted`], but moved out.
    pub fn take(&mut self) -> Option<(Map, Assignment)> {
        match std::mem::replace(&mut self.phase, Phase::Taken) {
            Phase::Fitted(fitted) => Some(*fitted),
            _ => None,
        }
    }
}
