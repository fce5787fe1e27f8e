//! The NEAT-CLU paper's Figure 1 and Table 1, over many seeds, on raw and on z-scored inputs.

use std::fmt::Write;
use std::sync::Arc;

use super::{Chart, Claim, Experiment, Findings, Listing, Series, Spread, claim, strings};
use crate::neat_clu::Mode;
use crate::run::words::{percent, short};
use crate::run::{Data, Method, Result, Run, Spec, Tick};
use crate::table::{Scale, Table};
use crate::validity::Scores;

const SEEDS: usize = 50;
const INPUTS: [(&str, Scale); 2] = [("raw inputs", Scale::None), ("z-scored", Scale::Zscore)];
/// The paper's Table 1: CH and silhouette of NEAT-CLU, then of k-means.
const PUBLISHED: [[f64; 2]; 2] = [[103.31, 0.36], [108.23, 0.38]];
const PUBLISHED_RATIO: f64 = PUBLISHED[0][0] / PUBLISHED[1][0];

/// Kadish's experiment: three clusters, 100 genomes, 100 generations.
pub struct NeatExperiment {
    data: [Arc<Data>; 2],
    /// The scores of NEAT-CLU and of k-means, by kind of input, then seed.
    scores: Vec<[Scores; 2]>,
    run: Option<Run>,
}

fn spec(trial: usize) -> Spec {
    let (scale, seed) = (Some(INPUTS[trial / SEEDS].1), Some((trial % SEEDS + 1) as u32));
    Spec { method: Some(Method::Neat), mode: Some(Mode::Paper), scale, seed, ..Spec::default() }
}

/// CH as a ratio to k-means. Losing a cluster can raise CH, so such a run counts as 0.
fn ratio([ours, theirs]: &[Scores; 2]) -> f64 {
    if ours.clusters < theirs.clusters {
        0.0
    } else {
        ours.calinski_harabasz / theirs.calinski_harabasz
    }
}

impl NeatExperiment {
    /// On a table of leaves.
    pub fn new(table: &Table) -> Result<Self> {
        let [raw, scaled] = INPUTS.map(|(_, scale)| Data::new(table, scale).map(Arc::new));
        Ok(Self { data: [raw?, scaled?], scores: Vec::new(), run: None })
    }

    fn runs(&self, input: usize) -> &[[Scores; 2]] {
        &self.scores[input * SEEDS..][..SEEDS]
    }

    fn over_seeds(&self, input: usize, value: &dyn Fn(&[Scores; 2]) -> f64) -> Spread {
        Spread::quartiles(&self.runs(input).iter().map(value).collect::<Vec<_>>())
    }

    fn claims(&self) -> Vec<Claim> {
        let on = |input: usize, what: &str| {
            let ratio = self.over_seeds(input, &ratio);
            let evidence = format!(
                "Over {SEEDS} seeds, its CH divided by that of k-means has a median of {:.3}; the paper has {PUBLISHED_RATIO:.3}.",
                ratio.value
            );
            claim(
                &format!("NEAT-CLU comes close to k-means, {what}."),
                Some(ratio.value >= 0.9),
                evidence,
            )
        };
        let wins = self.scores.iter().filter(|scores| ratio(scores) > 1.0).count();
        let gain = self.scores.iter().map(ratio).fold(1.0, f64::max) - 1.0;
        vec![
            on(0, "on raw inputs with no preprocessing, as published"),
            on(1, "once the inputs are z-scored, which the paper does not do"),
            claim("NEAT-CLU does not outdo k-means.", Some(gain < 0.01), format!("Its CH is the higher in {wins} of {} runs, by {} at most; under 1% counts as a tie.", self.scores.len(), percent(gain))),
            claim("The scores in Table 1 themselves.", None, "The paper's leaf readings are not available. These leaves are synthetic, so only ratios can be compared.".into()),
        ]
    }

    fn listing(&self) -> Listing {
        let mut rows = Vec::new();
        for (side, method) in ["NEAT-CLU", "k-means"].into_iter().enumerate() {
            rows.push(vec![
                format!("{method}, published"),
                PUBLISHED[side][0].to_string(),
                PUBLISHED[side][1].to_string(),
            ]);
            rows.extend(INPUTS.iter().enumerate().map(|(input, (name, _))| {
                let ch = self.over_seeds(input, &|scores| scores[side].calinski_harabasz);
                let silhouette = self.over_seeds(input, &|scores| scores[side].silhouette);
                vec![format!("{method}, {name}"), ch.text(), silhouette.text()]
            }));
        }
        let title = format!("Table 1: medians over {SEEDS} seeds (in brackets, the middle half)");
        Listing { title, columns: strings(&["Method", "Calinski-Harabasz", "Silhouette"]), rows }
    }

    /// The run nearest the median, so that the picture is a typical one.
    fn example(&self, input: usize) -> (String, Spec) {
        let median = self.over_seeds(input, &ratio).value;
        let gap = |seed: usize| (ratio(&self.runs(input)[seed]) - median).abs();
        let seed = (0..SEEDS).min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
        let caption = format!(
            "Figure 1, {}: the median run (seed {}, CH ratio {})",
            INPUTS[input].0,
            seed + 1,
            short(median)
        );
        (caption, spec(input * SEEDS + seed))
    }
}

impl Experiment for NeatExperiment {
    fn step(&mut self) -> Result<bool> {
        let trial = self.scores.len();
        let Some(data) = self.data.get(trial / SEEDS) else { return Ok(true) };
        let mut run =
            self.run.take().map_or_else(|| Run::new(data.clone(), &spec(trial), false), Ok)?;
        if run.step()? == Tick::Done {
            let verdicts = run.outcome()?.verdicts();
            self.scores.push([0, 1].map(|side| verdicts[side].scores));
        } else {
            self.run = Some(run);
        }
        Ok(false)
    }

    fn progress(&self) -> f64 {
        self.scores.len() as f64 / (INPUTS.len() * SEEDS) as f64
    }

    fn findings(&self) -> Findings {
        let mut csv =
            "inputs,seed,clusters,neat_ch,neat_silhouette,kmeans_ch,kmeans_silhouette\n".to_owned();
        for (trial, [ours, theirs]) in self.scores.iter().enumerate() {
            let [ours_text, theirs] =
                [ours, theirs].map(|s| format!("{},{}", s.calinski_harabasz, s.silhouette));
            writeln!(
                csv,
                "{},{},{},{ours_text},{theirs}",
                INPUTS[trial / SEEDS].0,
                trial % SEEDS + 1,
                ours.clusters
            )
            .ok();
        }
        let ours = [0, 1].map(|input| Some(self.over_seeds(input, &ratio)));
        let chart = Chart {
            title: "CH of NEAT-CLU, as a ratio to k-means".into(),
            categories: INPUTS.map(|(name, _)| name.into()).into(),
            series: vec![
                Series {
                    name: "median and middle half".into(),
                    published: false,
                    values: ours.into(),
                },
                Series {
                    name: "published".into(),
                    published: true,
                    values: vec![Some(Spread::exactly(PUBLISHED_RATIO))],
                },
            ],
            logarithmic: false,
        };
        let examples = [0, 1].map(|input| self.example(input)).into();
        Findings {
            claims: self.claims(),
            charts: vec![chart],
            tables: vec![self.listing()],
            examples,
            csv,
        }
    }
}
