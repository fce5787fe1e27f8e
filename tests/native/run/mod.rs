//! Runs, reports, model files, links, figures and the papers' experiments.

mod ending;
mod figures;
mod links;
mod models;
mod papers;
mod reports;
#[path = "../../same_bits.rs"]
mod same_bits;
mod specs;

use std::sync::Arc;

use hexloom::run::{Data, Result, Run, Spec};
use hexloom::table::{Choices, Source, Table};

fn table(csv: &str) -> Table {
    Table::read(csv.into(), Source::default(), &Choices::default()).unwrap()
}

fn sample(name: &str) -> Table {
    table(&crate::support::text(&format!("samples/{name}.csv")))
}

fn start(table: &Table, spec: &str) -> Result<Run> {
    let spec = Spec::from_settings(&serde_json::from_str(spec).unwrap())?;
    Run::new(Arc::new(Data::new(table, spec.scale.unwrap_or_default())?), &spec, true)
}

fn trained(table: &Table, spec: &str) -> Run {
    let mut run = start(table, spec).unwrap();
    run.finish().unwrap();
    run
}

#[test]
fn each_method_gives_its_recorded_bits() {
    if std::env::var_os("RECORD_BITS").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/same-bits.json");
        std::fs::write(path, format!("{:#}\n", same_bits::computed())).unwrap();
    } else {
        assert_eq!(same_bits::computed(), same_bits::recorded());
    }
}
