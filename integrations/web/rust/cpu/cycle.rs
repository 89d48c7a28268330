//! Making a cycle, and moving its clock.

use frostline::{Crossed, Season, SeasonCycle, SeasonOptions};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, from_js, to_bytes, to_js};
use crate::cycle::{Cycle, duration, state};

#[derive(Serialize)]
struct Turns {
    years: f64,
    seasons: f64,
    entered: Vec<Season>,
}

fn turns(crossed: Crossed) -> Result<JsValue> {
    // A jump of a million years must not list them all. Any year's seasons repeat after twelve.
    let skipped =
        usize::try_from(crossed.seasons.unsigned_abs().saturating_sub(4) % 12).unwrap_or(0);
    let entered = crossed.entered().skip(skipped).take(4).collect();
    to_js(&Turns { years: crossed.years as f64, seasons: crossed.seasons as f64, entered })
}

#[wasm_bindgen]
impl Cycle {
    #[wasm_bindgen(constructor)]
    pub fn new(options: JsValue) -> Result<Self> {
        Ok(Self(SeasonCycle::new(from_js(options, "season options")?)?))
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        to_bytes(&self.0)
    }

    pub fn options(&self) -> Result<JsValue> {
        to_js(self.0.options())
    }

    #[wasm_bindgen(js_name = setOptions)]
    pub fn set_options(&mut self, options: JsValue) -> Result {
        let options: SeasonOptions = from_js(options, "season options")?;
        self.0.set_options(options)?;
        self.0.set_paused(options.paused);
        Ok(())
    }

    #[wasm_bindgen(js_name = anomalyCelsius)]
    pub fn anomaly_celsius(&self) -> f64 {
        self.0.options().anomaly_celsius()
    }

    #[wasm_bindgen(js_name = setPhase)]
    pub fn set_phase(&mut self, phase: f64) -> Result {
        Ok(self.0.set_phase(phase)?)
    }

    #[wasm_bindgen(js_name = setYear)]
    pub fn set_year(&mut self, year: JsValue) -> Result {
        self.0.set_year(from_js(year, "year")?);
        Ok(())
    }

    #[wasm_bindgen(js_name = dayOfYear)]
    pub fn day_of_year(&self) -> u32 {
        self.0.day_of_year()
    }

    #[wasm_bindgen(js_name = timeOfDay)]
    pub fn time_of_day(&self) -> f64 {
        self.0.time_of_day()
    }

    /// Unlike Rust's, it also winds back.
    pub fn advance(&mut self, seconds: f64) -> Result<JsValue> {
        let (span, day) = (duration(seconds.abs())?, self.0.options().day_length);
        turns(match seconds < 0.0 && !self.0.is_paused() && day > 0.0 {
            true => self.0.advance_days(seconds / day)?,
            false => self.0.advance(span),
        })
    }

    #[wasm_bindgen(js_name = advanceDays)]
    pub fn advance_days(&mut self, days: f64) -> Result<JsValue> {
        turns(self.0.advance_days(days)?)
    }

    pub fn evaluate(&self) -> Result<JsValue> {
        state(self.0.evaluate())
    }

    #[wasm_bindgen(js_name = temperatureOffsetAt)]
    pub fn temperature_offset_at(&self, latitude: f64) -> f64 {
        self.0.temperature_offset_at(latitude)
    }

    pub fn checksum(&self) -> u64 {
        self.0.checksum()
    }
}
