//! What only the CPU build does: making maps, cycles and climates, and serving the hex-world drop-in.

mod climate;
mod cycle;
mod drawing;
mod hex_world;
mod map;

use frostline::{MoistureOptions, SeasonOptions, SimulationOptions, TemperatureOptions};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_js};

#[derive(Default, Serialize)]
struct Defaults {
    temperature: TemperatureOptions,
    moisture: MoistureOptions,
    season: SeasonOptions,
    simulation: SimulationOptions,
}

#[wasm_bindgen]
pub fn defaults() -> Result<JsValue> {
    to_js(&Defaults::default())
}
