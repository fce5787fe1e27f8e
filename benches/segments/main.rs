//! Prints the figures of `docs/segments.md`.
//!
//! `cargo bench --no-default-features --bench segments [gaps|real|polish|fresh|speed]`

#[path = "../../tests/native/segments/measure.rs"]
mod measure;
#[path = "../../tests/native/support.rs"]
mod support;
#[path = "../../tests/native/segments/tables.rs"]
mod tables;

use std::sync::Arc;
use std::time::Instant;

use hexloom::math::{Matrix, random};
use hexloom::segments::{Rule, Segmenter};
use hexloom::som::{Epochs, Params, Polish};
use measure::{agreement, geometric_mean, kmeans_agreement, mean};
use support::{sample, zscored};

/// The sets of the DDR-SOM paper that are at hand, and one more.
const POLISHED: [&str; 8] =
    ["target", "twodiamonds", "hepta", "tetra", "iris", "housing", "wine", "lsun"];
const TABLES_OF_A_KIND: u32 = 20;

fn main() {
    let sections: [(&str, fn()); 5] =
        [("gaps", gaps), ("real", real), ("polish", polish), ("fresh", fresh), ("speed", speed)];
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for word in &asked {
        assert!(sections.iter().any(|(name, _)| name == word), "There is no section '{word}'.");
    }
    for (name, section) in sections {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            section();
        }
    }
}

fn print_row(name: &str, cells: impl IntoIterator<Item = String>) {
    let cells: Vec<String> = cells.into_iter().map(|cell| format!("{cell:>14}")).collect();
    println!("{name:<24}{}", cells.concat());
}

fn print_heading(title: &str, columns: &[&str]) {
    println!("\n{title}");
    print_row("", columns.iter().map(ToString::to_string));
}

/// Prints each row of figures as it comes, then each column's `summary`.
fn print_figures<const N: usize>(
    rows: impl Iterator<Item = (String, [f64; N])>,
    (summary, summarise): (&str, fn(Vec<f64>) -> f64),
) {
    let print =
        |name: &str, figures: &[f64; N]| print_row(name, figures.map(|x| format!("{x:.3}")));
    let rows: Vec<_> = rows.inspect(|(name, figures)| print(name, figures)).collect();
    print(
        summary,
        &std::array::from_fn(|at| summarise(rows.iter().map(|row| row.1[at]).collect())),
    );
}

fn gaps() {
    print_heading(
        "ARI of `gaps` on FCPS (target: 0.92)",
        &["raw", "segments", "z-scored", "segments"],
    );
    let row = |name: &str| {
        let (data, groups) = sample(name);
        let [raw, scaled] =
            [&data, &zscored(&data)].map(|data| agreement(data, &groups, Rule::Gaps));
        (name.to_owned(), [raw.0, raw.1 as f64, scaled.0, scaled.1 as f64])
    };
    print_figures(measure::FCPS.into_iter().map(row), ("mean", mean));
}

/// The ARI of `auto`, whether it found the count, and the ARI of k-means told the count.
fn contest(data: &Matrix, groups: &[u32]) -> [f64; 3] {
    let (ari, count) = agreement(data, groups, Rule::Auto);
    let right = groups.iter().max() == Some(&(count as u32 - 1));
    [ari, f64::from(right), kmeans_agreement(data, groups)]
}

fn real() {
    print_heading("ARI of `auto`, z-scored (target: 0.70)", &["auto", "right count", "k-means"]);
    let row = |name: &str| {
        let (data, groups) = sample(name);
        (name.to_owned(), contest(&zscored(&data), &groups))
    };
    print_figures(measure::REAL.into_iter().map(row), ("mean", mean));
}

fn fresh() {
    print_heading("Mean ARI on generated tables", &["auto", "right count", "k-means"]);
    let row = |kind| {
        let tables = (0..TABLES_OF_A_KIND).map(|seed| tables::table(kind, seed));
        let runs: Vec<_> = tables.map(|(data, groups)| contest(&data, &groups)).collect();
        (format!("{kind:?}"), [0, 1, 2].map(|at| mean(runs.iter().map(|run| run[at]))))
    };
    print_figures(tables::KINDS.into_iter().map(row), ("mean", mean));
}

fn polish() {
    print_heading("Cross-validated Ge against the hop SOM (target: 0.2)", &["DDR-SOM", "polished"]);
    let row = |name: &str| {
        (name.to_owned(), measure::cross_validated_errors(&zscored(&sample(name).0), 4))
    };
    print_figures(POLISHED.into_iter().map(row), ("geometric mean", geometric_mean));
}

fn milliseconds<Output>(work: impl FnOnce() -> Output) -> (Output, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

/// Eight round groups.
fn blobs(rows: usize, cols: usize) -> Matrix {
    let random = &mut random::seeded(1, "speed");
    let centres = tables::normals(8 * cols, random);
    let noise = tables::normals(rows * cols, random);
    Matrix::new(cols, noise.iter().zip(centres.iter().cycle()).map(|(x, c)| x + 1.5 * c).collect())
}

fn speed() {
    print_heading(
        "Milliseconds",
        &["units", "segment", "cut to a count", "polish", "longest step"],
    );
    let sizes = [
        (1_000, 10, None),
        (50_000, 20, None),
        (1_000_000, 10, None),
        (10_000, 784, None),
        (50_000, 20, Some((100, 100))),
    ];
    for (rows, cols, grid) in sizes {
        let data = Arc::new(blobs(rows, cols));
        let params = Params { grid, epochs: Epochs::Count(6), ..Params::default() };
        let (map, assignment) = measure::trained(&data, &params);
        let units = map.lattice.units();
        let (segmenter, segment) = milliseconds(|| Segmenter::new(&map, &data, &assignment, 1));
        let (_, cut) = milliseconds(|| segmenter.cut(Rule::Count(5)).unwrap());
        let mut polish = Polish::new(map, data, &assignment, 1);
        let steps = std::iter::from_fn(|| {
            (polish.progress() < 1.0).then(|| milliseconds(|| polish.step()).1)
        });
        let (total, longest) =
            steps.fold((0.0, 0.0), |(sum, most), step| (sum + step, step.max(most)));
        let times = [segment, cut, total, longest].map(|time| format!("{time:.2}"));
        print_row(&format!("{rows} × {cols}"), [units.to_string()].into_iter().chain(times));
    }
}
