//! Weather stations' climates, and the scores against them.

use std::array::from_fn;

use frostline::{
    Climate, ClimateGrid, HeightMap, NormalYear, Normals, SeasonCycle, SeasonOptions,
    SimulationOptions, Surface,
};

use crate::observations::Town;
use crate::{Result, mean};

pub struct Compared<'a> {
    pub town: &'a Town,
    /// At its cell of the simulated planet, and as a map of one cell under `on_earth`.
    pub on_planet: Normals,
    pub alone: Normals,
}

/// How far thirty played years are from the normal year that they were given.
pub struct Played {
    pub celsius: f64,
    pub rain_share: f64,
}

/// Gives each town's cell of `earth` the town's own height.
pub fn compare<'a>(towns: &'a [Town], earth: &HeightMap) -> Result<Vec<Compared<'a>>> {
    let (width, height, options) = (earth.width(), earth.height(), SimulationOptions::planet());
    let (mut planet, mut map) = (ClimateGrid::simulate(earth, &options)?, earth.clone());
    let mut compare = |town: &'a Town| {
        let col =
            (((town.longitude + 180.0) / 360.0 * f64::from(width)) as i32).min(width as i32 - 1);
        let row =
            (((90.0 - town.latitude) / 180.0 * f64::from(height)) as i32).min(height as i32 - 1);
        let own = site_of(town)?;
        planet.terraform(&mut map, [col, row], &own)?;
        let alone = ClimateGrid::simulate(
            &own,
            &SimulationOptions::on_earth(town.latitude, town.longitude),
        )?;
        let (on_planet, alone) =
            planet.normals(col, row).zip(alone.normals(0, 0)).ok_or("a town is off the map")?;
        Ok(Compared { town, on_planet, alone })
    };
    towns.iter().map(&mut compare).collect()
}

fn site_of(town: &Town) -> Result<HeightMap> {
    Ok(HeightMap::from_metres(1, 1, vec![town.metres as f32])?
        .with_surfaces(vec![Surface::Land])?)
}

/// The town as a designer would ask for it.
fn designed(town: &Town, ticks_per_day: u32) -> Result<ClimateGrid> {
    let year =
        NormalYear::new(from_fn(|at| town.celsius[at] as f32), from_fn(|at| town.mm[at] as f32));
    let place =
        SimulationOptions::default().with_latitude(town.latitude).with_ticks_per_day(ticks_per_day);
    Ok(ClimateGrid::simulate(
        &site_of(town)?,
        &place.with_normal_year(Some(year.at_metres(town.metres as f32))),
    )?)
}

fn calendar(days_per_year: f64) -> Result<SeasonCycle> {
    Ok(SeasonCycle::new(
        SeasonOptions::default().with_days_per_year(days_per_year).with_phase(0.0),
    )?)
}

/// Temperature is the RMSE over spans of so many `months`, which must be whole days.
pub fn play(town: &Town, days_per_year: f64, months: usize, ticks_per_day: u32) -> Result<Played> {
    let (climate, seasons) = (designed(town, ticks_per_day)?, calendar(days_per_year)?);
    let (mut squares, mut fallen) = (Vec::new(), 0.0);
    for first in (0..12).step_by(months) {
        let mut celsius = 0.0;
        for year in 0..30 {
            let [start, end] = [first, first + months]
                .map(|month| (f64::from(year) + (month as f64 - 0.5) / 12.0) * days_per_year);
            let totals = seasons.totals(&climate, 0, 0, start..end)?;
            celsius += f64::from(totals.mean_celsius) / 30.0;
            fallen += f64::from(totals.precipitation_mm) / 30.0;
        }
        squares.push(
            (celsius - town.celsius[first..first + months].iter().sum::<f64>() / months as f64)
                .powi(2),
        );
    }
    let rain_share = (fallen.max(50.0) / town.mm.iter().sum::<f64>().max(50.0) - 1.0).abs();
    Ok(Played { celsius: mean(squares).unwrap_or(0.0).sqrt(), rain_share })
}

/// The observed and the simulated daily range of each month that has one, from a year of its own normals.
pub fn daily_ranges(town: &Town) -> Result<Vec<[f64; 2]>> {
    let (climate, seasons, mut pairs) = (designed(town, 4)?, calendar(365.0)?, Vec::new());
    for (month, seen) in
        (0..).zip(&town.daily_range).filter_map(|(month, seen)| Some((month, (*seen)?)))
    {
        let mut range = 0.0;
        for day in (-15..15).step_by(3).map(|day| f64::from(day + month * 365 / 12)) {
            let totals = seasons.totals(&climate, 0, 0, day..day + 1.0)?;
            range += f64::from(totals.greatest_celsius - totals.least_celsius) / 10.0;
        }
        pairs.push([seen, range]);
    }
    Ok(pairs)
}

impl Compared<'_> {
    pub fn is_inland(&self) -> bool {
        self.town.land > 0.5 && self.town.latitude > -60.0
    }

    /// Half the summed difference between the months' shares of the year, if the real year has 250 mm.
    pub fn wrong_month(&self) -> Option<f64> {
        let (Normals { monthly_precipitation_mm, precipitation_mm, .. }, real) =
            (self.on_planet, self.town.mm.iter().sum::<f64>());
        let misses = monthly_precipitation_mm
            .iter()
            .zip(&self.town.mm)
            .map(|(ours, seen)| (f64::from(ours / precipitation_mm) - seen / real).abs());
        (real >= 250.0).then(|| misses.sum::<f64>() / 2.0)
    }
}

/// The RMSE of monthly normals.
pub fn temperature_error<'a>(pairs: impl Iterator<Item = (&'a Town, &'a Normals)>) -> Option<f64> {
    let months = pairs.flat_map(|(town, ours)| town.celsius.iter().zip(ours.celsius));
    mean(months.map(|(seen, ours)| (f64::from(ours) - seen).powi(2))).map(f64::sqrt)
}

/// Of two yearly totals, each taken as at least 50 mm.
pub fn rain_ratio(ours: f64, seen: f64) -> f64 {
    ours.max(50.0) / seen.max(50.0)
}

pub fn percent_if_within_twice(ratio: f64) -> f64 {
    100.0 * f64::from((0.5..=2.0).contains(&ratio))
}
