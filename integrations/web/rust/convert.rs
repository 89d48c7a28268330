//! Values on their way to and from JavaScript.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

/// An error becomes a thrown `Error` with the same message.
pub type Result<T = ()> = std::result::Result<T, JsError>;

pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    // A seed may be past what a number holds.
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    value.serialize(&serializer).map_err(|error| JsError::new(&error.to_string()))
}

/// `what` names the value in an error.
pub fn from_js<T: DeserializeOwned>(value: JsValue, what: &str) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| {
        JsError::new(&format!("{what}: {}", error.to_string().trim_start_matches("Error: ")))
    })
}

pub fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_allocvec(value).map_err(|error| JsError::new(&error.to_string()))
}

pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|error| JsError::new(&error.to_string()))
}

/// The cell that a position lies in. NaN is off every map.
#[cfg(not(feature = "terrain"))]
pub fn cell(col: f64, row: f64) -> (i32, i32) {
    if (col + row).is_nan() { (0, -1) } else { (col.floor() as i32, row.floor() as i32) }
}
