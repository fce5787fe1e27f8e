//! A run of SOM or DDR-SOM: the map on all rows, a second one to test it, then segments.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::data::Split;
use super::history::History;
use super::map_fit::MapFit;
use super::outcome::{Account, Outcome};
use super::report::HeldOutMap;
use super::{Data, Ending, Error, Learned, MapSnapshot, Measures, Result, Spec, Tick};
use crate::math::task::Task;
use crate::segments::{Segmentation, Segmenter};
use crate::som::{Crew, Observation, Params, link_counts, useful_workers};

pub(super) struct MapRun {
    data: Arc<Data>,
    params: Params,
    polishes: bool,
    /// Shared by the two trainings.
    pub crew: Crew,
    fit: MapFit,
    split: Option<Split>,
    /// The same training without the held-out rows.
    trial: Option<MapFit>,
    /// The last epoch that has ended, and their number.
    epochs: (u32, u32),
    observation: Option<Observation>,
    history: History<Measures>,
    /// Filled by the ending.
    segmenter: Rc<OnceCell<Segmenter>>,
}

impl MapRun {
    pub fn new(data: Arc<Data>, spec: &Spec, watched: bool) -> Result<Self> {
        spec.segment_rule()?;
        let params = Params { watched, ..spec.map_params() };
        let crew = Crew::default();
        Ok(Self {
            fit: MapFit::new(data.matrix.clone(), &params, spec.polishes(), &crew)?,
            crew,
            split: data.split(spec.held_out_share()?, spec.seed())?,
            polishes: spec.polishes(),
            trial: None,
            epochs: (0, 0),
            observation: None,
            history: History::new(),
            segmenter: Rc::default(),
            data,
            params,
        })
    }

    pub fn step(&mut self) -> Result<Tick> {
        match self.fit.step() {
            Tick::Working => Ok(Tick::Working),
            Tick::Round => Ok(self.end_epoch()),
            Tick::Done => self.step_trial(),
        }
    }

    fn end_epoch(&mut self) -> Tick {
        let Some(training) = self.fit.training() else { return Tick::Working };
        self.epochs = (training.epoch(), training.epochs());
        if self.params.watched {
            let seen = self.observation.insert(training.observe());
            self.history.push(Measures {
                epoch: self.epochs.0,
                quality: seen.quality,
                cost: seen.cost,
            });
        }
        // The last round waits for its segments.
        if self.epochs.0 < self.rounds().1 { Tick::Round } else { Tick::Working }
    }

    fn step_trial(&mut self) -> Result<Tick> {
        let (Some(split), Some((map, _))) = (&self.split, self.fit.fitted()) else {
            return Ok(Tick::Done);
        };
        if let Some(trial) = &mut self.trial {
            return Ok(if trial.step() == Tick::Done { Tick::Done } else { Tick::Working });
        }
        let grid = Some((map.lattice.rows(), map.lattice.cols()));
        let params = Params { grid, watched: false, ..self.params.clone() };
        let kept = Arc::new(self.data.matrix.select(&split.kept));
        self.trial = Some(MapFit::new(kept, &params, self.polishes, &self.crew)?);
        Ok(Tick::Working)
    }

    /// The work that is left once the steps are done.
    pub fn conclude(&mut self, spec: Spec) -> Result<Ending> {
        let (map, assignment) = self.fit.take().ok_or(Error::Unfinished)?;
        let trial = self.trial.take().and_then(|mut trial| trial.take()).zip(self.split.take());
        let (data, epochs, kept) = (self.data.clone(), self.epochs.1, self.segmenter.clone());
        Ok(Task::new(async move {
            let mut held_out = None;
            if let Some(((map, trained), split)) = &trial {
                held_out =
                    Some(HeldOutMap::new(map, trained, &data.matrix.select(&split.held)).await);
            }
            let segmenter = Segmenter::analyse(&map, &data.matrix, &assignment, spec.seed()).await;
            let segmentation = segmenter.cut(spec.segment_rule()?)?;
            let account = Account::Map { epochs, natural_gaps: false, held_out };
            let learned = Learned::Map { map, segments: segmentation.of_unit.clone() };
            let mut outcome = Outcome::new(data, &spec, learned, Some(assignment), account).await;
            outcome.regroup(segmentation, &spec);
            kept.get_or_init(|| segmenter);
            Ok(outcome)
        }))
    }

    pub fn cut(&self, spec: &Spec) -> Result<Segmentation> {
        Ok(self.segmenter.get().ok_or(Error::Unfinished)?.cut(spec.segment_rule()?)?)
    }

    /// Polish counts as one more round.
    pub fn rounds(&self) -> (u32, u32) {
        let last = self.epochs.1 + u32::from(self.polishes);
        (if self.segmenter.get().is_some() { last } else { self.epochs.0 }, last)
    }

    pub fn progress(&self) -> f64 {
        let trial = self.trial.as_ref().map_or(0.0, MapFit::progress);
        (self.fit.progress() + trial) / if self.split.is_some() { 2.0 } else { 1.0 }
    }

    pub fn useful_workers(&self, cores: usize) -> usize {
        useful_workers(&self.data.matrix, &self.params, cores)
    }

    pub fn is_training(&self) -> bool {
        self.fit.is_moving()
    }

    pub fn snapshot(&self, outcome: Option<&Outcome>) -> Option<MapSnapshot> {
        let seen = self.observation.as_ref();
        let snapshot = |map, hits, link_counts: Vec<u32>, quality| MapSnapshot {
            link_lengths: self.params.relaxation.link_lengths(&link_counts),
            relaxation: self.params.relaxation,
            radius: seen.map_or(1.0, |seen| seen.radius),
            history: self.history.entries(),
            epochs: self.epochs.1,
            segments: Vec::new(),
            names: Vec::new(),
            class_counts: Vec::new(),
            map,
            hits,
            link_counts,
            quality,
        };
        let Some(outcome) = outcome else {
            let (map, seen) = (self.fit.training()?.map().clone(), seen?);
            return Some(snapshot(map, seen.hits.clone(), seen.link_counts.clone(), seen.quality));
        };
        let (map, segments, assignment) = outcome.map()?;
        let units = map.lattice.units();
        let counts = link_counts(&map.lattice, assignment);
        let classes = self.data.classes.as_ref();
        Some(MapSnapshot {
            segments: segments.to_vec(),
            names: outcome.model().names.clone(),
            class_counts: classes.map_or(Vec::new(), |known| known.counts(&assignment.best, units)),
            ..snapshot(map.clone(), assignment.hits(units), counts, outcome.quality()?)
        })
    }
}
