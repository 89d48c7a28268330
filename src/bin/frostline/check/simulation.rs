//! The simulation's scripted years: every length of step, with edits, influences and a game's own weather.

use frostline::tool::failure::Result;
use frostline::{
    Climate, ClimateGrid, Field, HeightMap, Influence, Region, SeasonCycle, SeasonOptions,
    SimulationOptions, Surface, Weather,
};

use super::{SIZE, Script};

const FIELDS: [Field; 10] = [
    Field::SnowCm,
    Field::SnowWaterMm,
    Field::IceCm,
    Field::GroundCelsius,
    Field::Wetness,
    Field::SnowPacking,
    Field::SoilWater,
    Field::WarmerCelsius,
    Field::PrecipitationScale,
    Field::Shelter,
];

pub fn script(map: &HeightMap) -> Result<Script> {
    // The map's own water is all sea. Lakes at every height freeze by other rules.
    let surface = |(at, &level): (usize, &f32)| match level {
        ..0.0 => Surface::Sea,
        _ if at % SIZE[0] as usize % 50 < 5 => Surface::Lake,
        _ => Surface::Land,
    };
    let map = map.clone().with_surfaces(map.levels().iter().enumerate().map(surface).collect())?;
    let start = ClimateGrid::simulate(&map, &SimulationOptions::planet().with_seed(7))?;
    Ok(Script { label: "simulation ", start, frames: 96, play })
}

fn play(frame: u32, climate: &mut dyn Climate, start: &ClimateGrid) -> Result {
    // The clock jumps on every fourth frame and creeps in between, so that some steps take every row
    // through many ticks, and others a few rows through one.
    let played = f64::from(frame / 4) * 0.25 + f64::from(frame % 4) * 0.007;
    let (days_per_year, skipped) = match frame {
        ..50 => (8.0, 0.0),
        50..70 => (8.0, 2.5),
        70..92 => (8.0, -1.0),
        // This wait has too many ticks to play one by one, so it takes coarse ones.
        92.. => (40.0, 40.0),
    };
    let anomaly = if (40..60).contains(&frame) { -0.1 } else { 0.0 };
    let options = SeasonOptions::default().with_phase(0.0).with_days_per_year(days_per_year);
    let mut seasons = SeasonCycle::new(options.with_temperature_anomaly(anomaly))?;
    seasons.advance_days(played + skipped)?;

    match frame {
        16 => climate.set_weather(Some(Weather::new(-12.0, 30.0)))?,
        22 => climate.set_weather(Some(Weather::named(frostline::WeatherKind::Rain)))?,
        30 => climate.set_weather(None)?,
        60 => climate.clear_seasonal(),
        74 => seasons.settle(climate),
        78 => climate.replace(start.clone())?,
        85 => climate.reset(),
        _ => {}
    }
    let (col, row) = ((frame * 97 % SIZE[0]) as i32, (frame * 31 % SIZE[1]) as i32);
    climate.set_snow_depth(col, row, (frame % 11) as f32 / 10.0);
    climate.add_snow_in(Region::Disc { col, row, radius: 20.5 }, 0.3 - (frame % 3) as f32 * 0.25);
    let (field, nearby) =
        (FIELDS[frame as usize % FIELDS.len()], Region::Disc { col, row: row + 9, radius: 7.0 });
    climate.add_field_in(field, nearby, 0.9 - (frame % 7) as f32 * 0.23)?;
    climate.write_field(field, [col - 9, row], [3, 1], &[0.0, 0.3, 1.0])?;
    let path = Region::Path { from: [col / 8, 0], to: [200, 120], width: 30.0 };
    climate.set_influence(
        1,
        [Influence::campfire, Influence::blizzard][frame as usize / 3 % 2](path),
    )?;
    seasons.apply(climate);
    climate.set_effective_temperature(col + 1, row, (frame % 4) as f32 / 10.0);
    Ok(())
}
