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
    range: [f32; 2],
    sea_level: f64,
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
    pub fn new(bytes: &[u8], name: &str, beside: &Companions, options: JsValue) -> Result<Self> {
        let beside: Vec<_> = beside.0.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();
        Ok(Self(Terrain::from_files(bytes, name, &beside, &from_js(options, "import options")?)?))
    }

    #[wasm_bindgen(js_name = withWaterMask)]
    pub fn with_water_mask(&self, mask: &Self) -> Result<Self> {
        Ok(Self(self.0.clone().with_water_mask(&mask.0)?))
    }

    pub fn facts(&self) -> Result<JsValue> {
        to_js(&Facts {
            format: self.0.format().to_string(),
            range: self.0.range(),
            sea_level: self.0.sea_level(),
            latitudes: self.0.latitudes(),
            metres_per_unit: self.0.metres_per_unit(),
            cell_metres: self.0.cell_metres(),
            assumptions: self.0.assumptions(),
            simulation_options: self.0.simulation_options(),
            temperature_options: self.0.temperature_options(),
        })
    }

    #[wasm_bindgen(js_name = toMap)]
    pub fn to_map(&self, is_classic: bool) -> Result<HeightMap> {
        let (terrain, options) = (self.0.clone(), self.0.temperature_options());
        Ok(HeightMap(if is_classic {
            terrain.into_height_map(&options)
        } else {
            terrain.into_simulation_map()
        }?))
    }
}

/// The names and bytes of the files beside a terrain file.
#[wasm_bindgen]
#[derive(Default)]
pub struct Companions(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Companions {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }
}
