//! The reads and edits that both engines have.

use frostline::{CellValues, Climate as _, Conditions, Field, River, Watch, Weather};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, cell, from_js, to_js};
use crate::map::HeightMap;

#[cfg(feature = "gpu")]
type Engine = frostline::ClimateData;
#[cfg(not(feature = "gpu"))]
type Engine = frostline::ClimateGrid;

#[wasm_bindgen]
pub struct Climate(pub(crate) Engine);

/// In the order of `Field::ALL` and then its kind, as `src/values.ts` reads them. JavaScript makes an object of a list far faster than
/// serde does.
pub fn list_conditions(here: Conditions) -> Vec<f32> {
    Field::ALL.iter().map(|&field| here.get(field)).chain([f32::from(here.kind as u8)]).collect()
}

/// In the order of its fields. Where it leaves the world, the cell downstream is NaN.
pub fn list_river(river: River) -> [f32; 11] {
    let River { col, row, flow, usual_flow, catchment_km2, width, depth, speed, ice_cm, .. } =
        river;
    let [x, y] = river.downstream.map_or([f32::NAN; 2], |(col, row)| [col as f32, row as f32]);
    [col as f32, row as f32, flow, usual_flow, catchment_km2, width, depth, speed, ice_cm, x, y]
}

fn list_values(cell: CellValues) -> [f32; 4] {
    [cell.temperature, cell.moisture, cell.snow_depth, cell.effective_temperature]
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

    pub fn conditions(&self, col: f64, row: f64) -> Option<Vec<f32>> {
        let (col, row) = cell(col, row);
        self.0.conditions(col, row).map(list_conditions)
    }

    /// In the order of its fields.
    pub fn lighting(&self, col: f64, row: f64) -> Option<Vec<f32>> {
        let (col, row) = cell(col, row);
        let own = self.0.lighting(col, row)?;
        let rest = [own.daylight, own.fog_per_metre, own.cell_metres];
        let threes = [
            own.sun_direction,
            own.sun_colour,
            own.sky_colour,
            rest,
            [own.wind[0], own.wind[1], own.snow_share],
        ];
        Some(threes.as_flattened().to_vec())
    }

    #[wasm_bindgen(js_name = hasSeam)]
    pub fn has_seam(&self) -> bool {
        self.0.has_seam()
    }

    pub fn river(&self, col: f64, row: f64) -> Option<Vec<f32>> {
        let (col, row) = cell(col, row);
        self.0.river(col, row).map(|river| list_river(river).into())
    }

    pub fn rivers(&self) -> Option<Vec<f32>> {
        Some(self.0.rivers()?.into_iter().flat_map(list_river).collect())
    }

    #[wasm_bindgen(js_name = setInflow)]
    pub fn set_inflow(&mut self, col: f64, row: f64, flow: f32, usual_flow: f32) -> Result {
        let (col, row) = cell(col, row);
        Ok(self.0.set_inflow(col, row, flow, usual_flow)?)
    }

    /// Four numbers for each.
    pub fn inflows(&self) -> Vec<f32> {
        let listed = |(col, row, flow, usual)| [col as f32, row as f32, flow, usual];
        self.0.inflows().into_iter().flat_map(listed).collect()
    }

    pub fn surface(&self, col: f64, row: f64) -> Result<JsValue> {
        let (col, row) = cell(col, row);
        to_js(&self.0.surface(col, row))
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

    #[wasm_bindgen(js_name = setSimulationOptions)]
    pub fn set_simulation_options(&mut self, map: &HeightMap, options: JsValue) -> Result {
        Ok(self.0.set_simulation_options(&map.0, from_js(options, "simulation options")?)?)
    }

    pub fn resurvey(&mut self, map: &HeightMap) -> Result {
        Ok(self.0.resurvey(&map.0)?)
    }

    #[wasm_bindgen(js_name = readField)]
    pub fn read_field(
        &self,
        field: JsValue,
        col: f64,
        row: f64,
        width: u32,
        height: u32,
        values: &mut [f32],
    ) -> Result {
        Ok(self.0.read_field(
            from_js(field, "field")?,
            cell(col, row).into(),
            [width, height],
            values,
        )?)
    }

    #[wasm_bindgen(js_name = writeField)]
    pub fn write_field(
        &mut self,
        field: JsValue,
        col: f64,
        row: f64,
        width: u32,
        height: u32,
        values: &[f32],
    ) -> Result {
        Ok(self.0.write_field(
            from_js(field, "field")?,
            cell(col, row).into(),
            [width, height],
            values,
        )?)
    }

    #[wasm_bindgen(js_name = setFieldIn)]
    pub fn set_field_in(&mut self, field: JsValue, region: JsValue, value: f32) -> Result {
        Ok(self.0.set_field_in(from_js(field, "field")?, from_js(region, "region")?, value)?)
    }

    #[wasm_bindgen(js_name = addFieldIn)]
    pub fn add_field_in(&mut self, field: JsValue, region: JsValue, amount: f32) -> Result {
        Ok(self.0.add_field_in(from_js(field, "field")?, from_js(region, "region")?, amount)?)
    }

    pub fn weather(&self) -> Result<JsValue> {
        to_js(&self.0.weather())
    }

    #[wasm_bindgen(js_name = setWeather)]
    pub fn set_weather(&mut self, weather: JsValue) -> Result {
        Ok(self.0.set_weather(from_js(weather, "weather")?)?)
    }

    /// What any weather starts as: that of a name, or else still air.
    #[wasm_bindgen(js_name = usualWeather)]
    pub fn usual_weather(&self, kind: JsValue, mm: f32) -> Result<JsValue> {
        let kind: Option<_> = from_js(kind, "kind")?;
        to_js(&kind.map_or(Weather::new(f32::NAN, mm), Weather::named))
    }

    pub fn influences(&self) -> Result<JsValue> {
        to_js(&self.0.influences())
    }

    #[wasm_bindgen(js_name = setInfluence)]
    pub fn set_influence(&mut self, key: JsValue, influence: JsValue) -> Result {
        Ok(self.0.set_influence(from_js(key, "key")?, from_js(influence, "influence")?)?)
    }

    #[wasm_bindgen(js_name = removeInfluence)]
    pub fn remove_influence(&mut self, key: JsValue) -> Result<JsValue> {
        to_js(&self.0.remove_influence(from_js(key, "key")?))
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

    /// Each of `thresholds` has its kind in `kinds`, in the order of `WATCHED` in `src/climate.ts`.
    pub fn watch(&mut self, everything: bool, kinds: &[u8], thresholds: &[f32]) {
        let with = |watch: Watch, (kind, &threshold): (&u8, &f32)| match kind {
            0 => watch.with_freeze_point(threshold),
            1 => watch.with_snow_depth(threshold),
            2 => watch.with_river_depth(threshold),
            3 => watch.with_river_ice_cm(threshold),
            _ => watch.with_flood_cm(threshold),
        };
        let watch = if everything { Watch::EVERYTHING } else { Watch::NOTHING };
        self.0.watch(kinds.iter().zip(thresholds).fold(watch, with));
    }

    /// Eleven numbers for each: the column, the row, the four values before and after, and a bit for each event of its water.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&mut self) -> Vec<f32> {
        let changes = self.0.take_changes();
        let mut numbers = Vec::with_capacity(11 * changes.len());
        for change in changes {
            numbers.extend_from_slice(&[change.col as f32, change.row as f32]);
            numbers.extend_from_slice(&list_values(change.before()));
            numbers.extend_from_slice(&list_values(change.after()));
            let events = [
                change.river_rose(),
                change.river_fell(),
                change.river_froze(),
                change.river_thawed(),
                change.flooded(),
                change.drained(),
            ];
            numbers.push(events.into_iter().rev().fold(0.0, |bits, is| 2.0 * bits + f32::from(is)));
        }
        numbers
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
