//! A run of k-means, followed for NEAT-CLU by the evolution that it is compared with.

use std::sync::Arc;

use super::data::Split;
use super::history::History;
use super::outcome::{Account, Outcome};
use super::report::{EvolutionReport, HeldOutClusters};
use super::{
    Classes, ClusterSnapshot, Data, Ending, Learned, Method, Result, Spec, Tick, Verdict, words,
};
use crate::kmeans::KMeans;
use crate::math::Matrix;
use crate::math::task::{Task, complete};
use crate::neat_clu::{Clusterer, Evolution, Fitness, FitnessChange, GenerationRecord, Step};

pub(super) struct ClusterRun {
    data: Arc<Data>,
    complete: Arc<Matrix>,
    split: Option<Split>,
    seed: u32,
    k: usize,
    kmeans: KMeans,
    kmeans_done: bool,
    evolution: Option<Evolution>,
    /// The last generation that has ended, and their number.
    generations: (u32, u32),
    watched: bool,
    history: History<GenerationRecord>,
    /// The labels last scored for a snapshot, with their scores; a champion often stays.
    scored: [Option<(Vec<u32>, Verdict)>; 2],
}

impl ClusterRun {
    pub fn new(data: Arc<Data>, spec: &Spec, watched: bool) -> Result<Self> {
        let (complete, params) = (data.complete(), spec.neat_params());
        let split = data.split(spec.held_out_share()?, params.seed)?;
        let training =
            split.as_ref().map_or(complete.clone(), |s| Arc::new(complete.select(&s.kept)));
        let evolves = spec.method == Some(Method::Neat);
        Ok(Self {
            evolution: evolves.then(|| Evolution::new(training.clone(), &params)).transpose()?,
            kmeans: KMeans::new(training, params.k, params.seed)?,
            kmeans_done: false,
            generations: (0, if evolves { params.generations } else { 0 }),
            seed: params.seed,
            k: params.k,
            history: History::new(),
            scored: [None, None],
            data,
            complete,
            split,
            watched,
        })
    }

    pub fn step(&mut self) -> Tick {
        if !self.kmeans_done {
            self.kmeans_done = self.kmeans.step();
            return Tick::Working;
        }
        let Some(evolution) = &mut self.evolution else { return Tick::Done };
        match evolution.step() {
            Step::Working => Tick::Working,
            Step::Done => Tick::Done,
            Step::Generation => {
                self.generations.0 = evolution.generation();
                if self.watched {
                    self.history.push(evolution.record());
                }
                // The last round waits until every row has its label.
                if self.generations.0 < self.generations.1 { Tick::Round } else { Tick::Working }
            }
        }
    }

    /// The champion, if there is one, then k-means.
    fn contenders(&self) -> Vec<Learned> {
        let champion =
            self.evolution.iter().map(|evolution| Learned::Network(evolution.champion()));
        champion.chain([Learned::Centroids(self.kmeans.centroids().clone())]).collect()
    }

    /// The work that is left once the steps are done.
    pub fn conclude(&mut self, spec: Spec) -> Ending {
        let (mut contenders, split) = (self.contenders(), self.split.take());
        let (data, complete, seed) = (self.data.clone(), self.complete.clone(), self.seed);
        let mut evolution =
            self.evolution.as_ref().map(|e| EvolutionReport::new(e, Verdict::default()));
        let watched = self.watched;
        Task::new(async move {
            let (classes, mut held_out) = (data.classes.as_ref(), None);
            if let Some(Split { held, .. }) = &split {
                let (rows, classes) = (complete.select(held), classes.map(|all| all.select(held)));
                let model = judge(&contenders[0], &rows, classes.as_ref(), seed).await;
                let mut kmeans = None;
                if let Some(centroids) = contenders.get(1) {
                    kmeans = Some(judge(centroids, &rows, classes.as_ref(), seed).await);
                }
                held_out = Some(HeldOutClusters { rows: rows.rows(), model, kmeans });
            }
            if let Some(report) = &mut evolution {
                report.kmeans = judge(&contenders[1], &complete, classes, seed).await;
            }
            let account = Account::Clusters { evolution, held_out };
            let mut outcome =
                Outcome::new(data, &spec, contenders.swap_remove(0), None, account).await;
            if watched {
                outcome.judge_ahead().await;
            }
            Ok(outcome)
        })
    }

    pub fn change_fitness(&mut self, fitness: Fitness) -> Option<FitnessChange> {
        let change = self.evolution.as_mut()?.change_fitness(fitness);
        (change.generation <= self.generations.1).then_some(change)
    }

    pub fn rounds(&self) -> (u32, u32) {
        self.generations
    }

    pub fn progress(&self) -> f64 {
        self.evolution.as_ref().map_or_else(|| self.kmeans.progress(), Evolution::progress)
    }

    pub fn is_training(&self) -> bool {
        self.kmeans_done == self.evolution.is_some()
    }

    pub fn snapshot(&mut self, outcome: Option<&Outcome>) -> Option<ClusterSnapshot> {
        if outcome.is_none() && !(self.watched && self.kmeans_done) {
            return None;
        }
        let champion: Option<Clusterer> = self.evolution.as_ref().map(Evolution::champion);
        Some(ClusterSnapshot {
            champion,
            sampled_rows: self.evolution.as_ref().and_then(Evolution::sampled_rows),
            centroids: self.kmeans.centroids().clone(),
            history: self.history.entries(),
            generations: self.generations.1,
            verdicts: outcome.map_or_else(|| self.judge_on_scene(), Outcome::verdicts),
            names: outcome
                .map_or_else(|| words::letters("Cluster", self.k), |o| o.model().names.clone()),
        })
    }

    fn judge_on_scene(&mut self) -> Vec<Verdict> {
        let (contenders, scene) = (self.contenders(), self.data.scene());
        let rows = scene.complete();
        let judge = |(learned, scored): (&Learned, &mut Option<(Vec<u32>, Verdict)>)| {
            let labels = learned.label(&rows);
            let known = scored.take().filter(|(before, _)| *before == labels);
            let fresh = || complete(Verdict::of(&rows, &labels, scene.classes.as_ref(), self.seed));
            let verdict = known.map_or_else(fresh, |(_, verdict)| verdict);
            scored.insert((labels, verdict)).1.clone()
        };
        contenders.iter().zip(&mut self.scored).map(judge).collect()
    }
}

async fn judge(learned: &Learned, rows: &Matrix, classes: Option<&Classes>, seed: u32) -> Verdict {
    Verdict::of(rows, &learned.label_in_pieces(rows).await, classes, seed).await
}
