//! The DDR-SOM paper's figures, table and claims, from the runs' errors.

use std::fmt::Write;
use std::ops::Range;

use super::ddr_trials::{DdrExperiment, Errors, METHODS, PAPER_SETS, Protocol};
use super::{Chart, Claim, Findings, Listing, Series, Spread, claim, strings};
use crate::run::words::short;
use crate::som::{Quality, general_error};

// Places in `METHODS`.
const HOP_SOM: usize = 0;
const TOOLBOX: usize = 1;
const UNIFORM: Range<usize> = 2..7;
const DDR: Range<usize> = 7..11;
const SOM_1_5: usize = 2;
const DDR_HALF: usize = 8;
const HELD_OUT_SOM: usize = 11;
const HELD_OUT: Range<usize> = 12..14;

/// The paper's Table 1: Ge for σ = 1, ½, ⅕ and ⅒, in the order of `PAPER_SETS`.
const PUBLISHED: [[f64; 4]; 7] = [
    [0.57, 0.39, 0.87, 0.89],
    [0.22, 0.27, 0.22, 0.11],
    [1.82, 0.62, 0.97, 0.57],
    [1.17, 0.53, 1.61, 1.12],
    [0.09, 0.21, 0.29, 0.28],
    [0.83, 0.54, 0.35, 0.55],
    [0.51, 0.14, 0.13, 0.33],
];

type Measure = fn(&Quality) -> f64;
const MEASURES: [(&str, Measure); 3] = [("Qe", |q| q.qe), ("Te", |q| q.te), ("Ne", |q| q.ne)];

struct Results<'a> {
    experiment: &'a DdrExperiment,
    /// Each of the paper's sets: its place in the experiment, and in `PAPER_SETS`.
    paper_sets: Vec<(usize, usize)>,
}

impl Results<'_> {
    /// The mean errors. In the paper's protocol, a count of zero counts as ½ in each run.
    fn mean(&self, set: usize, method: usize) -> Errors {
        let runs = self.experiment.runs(set, method);
        let half = if METHODS[method].2 == Protocol::Paper { 0.5 } else { 0.0 };
        let mean =
            |of: &dyn Fn(&Errors) -> f64| runs.iter().map(of).sum::<f64>() / runs.len() as f64;
        let quality = Quality {
            qe: mean(&|run| run.quality.qe),
            te: mean(&|run| run.quality.te.max(half / run.rows as f64)),
            ne: mean(&|run| run.quality.ne.max(half / run.units as f64)),
            ..runs[0].quality
        };
        Errors { quality, ..runs[0] }
    }

    fn ge(&self, set: usize, method: usize, baseline: usize) -> f64 {
        // A mean that is not zero is at least one row or unit in all the runs together.
        let runs = self.experiment.runs(set, method).len();
        let [ours, theirs] = [method, baseline].map(|method| {
            let Errors { quality, rows, units } = self.mean(set, method);
            let or_half =
                |share: f64, count: usize| if share == 0.0 { 0.5 / count as f64 } else { share };
            Quality { te: or_half(quality.te, rows), ne: or_half(quality.ne, units), ..quality }
        });
        let Errors { rows, units, .. } = self.mean(set, method);
        general_error(&ours, &theirs, rows * runs, units * runs)
    }

    /// Ge of the means, with the middle half of the single runs' values.
    fn ge_with_spread(&self, set: usize, method: usize, baseline: usize) -> Spread {
        let pairs =
            self.experiment.runs(set, method).iter().zip(self.experiment.runs(set, baseline));
        let singles: Vec<f64> =
            pairs.map(|(a, b)| general_error(&a.quality, &b.quality, a.rows, a.units)).collect();
        Spread { value: self.ge(set, method, baseline), ..Spread::quartiles(&singles) }
    }

    fn across_sets(&self, value: &dyn Fn(usize) -> f64) -> Spread {
        Spread::geometric(&self.paper_sets.iter().map(|&(set, _)| value(set)).collect::<Vec<_>>())
    }

    fn overall_ge(&self, method: usize, baseline: usize) -> Spread {
        self.across_sets(&|set| self.ge(set, method, baseline))
    }

    fn overall(&self, measure: Measure, method: usize, baseline: usize) -> Spread {
        self.across_sets(&|set| {
            measure(&self.mean(set, method).quality) / measure(&self.mean(set, baseline).quality)
        })
    }

    fn published(&self, set: usize, method: usize) -> Option<f64> {
        let &(_, place) = self.paper_sets.iter().find(|&&(ours, _)| ours == set)?;
        DDR.contains(&method).then(|| PUBLISHED[place][method - DDR.start])
    }

    fn charts(&self, figure: &str, methods: Range<usize>) -> Vec<Chart> {
        let chart = |name: &str, value: &dyn Fn(usize, usize) -> Spread| {
            let series = |(name, baseline): (&str, usize)| Series {
                name: name.into(),
                published: false,
                values: methods.clone().map(|method| Some(value(method, baseline))).collect(),
            };
            Chart {
                title: format!("{figure}: {name}, as a ratio to"),
                categories: methods.clone().map(|method| METHODS[method].0.into()).collect(),
                series: [("to the Toolbox SOM", TOOLBOX), ("to the hop SOM", HOP_SOM)]
                    .map(series)
                    .into(),
                logarithmic: true,
            }
        };
        let mut charts: Vec<Chart> =
            MEASURES.map(|(name, of)| chart(name, &|m, base| self.overall(of, m, base))).into();
        let mut ge = chart("Ge", &|method, baseline| self.overall_ge(method, baseline));
        if methods == DDR {
            let value =
                |method| Some(self.across_sets(&|set| self.published(set, method).unwrap_or(1.0)));
            ge.series.push(Series {
                name: "published".into(),
                published: true,
                values: DDR.map(value).collect(),
            });
        }
        charts.push(ge);
        charts.iter_mut().for_each(|chart| chart.title += " a plain SOM");
        charts
    }

    fn listing(&self, title: &str, methods: Range<usize>, baseline: usize) -> Listing {
        let beside = baseline == TOOLBOX;
        let mut columns = strings(&["Data"]);
        let mut rows: Vec<Vec<String>> =
            self.experiment.names().map(|name| vec![name.into()]).collect();
        let mut means = strings(&["Geometric mean of the seven"]);
        for method in methods {
            columns.push(METHODS[method].0.into());
            columns.extend(beside.then(|| "published".into()));
            for (set, row) in rows.iter_mut().enumerate() {
                row.push(self.ge_with_spread(set, method, baseline).text());
                row.extend(beside.then(|| self.published(set, method).map_or("–".into(), short)));
            }
            means.push(short(self.overall_ge(method, baseline).value));
            means.extend(beside.then(|| {
                short(self.across_sets(&|set| self.published(set, method).unwrap_or(1.0)).value)
            }));
        }
        rows.push(means);
        Listing { title: title.into(), columns, rows }
    }

    fn claims(&self) -> Vec<Claim> {
        let ge = |method| self.overall_ge(method, TOOLBOX).value;
        let list = |methods: Range<usize>| {
            methods
                .map(|m| format!("{} {}", METHODS[m].0, short(ge(m))))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let [qe, te, ne] = MEASURES.map(|(_, of)| self.overall(of, DDR_HALF, TOOLBOX).value);
        let best = DDR.min_by(|&a, &b| ge(a).total_cmp(&ge(b))).unwrap_or(DDR_HALF);
        let cells =
            || self.paper_sets.iter().flat_map(|&(set, _)| DDR.map(move |method| (set, method)));
        let near = |&(set, method): &(usize, usize)| {
            self.published(set, method).is_some_and(|theirs| {
                (0.8..=1.25).contains(&(self.ge(set, method, TOOLBOX) / theirs))
            })
        };
        let (matching, all) = (cells().filter(near).count(), cells().count());
        let against_hops = short(self.overall_ge(DDR_HALF, HOP_SOM).value);
        vec![
            claim(
                "Relaxing every link is a bad trade: Ge is above 1 for each α.",
                Some(UNIFORM.into_iter().all(|m| ge(m) > 1.0)),
                format!("Ge against the Toolbox SOM: {}.", list(UNIFORM)),
            ),
            claim(
                "DDR-SOM is a good trade for every σ: Ge is below 1.",
                Some(DDR.into_iter().all(|m| ge(m) < 1.0)),
                format!(
                    "{}. Against the hop SOM, a stronger baseline, DDR(1/2) has {against_hops}.",
                    list(DDR)
                ),
            ),
            claim(
                "DDR-SOM beats SOM(1.5), which relaxes as much on average.",
                Some(ge(DDR_HALF) < ge(SOM_1_5)),
                format!("Ge is {} against {}.", short(ge(DDR_HALF)), short(ge(SOM_1_5))),
            ),
            claim(
                "DDR-SOM fits the rows more closely and wakes unused units.",
                Some(qe < 1.0 && ne < 1.0),
                format!(
                    "With σ = ½, Qe is {} and Ne {} of the Toolbox SOM's.",
                    short(qe),
                    short(ne)
                ),
            ),
            claim(
                "DDR-SOM's Te is like that of a plain SOM.",
                Some(te < 1.1),
                format!(
                    "With σ = ½, Te is {} times the Toolbox SOM's; within a tenth would count as alike.",
                    short(te)
                ),
            ),
            claim(
                "σ = ½ is the best setting.",
                Some(best == DDR_HALF),
                format!("{} has the lowest Ge: {}.", METHODS[best].0, list(DDR)),
            ),
            claim(
                "The single cells of Table 1.",
                Some(2 * matching > all),
                format!(
                    "{matching} of {all} lie within a quarter of the published value. A single run's Ge is mostly noise."
                ),
            ),
            claim(
                "The results on Harot, Cockroach and Chromato, and the larger gain with many columns.",
                None,
                "Harot could not be identified, and the other two sets are not available.".into(),
            ),
        ]
    }

    fn csv(&self) -> String {
        let mut csv =
            "data,method,mean_qe,mean_te,mean_ne,ge_vs_toolbox_som,ge_vs_hop_som,published_ge\n"
                .to_owned();
        for (set, name) in self.experiment.names().enumerate() {
            for (method, &(title, _, protocol)) in METHODS.iter().enumerate() {
                let Quality { qe, te, ne, .. } = self.mean(set, method).quality;
                let on_paper = protocol == Protocol::Paper;
                let toolbox = on_paper.then(|| self.ge(set, method, TOOLBOX));
                let hops = self.ge(set, method, if on_paper { HOP_SOM } else { HELD_OUT_SOM });
                let [toolbox, published] = [toolbox, self.published(set, method)]
                    .map(|ge| ge.map_or(String::new(), |ge| ge.to_string()));
                writeln!(csv, "{name},{title},{qe},{te},{ne},{toolbox},{hops},{published}").ok();
            }
        }
        csv
    }
}

pub(super) fn findings(experiment: &DdrExperiment) -> Findings {
    let place = |(set, name): (usize, &str)| {
        Some((set, PAPER_SETS.iter().position(|&known| known == name)?))
    };
    let results = Results {
        experiment,
        paper_sets: experiment.names().enumerate().filter_map(place).collect(),
    };
    Findings {
        claims: results.claims(),
        charts: [results.charts("Figure 2", UNIFORM), results.charts("Figure 3", DDR)].concat(),
        tables: vec![
            results.listing("Table 1: Ge against the Toolbox SOM, as in the paper (in brackets, the middle half of single runs)", DDR, TOOLBOX),
            results.listing("Table 1 again, against the hop SOM", DDR, HOP_SOM),
            results.listing("Beyond the paper: Ge on held-out rows against the hop SOM, without and with polish (a single run without a tear counts half a row, so the mean can lie below the brackets)", HELD_OUT, HELD_OUT_SOM),
        ],
        examples: Vec::new(),
        csv: results.csv(),
    }
}
