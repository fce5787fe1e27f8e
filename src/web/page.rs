//! Small things that the page takes from Rust, so that they are declared once.

use wasm_bindgen::prelude::*;

use super::{Result, from_json, to_js};
use crate::run::{Link, Spec, words};

/// A seed that nobody chose.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32> {
    // Short enough to read out to a class.
    Ok(getrandom::u32().map_err(|error| JsError::new(&error.to_string()))? % 100_000)
}

/// Those of the page's settings that a method uses, with the defaults written out.
#[wasm_bindgen(js_name = specFor, unchecked_return_type = "Spec")]
pub fn spec_for(settings: &str, method: &str) -> Result<JsValue> {
    to_js(&from_json::<Spec>(settings)?.only_for(from_json(method)?).resolved()?)
}

/// See [`Link::encode`].
#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(link: &str) -> Result<String> {
    Ok(from_json::<Link>(link)?.encode()?)
}

/// See [`Link::decode`].
#[wasm_bindgen(js_name = decodeLink, unchecked_return_type = "Link")]
pub fn decode_link(text: &str) -> Result<JsValue> {
    to_js(&Link::decode(text)?)
}

/// See [`Link::MOST_POINTS`].
#[wasm_bindgen(js_name = mostPoints)]
pub fn most_points() -> usize {
    Link::MOST_POINTS
}

/// See [`words::short`].
#[wasm_bindgen]
pub fn short(value: f64) -> String {
    words::short(value)
}

/// See [`words::hundredths`].
#[wasm_bindgen]
pub fn hundredths(value: f64) -> String {
    words::hundredths(value)
}

/// See [`words::percent`].
#[wasm_bindgen]
pub fn percent(share: f64) -> String {
    words::percent(share)
}

/// See [`words::counted`].
#[wasm_bindgen]
pub fn counted(count: usize, noun: &str) -> String {
    words::counted(count, noun)
}
