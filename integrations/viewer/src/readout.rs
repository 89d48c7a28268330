//! What the viewer says about the cell under the pointer.

use frostline::{Climate, Conditions, Surface, WATER_FREEZE_POINT};

use crate::session::Session;
use crate::views::CHANNELS;

/// `None` off the map.
pub fn readout(session: &Session, (col, row): (i32, i32)) -> Option<String> {
    match session.world.config.simulation {
        Some(options) => simulated(session, col, row, options.level_metres),
        None => classic(session, col, row),
    }
}

fn simulated(session: &Session, col: i32, row: i32, level_metres: f64) -> Option<String> {
    let metres = f64::from(session.world.map.level(col, row)?) * level_metres;
    let normals = session.climate.normals(col, row)?;
    let Conditions {
        celsius,
        precipitation_mm_per_day,
        cloud,
        wind,
        snow_cm,
        ice_cm,
        wetness,
        shelter,
        soil_water,
        ..
    } = session.climate.conditions(col, row)?;
    let (place, ground) = match normals.surface {
        Surface::Land => {
            (normals.biome.to_string(), format!("Soil     {soil_water:.2} full, mud {wetness:.2}"))
        }
        water => (format!("{water:?}").to_lowercase(), format!("Ice      {ice_cm:.0} cm")),
    };
    let river = session.climate.river(col, row);
    let river =
        river.map_or("none".into(), |it| format!("{:.2} m³/s, {:.1} m deep", it.flow, it.depth));
    Some(format!(
        "Cell {col}, {row}; {metres:.0} m\n\
         Place    {place}\n\
         Air      {celsius:.1} °C, {wind:.0} m/s\n\
         Sky      {:.0}% cloud, {precipitation_mm_per_day:.1} mm a day\n\
         Snow     {snow_cm:.0} cm\n\
         {ground}\n\
         River    {river}\n\
         Shelter  {shelter:.2}",
        100.0 * cloud
    ))
}

fn classic(session: &Session, col: i32, row: i32) -> Option<String> {
    let Session { world, seasons, climate, .. } = session;
    let (level, water) = (world.map.level(col, row)?, Some(WATER_FREEZE_POINT));
    let values = [
        climate.temperature(col, row),
        climate.moisture(col, row),
        climate.snow_depth(col, row),
        climate.effective_temperature(col, row),
    ];
    let now: String = CHANNELS
        .iter()
        .zip(values)
        .map(|(view, value)| (view.name, value))
        .chain([("Shelter", climate.shelter(col, row))])
        .map(|(name, value)| format!("{name:<12} {value:.2}\n"))
        .collect();
    let next = seasons.forecast(climate, col, row, 1.0)?;
    let (verb, days) = match climate.is_frozen(col, row, water) {
        true => ("thaws", seasons.days_until_thawed(climate, col, row, water)),
        false => ("freezes", seasons.days_until_frozen(climate, col, row, water)),
    };
    let when = days.map_or(format!("never {verb}"), |days| format!("{verb} in {days:.1} days"));
    let (snow, warmth) = (next.snow_depth, next.effective_temperature);
    Some(format!(
        "Cell {col}, {row}; level {level:.1}\n{now}Tomorrow: snow {snow:.2}, effective {warmth:.2}\nWater {when}"
    ))
}
