//! How segments and polish are scored, for the tests and the benchmark alike.

use std::sync::Arc;

use hexloom::kmeans::{self, KMeans};
use hexloom::math::{Matrix, random};
use hexloom::segments::{Rule, Segmentation, Segmenter};
use hexloom::som::{
    Assignment, Epochs, Map, Params, Polish, Quality, Relaxation, Training, general_error,
};
use hexloom::validity::adjusted_rand;

pub const FCPS: [&str; 10] = [
    "atom",
    "chainlink",
    "engytime",
    "golfball",
    "hepta",
    "lsun",
    "target",
    "tetra",
    "twodiamonds",
    "wingnut",
];
pub const REAL: [&str; 3] = ["iris", "wine", "penguins"];
const FOLDS: usize = 5;

pub fn trained(data: &Matrix, params: &Params) -> (Map, Assignment) {
    Training::new(Arc::new(data.clone()), params).unwrap().finish()
}

/// The segments of a default map, and each row's among them.
pub fn segmented(data: &Matrix, rule: Rule) -> (Segmentation, Vec<u32>) {
    let (map, assignment) = trained(data, &Params::default());
    let found = Segmenter::new(&map, data, &assignment, 1).cut(rule).unwrap();
    let labels = hexloom::segments::of_rows(&found.of_unit, &assignment);
    (found, labels)
}

/// The ARI of a default map's segments against the known `groups`, and their number.
pub fn agreement(data: &Matrix, groups: &[u32], rule: Rule) -> (f64, usize) {
    let (found, labels) = segmented(data, rule);
    (adjusted_rand(groups, &labels), found.count)
}

/// The ARI of k-means when it is told the number of `groups`.
pub fn kmeans_agreement(data: &Matrix, groups: &[u32]) -> f64 {
    let data = Arc::new(data.clone().filled(&data.column_means()));
    let count = *groups.iter().max().unwrap() as usize + 1;
    let centroids = KMeans::new(data.clone(), count, 1).unwrap().finish();
    adjusted_rand(groups, &kmeans::label(&centroids, &data))
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    mean(values.into_iter().map(f64::ln)).exp()
}

/// Ge against the hop SOM of DDR-SOM, without and with polish, over five shuffled folds.
///
/// Qe and Te are taken on the held-out rows and Ne on the training rows, and each is averaged
/// over all runs before Ge is formed.
pub fn cross_validated_errors(data: &Matrix, repeats: u32) -> [f64; 2] {
    let (mut runs, mut units) = (vec![], 0);
    for repeat in 0..repeats {
        let order = random::shuffled(data.rows(), &mut random::seeded(repeat, "folds"));
        for fold in 0..FOLDS {
            let part = |held_out: bool| {
                let places = (0..order.len()).filter(|place| (place % FOLDS == fold) == held_out);
                data.select(&places.map(|place| order[place]).collect::<Vec<_>>())
            };
            let (training, held_out) = (part(false), part(true));
            let params = Params { epochs: Epochs::Toolbox, ..Params::default() };
            let (relaxed, assignment) = trained(&training, &params);
            let (plain, _) = trained(&training, &Params { relaxation: Relaxation::NONE, ..params });
            let polished =
                Polish::new(relaxed.clone(), training.clone().into(), &assignment, repeat).finish();
            units = plain.lattice.units();
            runs.push([plain, relaxed, polished].map(|map| Quality {
                ne: map.quality(&training, &map.assign(&training)).ne,
                ..map.quality(&held_out, &map.assign(&held_out))
            }));
        }
    }
    let average = |method: usize| Quality {
        qe: mean(runs.iter().map(|run| run[method].qe)),
        te: mean(runs.iter().map(|run| run[method].te)),
        ne: mean(runs.iter().map(|run| run[method].ne)),
        ..runs[0][method]
    };
    [1, 2].map(|method| general_error(&average(method), &average(0), data.rows(), units))
}
