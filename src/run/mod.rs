//! From a [`Spec`] and a table to snapshots, a report and a model.
//!
//! ```
//! use std::sync::Arc;
//! use hexloom::run::{Data, Run, Spec};
//! use hexloom::table::{Choices, Source, Table};
//!
//! let csv = "x,y\n0.1,0.2\n0.3,0.1\n0.2,0.4\n9.1,9.3\n9.4,9.2\n9.2,9.5\n";
//! let table = Table::read(csv.into(), Source::default(), &Choices::default())?;
//! let spec: Spec = serde_json::from_str(r#"{ "method": "ddr", "segments": 2 }"#)?;
//! let data = Data::new(&table, spec.scale.unwrap_or_default())?;
//!
//! let clusters = Run::new(Arc::new(data), &spec, false)?.finish()?.report(true).clusters;
//! assert_eq!(clusters[0], clusters[2]);
//! assert_ne!(clusters[0], clusters[3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cluster_run;
mod data;
mod error;
mod history;
mod inspect;
mod link;
mod map_fit;
mod map_run;
mod model;
mod outcome;
pub mod papers;
mod report;
mod scene;
mod snapshot;
mod spec;
pub mod words;

use std::sync::Arc;
use std::task::Poll;

use cluster_run::ClusterRun;
pub use data::{Classes, Data};
pub use error::{Error, Result};
pub use link::{Link, View};
use map_run::MapRun;
pub use model::{Learned, Model};
pub use outcome::Outcome;
pub use report::{Report, Seconds, Verdict};
pub use scene::Scene;
pub use snapshot::{ClusterSnapshot, Glance, MapSnapshot, Measures, Snapshot};
pub use spec::{CountOr, Method, SegmentRule, Spec};

use crate::math::task::Task;
use crate::neat_clu::Fitness;
use crate::som::Crew;

/// What one [`Run::step`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tick {
    /// There is nothing new to show yet.
    Working,
    /// An epoch or a generation has ended, and [`Run::snapshot`] shows it.
    Round,
    /// The last round has ended, and [`Run::outcome`] is there.
    Done,
}

/// One training of any method, advanced in short steps.
pub struct Run {
    data: Arc<Data>,
    spec: Spec,
    learner: Learner,
    ending: Option<Ending>,
    outcome: Option<Outcome>,
}

/// What follows the last round: segments, labels and scores.
type Ending = Task<Result<Outcome>>;

enum Learner {
    Map(Box<MapRun>),
    Clusters(Box<ClusterRun>),
}

impl Run {
    /// Checks the spec against the data, which must be scaled as the spec says. Only a
    /// `watched` run keeps curves and has snapshots before its end.
    pub fn new(data: Arc<Data>, spec: &Spec, watched: bool) -> Result<Self> {
        let spec = spec.resolved()?;
        let learner = match spec.method.unwrap_or_default() {
            Method::Ddr | Method::Som => {
                Learner::Map(Box::new(MapRun::new(data.clone(), &spec, watched)?))
            }
            Method::Neat | Method::Kmeans => {
                Learner::Clusters(Box::new(ClusterRun::new(data.clone(), &spec, watched)?))
            }
        };
        Ok(Self { data, spec, learner, ending: None, outcome: None })
    }

    /// Does a short piece of work.
    pub fn step(&mut self) -> Result<Tick> {
        if self.outcome.is_some() {
            return Ok(Tick::Done);
        }
        if let Some(mut ending) = self.ending.take() {
            let Poll::Ready(outcome) = ending.step() else {
                self.ending = Some(ending);
                return Ok(Tick::Working);
            };
            self.outcome = Some(outcome?);
            return Ok(Tick::Done);
        }
        let tick = match &mut self.learner {
            Learner::Map(run) => run.step()?,
            Learner::Clusters(run) => run.step(),
        };
        if tick != Tick::Done {
            return Ok(tick);
        }
        self.ending = Some(match &mut self.learner {
            Learner::Map(run) => run.conclude(self.spec.clone())?,
            Learner::Clusters(run) => run.conclude(self.spec.clone()),
        });
        Ok(Tick::Working)
    }

    /// Where a map takes on helpers, before its first step. Other methods use one thread.
    pub fn crew(&self) -> Option<&Crew> {
        if let Learner::Map(run) = &self.learner { Some(&run.crew) } else { None }
    }

    /// How many of `cores` threads would speed the run up, its own included.
    pub fn useful_workers(&self, cores: usize) -> usize {
        if let Learner::Map(run) = &self.learner { run.useful_workers(cores) } else { 1 }
    }

    /// Steps to the end, without helpers.
    pub fn finish(&mut self) -> Result<&Outcome> {
        while self.step()? != Tick::Done {}
        self.outcome()
    }

    /// The rows that it learns from.
    pub fn data(&self) -> &Data {
        &self.data
    }

    /// The spec with its defaults filled in, and any change made since the start.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The last round that has ended, and how many there will be. Round 0 is the start.
    pub fn rounds(&self) -> (u32, u32) {
        match &self.learner {
            Learner::Map(run) => run.rounds(),
            Learner::Clusters(run) => run.rounds(),
        }
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        match &self.learner {
            _ if self.ending.is_some() || self.outcome.is_some() => 1.0,
            Learner::Map(run) => run.progress(),
            Learner::Clusters(run) => run.progress(),
        }
    }

    /// Whether the next step counts towards [`Seconds::train`].
    pub fn is_training(&self) -> bool {
        match &self.learner {
            _ if self.ending.is_some() => false,
            Learner::Map(run) => run.is_training(),
            Learner::Clusters(run) => run.is_training(),
        }
    }

    /// All that figures need of the round that has just ended.
    pub fn snapshot(&mut self) -> Option<Snapshot> {
        let outcome = self.outcome.as_ref();
        match &mut self.learner {
            Learner::Map(run) => run.snapshot(outcome).map(Snapshot::Map),
            Learner::Clusters(run) => run.snapshot(outcome).map(Snapshot::Clusters),
        }
    }

    /// The model, and where it puts each row.
    pub fn outcome(&self) -> Result<&Outcome> {
        self.outcome.as_ref().ok_or(Error::Unfinished)
    }

    /// Scores the population by another fitness from now on, and records that in the spec.
    pub fn change_fitness(&mut self, fitness: Fitness) -> Result<()> {
        let change = match (&mut self.learner, &self.outcome) {
            (Learner::Clusters(run), None) => run.change_fitness(fitness),
            _ => None,
        };
        let change = change.ok_or(Error::NotEvolving)?;
        let changes = self.spec.fitness_changes.get_or_insert_default();
        changes.retain(|earlier| earlier.generation < change.generation);
        changes.push(change);
        Ok(())
    }

    /// Groups a trained map's units by another rule. The segments' names start afresh.
    pub fn regroup(&mut self, segments: Option<CountOr<SegmentRule>>) -> Result<()> {
        let outcome = self.outcome.as_mut().ok_or(Error::Unfinished)?;
        let Learner::Map(run) = &self.learner else { return Err(Error::NotAMap) };
        let spec = Spec { segments, ..self.spec.clone() }.resolved()?;
        outcome.regroup(run.cut(&spec)?, &spec);
        self.spec = spec;
        Ok(())
    }

    /// Names the clusters, in order. A blank name keeps the default.
    pub fn rename(&mut self, names: &[String]) -> Result<()> {
        self.outcome.as_mut().ok_or(Error::Unfinished)?.rename(names)
    }
}
