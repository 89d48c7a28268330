//! The reads and edits that both engines have.

use frostline::{CellValues, Climate as _, Watch};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, cell, from_js, to_js};
use crate::map::HeightMap;

#[cfg(feature = "gpu")]
type Engine = frostline::ClimateData;
#[cfg(not(feature = "gpu"))]
type Engine = frostline::ClimateGrid;

#[wasm_bindgen]
pub struct Climate(pub(crate) Engine);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Values {
    temperature: f32,
    moisture: f32,
    snow_depth: f32,
    effective_temperature: f32,
}

impl From<CellValues> for Values {
    fn from(values: CellValues) -> Self {
        let CellValues { temperature, moisture, snow_depth, effective_temperature, .. } = values;
        Self { temperature, moisture, snow_depth, effective_temperature }
    }
}

#[derive(Serialize)]
struct Change {
    col: i32,
    row: i32,
    before: Values,
    after: Values,
}

#[wasm_bindgen]
impl Climate {
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// One of a cell's four values, in the texture's order.
    pub fn value(&self, col: f64, row: f64, channel: u8) -> f32 {
        let (col, row) = cell(col, row);
        match channel {
            0 => self.0.temperature(col, row),
            1 => self.0.moisture(col, row),
            2 => self.0.snow_depth(col, row),
            _ => self.0.effective_temperature(col, row),
        }
    }

    #[wasm_bindgen(js_name = isFrozen)]
    pub fn is_frozen(&self, col: f64, row: f64, freeze_point: Option<f32>) -> bool {
        let (col, row) = cell(col, row);
        self.0.is_frozen(col, row, freeze_point)
    }

    pub fn conditions(&self, col: f64, row: f64) -> Result<JsValue> {
        let (col, row) = cell(col, row);
        to_js(&self.0.conditions(col, row))
    }

    /// The cloud at the middle of each cell of a coarser grid.
    pub fn clouds(&self, width: u16, height: u16) -> Vec<f32> {
        let middle = |at: u16, count: u16, cells: u32| {
            ((2 * u64::from(at) + 1) * u64::from(cells) / (2 * u64::from(count))) as i32
        };
        let cloud = |(col, row)| {
            let (col, row) = (middle(col, width, self.width()), middle(row, height, self.height()));
            self.0.conditions(col, row).map_or(0.0, |here| here.cloud)
        };
        (0..height).flat_map(|row| (0..width).map(move |col| (col, row))).map(cloud).collect()
    }

    pub fn normals(&self, col: f64, row: f64) -> Result<JsValue> {
        let (col, row) = cell(col, row);
        to_js(&self.0.normals(col, row).map(|normals| (normals, normals.biome.koppen())))
    }

    pub fn shelter(&self, col: f64, row: f64) -> f32 {
        let (col, row) = cell(col, row);
        self.0.shelter(col, row)
    }

    /// The count of cells, the share under `depth` of snow, and the share that is frozen.
    pub fn summary(
        &self,
        region: JsValue,
        depth: f32,
        freeze_point: Option<f32>,
    ) -> Result<Vec<f64>> {
        let summary = self.0.summary(from_js(region, "region")?);
        let shares = [summary.under_snow(depth), summary.frozen(freeze_point)].map(f64::from);
        Ok(vec![summary.cells() as f64, shares[0], shares[1]])
    }

    #[wasm_bindgen(js_name = simulationOptions)]
    pub fn simulation_options(&self) -> Result<JsValue> {
        to_js(&self.0.simulation_options())
    }

    pub fn weather(&self) -> Result<JsValue> {
        to_js(&self.0.weather())
    }

    #[wasm_bindgen(js_name = setWeather)]
    pub fn set_weather(&mut self, weather: JsValue) -> Result {
        Ok(self.0.set_weather(from_js(weather, "weather")?)?)
    }

    pub fn influences(&self) -> Result<JsValue> {
        to_js(&self.0.influences())
    }

    #[wasm_bindgen(js_name = setInfluence)]
    pub fn set_influence(&mut self, key: JsValue, influence: JsValue) -> Result {
        Ok(self.0.set_influence(from_js(key, "key")?, from_js(influence, "influence")?)?)
    }

    #[wasm_bindgen(js_name = removeInfluence)]
    pub fn remove_influence(&mut self, key: JsValue) -> Result<bool> {
        Ok(self.0.remove_influence(from_js(key, "key")?).is_some())
    }

    #[wasm_bindgen(js_name = setShelterIn)]
    pub fn set_shelter_in(&mut self, region: JsValue, share: f32) -> Result {
        self.0.set_shelter_in(from_js(region, "region")?, share);
        Ok(())
    }

    #[wasm_bindgen(js_name = setSnowIn)]
    pub fn set_snow_in(&mut self, region: JsValue, depth: f32) -> Result {
        self.0.set_snow_in(from_js(region, "region")?, depth);
        Ok(())
    }

    #[wasm_bindgen(js_name = addSnowIn)]
    pub fn add_snow_in(&mut self, region: JsValue, amount: f32) -> Result {
        self.0.add_snow_in(from_js(region, "region")?, amount);
        Ok(())
    }

    #[wasm_bindgen(js_name = setSnowDepth)]
    pub fn set_snow_depth(&mut self, col: f64, row: f64, depth: f32) {
        let (col, row) = cell(col, row);
        self.0.set_snow_depth(col, row, depth);
    }

    #[wasm_bindgen(js_name = setEffectiveTemperature)]
    pub fn set_effective_temperature(&mut self, col: f64, row: f64, temperature: f32) {
        let (col, row) = cell(col, row);
        self.0.set_effective_temperature(col, row, temperature);
    }

    #[wasm_bindgen(js_name = setTemperature)]
    pub fn set_temperature(&mut self, values: &[f32]) -> Result {
        Ok(self.0.set_temperature(values)?)
    }

    #[wasm_bindgen(js_name = setMoisture)]
    pub fn set_moisture(&mut self, values: &[f32]) -> Result {
        Ok(self.0.set_moisture(values)?)
    }

    pub fn terraform(
        &mut self,
        map: &mut HeightMap,
        col: f64,
        row: f64,
        patch: &HeightMap,
    ) -> Result {
        Ok(self.0.terraform(&mut map.0, cell(col, row).into(), &patch.0)?)
    }

    #[wasm_bindgen(js_name = clearSeasonal)]
    pub fn clear_seasonal(&mut self) {
        self.0.clear_seasonal();
    }

    pub fn reset(&mut self) {
        self.0.reset();
    }

    pub fn watch(&mut self, everything: bool, freeze_points: &[f32], snow_depths: &[f32]) {
        let watch = if everything { Watch::EVERYTHING } else { Watch::NOTHING };
        let watch =
            freeze_points.iter().fold(watch, |watch, &point| watch.with_freeze_point(point));
        self.0.watch(snow_depths.iter().fold(watch, |watch, &depth| watch.with_snow_depth(depth)));
    }

    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&mut self) -> Result<JsValue> {
        let changes = self.0.take_changes().into_iter().map(|change| Change {
            col: change.col,
            row: change.row,
            before: change.before().into(),
            after: change.after().into(),
        });
        to_js(&changes.collect::<Vec<_>>())
    }

    /// Where the texture's bytes are in this module's memory, until the next call.
    #[wasm_bindgen(js_name = cellsAddress)]
    pub fn cells_address(&self) -> usize {
        self.0.grid().raw_data().as_ptr().addr()
    }

    pub fn checksum(&self) -> u64 {
        self.0.grid().checksum()
    }

    /// The version of the latest call, and the one that reads see.
    pub fn versions(&self) -> Vec<f64> {
        vec![self.0.version() as f64, self.0.grid().version() as f64]
    }
}
