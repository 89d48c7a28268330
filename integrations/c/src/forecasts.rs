//! Forecasts
//!
//! A forecast is exactly what will come, unless the game changes something first. Times are in game days from now.

use crate::climates::Climate;
use crate::clock::Seasons;
use crate::pointers::{Fills, Out, Reads};
use crate::reading::Conditions;
use crate::rivers::River;
use crate::status::{finite, some};

const WATER: Option<f32> = Some(engine::WATER_FREEZE_POINT);
const NEVER: &str = "that day does not come within a year, or the cell is off the map";

mirror! {
    /// What both models can forecast of a cell, from 0 to 1.
    pub struct Forecast { snow_depth: f32, effective_temperature: f32 }
}

mirror! {
    /// A cell's weather over some days.
    pub struct Totals {
        mean_celsius: f32, least_celsius: f32, greatest_celsius: f32, rain_mm: f32, snowfall_cm: f32, precipitation_mm: f32,
        frost_days: u32, growing_degree_days: f32,
    }
}

calls! {
    /// Gives a simulated cell's conditions on a coming day.
    fn frostline_forecast_conditions(
        seasons: Reads<Seasons>,
        climate: Reads<Climate>,
        col: i32,
        row: i32,
        days: f64,
        conditions: Fills<Conditions>,
    ) {
        finite("days", days)?;
        let then = seasons.forecast_conditions(&climate.grid, col, row, days);
        conditions.put(some(then, "the cell is off the map, the climate is classic, or days is out of range")?);
    }

    /// Gives its river then.
    fn frostline_forecast_river(seasons: Reads<Seasons>, climate: Reads<Climate>, col: i32, row: i32, days: f64, river: Fills<River>) {
        finite("days", days)?;
        river.put(some(seasons.forecast_river(&climate.grid, col, row, days), "the cell has no river, or days is out of range")?);
    }

    /// Gives its snow and temperature then, under either model.
    fn frostline_forecast(seasons: Reads<Seasons>, climate: Reads<Climate>, col: i32, row: i32, days: f64, forecast: Fills<Forecast>) {
        finite("days", days)?;
        forecast.put(some(seasons.forecast(&climate.grid, col, row, days), "the cell is off the map, or days is out of range")?);
    }

    /// Gives a simulated cell's weather between two times. From -7 to 0 is the last week.
    fn frostline_totals(seasons: Reads<Seasons>, climate: Reads<Climate>, col: i32, row: i32, from: f64, to: f64, totals: Fills<Totals>) {
        totals.put(seasons.totals(&climate.grid, col, row, from..to)?);
    }

    /// Gives the days until a lake or a sea has ice this thick.
    fn frostline_days_until_ice(seasons: Reads<Seasons>, climate: Reads<Climate>, col: i32, row: i32, cm: f32, days: Out<f64>) {
        finite("cm", cm)?;
        days.write(some(seasons.days_until_ice(&climate.grid, col, row, cm), NEVER)?);
    }

    /// Gives the days until water is frozen at a cell, under either model.
    fn frostline_days_until_frozen(seasons: Reads<Seasons>, climate: Reads<Climate>, col: i32, row: i32, days: Out<f64>) {
        days.write(some(seasons.days_until_frozen(&climate.grid, col, row, WATER), NEVER)?);
    }

    /// Gives the days until it is not.
    fn frostline_days_until_thawed(seasons: Reads<Seasons>, climate: Reads<Climate>, col: i32, row: i32, days: Out<f64>) {
        days.write(some(seasons.days_until_thawed(&climate.grid, col, row, WATER), NEVER)?);
    }
}
