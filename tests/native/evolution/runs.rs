//! A run is repeatable, can change fitness and be replayed, and takes any table or refuses it.

use hexloom::math::Matrix;
use hexloom::neat::MOST_HIDDEN;
use hexloom::neat_clu::{
    Clusterer, Evolution, Fitness, FitnessChange, GenerationRecord, Mode, Params, Step, Weights,
};
use hexloom::validity::adjusted_rand;

use super::kmeans::groups_in_a_line;
use crate::support::sample;

type History = Vec<(GenerationRecord, Clusterer)>;

const MODES: [Mode; 3] = [Mode::Paper, Mode::Standard, Mode::Shapes];

/// Every generation of a run, which `meddle` may touch before each step.
fn meddled(
    data: &Matrix,
    params: &Params,
    mut meddle: impl FnMut(&mut Evolution, Step),
) -> History {
    let mut evolution = Evolution::new(data.clone().into(), params).unwrap();
    let (mut history, mut step) = (vec![], Step::Working);
    while step != Step::Done {
        meddle(&mut evolution, step);
        step = evolution.step();
        if step == Step::Generation {
            history.push((evolution.record(), evolution.champion()));
        }
    }
    assert_eq!((evolution.progress(), evolution.step()), (1.0, Step::Done));
    assert!(history.iter().map(|entry| entry.0.generation).eq(0..=params.generations));
    history
}

pub fn history(data: &Matrix, params: &Params) -> History {
    meddled(data, params, |_, _| {})
}

#[test]
fn stopping_at_generation_40_and_going_on_gives_the_bits_of_one_run() {
    let data = sample("iris").0;
    for mode in MODES {
        let params = Params { mode, population: 30, ..Params::default() };
        let whole = history(&data, &params);
        let mut shorter = vec![];
        let stopped = meddled(&data, &params, |evolution, step| {
            if step == Step::Generation && evolution.generation() == 40 {
                shorter = history(&data, &Params { generations: 40, ..params.clone() });
                assert_eq!(evolution.champion().label(&data), whole[40].1.label(&data));
            }
        });
        assert!(stopped == whole && shorter == whole[..=40]);
        assert!(history(&data, &Params { seed: 2, ..params }) != whole);
    }
}

#[test]
fn fitness_changed_at_any_moment_is_replayed_exactly() {
    let data = sample("rings").0;
    let cycle = [Fitness::Silhouette, Fitness::CalinskiHarabasz, Fitness::SDbw, Fitness::Variance];
    for (mode, period) in MODES.into_iter().zip([3, 1, 2]) {
        let refine = mode == Mode::Shapes;
        let params = Params { mode, refine, population: 250, generations: 12, ..Params::default() };
        let (mut changes, mut steps, mut within_a_generation) = (vec![], 0, false);
        let live = meddled(&data, &params, |evolution, step| {
            if steps % period == 0 {
                changes.push(evolution.change_fitness(cycle[changes.len() % 4]));
                within_a_generation |= step == Step::Working && evolution.generation() > 0;
            }
            steps += 1;
        });
        assert!(within_a_generation && live != history(&data, &params), "{mode:?}");
        assert!(live == history(&data, &Params { changes, ..params }));
    }
}

#[test]
fn a_change_of_fitness_judges_the_population_again() {
    let changes = vec![FitnessChange { generation: 10, fitness: Fitness::Silhouette }];
    let params = Params { mode: Mode::Paper, changes, generations: 10, ..Params::default() };
    let history = history(&sample("iris").0, &params);
    let (before, after) = (&history[9].0, &history[10].0);
    assert_eq!([before.fitness, after.fitness], [Fitness::CalinskiHarabasz, Fitness::Silhouette]);
    assert!(before.best > 100.0 && (0.3..1.0).contains(&after.best));
}

#[test]
fn a_run_of_5000_generations_keeps_its_size_its_best_and_its_bounds() {
    let data = sample("iris").0.select(&Vec::from_iter((0..150).step_by(5)));
    for mode in MODES {
        let params = Params { mode, population: 12, generations: 5_000, ..Params::default() };
        let history = history(&data, &params);
        assert!(history.is_sorted_by_key(|(record, _)| record.best));
        for (record, champion) in history {
            assert_eq!(record.species.iter().map(|species| species.1).sum::<u32>(), 12);
            assert!(champion.genome.hidden() <= MOST_HIDDEN && champion.check(4).is_ok());
        }
    }
}

#[test]
fn a_large_table_evolves_on_a_sample_and_is_labelled_whole() {
    for (fitness, k, each, sampled) in [
        (Fitness::Variance, 3, 4_000, Some(5_000)),
        (Fitness::Silhouette, 3, 4_000, Some(5_000)),
        (Fitness::Variance, 2, 2_500, None),
    ] {
        let (data, classes) = groups_in_a_line(k as u32, each);
        let params = Params { k, fitness: Some(fitness), generations: 15, ..Params::default() };
        let mut history = meddled(&data, &params, |run, _| assert_eq!(run.sampled_rows(), sampled));
        assert!(adjusted_rand(&history.pop().unwrap().1.label(&data), &classes) > 0.99);
    }
}

#[test]
fn degenerate_tables_evolve_finitely() {
    let tables = [
        Matrix::new(1, vec![0.0, 1.0]),
        Matrix::new(2, vec![5.0; 80]),
        Matrix::new(1, (0..90).map(|row| f64::from(row % 2)).collect()),
        Matrix::new(10, (0..30).map(|cell| f64::from(cell * cell % 7)).collect()),
        Matrix::new(1, vec![1e-300, 2e-300, 0.0, 5e-324]),
        Matrix::new(2, vec![1e75, 0.0, -1e75, 1.0, 3.0, 2.0]),
    ];
    let cycle = [Fitness::CalinskiHarabasz, Fitness::SDbw, Fitness::Silhouette, Fitness::Variance];
    let changes =
        (0..).zip(cycle).map(|(at, fitness)| FitnessChange { generation: 2 * at, fitness });
    let brief =
        Params { changes: changes.collect(), generations: 8, population: 6, ..Params::default() };
    for data in tables {
        for mode in MODES {
            let (k, refine) = (data.rows().min(3), mode != Mode::Paper);
            for (record, champion) in history(&data, &Params { k, mode, refine, ..brief.clone() }) {
                assert!(record.best.is_finite() && record.mean.is_finite(), "{data:?}");
                assert_eq!(champion.check(data.cols()), Ok(()));
            }
        }
    }
}

#[test]
fn settings_that_cannot_work_are_refused_with_their_value() {
    let usual = Params::default;
    let data = std::sync::Arc::new(Matrix::zeros(64, 5_000));
    for (params, words) in [
        (Params { k: 0, ..usual() }, "K is 0"),
        (Params { k: 65, ..usual() }, "65 clusters"),
        (Params { population: 1, ..usual() }, "population of 1 "),
        (Params { population: 2_001, ..usual() }, "2,001 genomes"),
        (Params { generations: u32::MAX, ..usual() }, "4,294,967,295 epochs or generations"),
        (Params { population: 2_000, k: 64, ..usual() }, "640,000,000 links"),
        (Params { weights: Weights { n: f64::NAN, ..Weights::default() }, ..usual() }, "n is NaN"),
        (Params { mode: Mode::Paper, refine: true, ..usual() }, "which paper mode lacks"),
    ] {
        let refusal = Evolution::new(data.clone(), &params).err().unwrap().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    let refusal = Evolution::new(Matrix::zeros(2, 1).into(), &usual()).err().unwrap().to_string();
    assert_eq!(refusal, "K is 3, but there are only 2 rows to cluster: ask for fewer clusters.");
}
