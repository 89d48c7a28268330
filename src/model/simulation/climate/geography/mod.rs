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

use super::Air;
use crate::map::mix;
pub use warmth::continentality_of;
pub use winds::KM_PER_DEGREE;
use winds::{Grid, Side};

/// °C colder for each km of height.
pub const LAPSE: f64 = 5.0;

/// A cell's precipitation is its [`Air`]'s times `1 + RAIN_GAIN * clamp(km, 0, 3)`.
pub const RAIN_GAIN: f64 = 0.3;

/// In degrees.
pub const EARTHS_TILT: f64 = 23.44;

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

    pub fn earth() -> Self {
        let (land, heights) =
            include_bytes!("../../../../../assets/earth_overview.bin").split_at(180 * 90);
        Self { width: 180, height: 90, land: land.into(), heights: heights.into() }
    }

    /// A single cell, with as much land as its edges have. That is all that one place needs of it.
    pub fn of_its_edges(&self, wraps: bool) -> Self {
        let is_edge = |at: &usize| {
            let (col, row) = (at % self.width, at / self.width);
            row == 0 || row + 1 == self.height || !wraps && (col == 0 || col + 1 == self.width)
        };
        let edges: Vec<usize> =
            (0..self.land.len()).filter(is_edge).map(|at| self.land[at].into()).collect();
        Self::of_one_cell((edges.iter().sum::<usize>() / edges.len()) as u8)
    }

    pub fn of_one_cell(land: u8) -> Self {
        Self { width: 1, height: 1, land: vec![land], heights: vec![0] }
    }

    /// For [`Extent::sea_around`]. It goes in quarters, so that a river or a pond at an edge counts for nothing.
    pub fn sea_around(&self, wraps: bool) -> f64 {
        libm::round(4.0 * ramp(self.of_its_edges(wraps).land[0].into(), 230.0, 25.0)) / 4.0
    }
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
    /// What lies beyond a region's edges, from 0 for land to 1 for sea.
    pub sea_around: f64,
    /// Added to each cell's continentality.
    pub more_continental: f64,
    /// As in the options.
    pub axial_tilt: f64,
    pub turns_backward: bool,
}

impl Extent {
    pub const PLANET: Self = Self {
        degrees_north: [90.0, -90.0],
        cell_km: None,
        wraps: true,
        sea_around: 0.0,
        more_continental: 0.0,
        axial_tilt: EARTHS_TILT,
        turns_backward: false,
    };
}

/// How strong the seasons are under an axial tilt, as a share of the Earth's.
pub fn seasons_under(axial_tilt: f64) -> f64 {
    libm::sin(axial_tilt.to_radians()) / libm::sin(EARTHS_TILT.to_radians())
}

/// The normal year of each cell, row by row.
pub fn survey(overview: &Overview, extent: &Extent) -> Vec<Air> {
    let grid = Grid::new(overview.width, overview.height, extent);
    let land = grid.field(|at| f64::from(overview.land[at]) / 255.0);
    let km = grid.field(|at| f64::from(overview.heights[at]) * Overview::METRES / 1000.0);
    let mut world =
        World { grid, land, km, west_coast: Vec::new(), cold_shore: Vec::new(), extent: *extent };
    (world.west_coast, world.cold_shore) = (west_coast(&world), cold_shore(&world));
    warmth::years(&world, &rain::rain(&world))
}

/// [`survey`], from memory if it was asked for the same world lately, as it is by each tile of a planet.
pub fn shared_survey(overview: &Overview, extent: &Extent) -> Arc<[Air]> {
    /// A game may stream the tiles of a few worlds at once. Each takes at most 3.3 MB here.
    const WORLDS: usize = 3;
    type Surveyed = (Overview, Extent, Arc<[Air]>);
    static LATEST: Mutex<VecDeque<Surveyed>> = Mutex::new(VecDeque::new());

    // The lock is held throughout, so that tiles made on several threads wait for one survey.
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let known = latest.iter().position(|known| (&known.1, &known.0) == (extent, overview));
    let found = known
        .and_then(|at| latest.remove(at))
        .unwrap_or_else(|| (overview.clone(), *extent, survey(overview, extent).into()));
    let air = found.2.clone();
    latest.push_front(found);
    latest.truncate(WORLDS);
    air
}

/// The normal year of a place on `planet` whose surroundings are unknown, but for how much of them is sea.
pub fn place(degrees_north: f64, planet: &Extent) -> Air {
    // A region of no size has only the air that blows in from outside.
    let extent =
        Extent { degrees_north: [degrees_north; 2], cell_km: Some(0.0), wraps: false, ..*planet };
    survey(&Overview::of_one_cell(255), &extent)[0]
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
    cold_shore: Vec<f64>,
    extent: Extent,
}

impl World {
    /// A value from beyond a region's edges, given what it is inland and on an island.
    fn outside(&self, [inland, island]: [f64; 2]) -> f64 {
        mix(inland, island, self.extent.sea_around)
    }
}

/// How much more land lies to the east of each cell than to the west.
fn west_coast(world: &World) -> Vec<f64> {
    let (World { grid, land, .. }, outside) = (world, world.outside([0.5, 0.2]));
    let [west, east] =
        [Side::West, Side::East].map(|from| grid.carry(from, outside, |at| (land[at], 2300.0)));
    // An unknown place leans to an east coast, and an island, whose winds come over the sea, to a west coast.
    grid.blur(&grid.field(|at| east[at] - west[at]), world.outside([-0.1, 0.35]), 335.0)
}

/// From 0 to 1: how far each cell is on a subtropical shore with an ocean to its west and mountains to its east. In
/// summer such a range turns the wind along the coast, which brings up cold water, and holds the chilled air there.
fn cold_shore(world: &World) -> Vec<f64> {
    let (World { grid, land, km, .. }, outside) = (world, world.outside([0.5, 0.0]));
    let [far, near] =
        [2300.0, 100.0].map(|reach| grid.carry(Side::West, outside, |at| (land[at], reach)));
    let ahead = grid.carry(Side::East, 0.0, |at| (km[at], 600.0));
    grid.field(|at| {
        let shore = ramp(far[at], 0.17, 0.07) * ramp(near[at], 1.0, 0.6);
        shore * ramp(ahead[at], 0.1, 0.4) * belt(grid.degrees(at), 34.0, 14.0)
    })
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
