//! The clock, and its calls that take a climate.

use std::time::Duration;

use frostline::{Climate as _, Save, Season, SeasonCycle, SeasonState};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::climate::{Climate, list_conditions, list_river};
use crate::convert::{FrostlineError, Result, cell, from_bytes, to_js};

#[wasm_bindgen]
pub struct Cycle(pub(crate) SeasonCycle);

#[derive(Serialize)]
struct State {
    phase: f64,
    year: f64,
    winter: f64,
    warming: f64,
    season: Season,
    label: String,
}

pub fn state(now: SeasonState) -> Result<JsValue> {
    let SeasonState { phase, year, winter, warming, season, .. } = now;
    to_js(&State { phase, year: year as f64, winter, warming, season, label: now.to_string() })
}

pub fn duration(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| {
        let message = format!("seconds is {seconds}, but must be a finite number, 0 or more");
        FrostlineError::new("OutOfRange", &message)
    })
}

#[wasm_bindgen]
impl Cycle {
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        from_bytes(bytes).map(Self)
    }

    /// This and `catch_up` return whether the step is exact.
    pub fn apply(&self, climate: &mut Climate, seconds: Option<f64>) -> Result<bool> {
        let is_classic = climate.0.simulation_options().is_none();
        let Some(dt) = seconds.map(duration).transpose()?.filter(|_| is_classic) else {
            return Ok(self.0.apply(&mut climate.0).is_exact);
        };
        self.0.apply_eased(&mut climate.0, dt);
        Ok(true)
    }

    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&self, climate: &mut Climate, days: f64) -> Result<bool> {
        Ok(self.0.catch_up(&mut climate.0, days)?.is_exact)
    }

    pub fn settle(&self, climate: &mut Climate) {
        self.0.settle(&mut climate.0);
    }

    #[wasm_bindgen(js_name = evaluateAt)]
    pub fn evaluate_at(&self, climate: &Climate, col: f64, row: f64) -> Result<JsValue> {
        let (col, row) = cell(col, row);
        self.0.evaluate_at(&climate.0, col, row).map_or(Ok(JsValue::UNDEFINED), state)
    }

    /// The snow depth and the effective temperature.
    pub fn forecast(&self, climate: &Climate, col: f64, row: f64, days: f64) -> Option<Vec<f32>> {
        let (col, row) = cell(col, row);
        let then = self.0.forecast(&climate.0, col, row, days)?;
        Some(vec![then.snow_depth, then.effective_temperature])
    }

    #[wasm_bindgen(js_name = forecastConditions)]
    pub fn forecast_conditions(
        &self,
        climate: &Climate,
        col: f64,
        row: f64,
        days: f64,
    ) -> Option<Vec<f32>> {
        let (col, row) = cell(col, row);
        self.0.forecast_conditions(&climate.0, col, row, days).map(list_conditions)
    }

    #[wasm_bindgen(js_name = forecastRiver)]
    pub fn forecast_river(
        &self,
        climate: &Climate,
        col: f64,
        row: f64,
        days: f64,
    ) -> Option<Vec<f32>> {
        let (col, row) = cell(col, row);
        self.0.forecast_river(&climate.0, col, row, days).map(|river| list_river(river).into())
    }

    pub fn totals(
        &self,
        climate: &Climate,
        col: f64,
        row: f64,
        from: f64,
        to: f64,
    ) -> Result<JsValue> {
        let (col, row) = cell(col, row);
        to_js(&self.0.totals(&climate.0, col, row, from..to)?)
    }

    #[wasm_bindgen(js_name = daysUntilFrozen)]
    pub fn days_until_frozen(
        &self,
        climate: &Climate,
        col: f64,
        row: f64,
        freeze_point: Option<f32>,
    ) -> Option<f64> {
        let (col, row) = cell(col, row);
        self.0.days_until_frozen(&climate.0, col, row, freeze_point)
    }

    #[wasm_bindgen(js_name = daysUntilThawed)]
    pub fn days_until_thawed(
        &self,
        climate: &Climate,
        col: f64,
        row: f64,
        freeze_point: Option<f32>,
    ) -> Option<f64> {
        let (col, row) = cell(col, row);
        self.0.days_until_thawed(&climate.0, col, row, freeze_point)
    }

    #[wasm_bindgen(js_name = daysUntilIce)]
    pub fn days_until_ice(&self, climate: &Climate, col: f64, row: f64, cm: f32) -> Option<f64> {
        let (col, row) = cell(col, row);
        self.0.days_until_ice(&climate.0, col, row, cm)
    }

    #[wasm_bindgen(js_name = shaderSeason)]
    pub fn shader_season(&self, climate: &Climate) -> Vec<u8> {
        frostline::ShaderSeason::new(&self.0, &climate.0).as_bytes().to_vec()
    }

    pub fn save(&self, climate: &Climate, is_standalone: bool) -> Result<Vec<u8>> {
        let capture = if is_standalone { Save::capture_standalone } else { Save::capture };
        Ok(capture(&self.0, &climate.0)?.to_bytes())
    }
}
