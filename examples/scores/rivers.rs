//! Gauged catchments, each played as a small valley; and the largest rivers of the Earth.

use std::path::Path;

use chrono::NaiveDate;
use frostline::{Climate, ClimateGrid, HeightMap, River, SimulationOptions, Weather};

use crate::{Daily, Result, site, table};

/// The valley's side, in cells.
const SIDE: usize = 21;

/// The m³ a second that one mm a day on one km² comes to.
const FLOW_OF_A_MM: f64 = 1000.0 / 86_400.0;

/// A real river is found if one of ours passes within so many degrees of its lowest gauge, with at least this share of its flow.
const NEAR_DEGREES: f64 = 2.5;
const LEAST_SHARE: f64 = 0.1;

pub struct Gauged {
    pub name: String,
    /// After the first year: each day's mm of flow.
    pub days: Vec<Daily>,
}

pub struct Great {
    pub name: String,
    /// In km³ a year: its own, and that of the largest of ours near its gauge.
    pub flows: [f64; 2],
}

pub fn play_all(folder: &Path) -> Result<Vec<Gauged>> {
    let catchments = table::read(&folder.join("rivers.csv"), |row| {
        let heights =
            ["m10", "m30", "m50", "m70", "m90"].map(|name| row.number(name, 0.0..=9000.0));
        let place = [row.number("latitude", -90.0..=90.0)?, row.number("km2", 0.01..=1e6)?];
        let heights: Vec<f64> = heights.into_iter().collect::<Result<_>>()?;
        Ok((row.text("id")?.to_owned(), row.text("name")?.to_owned(), place, heights))
    })?;
    let gauged = |(id, name, place, heights): (String, String, [f64; 2], Vec<f64>)| {
        let days = table::read(&folder.join(format!("rivers/{id}.csv")), |row| {
            let [celsius, mm] = [
                row.number("celsius", -100.0..=100.0)?,
                row.number("precipitation_mm", 0.0..=600.0)?,
            ];
            let weather = Weather::new(celsius as f32, mm as f32).at_metres(heights[2] as f32);
            Ok((row.date("date")?, weather, row.optional("flow_mm", 0.0..=1000.0)?))
        })?;
        Ok(Gauged { name, days: play(place, &heights, &days)? })
    };
    catchments.into_iter().map(gauged).collect()
}

fn play(
    [latitude, km2]: [f64; 2],
    heights: &[f64],
    days: &[(NaiveDate, Weather, Option<f64>)],
) -> Result<Vec<Daily>> {
    let cell_metres = 1000.0 * km2.sqrt() / SIDE as f64;
    let options =
        SimulationOptions::default().with_latitude(latitude).with_cell_metres(Some(cell_metres));
    let (mut climate, mut seasons) =
        (ClimateGrid::simulate(&valley(heights)?, &options)?, site::cycle_on(days[0].0)?);
    seasons.apply(&mut climate);
    let mut before =
        climate.river(SIDE as i32 / 2, SIDE as i32 - 1).ok_or("the valley has no river")?.flow;
    let mut played = Vec::new();
    for &(date, weather, seen) in days {
        climate.set_weather(Some(weather))?;
        seasons.advance_days(1.0)?;
        seasons.apply(&mut climate);
        let River { flow, catchment_km2, .. } =
            climate.river(SIDE as i32 / 2, SIDE as i32 - 1).ok_or("the river has gone")?;
        let mean = f64::from(std::mem::replace(&mut before, flow) + flow) / 2.0;
        played.push((date, seen, mean / f64::from(catchment_km2) / FLOW_OF_A_MM));
    }
    Ok(played.split_off(played.len().min(365)))
}

/// It falls to the middle of its last row, and has these heights at its 10th to 90th percentiles.
fn valley(heights: &[f64]) -> Result<HeightMap> {
    let rise = |at: usize| 3 * (at % SIDE).abs_diff(SIDE / 2) + 2 * (SIDE - 1 - at / SIDE);
    let metres = |at: usize| {
        let lower = (0..SIDE * SIDE).filter(|&other| rise(other) < rise(at)).count();
        let along = (lower as f64 / (SIDE * SIDE) as f64 - 0.1) / 0.2;
        let below = (along as usize).min(3);
        let metres =
            heights[below] + (heights[below + 1] - heights[below]) * (along - below as f64);
        (metres.max(0.0) + 0.1 * rise(at) as f64) as f32
    };
    Ok(HeightMap::from_metres(SIDE as u32, SIDE as u32, (0..SIDE * SIDE).map(metres).collect())?)
}

impl Gauged {
    pub fn efficiency(&self) -> Option<f64> {
        crate::efficiency(
            self.days.iter().filter_map(|&(_, seen, ours)| Some((seen?, ours))).collect(),
        )
    }
}

/// The first thirty of the file, on a map of the Earth from 180°W.
pub fn greatest(folder: &Path, earth: &HeightMap) -> Result<Vec<Great>> {
    let ours =
        ClimateGrid::simulate(earth, &SimulationOptions::planet())?.rivers().unwrap_or_default();
    let degrees = 360.0 / f64::from(earth.width());
    let mut all = table::read(&folder.join("largest_rivers.csv"), |row| {
        let [east, north] =
            [row.number("longitude", -180.0..=180.0)?, row.number("latitude", -90.0..=90.0)?];
        let is_near = |river: &&River| {
            let across =
                ((f64::from(river.col) + 0.5) * degrees - 180.0 - east) * north.to_radians().cos();
            across.hypot(90.0 - (f64::from(river.row) + 0.5) * degrees - north) <= NEAR_DEGREES
        };
        let largest = ours.iter().filter(is_near).map(|river| river.usual_flow).fold(0.0, f32::max);
        let flows =
            [row.number("km3_per_year", 0.0..=1e5)?, f64::from(largest) * 365.25 * 86_400.0 / 1e9];
        Ok(Great { name: row.text("name")?.to_owned(), flows })
    })?;
    all.truncate(30);
    Ok(all)
}

impl Great {
    pub fn is_found(&self) -> bool {
        self.flows[1] >= LEAST_SHARE * self.flows[0]
    }

    pub fn is_within_twice(&self) -> bool {
        (0.5..=2.0).contains(&(self.flows[1] / self.flows[0]))
    }
}
