//! Each place's normal year, from a coarse picture of the world's land and heights.
//!
//! Nothing here knows where the Earth's continents are: all follows from latitude, land, sea and
//! height, and the south mirrors the north. The named constants were fitted to the Earth's climate.

mod currents;
mod rain;
#[cfg(test)]
mod tests;
mod warmth;
mod winds;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use crate::map::mix;
use winds::{Grid, Side};

/// °C colder for each km of height.
pub const LAPSE: f64 = 5.0;

/// A cell's precipitation is its [`Air`]'s times `1 + RAIN_GAIN * clamp(km, 0, 3)`.
pub const RAIN_GAIN: f64 = 0.3;

/// The world averaged down, to at most 180 cells on its longer side.
#[derive(Clone, Debug, PartialEq)]
pub struct Overview {
    pub width: usize,
    pub height: usize,
    /// The share of each cell that is not sea, from 0 to 255.
    pub land: Vec<u8>,
    /// The mean height of each whole cell, with sea as 0, in units of [`Self::METRES`].
    pub heights: Vec<u8>,
}

impl Overview {
    pub const METRES: f64 = 32.0;
}

/// Where an [`Overview`] lies on its globe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// The latitudes of the top and bottom edges. They may be equal, or have south at the top.
    pub degrees_north: [f64; 2],
    /// The side of a square cell, for a region: air from beyond its edges is that of [`place`].
    /// `None` is a planet, which spans 360°.
    pub cell_km: Option<f64>,
    /// Whether the east edge meets the west, as a planet's does.
    pub wraps: bool,
}

/// The normal year at sea level. Its phase `p` runs from 0 to 1, starting in mid-January.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Air {
    /// The temperature is `[0] + [1] cos(2πp) + [2] sin(2πp)`.
    pub celsius: [f32; 3],
    /// The rate in mm a year is `[0] + [1] cos(2πp)`, which is never negative.
    pub precipitation: [f32; 2],
    /// From 0 on the open ocean to 1 deep inside a continent.
    pub continentality: f32,
}

impl Air {
    /// The temperature, and the mm a year at which it is raining, on an average day of a season.
    pub fn normal(&self, [cos, sin]: [f32; 2]) -> [f32; 2] {
        let Self { celsius, precipitation, .. } = self;
        [
            celsius[0] + celsius[1] * cos + celsius[2] * sin,
            (precipitation[0] + precipitation[1] * cos).max(0.0),
        ]
    }

    /// Blends it with another, whose weight is out of 256.
    #[inline]
    pub fn mix(&self, other: &Self, weight: i32) -> Self {
        let mix = |own: f32, other: f32| own + (other - own) * (weight as f32 / 256.0);
        Self {
            celsius: [0, 1, 2].map(|at| mix(self.celsius[at], other.celsius[at])),
            precipitation: [0, 1].map(|at| mix(self.precipitation[at], other.precipitation[at])),
            continentality: mix(self.continentality, other.continentality),
        }
    }
}

/// The normal year of each cell, row by row. `more_continental` is added to its continentality.
pub fn survey(overview: &Overview, extent: &Extent, more_continental: f64) -> Vec<Air> {
    if overview.width == 0 || overview.height == 0 {
        return Vec::new();
    }
    let grid = Grid::new(overview.width, overview.height, extent);
    let read = |bytes: &[u8], at: usize| f64::from(bytes.get(at).copied().unwrap_or(0));
    let land = grid.field(|at| read(&overview.land, at) / 255.0);
    let km = grid.field(|at| read(&overview.heights, at) * Overview::METRES / 1000.0);
    let west_coast = west_coast(&grid, &land);
    let world = World { grid, land, km, west_coast };

    let rain = rain::rain(&world);
    let years = warmth::years(&world, &rain, more_continental);
    let air = |(year, rain): (warmth::Year, rain::Rain)| Air {
        celsius: year.celsius.map(|term| term as f32),
        precipitation: [rain.january + rain.july, rain.january - rain.july]
            .map(|twice| (0.5 * twice) as f32),
        continentality: year.continentality as f32,
    };
    years.into_iter().zip(rain).map(air).collect()
}

/// [`survey`], from memory if it was asked for the same world lately, as it is by each tile of a planet.
pub fn shared_survey(overview: &Overview, extent: &Extent, more_continental: f64) -> Arc<[Air]> {
    /// A game may stream the tiles of a few worlds at once. Each takes at most 0.9 MB here.
    const WORLDS: usize = 3;
    type Surveyed = (Overview, Extent, f64, Arc<[Air]>);
    static LATEST: Mutex<VecDeque<Surveyed>> = Mutex::new(VecDeque::new());

    // The lock is held throughout, so that tiles made on several threads wait for one survey.
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let asked = (extent, more_continental, overview);
    let known = latest.iter().position(|known| (&known.1, known.2, &known.0) == asked);
    let found = known.and_then(|at| latest.remove(at)).unwrap_or_else(|| {
        let air = survey(overview, extent, more_continental).into();
        (overview.clone(), *extent, more_continental, air)
    });
    let air = found.3.clone();
    latest.push_front(found);
    latest.truncate(WORLDS);
    air
}

/// The normal year of a place whose surroundings are unknown: fairly continental, and moist.
pub fn place(degrees_north: f64, more_continental: f64) -> Air {
    // A region of no size has only the air that blows in from outside.
    let point = Overview { width: 1, height: 1, land: vec![255], heights: vec![0] };
    let extent = Extent { degrees_north: [degrees_north; 2], cell_km: Some(0.0), wraps: false };
    survey(&point, &extent, more_continental).pop().unwrap_or_default()
}

/// An [`Overview`] in working units.
struct World {
    grid: Grid,
    /// The share of each cell that is not sea.
    land: Vec<f64>,
    /// The height of each cell.
    km: Vec<f64>,
    /// Positive near a continent's west coast and negative near its east coast, within ±1.
    west_coast: Vec<f64>,
}

/// How much more land lies to the east of each cell than to the west.
fn west_coast(grid: &Grid, land: &[f64]) -> Vec<f64> {
    let [west, east] =
        [Side::West, Side::East].map(|from| grid.carry(from, 0.5, |at| (land[at], 2200.0)));
    // An unknown place leans to an east coast, so that the subtropics are not all desert.
    grid.blur(&grid.field(|at| east[at] - west[at]), -0.1, 400.0)
}

/// Rises smoothly from 0 to 1 as `x` goes from `from` to `to`.
fn ramp(x: f64, from: f64, to: f64) -> f64 {
    let share = ((x - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A bell that is 1 at `centre`, and about a third at `reach` either side of it.
fn belt(degrees: f64, centre: f64, reach: f64) -> f64 {
    let away = (degrees - centre) / reach;
    libm::exp(-away * away)
}
