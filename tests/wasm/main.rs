//! Both learners and canvas drawing, in a real browser.
#![cfg(target_arch = "wasm32")]

#[path = "../same_bits.rs"]
mod same_bits;

use hexloom::web::{Dataset, Job, Stage};
use serde_json::Value;
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

wasm_bindgen_test_configure!(run_in_browser);

fn trained(spec: &str) -> (Dataset, Job, Value) {
    let mut iris = Dataset::new(include_str!("../../samples/iris.csv").into(), "{}", "{}").unwrap();
    let mut job = iris.start(spec, true).unwrap();
    job.advance(u32::MAX, f64::INFINITY).unwrap();
    let report = serde_json::from_str(&job.report(true, 0.0).unwrap()).unwrap();
    (iris, job, report)
}

#[wasm_bindgen_test]
fn each_method_gives_the_bits_that_it_gives_natively() {
    assert_eq!(same_bits::computed(), same_bits::recorded());
}

#[wasm_bindgen_test]
fn the_toolbox_som_has_the_real_toolboxs_figures_on_iris() {
    let (.., report) = trained(r#"{"method":"som","distance":"euclidean","epochs":"toolbox"}"#);
    let figure = |name: &str| report["map"][name].as_f64().unwrap();
    assert_eq!(["rows", "cols", "epochs"].map(figure), [11.0, 6.0, 23.0]);
    assert!((figure("meanDistance") - 0.392465).abs() < 1e-5);
    assert_eq!([figure("te") * 150.0, figure("ne") * 66.0].map(f64::round), [1.0, 10.0]);
}

#[wasm_bindgen_test]
fn scaling_stops_between_pieces_and_survives_other_calls() {
    let (range, robust) = (r#"{"scale":"range"}"#, r#"{"scale":"robust"}"#);
    let (mut iris, whole, _) = trained(robust);
    // A budget below zero allows one piece.
    assert!(!iris.prepare(range, -1.0).unwrap());
    iris.choose("{}").unwrap();
    assert!(!iris.prepare(robust, -1.0).unwrap());
    let mut in_turns = [range, robust].into_iter().cycle().take(20);
    assert!(in_turns.any(|spec| iris.prepare(spec, -1.0).unwrap()));

    assert!(!iris.prepare(range, -1.0).unwrap());
    let mut job = iris.start(robust, true).unwrap();
    job.advance(u32::MAX, f64::INFINITY).unwrap();
    assert_eq!(job.model().unwrap(), whole.model().unwrap());
}

#[wasm_bindgen_test]
fn an_evolved_network_nears_k_means_on_iris() {
    let (.., report) = trained(r#"{"method":"neat","scale":"none"}"#);
    let ch = |scores: &Value| scores["calinskiHarabasz"].as_f64().unwrap();
    assert!((ch(&report["evolution"]["kmeans"]["scores"]) - 561.627757).abs() < 1e-3);
    assert!(ch(&report["scores"]) > 0.95 * 561.6);
}

#[wasm_bindgen_test]
fn each_unit_is_painted_in_its_segments_colour_at_twice_the_size() {
    let (mut iris, mut job, report) = trained(r#"{"segments":3}"#);
    let mut stage = Stage::new(Some(iris.scene("{}").unwrap()), 1).unwrap();
    stage.show(0, &job.snapshot().unwrap(), None, 0.0).unwrap();
    let document = web_sys::window().unwrap().document().unwrap();
    let canvas: HtmlCanvasElement = document.create_element("canvas").unwrap().unchecked_into();
    let drawn = stage
        .draw(canvas.clone(), r#"{"kind":"segments"}"#, r#"{"width":400,"height":600}"#, 2.0)
        .unwrap();
    assert_eq!((canvas.width(), canvas.height()), (800, 1200));

    let marks =
        js_sys::Float32Array::from(js_sys::Reflect::get(&drawn, &"marks".into()).unwrap()).to_vec();
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d").unwrap().unwrap().unchecked_into();
    let colours = stage.colours(0);
    for (unit, cluster) in report["map"]["units"]
        .as_array()
        .unwrap()
        .iter()
        .zip(report["clusters"].as_array().unwrap())
    {
        let [x, y] =
            [0, 1].map(|axis| f64::from(marks[2 * unit.as_u64().unwrap() as usize + axis]));
        // Off the centre, where a segment's name may stand.
        let pixel = context.get_image_data(2.0 * x, 2.0 * (y + 15.0), 1.0, 1.0).unwrap().data();
        assert_eq!(
            format!("#{:02x}{:02x}{:02x}", pixel[0], pixel[1], pixel[2]),
            colours[cluster.as_u64().unwrap() as usize]
        );
    }
}
