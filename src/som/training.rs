//! A training as a value that advances in short steps.

use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;

use super::epochs::{Board, News, train};
use super::{Assignment, Crew, Epochs, Error, Lattice, Map, Observation, Params, schedule};
use crate::limits::{self, Limit};
use crate::math::task::{Task, complete};
use crate::math::{Matrix, Summary, largest};

const PROTOTYPE_CELLS: Limit = limits::limit(
    5_000_000,
    "prototype cells (units times columns)",
    "choose a smaller grid or fewer columns",
);
/// Sums of squares of values up to this size fit an `f64`.
const LARGEST_VALUE: f64 = 1e140;

/// What a [`Training::step`] reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Nothing to show yet.
    Working,
    /// A competition has finished: first that of the start, last that of the trained map.
    Epoch,
    /// The training is over.
    Done,
}

/// A map in training.
///
/// ```
/// use std::sync::Arc;
/// use hexloom::math::Matrix;
/// use hexloom::som::{Params, Step, Training};
///
/// let data = Arc::new(Matrix::from_rows(&[[0.0, 0.0], [0.0, 1.0], [9.0, 0.0], [9.0, 1.0]]));
/// let params = Params { grid: Some((6, 2)), watched: true, ..Params::default() };
/// let mut training = Training::new(data.clone(), &params)?;
///
/// while training.step() != Step::Epoch {}
/// let at_start = training.observe();
/// assert_eq!(at_start.hits.iter().sum::<u32>(), 4);
///
/// let (map, assignment) = training.finish();
/// assert_ne!(assignment.best[0], assignment.best[2]);
/// assert!(map.quality(&data, &assignment).explained_variance > 0.95);
/// # Ok::<(), hexloom::som::Error>(())
/// ```
pub struct Training {
    task: Task<Assignment>,
    board: Board,
    crew: Crew,
    map: Rc<Map>,
    epoch: u32,
    epochs: u32,
    competitions: u32,
    /// The steps since the last competition ended, and between the two before.
    steps: [u32; 2],
    observation: Option<Observation>,
    outcome: Option<Assignment>,
}

impl Training {
    /// Checks `params` against `data`, in one pass over it. All other work is left to
    /// [`Training::step`].
    pub fn new(data: Arc<Matrix>, params: &Params) -> Result<Self, Error> {
        Self::with_crew(data, params, &Crew::default())
    }

    /// A training that shares its work with a `crew`, and gives the same bits as one alone.
    /// Its steps do nothing while [`Crew::is_waiting`].
    pub fn with_crew(data: Arc<Matrix>, params: &Params, crew: &Crew) -> Result<Self, Error> {
        params.relaxation.check()?;
        if data.rows() < 2 {
            return Err(Error::TooFewRows(data.rows()));
        }
        if params.epochs == Epochs::Count(0) {
            return Err(Error::NoEpochs);
        }
        let (rows, cols) = params.grid_or_estimate(data.rows());
        let lattice = Lattice::new(rows, cols, params.shape, params.torus)?;
        PROTOTYPE_CELLS.check(lattice.units() as u64 * data.cols() as u64)?;
        let [rough, fine] = schedule::phases(params.epochs, lattice.units(), data.rows());
        limits::STEPS.check(rough as u64 + fine as u64)?;
        let summary = complete(Summary::of(&data));
        let is_far = largest(&summary.centre) + largest(&summary.reach) > LARGEST_VALUE;
        let farthest = if is_far { largest(data.values()) } else { 0.0 };
        if farthest > LARGEST_VALUE {
            return Err(Error::HugeValue(farthest));
        }
        let (board, prototypes) = (Board::default(), Matrix::zeros(lattice.units(), data.cols()));
        Ok(Self {
            task: Task::new(train(data, summary, params.clone(), crew.clone(), board.clone())),
            board,
            crew: crew.clone(),
            map: Rc::new(Map { lattice, prototypes }),
            epoch: 0,
            epochs: (rough + fine) as u32,
            competitions: 0,
            steps: [0; 2],
            observation: None,
            outcome: None,
        })
    }

    /// Does a few milliseconds of work, whatever the size of the job.
    pub fn step(&mut self) -> Step {
        if self.crew.is_waiting() {
            return Step::Working;
        }
        if self.outcome.is_none()
            && let Poll::Ready(assignment) = self.task.step()
        {
            self.outcome = Some(assignment);
        }
        self.steps[0] = self.steps[0].saturating_add(1);
        match self.board.take() {
            Some(News::Moved { map, epoch, epochs }) => {
                (self.map, self.epoch, self.epochs) = (map, epoch, epochs);
                Step::Working
            }
            Some(News::Competed(observation)) => {
                self.observation = observation;
                self.competitions += 1;
                self.steps = [0, self.steps[0]];
                Step::Epoch
            }
            None if self.outcome.is_some() => Step::Done,
            None => Step::Working,
        }
    }

    /// The number of updates done.
    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    /// The number of updates in all. With an automatic grid it is an estimate until the
    /// first [`Step::Epoch`].
    pub fn epochs(&self) -> u32 {
        self.epochs
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let [now, before] = self.steps.map(f64::from);
        let within = if self.competitions > 0 { (now / before).min(1.0) } else { 0.0 };
        ((f64::from(self.competitions) + within) / f64::from(self.epochs + 1)).min(1.0)
    }

    /// Whether the prototypes are final. Only their competition may be left.
    pub fn is_trained(&self) -> bool {
        self.epoch == self.epochs
    }

    /// The map after [`Training::epoch`] updates; valid from the first [`Step::Epoch`] on.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The competition of the last [`Step::Epoch`].
    ///
    /// # Panics
    /// Before the first one, or if the training is not [`Params::watched`].
    pub fn observe(&self) -> Observation {
        self.observation.clone().expect("only the epochs of a watched training are observed")
    }

    /// Runs what is left, and returns the map with each row's best units.
    ///
    /// # Panics
    /// If it would have to wait for a helper.
    pub fn finish(mut self) -> (Map, Assignment) {
        while self.step() != Step::Done {
            assert!(!self.crew.is_waiting(), "a training with helpers must be stepped to its end");
        }
        (Rc::unwrap_or_clone(self.map), self.outcome.unwrap_or_default())
    }
}
