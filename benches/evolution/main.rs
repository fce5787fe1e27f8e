//! The quality of evolution: `cargo bench --no-default-features --bench evolution [section]`,
//! where a section is `xor`, `ch`, `fitness`, `shapes` or `limits`.

#[path = "../../tests/native/support.rs"]
mod support;
#[path = "../../tests/native/evolution/trials.rs"]
mod trials;

use hexloom::neat_clu::{Fitness, Mode, Params};
use support::{sample, zscored};
use trials::{Labelled, agreement, ch_ratio, median, solve_xor, two_draws};

const BLOB_SETS: [&str; 5] = ["iris", "wine", "leaf", "blobs7", "blobs10"];
const SHAPES: [&str; 6] = ["moons", "rings", "spirals", "rings3", "moons_noisy", "rings_noisy"];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let sections: [(&str, fn()); 5] =
        [("xor", xor), ("ch", ch), ("fitness", fitness), ("shapes", shapes), ("limits", limits)];
    if let Some(unknown) = wanted.iter().find(|name| sections.iter().all(|known| known.0 != *name))
    {
        eprintln!("There is no section '{unknown}': choose xor, ch, fitness, shapes or limits.");
        std::process::exit(1);
    }
    for (name, run) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run();
        }
    }
}

fn heading(title: &str, columns: &[&str]) {
    println!("\n| {title} | {} |\n|---{}|", columns.join(" | "), "|---".repeat(columns.len()));
}

fn line(title: &str, cells: impl Iterator<Item = f64>) {
    println!("| {title} |{}", cells.map(|cell| format!(" {cell:.3} |")).collect::<String>());
}

fn xor() {
    let solved: Vec<(u32, usize)> = (1..=100).filter_map(solve_xor).collect();
    let count = solved.len() as f64;
    let generations = solved.iter().map(|run| f64::from(run.0)).sum::<f64>() / count;
    let hidden = solved.iter().map(|run| run.1 as f64).sum::<f64>() / count;
    println!(
        "XOR: {count} of 100 seeds, in {generations:.1} generations with {hidden:.2} hidden nodes"
    );
}

fn ch() {
    heading("CH over k-means's, raw columns, median", &BLOB_SETS);
    for (title, mode, refine, seeds) in [
        ("`paper`, 100 seeds", Mode::Paper, false, 100),
        ("`standard`, 100 seeds", Mode::Standard, false, 100),
        ("`standard`, refined, 20 seeds", Mode::Standard, true, 20),
    ] {
        let params = Params { mode, refine, ..Params::default() };
        let ratio = |set: Labelled| median((1..=seeds).map(|seed| ch_ratio(&set, &params, seed)));
        line(title, BLOB_SETS.into_iter().map(sample).map(ratio));
    }
}

fn fitness() {
    let names = ["iris", "wine", "blobs5", "moons", "rings"];
    heading("ARI in `standard` mode, z-scored, median of 20 seeds", &names);
    for fitness in
        [Fitness::CalinskiHarabasz, Fitness::Variance, Fitness::SDbw, Fitness::Silhouette]
    {
        let params = Params { fitness: Some(fitness), ..Params::default() };
        let score = |(data, classes): Labelled| {
            let set = (zscored(&data), classes);
            median((1..=20).map(|seed| agreement(&set, &set, &params, seed)[0]))
        };
        line(&format!("{fitness:?}"), names.into_iter().map(sample).map(score));
    }
}

fn shapes() {
    heading("ARI in `shapes` mode, z-scored, median of 20 seeds", &SHAPES);
    for (title, refine) in [("Evolved", false), ("Refined", true)] {
        let params = Params { mode: Mode::Shapes, refine, ..Params::default() };
        let scaled = |(data, classes): Labelled| (zscored(&data), classes);
        let on_file = |shape| {
            let file = scaled(sample(shape));
            median((1..=20).map(|seed| agreement(&file, &file, &params, seed)[0]))
        };
        line(&format!("{title}: the sample"), SHAPES.into_iter().map(on_file));
        let fresh = SHAPES.map(|shape| {
            let run = |seed| {
                let [seen, unseen] = two_draws(shape, seed);
                agreement(&seen, &unseen, &params, seed)
            };
            Vec::from_iter((1..=20).map(run))
        });
        for (index, rows) in ["fresh draws", "new points"].into_iter().enumerate() {
            let medians = fresh.iter().map(|runs| median(runs.iter().map(|run| run[index])));
            line(&format!("{title}: {rows}"), medians);
        }
    }
}

fn limits() {
    let samples = ["chainlink", "atom", "lsun", "target", "wingnut", "iris", "wine"];
    let noisier = ["moons_noisier", "rings_noisier"];
    let params = Params { mode: Mode::Shapes, refine: true, ..Params::default() };
    let score = |set: &dyn Fn(u32) -> Labelled| {
        let run = |seed| {
            let (data, classes) = set(seed);
            let set = (zscored(&data), classes);
            agreement(&set, &set, &params, seed)[0]
        };
        median((1..=9).map(run))
    };
    heading("ARI, z-scored, median of 9 seeds", &[&samples[..], &noisier].concat());
    let on_samples = samples.into_iter().map(|name| score(&|_| sample(name)));
    let on_draws = noisier.into_iter().map(|name| score(&|seed| two_draws(name, seed)[0].clone()));
    line("`shapes`, refined", on_samples.chain(on_draws));
}
