//! Tests of the maps.

mod golden;

use std::sync::Arc;

use hexloom::math::Matrix;
use hexloom::som::{Assignment, Map, Params, Training};

fn train(data: &Matrix, params: &Params) -> (Map, Assignment) {
    Training::new(Arc::new(data.clone()), params).unwrap().finish()
}
