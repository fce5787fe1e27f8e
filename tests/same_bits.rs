//! Fingerprints of trained models, which must be the same natively and in every browser.
//! After a deliberate change to a learner, `RECORD_BITS=1 cargo test recorded_bits` renews them.

use std::sync::Arc;

use hexloom::run::{Data, Run, Spec};
use hexloom::table::{Choices, Source, Table};
use serde_json::Value;

pub fn recorded() -> Value {
    serde_json::from_str(include_str!("fixtures/same-bits.json")).unwrap()
}

/// The recorded specs, each with the FNV-1a hash of the model file that it gives here.
pub fn computed() -> Value {
    let csv = include_str!("../samples/penguins.csv");
    let table = Table::read(csv.into(), Source::default(), &Choices::default()).unwrap();
    let mut cases = recorded();
    for case in cases.as_array_mut().unwrap() {
        let spec: Spec = serde_json::from_value(case["spec"].clone()).unwrap();
        let data = Arc::new(Data::new(&table, spec.scale.unwrap_or_default()).unwrap());
        let model = Run::new(data, &spec, false).unwrap().finish().unwrap().model().to_json();
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
        case["hash"] = model.bytes().fold(2_166_136_261, mix).into();
    }
    cases
}
