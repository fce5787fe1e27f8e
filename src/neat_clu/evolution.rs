//! A run of NEAT-CLU, in steps.

use std::sync::Arc;
use std::task::Poll;

use super::course::{Course, GenerationRecord, Stage, Step};
use super::judge::Judge;
use super::spectral::embed;
use super::{Clusterer, Error, Fitness, FitnessChange, Mode, Params};
use crate::math::task::Task;
use crate::math::{Matrix, random};
use crate::neat::{Dice, Genome, Population};

/// A step ends once it has done about this many multiplications.
const STEP_WORK: u64 = 20_000_000;

/// The judge, or the work of making it, which in `Shapes` mode is long.
enum Readiness {
    Preparing(Task<Box<Judge>>),
    Ready(Box<Judge>),
}

/// A population evolving on one table.
pub struct Evolution {
    sampled_rows: Option<usize>,
    judge: Readiness,
    course: Course,
}

impl Evolution {
    /// Prepares to evolve on `data`, which has no missing cell.
    pub fn new(data: Arc<Matrix>, params: &Params) -> Result<Self, Error> {
        params.check(&data)?;
        let Params { k, mode, seed, .. } = *params;
        let mut random = random::seeded(seed, "evolution's rows");
        let chosen = random::sample(data.rows(), mode.most_rows(data.cols()), &mut random);
        let order = random::shuffled(chosen.len(), &mut random);
        let rows = data.select(&order.into_iter().map(|at| chosen[at]).collect::<Vec<_>>());
        let (inputs, outputs) = (data.cols() as u16, mode.decoding().outputs(k) as u16);
        let unevolved = Genome::minimal(inputs, outputs, &mut Dice::new(seed));
        let champion = Clusterer::new(unevolved, mode, k, &rows);
        let sampled_rows = Some(rows.rows()).filter(|&count| count < data.rows());
        let (batch, settings) = (champion.batch(&rows, 0, rows.rows()), params.clone());
        let judge = Readiness::Preparing(Task::new(async move {
            let points = if mode == Mode::Shapes { embed(rows, k, seed).await } else { rows };
            Box::new(Judge::new(batch, points, &settings))
        }));
        let course = Course {
            params: params.clone(),
            population: Population::new(inputs, outputs, params.population, mode.settings(), seed),
            stage: Stage::Resting,
            begun: 0,
            record: GenerationRecord {
                fitness: params.fitness_at(0),
                ..GenerationRecord::default()
            },
            champion,
        };
        Ok(Self { sampled_rows, judge, course })
    }

    /// Does a bounded piece of work.
    pub fn step(&mut self) -> Step {
        let mut step = Step::Working;
        match &mut self.judge {
            Readiness::Preparing(task) => {
                if let Poll::Ready(judge) = task.step() {
                    self.judge = Readiness::Ready(judge);
                }
            }
            Readiness::Ready(judge) => {
                judge.work = 0;
                while step == Step::Working && judge.work < STEP_WORK {
                    step = self.course.advance(judge);
                }
            }
        }
        step
    }

    /// Switches fitness from the next generation that has not begun. A run that has the returned
    /// change appended to its [`Params::changes`] gives the same bits.
    pub fn change_fitness(&mut self, fitness: Fitness) -> FitnessChange {
        let change = FitnessChange { generation: self.course.begun, fitness };
        self.course.params.changes.push(change);
        change
    }

    /// The number of the last complete generation; 0 before there is one.
    pub fn generation(&self) -> u32 {
        self.course.record.generation
    }

    /// The share of the generations that are complete.
    pub fn progress(&self) -> f64 {
        let complete = self.course.begun - u32::from(!matches!(self.course.stage, Stage::Resting));
        f64::from(complete) / f64::from(self.course.params.generations + 1)
    }

    /// How many rows evolution uses, if that is not all of them.
    pub fn sampled_rows(&self) -> Option<usize> {
        self.sampled_rows
    }

    /// How the last complete generation did.
    pub fn record(&self) -> GenerationRecord {
        self.course.record.clone()
    }

    /// The best network of the last complete generation; a random one before there is one.
    pub fn champion(&self) -> Clusterer {
        self.course.champion.clone()
    }
}
