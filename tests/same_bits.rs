//! Fingerprints of trained models, which must be the same natively and in every browser.
//! After a deliberate change to a learner, `RECORD_BITS=1 cargo test recorded_bits` renews them.

use std::sync::Arc;

use hexloom::math::random::{normal, seeded};
use hexloom::run::{Data, Run, Spec};
use hexloom::table::{Choices, Source, Table};
use serde_json::Value;

const PENGUINS: &str = include_str!("../samples/penguins.csv");

/// Rows near a plane, in so many columns that they take the code for wide tables.
fn wide_table(columns: u64) -> String {
    let mut random = seeded(1, "wide table");
    let mut lines = vec![Vec::from_iter((0..columns).map(|column| format!("v{column}"))).join(",")];
    for _ in 0..200 {
        let [a, b] = [0; 2].map(|_| normal(&mut random));
        let cell =
            |column| a * (column % 5) as f64 + b * (column % 3) as f64 + normal(&mut random) / 4.0;
        lines.push(Vec::from_iter((0..columns).map(cell).map(|x| format!("{x:.4}"))).join(","));
    }
    lines.join("\n")
}

pub fn recorded() -> Value {
    serde_json::from_str(include_str!("fixtures/same-bits.json")).unwrap()
}

/// The recorded specs, each with the FNV-1a hash of the model file that it gives here: on
/// the penguins, or on a table with the case's `columns`.
pub fn computed() -> Value {
    let mut cases = recorded();
    for case in cases.as_array_mut().unwrap() {
        let csv = case["columns"].as_u64().map_or(PENGUINS.into(), wide_table);
        let table = Table::read(csv.into(), Source::default(), &Choices::default()).unwrap();
        let spec: Spec = serde_json::from_value(case["spec"].clone()).unwrap();
        let data = Arc::new(Data::new(&table, spec.scale.unwrap_or_default()).unwrap());
        let model = Run::new(data, &spec, false).unwrap().finish().unwrap().model().to_json();
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
        case["hash"] = model.bytes().fold(2_166_136_261, mix).into();
    }
    cases
}
