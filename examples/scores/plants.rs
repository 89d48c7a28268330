//! The soil of one field, and the leaves of some forests, each played as one cell.

use std::path::Path;

use chrono::{NaiveDate, TimeDelta};
use frostline::{Surface, Weather};

use crate::{Daily, Result, mean, site, table};

const SOIL_LATITUDE: f64 = 39.1;
const DEPTHS_CM: [u32; 3] = [5, 10, 20];

/// The forests' rain in mm a day, and the share of their green at which a date is taken.
const RAIN: f32 = 3.0;
const QUARTER: f32 = 0.25;

/// Each day's water: the mean of the depths, if all were measured, and ours.
pub fn soil(folder: &Path) -> Result<Vec<Daily>> {
    let mut last = Weather::new(0.0, 0.0);
    let days = table::read(&folder.join("soil.csv"), |row| {
        let celsius =
            row.optional("celsius", -100.0..=100.0)?.map_or(last.celsius, |celsius| celsius as f32);
        last = Weather::new(
            celsius,
            row.optional("precipitation_mm", 0.0..=600.0)?.unwrap_or(0.0) as f32,
        );
        let depths = DEPTHS_CM.map(|cm| row.optional(&format!("water_{cm}cm"), 0.0..=1.0));
        let depths: Option<Vec<f64>> = depths.into_iter().collect::<Result<_>>()?;
        Ok((row.date("date")?, last, depths.and_then(mean)))
    })?;
    let weather: Vec<Weather> = days.iter().map(|day| day.1).collect();
    let ours = site::play(Surface::Land, SOIL_LATITUDE, days[0].0, &weather)?;
    Ok(days
        .iter()
        .zip(&ours[1..])
        .map(|(&(date, _, seen), ours)| (date, seen, ours.soil_water.into()))
        .collect())
}

/// Pearson's, after the first year.
pub fn correlation(days: &[Daily]) -> Option<f64> {
    let pairs: Vec<[f64; 2]> =
        days.iter().skip(365).filter_map(|&(_, seen, ours)| Some([seen?, ours])).collect();
    let [seen, ours] = [0, 1].map(|which| mean(pairs.iter().map(|pair| pair[which])));
    let middle = [seen?, ours?];
    let moment = |a: usize, b: usize| {
        mean(pairs.iter().map(|pair| (pair[a] - middle[a]) * (pair[b] - middle[b])))
    };
    Some(moment(0, 1)? / (moment(0, 0)? * moment(1, 1)?).sqrt())
}

/// The day of the year on which each forest's leaves came out, and on which they turned: as observed, and as simulated.
pub fn leaves(folder: &Path) -> Result<[Vec<[f64; 2]>; 2]> {
    let dates = |name: &str, first: i64, is_spring: bool| {
        table::read(&folder.join(name), |row| {
            let weather = |day: i64| {
                Ok(Weather::new(row.number(&format!("c{day}"), -100.0..=100.0)? as f32, RAIN))
            };
            let days: Vec<Weather> = (first..first + 365).map(weather).collect::<Result<_>>()?;
            let new_year = NaiveDate::from_yo_opt(row.number("year", 1.0..=9999.0)? as i32, 1)
                .ok_or("no such year")?;
            let start = new_year + TimeDelta::days(first - 1);
            let ours =
                site::play(Surface::Land, row.number("latitude", -90.0..=90.0)?, start, &days)?;
            // The year starts with the leaves of whatever weather came first, so look from midwinter or from midsummer.
            let from = if is_spring { 30 } else { 200 };
            let has_passed =
                |day: &i64| (ours[(day - first + 1) as usize].leaves >= QUARTER) == is_spring;
            let day = (from..first + 365).find(has_passed).unwrap_or(first + 365);
            Ok([row.number("day", 1.0..=366.0)?, day as f64])
        })
    };
    Ok([dates("leaf_out.csv", -101, true)?, dates("leaf_fall.csv", 1, false)?])
}

pub fn error(dates: &[[f64; 2]]) -> Option<f64> {
    mean(dates.iter().map(|[seen, ours]| (ours - seen).powi(2))).map(f64::sqrt)
}
