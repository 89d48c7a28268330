//! Values on their way to and from JavaScript.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

// The path is from `dist/wasm`, where wasm-bindgen's JavaScript goes.
#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    pub type FrostlineError;

    #[wasm_bindgen(constructor)]
    pub fn new(kind: &str, message: &str) -> FrostlineError;

    /// Puts serde's `complaint` about a value into plain words.
    #[wasm_bindgen(js_name = badValue)]
    fn bad_value(what: &str, value: &JsValue, complaint: &str) -> FrostlineError;
}

impl From<frostline::Error> for FrostlineError {
    fn from(error: frostline::Error) -> Self {
        Self::new(error.kind(), &error.to_string())
    }
}

pub type Result<T = ()> = std::result::Result<T, FrostlineError>;

pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    // A seed may be past what a number holds.
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    value
        .serialize(&serializer)
        .map_err(|error| FrostlineError::new("OutOfRange", &error.to_string()))
}

/// `what` names the value in an error.
pub fn from_js<T: DeserializeOwned>(value: JsValue, what: &str) -> Result<T> {
    serde_wasm_bindgen::from_value(value.clone())
        .map_err(|error| bad_value(what, &value, &error.to_string()))
}

/// Games store a map's bytes, so the format must stay postcard 1.
pub fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_allocvec(value)
        .map_err(|_| FrostlineError::new("OutOfMemory", "out of memory for the bytes"))
}

pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        Ok(_) => Err(frostline::Error::TooLong.into()),
        Err(postcard::Error::DeserializeUnexpectedEnd) => Err(frostline::Error::CutShort.into()),
        Err(_) => Err(FrostlineError::new(
            "Damaged",
            "the bytes are not from toBytes, or are damaged, or are from a later release",
        )),
    }
}

/// The cell that a position lies in. NaN is off every map.
#[cfg(not(feature = "terrain"))]
pub fn cell(col: f64, row: f64) -> (i32, i32) {
    if (col + row).is_nan() { (0, -1) } else { (col.floor() as i32, row.floor() as i32) }
}

/// That at a place in `LAYERS` of `src/layers.ts`.
#[cfg(not(feature = "terrain"))]
pub fn layer_at(place: usize) -> Result<frostline::PreviewLayer> {
    use frostline::PreviewLayer::*;
    let layers = [
        Landscape,
        Temperature,
        Moisture,
        SnowDepth,
        EffectiveTemperature,
        Celsius,
        PrecipitationMmPerDay,
        Cloud,
        Wind,
        SnowCm,
        IceCm,
        Wetness,
        Shelter,
        Sunlight,
        Fog,
        SnowPacking,
        SoilWater,
        Leaves,
        Growth,
        FloodCm,
    ];
    layers
        .get(place)
        .copied()
        .ok_or_else(|| FrostlineError::new("InvalidArgument", "there is no such layer"))
}
