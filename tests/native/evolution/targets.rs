//! The quality targets, on fewer seeds than the benchmark takes.

use hexloom::neat_clu::{Mode, Params};

use super::trials::{agreement, ch_ratio, median, solve_xor, two_draws};
use crate::support::{sample, zscored};

#[test]
fn neat_solves_xor_for_every_seed_in_forty_generations_on_average() {
    let generations: u32 = (1..=100).map(|seed| solve_xor(seed).expect("a solution").0).sum();
    assert!(generations <= 40 * 100, "{generations}");
}

#[test]
fn evolution_comes_near_the_ch_of_k_means() {
    for (name, mode, refine, seeds, target) in [
        ("iris", Mode::Paper, false, 21, 0.95),
        ("iris", Mode::Standard, false, 5, 0.99),
        ("wine", Mode::Standard, false, 5, 0.99),
        ("leaf", Mode::Standard, false, 5, 0.99),
        ("blobs7", Mode::Standard, false, 5, 0.99),
        ("blobs10", Mode::Standard, true, 3, 0.99),
    ] {
        let (set, params) = (sample(name), Params { mode, refine, ..Params::default() });
        let ratio = median((1..=seeds).map(|seed| ch_ratio(&set, &params, seed)));
        assert!(ratio >= target, "{name} in {mode:?} mode: {ratio}");
    }
}

#[test]
fn shapes_mode_finds_shapes_in_the_samples_in_fresh_draws_and_in_new_points() {
    for (shape, refine, target) in [
        ("moons", false, 0.95),
        ("rings", false, 0.95),
        ("spirals", true, 0.95),
        ("rings3", true, 0.95),
        ("moons_noisy", false, 0.8),
        ("rings_noisy", false, 0.7),
    ] {
        let params = Params { mode: Mode::Shapes, refine, ..Params::default() };
        let (data, classes) = sample(shape);
        let file = (zscored(&data), classes);
        let runs = [1, 2, 3].map(|seed| {
            let [seen, unseen] = two_draws(shape, seed);
            let [fresh, new] = agreement(&seen, &unseen, &params, seed);
            [agreement(&file, &file, &params, seed)[0], fresh, new]
        });
        let medians = [0, 1, 2].map(|kind| median(runs.iter().map(|run| run[kind])));
        assert!(medians.iter().all(|&ari| ari >= target), "{shape}: {medians:?}");
    }
}
