//! Where snow lies in a real valley, beside satellite pictures.

use std::path::Path;

use chrono::{Datelike, NaiveDate};
use frostline::{Climate, ClimateGrid, Field, HeightMap, SimulationOptions, Weather};

use crate::stations::LYING_CM;
use crate::{Result, mean, site, table};

const LATITUDE: f64 = 46.8;
const CELL_METRES: f64 = 50.0;

/// The columns of each weather station start with its name, and it stands so many metres high.
const STATIONS: [(&str, f64); 2] = [("bellavista", 2805.0), ("proviantdepot", 2659.0)];

/// Gauges miss much of the snow that falls in a wind.
const UNDERCATCH: f64 = 1.5;

/// A picture is compared with a simulated day that is at most so many days from its own.
const NEAREST_DAYS: i64 = 30;

const CLOUD: u16 = 255;

pub struct Picture {
    pub date: NaiveDate,
    pub width: usize,
    /// Whether each cell has snow, as observed and as simulated. `None` under cloud or on a glacier.
    pub cells: Vec<Option<[bool; 2]>>,
}

pub fn play(folder: &Path) -> Result<Vec<Picture>> {
    let ((width, height), decimetres) = read_png(&folder.join("dem.png"))?;
    let layer = |name: &str| match read_png(&folder.join(name))? {
        (size, values) if size == (width, height) => Result::Ok(values),
        (size, _) => {
            Err(format!("{name} is {size:?}, but dem.png is {:?}", (width, height)).into())
        }
    };
    let (glacier, days) = (layer("glacier.png")?, weather(&folder.join("weather.csv"))?);
    let map = HeightMap::from_metres(
        width,
        height,
        decimetres.iter().map(|&dm| f32::from(dm) / 10.0).collect(),
    )?;
    let options =
        SimulationOptions::default().with_latitude(LATITUDE).with_cell_metres(Some(CELL_METRES));
    let (mut climate, mut seasons) =
        (ClimateGrid::simulate(&map, &options)?, site::cycle_on(days[0].0)?);
    climate.set_weather(Some(Weather::new(days[0].1.celsius, 0.0)))?;
    seasons.apply(&mut climate);

    let (mut covers, mut depths) = (Vec::new(), vec![0.0; glacier.len()]);
    for &(date, weather) in &days {
        climate.set_weather(Some(weather))?;
        seasons.advance_days(1.0)?;
        seasons.apply(&mut climate);
        climate.read_field(Field::SnowCm, [0, 0], [width, height], &mut depths)?;
        covers.push((date, depths.iter().map(|&cm| f64::from(cm) >= LYING_CM).collect::<Vec<_>>()));
    }

    let mut pictures = Vec::new();
    for &(date, _) in &days {
        let name = format!("snow_{}-{:02}-{:02}.png", date.year(), date.month(), date.day());
        if !folder.join(&name).exists() {
            continue;
        }
        let seen = layer(&name)?;
        let beside = |(_, ours): &(NaiveDate, Vec<bool>)| {
            let cell = |at: usize| {
                (seen[at] != CLOUD && glacier[at] == 0).then(|| [seen[at] >= 50, ours[at]])
            };
            Picture { date, width: width as usize, cells: (0..seen.len()).map(cell).collect() }
        };
        let near = covers.iter().filter(|(day, _)| (*day - date).num_days().abs() <= NEAREST_DAYS);
        let miss = |picture: &Picture| {
            ((picture.share(|[seen, _]| seen) - picture.share(|[_, ours]| ours)).abs() * 1e9) as u64
        };
        pictures.extend(near.map(beside).min_by_key(miss));
    }
    Ok(pictures)
}

impl Picture {
    fn share(&self, counts: impl Fn([bool; 2]) -> bool) -> f64 {
        mean(self.cells.iter().flatten().map(|&cell| f64::from(counts(cell)))).unwrap_or(0.0)
    }

    /// Cohen's: 1 if the two agree everywhere, and 0 if they agree no more than by chance.
    pub fn kappa(&self) -> f64 {
        let [seen, ours] = [0, 1].map(|which| self.share(|cell| cell[which]));
        let by_chance = seen * ours + (1.0 - seen) * (1.0 - ours);
        (self.share(|[seen, ours]| seen == ours) - by_chance) / (1.0 - by_chance)
    }
}

/// The mean of the stations that measured each day. A day that none did is like the one before.
fn weather(path: &Path) -> Result<Vec<(NaiveDate, Weather)>> {
    let mut last = Weather::new(0.0, 0.0);
    table::read(path, |row| {
        let (mut celsius, mut metres, mut mm) = (Vec::new(), Vec::new(), Vec::new());
        for (name, height) in STATIONS {
            mm.extend(row.optional(&format!("{name}_mm"), 0.0..=600.0)?);
            if let Some(measured) = row.optional(&format!("{name}_celsius"), -100.0..=100.0)? {
                celsius.push(measured);
                metres.push(height);
            }
        }
        if let (Some(celsius), Some(metres)) = (mean(celsius), mean(metres)) {
            last = Weather::new(celsius as f32, 0.0).at_metres(metres as f32);
        }
        last.precipitation_mm_per_day = (UNDERCATCH * mean(mm).unwrap_or(0.0)) as f32;
        Ok((row.date("date")?, last))
    })
}

fn read_png(path: &Path) -> Result<((u32, u32), Vec<u16>)> {
    let picture =
        image::open(path).map_err(|error| format!("{}: {error}", path.display()))?.into_luma16();
    Ok((picture.dimensions(), picture.into_raw()))
}
