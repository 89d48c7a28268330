//! What only the CPU build does: making maps, cycles and climates, and serving the hex-world drop-in.

use frostline::{
    Climate as _, ClimateGrid, Crossed, Layout, MoistureOptions, Save, Season, SeasonCycle,
    SeasonOptions, SimulationOptions, Surface, TemperatureOptions,
};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::climate::Climate;
use crate::convert::{Result, cell, from_js, to_bytes, to_js};
use crate::cycle::{Cycle, duration, state};
use crate::map::HeightMap;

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

#[wasm_bindgen]
impl HeightMap {
    /// Each of `surfaces` is 0 for land, 1 for lake or 2 for sea.
    #[wasm_bindgen(constructor)]
    pub fn new(
        width: u32,
        height: u32,
        levels: Vec<f32>,
        surfaces: Option<Vec<u8>>,
        wraps: bool,
        tile: JsValue,
    ) -> Result<Self> {
        let mut map = frostline::HeightMap::new(width, height, levels)?.with_wrap(wraps);
        if let Some((origin, world)) = from_js(tile, "tile")? {
            map = map.into_tile(origin, world)?;
        }
        if let Some(codes) = surfaces {
            let all = [Surface::Land, Surface::Lake, Surface::Sea];
            let surfaces = codes.into_iter().map(|code| all.get(usize::from(code)).copied());
            let unknown = || JsError::new(r#"each surface must be "land", "lake" or "sea""#);
            map = map.with_surfaces(surfaces.collect::<Option<_>>().ok_or_else(unknown)?)?;
        }
        Ok(Self(map))
    }

    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    pub fn wraps(&self) -> bool {
        self.0.wraps()
    }

    pub fn level(&self, col: f64, row: f64) -> Option<f32> {
        let (col, row) = cell(col, row);
        self.0.level(col, row)
    }

    pub fn levels(&self) -> Vec<f32> {
        self.0.levels().to_vec()
    }

    #[wasm_bindgen(js_name = withWrap)]
    pub fn with_wrap(&self, wraps: bool) -> Self {
        Self(self.0.clone().with_wrap(wraps))
    }

    pub fn tile(&self, origin: JsValue, size: JsValue) -> Result<Self> {
        Ok(Self(self.0.tile(from_js(origin, "origin")?, from_js(size, "size")?)?))
    }

    pub fn resample(&self, size: JsValue, is_hex: bool) -> Result<Self> {
        let layout =
            if is_hex { Layout::Hex { radius: 1.0 } } else { Layout::Square { size: 1.0 } };
        Ok(Self(self.0.resample(from_js(size, "size")?, layout)?))
    }
}

#[derive(Serialize)]
struct Turns {
    years: f64,
    seasons: f64,
    entered: Vec<Season>,
}

fn turns(crossed: Crossed) -> Result<JsValue> {
    // A jump of a million years must not list them all.
    let skipped =
        usize::try_from(crossed.seasons.unsigned_abs().saturating_sub(4) % 4).unwrap_or(0);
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
        restore(save, None, cycle)
    }

    #[wasm_bindgen(js_name = restoreOn)]
    pub fn restore_on(save: &[u8], cycle: &mut Cycle, map: &HeightMap) -> Result<Self> {
        restore(save, Some(&map.0), cycle)
    }

    pub fn snapshot(&self) -> Self {
        Self(self.0.clone())
    }

    /// Lists in `writes` what was written since the last call.
    #[wasm_bindgen(js_name = takeWrites)]
    pub fn take_writes(&mut self, writes: &mut Writes) {
        let pairs = &mut writes.0;
        pairs.clear();
        self.0.take_writes(
            #[inline(always)]
            |at, bytes| {
                let first = (at / 4) as i32;
                pairs.push(match *bytes {
                    [r, g, b, a] => [first, i32::from_le_bytes([r, g, b, a])],
                    _ => [!first, first + (bytes.len() / 4) as i32],
                });
            },
        );
    }

    /// Gives a row of a classic climate these bytes, through the usual edits, so that the next step allows for them.
    #[wasm_bindgen(js_name = writeRow)]
    pub fn write_row(&mut self, row: u16, bytes: &[u8]) -> Result {
        let (new, grid) = (bytes.as_chunks::<4>().0, &mut self.0);
        let old = grid.raw_data().as_chunks::<4>().0[usize::from(row) * new.len()..][..new.len()]
            .to_vec();
        let (origin, size) = ([0, row.into()], [grid.width(), 1]);
        let value = |cell: &[u8; 4], channel: usize| f32::from(cell[channel]) / 255.0;
        for (channel, set) in [
            (0, ClimateGrid::set_temperature_in as fn(&mut _, _, _, &_) -> _),
            (1, ClimateGrid::set_moisture_in),
        ] {
            if new.iter().zip(&old).any(|(new, old)| new[channel] != old[channel]) {
                set(
                    grid,
                    origin,
                    size,
                    &new.iter().map(|cell| value(cell, channel)).collect::<Vec<_>>()[..],
                )?;
            }
        }
        for (col, (new, old)) in (0..).zip(new.iter().zip(&old)) {
            if new[2] != old[2] {
                grid.set_snow_depth(col, row.into(), value(new, 2));
            }
            if new[3] != old[3] {
                grid.set_effective_temperature(col, row.into(), value(new, 3));
            }
        }
        Ok(())
    }

    pub fn serialize(&self) -> Vec<u8> {
        self.0.serialize()
    }

    #[wasm_bindgen(js_name = toBase64)]
    pub fn to_base64(&self) -> String {
        self.0.to_base64()
    }

    pub fn load(&mut self, blob: &[u8]) -> Result {
        Ok(self.0.load(blob)?)
    }

    #[wasm_bindgen(js_name = loadBase64)]
    pub fn load_base64(&mut self, text: &str) -> Result {
        Ok(self.0.load_base64(text)?)
    }
}

/// Pairs of numbers: a cell's index and its four bytes, or for a run of cells, the first one's index with its bits
/// flipped, and the run's end. JavaScript reads them where they lie.
#[wasm_bindgen]
#[derive(Default)]
pub struct Writes(Vec<[i32; 2]>);

#[wasm_bindgen]
impl Writes {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

fn restore(save: &[u8], map: Option<&frostline::HeightMap>, cycle: &mut Cycle) -> Result<Climate> {
    let grid;
    (cycle.0, grid) = Save::from_bytes(save)?.restore(map)?;
    Ok(Climate(grid))
}
