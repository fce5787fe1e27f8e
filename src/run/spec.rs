//! The settings of a run, with the methods that use each and their defaults.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use tsify::Tsify;

use super::{Error, Result};
use crate::limits;
use crate::neat_clu::{self, Fitness, FitnessChange, Mode, Weights};
use crate::segments::Rule;
use crate::som::{self, Epochs, GridDistance, LatticeShape, Relaxation, Start, Update};
use crate::table::Scale;

const SIGMA: f64 = 0.5;
const ALPHA: f64 = 1.0;
/// Polish optimises Te directly, so its Te is always checked on rows that it has not seen.
const HELD_OUT_FOR_POLISH: f64 = 0.2;
const MOST_HELD_OUT: f64 = 0.5;

/// A way to learn from a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Method {
    /// A map with data-driven relaxation.
    #[default]
    Ddr,
    /// A map with fixed links: SOM or SOM(α).
    Som,
    /// NEAT-CLU.
    Neat,
    /// k-means.
    Kmeans,
}

impl Method {
    fn name(self) -> &'static str {
        ["ddr", "som", "neat", "kmeans"][self as usize]
    }
}

/// A number, or a word for a rule that chooses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(untagged)]
pub enum CountOr<Word> {
    /// This many.
    Count(u32),
    /// As many as the rule finds.
    Rule(Word),
}

/// A rule for the number of epochs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum EpochRule {
    /// The SOM Toolbox's count, which the paper uses.
    Toolbox,
}

/// A rule for the number of segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum SegmentRule {
    /// The data's own groups, or a useful partition where it has none.
    Auto,
    /// Only where the data has gaps.
    Gaps,
}

macro_rules! settings {
    ($($(#[$doc:meta])* $field:ident $name:literal: $type:ty, $users:expr, $expected:literal;)*) => {
        /// All that decides a run, apart from the data. What is left out takes its default.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
        #[serde(rename_all = "camelCase")]
        pub struct Spec {
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)*
        }

        impl Spec {
            /// Reads named settings. A refusal names the setting and says what it takes.
            pub fn from_settings(settings: &Map<String, Value>) -> Result<Self> {
                let mut spec = Self::default();
                for (name, value) in settings {
                    match name.as_str() {
                        $($name => spec.$field = setting($name, value, $expected)?,)*
                        _ => return Err(Error::UnknownSetting(name.clone())),
                    }
                }
                Ok(spec)
            }

            /// The settings that `method` uses, without the others.
            pub fn only_for(&self, method: Method) -> Self {
                let spec = Self { $($field: self.$field.clone().filter(|_| $users.contains(&method)),)* };
                Self { method: Some(method), ..spec }
            }

            fn refuse_unused(&self, method: Method) -> Result<()> {
                $(if self.$field.is_some() { refuse_unless_used($name, method, $users)?; })*
                Ok(())
            }
        }
    };
}

const ALL: &[Method] = &[Method::Ddr, Method::Som, Method::Neat, Method::Kmeans];
const MAPS: &[Method] = &[Method::Ddr, Method::Som];
const NEAT: &[Method] = &[Method::Neat];

settings! {
    /// The learner.
    method "method": Method, ALL, "ddr, som, neat or kmeans";
    /// How columns are brought to one scale.
    scale "scale": Scale, ALL, "zscore, robust, range or none";
    /// Decides every random choice.
    seed "seed": u32, ALL, "a whole number from 0 to 4294967295";
    /// The share of rows on which the method is tested without having seen them.
    hold_out "holdOut": f64, ALL, "a share from 0 to 0.5";
    /// How gently a link slackens as fewer rows straddle it.
    sigma "sigma": f64, &[Method::Ddr], "a number above 0";
    /// The length of every link.
    alpha "alpha": f64, &[Method::Som], "a number above 0";
    /// How distance on the lattice is measured.
    distance "distance": GridDistance, &[Method::Som], "hops or euclidean";
    /// Rows and columns of units; by default chosen from the data.
    grid "grid": [usize; 2], MAPS, "two whole numbers, rows and columns";
    /// The shape of a unit.
    lattice "lattice": LatticeShape, MAPS, "hexagonal or square";
    /// Whether the lattice wraps both ways.
    torus "torus": bool, MAPS, "true or false";
    /// Where the prototypes start.
    start "start": Start, MAPS, "axes or random";
    /// Whether prototypes move after all rows, or after each.
    update "update": Update, MAPS, "batch or online";
    /// Passes over the rows; by default the Toolbox's count, but at least 30.
    epochs "epochs": CountOr<EpochRule>, MAPS, "a whole number or toolbox";
    /// Whether to mend the trained map's tears.
    polish "polish": bool, MAPS, "true or false";
    /// How units are grouped.
    segments "segments": CountOr<SegmentRule>, MAPS, "auto, gaps or a whole number";
    /// The number of clusters asked for.
    k "k": usize, &[Method::Neat, Method::Kmeans], "a whole number";
    /// The kind of network.
    mode "mode": Mode, NEAT, "standard, paper or shapes";
    /// What counts as a good partition at the start; by default the mode's own.
    fitness "fitness": Fitness, NEAT, "ch, variance, sdbw or silhouette";
    /// The weights of the three terms of the paper's fitness.
    weights "weights": Weights, NEAT, "three numbers named ch, k and n";
    /// Changes of fitness during the run.
    fitness_changes "fitnessChanges": Vec<FitnessChange>, NEAT, "a list of generations, each with a fitness";
    /// Genomes in each generation.
    population "population": usize, NEAT, "a whole number";
    /// Generations after the first.
    generations "generations": u32, NEAT, "a whole number";
    /// Whether k-means helps two genomes in each generation.
    refine "refine": bool, NEAT, "true or false";
}

fn setting<'a, T: Deserialize<'a>>(
    name: &'static str,
    value: &'a Value,
    expected: &'static str,
) -> Result<T> {
    T::deserialize(value).map_err(|_| Error::Setting { name, value: value.to_string(), expected })
}

fn refuse_unless_used(name: &'static str, method: Method, users: &[Method]) -> Result<()> {
    if users.contains(&method) {
        return Ok(());
    }
    let users: Vec<&str> = users.iter().map(|user| user.name()).collect();
    Err(Error::UnusedSetting { name, method: method.name(), users: users.join(" or ") })
}

impl<'de> Deserialize<'de> for Spec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::from_settings(&Map::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl Spec {
    /// The spec with each default written out, so that it means the same in later releases.
    /// A setting that the method does not use is refused.
    pub fn resolved(&self) -> Result<Self> {
        let method = self.method.unwrap_or_default();
        self.refuse_unused(method)?;
        let (map, neat) = (self.map_params(), self.neat_params());
        if let Some(late) = neat.changes.iter().find(|change| change.generation > neat.generations)
        {
            return Err(Error::Setting {
                name: "fitnessChanges",
                value: late.generation.to_string(),
                expected: "within the run's generations",
            });
        }
        let full = Self {
            scale: Some(self.scale.unwrap_or_default()),
            seed: Some(self.seed()),
            hold_out: Some(self.held_out_share()?),
            sigma: self.sigma.or(Some(SIGMA)),
            alpha: self.alpha.or(Some(ALPHA)),
            distance: Some(self.distance.unwrap_or_default()),
            lattice: Some(map.shape),
            torus: Some(map.torus),
            start: Some(map.start),
            update: Some(map.update),
            polish: Some(self.polishes()),
            segments: self.segments.or(Some(CountOr::Rule(SegmentRule::Auto))),
            k: Some(neat.k),
            mode: Some(neat.mode),
            fitness: neat.fitness.or(Some(neat.mode.fitness())),
            weights: Some(neat.weights),
            population: Some(neat.population),
            generations: Some(neat.generations),
            refine: Some(neat.refine),
            ..self.clone()
        };
        Ok(full.only_for(method))
    }

    pub(super) fn seed(&self) -> u32 {
        self.seed.unwrap_or(1)
    }

    pub(super) fn polishes(&self) -> bool {
        self.polish == Some(true)
    }

    pub(super) fn held_out_share(&self) -> Result<f64> {
        match self.hold_out.unwrap_or(0.0) {
            0.0 if self.polishes() => Ok(HELD_OUT_FOR_POLISH),
            share @ 0.0..=MOST_HELD_OUT => Ok(share),
            share => Err(Error::Setting {
                name: "holdOut",
                value: share.to_string(),
                expected: "a share from 0 to 0.5",
            }),
        }
    }

    pub(super) fn segment_rule(&self) -> Result<Rule> {
        Ok(match self.segments {
            None | Some(CountOr::Rule(SegmentRule::Auto)) => Rule::Auto,
            Some(CountOr::Rule(SegmentRule::Gaps)) => Rule::Gaps,
            Some(CountOr::Count(count)) => {
                limits::CLUSTERS.check(count.into())?;
                Rule::Count(count as usize)
            }
        })
    }

    pub(super) fn map_params(&self) -> som::Params {
        som::Params {
            relaxation: match self.method {
                Some(Method::Som) => Relaxation::Uniform {
                    alpha: self.alpha.unwrap_or(ALPHA),
                    distance: self.distance.unwrap_or_default(),
                },
                _ => Relaxation::DataDriven { sigma: self.sigma.unwrap_or(SIGMA) },
            },
            grid: self.grid.map(|[rows, cols]| (rows, cols)),
            shape: self.lattice.unwrap_or_default(),
            torus: self.torus.unwrap_or_default(),
            start: self.start.unwrap_or_default(),
            update: self.update.unwrap_or_default(),
            epochs: match self.epochs {
                None => Epochs::Default,
                Some(CountOr::Rule(EpochRule::Toolbox)) => Epochs::Toolbox,
                Some(CountOr::Count(count)) => Epochs::Count(count),
            },
            seed: self.seed(),
            ..som::Params::default()
        }
    }

    pub(super) fn neat_params(&self) -> neat_clu::Params {
        let default = neat_clu::Params::default();
        neat_clu::Params {
            k: self.k.unwrap_or(default.k),
            mode: self.mode.unwrap_or(default.mode),
            fitness: self.fitness,
            weights: self.weights.unwrap_or(default.weights),
            changes: self.fitness_changes.clone().unwrap_or_default(),
            population: self.population.unwrap_or(default.population),
            generations: self.generations.unwrap_or(default.generations),
            refine: self.refine.unwrap_or(default.refine),
            seed: self.seed(),
        }
    }
}
