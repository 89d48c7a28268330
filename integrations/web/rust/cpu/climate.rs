//! Making a climate.

use frostline::{Climate as _, ClimateGrid, Save, SeasonCycle};
use wasm_bindgen::prelude::*;

use crate::climate::Climate;
use crate::convert::{Result, from_js};
use crate::cycle::Cycle;
use crate::map::HeightMap;

#[wasm_bindgen]
impl Climate {
    pub fn blank(width: u32, height: u32) -> Result<Self> {
        Ok(Self(ClimateGrid::new(width, height)?))
    }

    #[wasm_bindgen(js_name = fromMap)]
    pub fn from_map(map: &HeightMap, temperature: JsValue) -> Result<Self> {
        Ok(Self(ClimateGrid::from_map(&map.0, &from_js(temperature, "temperature options")?)?))
    }

    pub fn generate(
        map: &HeightMap,
        seed: JsValue,
        temperature: JsValue,
        moisture: JsValue,
    ) -> Result<Self> {
        let (seed, temperature) =
            (from_js(seed, "seed")?, from_js(temperature, "temperature options")?);
        let moisture = from_js(moisture, "moisture options")?;
        Ok(Self(ClimateGrid::generate(&map.0, seed, &temperature, &moisture)?))
    }

    pub fn simulate(map: &HeightMap, options: JsValue) -> Result<Self> {
        Ok(Self(ClimateGrid::simulate(&map.0, &from_js(options, "simulation options")?)?))
    }

    /// Also makes `cycle` the save's.
    pub fn restore(save: &[u8], cycle: &mut Cycle) -> Result<Self> {
        Ok(adopt(Save::from_bytes(save)?.restore(None)?, cycle))
    }

    #[wasm_bindgen(js_name = restoreOn)]
    pub fn restore_on(save: &[u8], cycle: &mut Cycle, map: &HeightMap) -> Result<Self> {
        Ok(adopt(Save::from_bytes(save)?.restore(Some(&map.0))?, cycle))
    }

    #[wasm_bindgen(js_name = restoreOnto)]
    pub fn restore_onto(save: &[u8], cycle: &mut Cycle, map: &HeightMap) -> Result<Self> {
        Ok(adopt(Save::from_bytes(save)?.restore_onto(&map.0)?, cycle))
    }

    pub fn snapshot(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn replace(&mut self, grid: Self) -> Result {
        Ok(self.0.replace(grid.0)?)
    }
}

fn adopt((seasons, grid): (SeasonCycle, ClimateGrid), cycle: &mut Cycle) -> Climate {
    cycle.0 = seasons;
    Climate(grid)
}
