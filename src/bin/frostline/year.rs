//! `frostline year`: one cell's months under the simulation.

use frostline::tool::failure::{About, Result};
use frostline::tool::flags::WorldFlags;
use frostline::tool::world::{World, simulate};
use frostline::{Climate, ClimateGrid, SeasonCycle, SeasonOptions};
use serde_json::json;

use crate::args::Year;
use crate::bar;
use crate::console::{describe, say};
use crate::playing::{check_clock, wind_to};

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// Snow and ice are averaged over as many years as a weather station's normals are.
const YEARS: u32 = 30;
const READINGS_A_MONTH: u32 = 4;

pub fn run(args: &Year) -> Result {
    if args.world.phase.is_some() {
        return Err("--phase does not apply to year, which gives every month".into());
    }
    if args.world.classic {
        return Err("--classic does not apply to year, which gives real degrees".into());
    }
    let world = World::load(&WorldFlags { simulate: true, ..args.world.clone() })?;
    let ([col, row], map, season) = (args.at, &world.map, world.config.season);
    let (width, height) = (map.width(), map.height());
    if !(0..width.into()).contains(&col) || !(0..height.into()).contains(&row) {
        return Err(format!(
            "--at {col},{row} is off this {width}x{height} map; cells count from 0"
        ))
        .about(args.world.name());
    }
    describe(&world);
    let options = world.config.simulation.unwrap_or_default();
    let tile = map.tile([col as u32, row as u32], [1, 1])?;
    let mut cell = simulate(&tile, &options)?;
    let normals = cell.normals(0, 0).ok_or("the cell has no normals")?;
    let ground = snow_ice_and_flow(&mut cell, season)?;
    let river = cell.river(0, 0);

    // Normals leave the anomaly out, but the snow and ice beside them have felt it.
    let anomaly = season.anomaly_celsius() as f32;
    let months = (0..12).map(|month| {
        let [snow, ice, flow] = ground[month];
        let values =
            [normals.celsius[month] + anomaly, normals.monthly_precipitation_mm[month], snow, ice];
        (
            MONTHS[month],
            values.map(|value| rounded(value.into(), 10.0)),
            river.map(|_| rounded(flow.into(), 1e3)),
        )
    });
    let latitude = rounded(world.degrees_north(row as u32), 1e4);
    let metres = rounded(f64::from(tile.levels()[0]) * options.level_metres, 1.0);
    let (surface, biome) = (normals.surface, normals.biome);
    let yearly = rounded(normals.precipitation_mm.into(), 1.0);

    if args.json {
        let months = months.map(|(month, [celsius, mm, snow, ice], flow)| {
            json!({ "month": month, "celsius": celsius, "precipitationMm": mm, "snowCm": snow, "iceCm": ice, "flow": flow })
        });
        return say(json!({
            "col": col, "row": row, "latitude": latitude, "heightMetres": metres,
            "surface": surface, "biome": biome, "koppen": biome.koppen(),
            "precipitationMm": yearly, "years": YEARS, "months": months.collect::<Vec<_>>(),
        }));
    }
    say(format_args!("cell           {col},{row}"))?;
    say(format_args!("latitude       {latitude}"))?;
    say(format_args!("height         {metres} m"))?;
    say(format_args!("surface        {}", format!("{surface:?}").to_lowercase()))?;
    say(format_args!("biome          {biome} (Köppen {})", biome.koppen()))?;
    say(format_args!("precipitation  {yearly} mm a year"))?;
    if let Some(river) = river {
        say(format_args!("river          drains {:.1} km²", river.catchment_km2))?;
    }
    say(format_args!(
        "\nmonth      °C  precipitation mm  snow cm  ice cm{}",
        river.map_or("", |_| "   flow m³/s")
    ))?;
    months.into_iter().try_for_each(|(month, [celsius, mm, snow, ice], flow)| {
        let flow = flow.map_or(String::new(), |flow| format!("  {flow:>10.3}"));
        say(format_args!("{month:<5}  {celsius:>6.1}  {mm:>16.1}  {snow:>7.1}  {ice:>6.1}{flow}"))
    })
}

/// Each month's means, in cm and in m³ a second.
fn snow_ice_and_flow(cell: &mut ClimateGrid, options: SeasonOptions) -> Result<[[f32; 3]; 12]> {
    let mut seasons = SeasonCycle::new(options.with_phase(0.0))?;
    check_clock(&seasons)?;
    // A year passes unread, so that the first reading has weather behind it.
    seasons.set_year(-1);
    seasons.apply(cell);
    let mut means = [[0.0; 3]; 12];
    for year in 0..YEARS {
        bar::show("playing the years", Some(year as f32 / YEARS as f32));
        for reading in 0..12 * READINGS_A_MONTH {
            // The year starts in the middle of January.
            let months = (f64::from(reading) + 0.5) / f64::from(READINGS_A_MONTH);
            wind_to(&mut seasons, f64::from(year) + phase_at(months, options.season_lengths))?;
            seasons.apply(cell);
            let now = cell.conditions(0, 0).unwrap_or_default();
            let sums = means[months.round() as usize % 12].iter_mut();
            let flow = cell.river(0, 0).map_or(0.0, |river| river.flow);
            for (mean, value) in sums.zip([now.snow_cm, now.ice_cm, flow]) {
                *mean += value / (YEARS * READINGS_A_MONTH) as f32;
            }
        }
    }
    Ok(means)
}

/// The phase at some months after mid-January. A season has three months, however long it is.
fn phase_at(months: f64, lengths: [f64; 4]) -> f64 {
    let seasons = months / 3.0 + 0.5;
    let past: f64 = lengths.iter().take(seasons as usize).sum();
    let present = seasons.fract() * lengths[seasons as usize % 4];
    (past + present - lengths[0] / 2.0) / lengths.iter().sum::<f64>()
}

/// To the nearest `1 / parts`. Adding 0 keeps "-0" from being printed.
fn rounded(value: f64, parts: f64) -> f64 {
    (value * parts).round() / parts + 0.0
}

#[cfg(test)]
#[test]
fn months_follow_seasons_of_unequal_length() {
    let phases = [0.0, 1.5, 6.0, 10.5, 12.0].map(|months| phase_at(months, [4.0, 1.0, 1.0, 2.0]));
    assert_eq!(phases, [0.0, 0.25, 3.5 / 8.0, 0.75, 1.0]);
}
