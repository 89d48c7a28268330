//! One cell, played through observed weather.

use std::ops::Range;

use chrono::{Datelike, NaiveDate};
use frostline::{
    Climate, ClimateGrid, Conditions, HeightMap, SeasonCycle, SeasonOptions, SimulationOptions,
    Surface, Weather,
};

use crate::Result;

/// Phase 0, in days since New Year.
const MID_JANUARY: f64 = 15.0;

/// A real year, at the start of a day.
pub fn cycle_on(date: NaiveDate) -> Result<SeasonCycle> {
    let mut seasons =
        SeasonCycle::new(SeasonOptions::default().with_days_per_year(365.25).with_phase(0.0))?;
    seasons.advance_days(f64::from(date.ordinal0()) - MID_JANUARY)?;
    Ok(seasons)
}

/// The conditions at the start of each day, and at the end of the last.
pub fn play(
    surface: Surface,
    latitude: f64,
    start: NaiveDate,
    days: &[Weather],
) -> Result<Vec<Conditions>> {
    let map = HeightMap::new(1, 1, vec![0.0])?.with_surfaces(vec![surface])?;
    let mut climate =
        ClimateGrid::simulate(&map, &SimulationOptions::default().with_latitude(latitude))?;
    let mut seasons = cycle_on(start)?;

    // The first step gives what is typical of the weather in force, so dry weather leaves the ground bare.
    climate.set_weather(days.first().map(|day| Weather::new(day.celsius, 0.0)))?;
    seasons.apply(&mut climate);
    let mut seen = Vec::from_iter(climate.conditions(0, 0));
    for &day in days {
        climate.set_weather(Some(day))?;
        seasons.advance_days(1.0)?;
        seasons.apply(&mut climate);
        seen.extend(climate.conditions(0, 0));
    }
    Ok(seen)
}

/// The longest run of days that are true, or `0..0` if none is.
pub fn longest_run(days: impl Iterator<Item = bool>) -> Range<usize> {
    let (mut longest, mut start) = (0..0, 0);
    for (end, is_covered) in (1..).zip(days) {
        if !is_covered {
            start = end;
        } else if end - start > longest.len() {
            longest = start..end;
        }
    }
    longest
}
