//! Reading and checking a folder of observations.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use chrono::{Datelike, NaiveDate};

use crate::Result;
use crate::table::{self, Row};

/// The days in a station's winter.
pub const WINTER: usize = 365;

pub const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const CELSIUS: RangeInclusive<f64> = -100.0..=100.0;

/// Million km² in each month: of northern snow, northern sea ice and southern sea ice.
pub type Extents = [[f64; 12]; 3];

pub struct Observations {
    pub stations: Vec<Station>,
    pub lake: Lake,
    pub earth: Vec<Cell>,
    pub extents: Extents,
    /// Only those that are spread out.
    pub towns: Vec<Town>,
}

pub struct Station {
    pub name: String,
    pub latitude: f64,
    /// Whole winters, one after another.
    pub days: Vec<Day>,
}

pub struct Day {
    pub date: NaiveDate,
    pub celsius: f64,
    pub precipitation_mm: f64,
    pub snow_water_mm: Option<f64>,
    pub snow_cm: Option<f64>,
}

pub struct Lake {
    pub start: NaiveDate,
    pub celsius: Vec<f64>,
    pub winters: Vec<LakeWinter>,
}

pub struct LakeWinter {
    /// The year in which it begins, on 1 August.
    pub year: i32,
    /// Its place in the lake's temperatures.
    pub days: Range<usize>,
    /// From ice-on to ice-off, in days since it began.
    pub ice: Range<usize>,
}

/// Two degrees square.
pub struct Cell {
    pub latitude: f64,
    pub longitude: f64,
    pub land: f64,
    pub koppen: Option<char>,
    pub celsius: Vec<f64>,
    pub yearly_mm: Option<f64>,
}

/// A weather station's months.
pub struct Town {
    pub name: String,
    pub latitude: f64,
    pub longitude: f64,
    pub metres: f64,
    /// The share of land around it.
    pub land: f64,
    pub celsius: Vec<f64>,
    pub mm: Vec<f64>,
    pub daily_range: Vec<Option<f64>>,
}

impl Observations {
    pub fn read(folder: &Path) -> Result<Self> {
        Ok(Self {
            stations: stations(folder)?,
            lake: lake(folder)?,
            earth: earth(folder)?,
            towns: table::read(&folder.join("towns.csv"), town)?.into_iter().flatten().collect(),
            extents: extents(&folder.join("extent.csv"))?,
        })
    }
}

fn stations(folder: &Path) -> Result<Vec<Station>> {
    let listed = table::read(&folder.join("stations.csv"), |row| {
        Ok((row.text("name")?.to_owned(), row.number("latitude", 0.0..=90.0)?))
    })?;
    let station = |(name, latitude)| {
        Ok(Station { days: winters(&folder.join(format!("snow/{name}.csv")))?, name, latitude })
    };
    listed.into_iter().map(station).collect()
}

fn winters(path: &Path) -> Result<Vec<Day>> {
    let (mut count, mut before) = (0, None);
    let days = table::read(path, |row| {
        let is_first = count % WINTER == 0;
        let date = next_date(row, before.filter(|_| !is_first))?;
        if is_first && (date.month(), date.day()) != (10, 1) {
            let rule = format!("a winter is {WINTER} days from 1 October");
            return Err(format!("date is {date}, but {rule}, and one starts here").into());
        }
        (count, before) = (count + 1, Some(date));
        Ok(Day {
            date,
            celsius: row.number("celsius", CELSIUS)?,
            precipitation_mm: row.number("precipitation_mm", 0.0..=1000.0)?,
            snow_water_mm: row.optional("snow_water_mm", 0.0..=1e5)?,
            snow_cm: row.optional("snow_cm", 0.0..=1e4)?,
        })
    })?;
    match days.len() % WINTER {
        0 => Ok(days),
        some => {
            Err(format!("{}: the last winter has {some} of {WINTER} days", path.display()).into())
        }
    }
}

fn next_date(row: &Row<'_>, before: Option<NaiveDate>) -> Result<NaiveDate> {
    let date = row.date("date")?;
    match before {
        Some(before) if before.succ_opt() != Some(date) => {
            Err(format!("date is {date}, but must be the day after {before}").into())
        }
        _ => Ok(date),
    }
}

fn lake(folder: &Path) -> Result<Lake> {
    let mut before = None;
    let air = table::read(&folder.join("lake_air.csv"), |row| {
        let date = next_date(row, before)?;
        before = Some(date);
        Ok((date, row.number("celsius", CELSIUS)?))
    })?;
    let index = |date: NaiveDate| {
        air.binary_search_by_key(&date, |day| day.0)
            .map_err(|_| format!("this winter needs {date}, which lake_air.csv lacks"))
    };
    let winters = table::read(&folder.join("lake_ice.csv"), |row| {
        let (on, off) = (row.date("ice_on")?, row.date("ice_off")?);
        let year = on.year() - i32::from(on.month() < 8);
        let first = index(NaiveDate::from_ymd_opt(year, 8, 1).unwrap_or(NaiveDate::MIN))?;
        let days = first..air.len().min(first + WINTER);
        let (start, end) = (index(on)?, index(off)?);
        if !(start..days.end).contains(&end) {
            return Err(format!("ice_off is {off}, but must be between {on} and 31 July").into());
        }
        Ok(LakeWinter { year, days, ice: start - first..end - first })
    })?;
    Ok(Lake { start: air[0].0, celsius: air.iter().map(|day| day.1).collect(), winters })
}

fn town(row: &Row<'_>) -> Result<Option<Town>> {
    let months = |prefix: &str, range: RangeInclusive<f64>| -> Result<Vec<f64>> {
        MONTHS.iter().map(|month| row.number(&format!("{prefix}_{month}"), range.clone())).collect()
    };
    let town = Town {
        name: row.text("name")?.to_owned(),
        latitude: row.number("latitude", -90.0..=90.0)?,
        longitude: row.number("longitude", -180.0..=180.0)?,
        metres: row.number("metres", -500.0..=9000.0)?,
        land: row.number("land", 0.0..=1.0)?,
        celsius: months("celsius", -90.0..=60.0)?,
        mm: months("mm", 0.0..=5000.0)?,
        daily_range: MONTHS
            .iter()
            .map(|month| row.optional(&format!("daily_range_{month}"), 0.0..=100.0))
            .collect::<Result<_>>()?,
    };
    Ok((row.number("spread_out", 0.0..=1.0)? == 1.0).then_some(town))
}

fn earth(folder: &Path) -> Result<Vec<Cell>> {
    let place = |latitude: f64, longitude: f64| (latitude as i32, longitude as i32);
    let rain = table::read(&folder.join("earth_rain.csv"), |row| {
        let months: Vec<_> =
            MONTHS.iter().map(|month| row.optional(month, 0.0..=1e4)).collect::<Result<_>>()?;
        let at =
            place(row.number("latitude", -89.0..=89.0)?, row.number("longitude", -179.0..=179.0)?);
        Ok((at, months.into_iter().sum::<Option<f64>>()))
    })?;
    let rain: HashMap<_, _> = rain.into_iter().collect();
    let with_rain = |cell: Cell| Cell {
        yearly_mm: rain.get(&place(cell.latitude, cell.longitude)).copied().flatten(),
        ..cell
    };
    table::read(&folder.join("earth.csv"), |row| cell(row).map(with_rain))
}

fn cell(row: &Row<'_>) -> Result<Cell> {
    Ok(Cell {
        latitude: row.number("latitude", -89.0..=89.0)?,
        longitude: row.number("longitude", -179.0..=179.0)?,
        land: row.number("land", 0.0..=1.0)?,
        koppen: match row.text("koppen")? {
            group @ ("" | "A" | "B" | "C" | "D" | "E") => group.chars().next(),
            other => {
                return Err(format!("koppen is {other:?}, but must be A to E, or empty").into());
            }
        },
        celsius: MONTHS.iter().map(|month| row.number(month, CELSIUS)).collect::<Result<_>>()?,
        yearly_mm: None,
    })
}

fn extents(path: &Path) -> Result<Extents> {
    let (mut extents, mut months) = ([[0.0; 12]; 3], 0);
    table::read(path, |row| {
        months += 1;
        let month = row.number("month", 1.0..=12.0)?;
        if month != months as f64 {
            return Err(format!("month is {month}, but the rows must run from 1 to 12").into());
        }
        for (year, name) in extents.iter_mut().zip(["snow_north", "sea_ice_north", "sea_ice_south"])
        {
            year[months - 1] = row.number(name, 0.0..=255.0)?;
        }
        Ok(())
    })?;
    if months < 12 {
        return Err(format!("{}: found {months} of the 12 months", path.display()).into());
    }
    Ok(extents)
}
