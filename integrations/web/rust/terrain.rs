//! What only the build that reads terrain files does.

use frostline::{SimulationOptions, TemperatureOptions, Terrain};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, from_js, to_js};
use crate::map::HeightMap;

#[wasm_bindgen]
pub fn defaults() -> Result<JsValue> {
    to_js(&frostline::ImportOptions::default())
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts<'a> {
    format: String,
    latitudes: Option<[f64; 2]>,
    metres_per_unit: Option<f64>,
    cell_metres: Option<f64>,
    assumptions: &'a [String],
    simulation_options: SimulationOptions,
    temperature_options: TemperatureOptions,
}

#[wasm_bindgen]
pub struct TerrainFile(Terrain);

#[wasm_bindgen]
impl TerrainFile {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], name: &str, options: JsValue) -> Result<Self> {
        Ok(Self(Terrain::from_bytes(bytes, name, &from_js(options, "import options")?)?))
    }

    pub fn facts(&self) -> Result<JsValue> {
        to_js(&Facts {
            format: self.0.format().to_string(),
            latitudes: self.0.latitudes(),
            metres_per_unit: self.0.metres_per_unit(),
            cell_metres: self.0.cell_metres(),
            assumptions: self.0.assumptions(),
            simulation_options: self.0.simulation_options(),
            temperature_options: self.0.temperature_options(),
        })
    }

    /// With no water mask, one map serves both models.
    #[wasm_bindgen(js_name = intoMap)]
    pub fn into_map(self) -> Result<HeightMap> {
        Ok(HeightMap(self.0.into_simulation_map()?))
    }
}
