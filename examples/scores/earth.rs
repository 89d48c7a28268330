//! The Earth's normal year, and its scores.

use frostline::{
    Climate, ClimateGrid, HeightMap, ImportOptions, Normals, SimulationOptions, Surface, Terrain,
};

use crate::observations::Cell;
use crate::{Result, mean, towns, weighted_mean};

/// A cell is one degree.
pub const COLUMNS: i32 = 360;
pub const ROWS: i32 = 180;

pub struct Earth {
    pub map: HeightMap,
    climate: ClimateGrid,
}

/// An observed cell, and what the four simulated cells within it give.
pub struct Compared<'a> {
    pub observed: &'a Cell,
    pub celsius: [f64; 12],
    pub yearly_mm: f64,
    /// The group of each that is land, or of all four if none is.
    pub koppen: Vec<char>,
}

pub const BUILT_IN: &[u8] = include_bytes!("../../assets/earth.png");

/// A picture of the whole Earth that holds metres + 11000.
pub fn read(file: &[u8]) -> Result<HeightMap> {
    let options = ImportOptions::default()
        .with_sea_level(Some(11_000.0))
        .with_level_height(Some(SimulationOptions::planet().level_metres));
    Ok(Terrain::from_bytes(file, "", &options)?.into_height_map(&Default::default())?)
}

/// The column and row of a place.
pub fn locate(latitude: f64, longitude: f64) -> (i32, i32) {
    ((longitude + 180.0) as i32, (90.0 - latitude) as i32)
}

impl Earth {
    pub fn new() -> Result<Self> {
        let map = average_down(&read(BUILT_IN)?)?;
        Ok(Self { climate: ClimateGrid::simulate(&map, &SimulationOptions::planet())?, map })
    }

    pub fn normals(&self, (col, row): (i32, i32)) -> Normals {
        self.climate.normals(col, row).expect("every latitude and longitude is on the map")
    }

    pub fn beside<'a>(&self, observed: &'a [Cell]) -> Vec<Compared<'a>> {
        let compare = |observed: &'a Cell| {
            let four = [(0.5, -0.5), (0.5, 0.5), (-0.5, -0.5), (-0.5, 0.5)].map(|(north, east)| {
                self.normals(locate(observed.latitude + north, observed.longitude + east))
            });
            let is_land = |cell: &Normals| cell.surface == Surface::Land;
            let counted = four.iter().filter(|cell| is_land(cell) || !four.iter().any(is_land));
            Compared {
                observed,
                celsius: std::array::from_fn(|month| {
                    four.iter().map(|cell| f64::from(cell.celsius[month]) / 4.0).sum()
                }),
                yearly_mm: four.iter().map(|cell| f64::from(cell.precipitation_mm) / 4.0).sum(),
                koppen: counted.map(|cell| cell.biome.koppen()).collect(),
            }
        };
        observed.iter().map(compare).collect()
    }
}

/// Each block becomes the mean of its land, or of its water where that is the greater part. Averaged
/// together, deep seas would swallow their coasts.
fn average_down(map: &HeightMap) -> Result<HeightMap> {
    let side = map.width() as i32 / COLUMNS;
    let block = |at: i32| {
        let (left, top) = (at % COLUMNS * side, at / COLUMNS * side);
        let (water, land): (Vec<f32>, Vec<f32>) = (0..side * side)
            .filter_map(|within| map.level(left + within % side, top + within / side))
            .partition(|&level| level < 0.0);
        let greater = if land.len() >= water.len() { land } else { water };
        greater.iter().sum::<f32>() / greater.len() as f32
    };
    Ok(HeightMap::new(COLUMNS as u32, ROWS as u32, (0..COLUMNS * ROWS).map(block).collect())?)
}

impl Compared<'_> {
    pub fn counts_for_temperature(&self) -> bool {
        self.observed.land > 0.5 && self.observed.latitude > -60.0
    }

    /// Simulated over observed, for a cell that counts.
    pub fn rain_ratio(&self) -> Option<f64> {
        let seen = self.observed.yearly_mm.filter(|_| self.counts_for_temperature())?;
        Some(towns::rain_ratio(self.yearly_mm, seen))
    }

    fn area(&self) -> f64 {
        self.observed.latitude.to_radians().cos()
    }
}

/// The RMSE of monthly normals, in °C.
pub fn temperature_error(cells: &[Compared<'_>]) -> Option<f64> {
    let squares = cells.iter().filter(|cell| cell.counts_for_temperature()).flat_map(|cell| {
        let months = cell.celsius.iter().zip(&cell.observed.celsius);
        months.map(|(ours, seen)| ((ours - seen).powi(2), cell.area()))
    });
    weighted_mean(squares).map(f64::sqrt)
}

/// The percentage of land whose yearly rain is within a factor of two.
pub fn rain_within_twice(cells: &[Compared<'_>]) -> Option<f64> {
    weighted_mean(
        cells.iter().filter_map(|cell| {
            Some((towns::percent_if_within_twice(cell.rain_ratio()?), cell.area()))
        }),
    )
}

/// The share of land that is in the right Köppen group.
pub fn koppen_share(cells: &[Compared<'_>]) -> Option<f64> {
    weighted_mean(cells.iter().filter_map(|cell| {
        let seen = cell.observed.koppen?;
        let right = mean(cell.koppen.iter().map(|&ours| f64::from(ours == seen)))?;
        Some((right, cell.area() * cell.observed.land))
    }))
}
