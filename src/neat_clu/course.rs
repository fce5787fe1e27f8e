//! The course of a generation: judge the parents again if the fitness has changed, breed, refine
//! and report.

use serde::{Deserialize, Serialize};

use super::judge::Judge;
use super::refinement::Refinement;
use super::{Clusterer, Fitness, Params};
use crate::neat::{Member, Population};

const REFINED_PER_GENERATION: u32 = 2;

/// What a step achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Part of a generation.
    Working,
    /// A generation is complete, and the record and champion are its own.
    Generation,
    /// The last generation has been reported.
    Done,
}

/// How one generation did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GenerationRecord {
    /// Its number, from 0.
    pub generation: u32,
    /// The fitness that judged it.
    pub fitness: Fitness,
    /// The champion's fitness.
    pub best: f64,
    /// The population's mean fitness.
    pub mean: f64,
    /// The champion's score, charge for missing clusters and charge for unequal sizes, as
    /// weighted. They sum to `best`.
    pub terms: [f64; 3],
    /// The champion's clusters that hold a row.
    pub clusters: usize,
    /// Each species' id and size, oldest first.
    pub species: Vec<(u32, u32)>,
}

pub enum Stage {
    /// Between two generations.
    Resting,
    /// Judging the parents again by a new fitness, from this one on.
    Rejudging(usize),
    Breeding,
    Refining {
        member: usize,
        refinement: Box<Refinement>,
        done: u32,
    },
}

pub struct Course {
    pub params: Params,
    pub population: Population,
    pub stage: Stage,
    /// The generations that have begun.
    pub begun: u32,
    /// Of the last complete generation.
    pub record: GenerationRecord,
    pub champion: Clusterer,
}

impl Course {
    /// Works on one genome.
    pub fn advance(&mut self, judge: &mut Judge) -> Step {
        match &mut self.stage {
            Stage::Resting if self.begun > self.params.generations => return Step::Done,
            Stage::Resting => self.begin_generation(judge),
            Stage::Rejudging(next) => {
                let member = self.population.member_mut(*next);
                member.fitness = judge.score(&member.genome);
                *next += 1;
                if *next == self.params.population {
                    self.stage = Stage::Breeding;
                }
            }
            Stage::Breeding => {
                if self.population.advance(&mut |genome| judge.score(genome)) {
                    return self.refine_or_report(judge, 0);
                }
            }
            Stage::Refining { member, refinement, done } => {
                if refinement.step(judge) {
                    let genome = std::mem::take(&mut refinement.genome);
                    let fitness = judge.score(&genome);
                    let member = self.population.member_mut(*member);
                    if fitness >= member.fitness {
                        *member = Member { genome, fitness };
                    }
                    let done = *done + 1;
                    return self.refine_or_report(judge, done);
                }
            }
        }
        Step::Working
    }

    fn begin_generation(&mut self, judge: &mut Judge) {
        let fitness = self.params.fitness_at(self.begun);
        self.stage = Stage::Breeding;
        if fitness != judge.fitness && self.begun > 0 {
            self.population.forget_records();
            self.stage = Stage::Rejudging(0);
        }
        judge.fitness = fitness;
        self.begun += 1;
    }

    /// What follows breeding, once `done` genomes have been refined.
    fn refine_or_report(&mut self, judge: &mut Judge, done: u32) -> Step {
        if self.params.refine && done < REFINED_PER_GENERATION {
            let member = self.population.tournament();
            let genome = self.population.members()[member].genome.clone();
            self.stage =
                Stage::Refining { member, refinement: Refinement::new(genome).into(), done };
            return Step::Working;
        }
        let (champion, members) = (self.population.champion(), self.population.members());
        self.champion.genome.copy(&champion.genome);
        self.record = GenerationRecord {
            generation: self.begun - 1,
            fitness: judge.fitness,
            best: champion.fitness,
            mean: members.iter().map(|member| member.fitness).sum::<f64>() / members.len() as f64,
            terms: judge.terms(&champion.genome),
            clusters: judge.space.count(&judge.labels).iter().filter(|&&size| size > 0).count(),
            species: self.population.species().collect(),
        };
        self.stage = Stage::Resting;
        Step::Generation
    }
}
