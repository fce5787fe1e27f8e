//! The second wasm module: any file to plain CSV, and rows to a workbook.

use wasm_bindgen::prelude::*;

use super::{Result, from_json, to_js, with};
use crate::formats;

/// Turns a file into plain CSV.
#[wasm_bindgen(js_name = readFile, unchecked_return_type = "{ csv: Uint8Array<ArrayBuffer>; source: Source }")]
pub fn read_file(bytes: &[u8], name: &str, options: &str) -> Result<JsValue> {
    let plain = formats::read(bytes, name, &from_json(options)?)?;
    let result = with(js_sys::Object::new().into(), "source", &to_js(&plain.source)?);
    Ok(with(result, "csv", &js_sys::Uint8Array::from(&plain.csv[..])))
}

/// Turns exported rows into an xlsx file.
#[wasm_bindgen]
pub fn workbook(csv: &[u8]) -> Result<Vec<u8>> {
    Ok(formats::workbook(csv)?)
}
