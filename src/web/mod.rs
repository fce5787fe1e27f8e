//! The boundary with JavaScript. Settings come in as JSON text; small results go out as
//! objects, and large ones as typed arrays.

#[cfg(feature = "engine")]
mod dataset;
#[cfg(feature = "formats")]
mod files;
#[cfg(feature = "engine")]
mod helper;
#[cfg(feature = "engine")]
mod job;
#[cfg(feature = "engine")]
mod page;
#[cfg(feature = "engine")]
mod papers;
#[cfg(feature = "engine")]
mod stage;

use serde::Serialize;
use wasm_bindgen::prelude::*;
#[cfg(feature = "engine")]
pub use {dataset::Dataset, helper::Helper, job::Job, stage::Stage};

/// The allocator that wasm has anyway. Naming it makes the download three kilobytes smaller.
#[global_allocator]
static ALLOCATOR: std::alloc::System = std::alloc::System;

type Result<T> = std::result::Result<T, JsError>;

fn to_js(value: &impl Serialize) -> Result<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// Reads settings. A position in JSON that the caller never saw would only puzzle.
fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
        JsError::new(&if cause.ends_with('.') {
            cause.into()
        } else {
            format!("A setting is wrong: {cause}.")
        })
    })
}

/// An object with one more property, which serde would have copied number by number.
fn with(object: JsValue, name: &str, value: &JsValue) -> JsValue {
    js_sys::Reflect::set(&object, &name.into(), value).ok();
    object
}
