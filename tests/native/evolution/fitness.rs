//! A generation's best fitness is what the validity indices say of its champion's labels.

use hexloom::math::Matrix;
use hexloom::neat_clu::{Evolution, Fitness, Mode, Params, Step, Weights};
use hexloom::validity::Scores;

use super::runs::history;
use crate::support::{assert_close, sample, zscored};

const FITNESSES: [Fitness; 4] =
    [Fitness::CalinskiHarabasz, Fitness::Variance, Fitness::SDbw, Fitness::Silhouette];

fn plain_terms(data: &Matrix, labels: &[u32], params: &Params) -> [f64; 3] {
    let scores = Scores::of(data, labels, 1);
    let missing = (params.k - scores.clusters) as f64;
    let size = |cluster| labels.iter().filter(|&&label| label == cluster).count() as f64;
    let largest = (0..params.k as u32).map(size).fold(0.0, f64::max);
    let disparity = scores.clusters as f64 - labels.len() as f64 / largest;
    let Weights { ch, k, n } = params.weights;
    match params.fitness.unwrap() {
        Fitness::CalinskiHarabasz => [ch * scores.calinski_harabasz, -k * missing, -n * disparity],
        Fitness::Variance => [scores.explained_variance, -missing, 0.0],
        Fitness::SDbw if missing > 0.0 => [0.0, -1.0 - missing, 0.0],
        Fitness::SDbw => [1.0 / (1.0 + scores.s_dbw), 0.0, 0.0],
        Fitness::Silhouette => [scores.silhouette, -2.0 * missing, 0.0],
    }
}

#[test]
fn the_champion_labels_the_rows_as_it_was_scored() {
    // 300 rows of 2 columns span two labelling batches, and 13 columns end in a part of a vector.
    for (name, k) in [("blobs10", 10), ("wine", 3)] {
        let data = zscored(&sample(name).0);
        for (mode, refine) in
            [(Mode::Paper, false), (Mode::Standard, false), (Mode::Standard, true)]
        {
            for fitness in FITNESSES.map(Some) {
                let weights = Weights { ch: 2.0, k: 500.0, n: 7.0 };
                let small = Params { population: 20, generations: 12, ..Params::default() };
                let params = Params { k, mode, refine, fitness, weights, ..small };
                for (record, champion) in history(&data, &params) {
                    let expected = plain_terms(&data, &champion.label(&data), &params);
                    for (got, expected) in record.terms.into_iter().zip(expected) {
                        assert!((got - expected).abs() < 1e-6, "{got} for {expected}: {params:?}");
                    }
                    assert_eq!(record.terms.iter().sum::<f64>(), record.best);
                }
            }
        }
    }
}

#[test]
fn every_fitness_finds_plain_groups_in_every_mode() {
    let (data, classes) = sample("hepta");
    let rows: Vec<usize> = (0..data.rows()).filter(|&row| (1..3).contains(&classes[row])).collect();
    let data = data.select(&rows);
    for mode in [Mode::Paper, Mode::Standard, Mode::Shapes] {
        for fitness in FITNESSES.map(Some) {
            let params = Params { k: 2, mode, fitness, generations: 20, ..Params::default() };
            let labels = history(&data, &params).pop().unwrap().1.label(&data);
            let same =
                |at: usize| (labels[at] == labels[0]) == (classes[rows[at]] == classes[rows[0]]);
            assert!((0..rows.len()).all(same), "{mode:?} with {fitness:?}");
        }
    }
}

#[test]
fn one_cluster_has_a_finite_fitness_below_that_of_two() {
    let data = Matrix::new(1, vec![0.0, 1.0, 10.0, 11.0]);
    let start = |seed| {
        let pair = Params { k: 2, mode: Mode::Paper, population: 2, seed, ..Params::default() };
        let mut evolution = Evolution::new(data.clone().into(), &pair).unwrap();
        while evolution.step() != Step::Generation {}
        evolution.record()
    };
    let starts: Vec<_> = (1..200).map(start).collect();
    assert_eq!(starts.iter().find(|start| start.clusters == 1).unwrap().best, -1e9);
    assert_close(starts.iter().map(|start| start.best).fold(0.0, f64::max), 200.0, 1e-12);
}
