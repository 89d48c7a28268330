//! Precipitation: moisture comes from the sea, and falls in belts that follow the sun.

use super::winds::Side;
use super::{RAIN_GAIN, World, belt, mix};

/// The moisture of air from beyond the edge of a region. Over open ocean it is 1.
const OUTSIDE_MOISTURE: f64 = 0.52;
/// Air dries out over this much flat land.
const DRYING_KM: f64 = 4000.0;
/// Each km of height speeds the drying by this many times, which leaves a rain shadow.
const WRINGING: f64 = 1.5;
/// Air takes up moisture over this much sea.
const WETTING_KM: f64 = 1500.0;

/// The belts move this many degrees towards the summer pole.
const SHIFT: f64 = 6.5;
/// Mm a year where the trade winds meet and rise.
const TROPICS: f64 = 3500.0;
/// How many degrees that belt reaches to either side.
const TROPICS_REACH: f64 = 8.9;
/// Mm a year in the storm track of the westerlies.
const STORMS: f64 = 1300.0;
/// The latitude of the storm track.
const STORM_DEGREES: f64 = 56.0;
/// Mm a year from storms that draw their moisture from a sea to the east.
const EAST_COAST: f64 = 470.0;
/// Mm a year from summer showers over the continents of the middle latitudes.
const SHOWERS: f64 = 610.0;
/// Mm a year of the fine snow that falls at the poles, however far away the sea is.
const POLAR: f64 = 120.0;
/// Mm a year of summer monsoon, for each km of highland on the pole's side that draws it in.
const MONSOON: f64 = 1300.0;

/// The latitude of the subtropical highs, whose sinking air makes deserts.
const HIGH_DEGREES: f64 = 24.5;
/// How strongly a high dries a west coast, and wets an east coast.
const HIGH: f64 = 7.1;

/// The rates at sea level, in mm a year.
pub struct Rain {
    pub january: f64,
    pub july: f64,
}

/// Each cell's precipitation in its two opposite seasons.
pub fn rain(world: &World) -> Vec<Rain> {
    let World { grid, land, km, west_coast } = world;
    let [west, east] = [Side::West, Side::East].map(|from| moisture(world, from));
    let monsoon = monsoon(world);
    let continent = grid.blur(land, 0.7, 800.0);
    let plateau = grid.blur(km, 0.0, 150.0);

    // `sun` is -1 in January and 1 in July.
    let rate = |at: usize, sun: f64| {
        let north = grid.degrees_north(at);
        let summer = 0.5 + 0.5 * sun * (north / 10.0).clamp(-1.0, 1.0);
        let shifted = (north - sun * SHIFT).abs();
        // Monsoon winds carry the tropical rains further from the equator on a west coast.
        let reach = TROPICS_REACH * (1.0 + 0.8 * west_coast[at]);
        let belts = TROPICS * belt(shifted, 0.0, reach) * mix(east[at], 1.0, 0.5)
            + STORMS * belt(shifted, STORM_DEGREES, 20.0) * west[at]
            + EAST_COAST * belt(north.abs(), 35.0, 25.0) * east[at] * east[at]
            + SHOWERS * belt(north.abs(), 55.0, 15.0) * continent[at] * summer
            + POLAR * belt(north.abs(), 90.0, 15.0);
        let sinking = (HIGH * west_coast[at]).max(-1.2);
        let fallen = belts * libm::exp(-sinking * belt(shifted, HIGH_DEGREES, 10.0))
            + MONSOON * monsoon[at] * summer;
        // A peak is wetter than the land around it, but a whole plateau is not.
        fallen / (1.0 + RAIN_GAIN * plateau[at].min(3.0))
    };
    grid.field(|at| Rain { january: rate(at, -1.0), july: rate(at, 1.0) })
}

/// How moist the wind from one side is, from 0 to 1.
fn moisture(world: &World, from: Side) -> Vec<f64> {
    let World { grid, land, km, .. } = world;
    let carried = grid.carry(from, OUTSIDE_MOISTURE, |at| {
        let gain = (1.0 - land[at]) / WETTING_KM;
        let loss = (land[at] + WRINGING * km[at]) / DRYING_KM;
        (gain / (gain + loss), 1.0 / (gain + loss))
    });
    grid.blur(&carried, OUTSIDE_MOISTURE, 200.0)
}

/// A monsoon needs sea on the equator's side, and highland on the pole's for the sun to heat.
fn monsoon(world: &World) -> Vec<f64> {
    let World { grid, land, km, .. } = world;
    let [sea, _] = grid.carry_across(0.5, |at| (1.0 - land[at], 5000.0));
    let [_, highland] = grid.carry_across(0.0, |at| (km[at], 1500.0));
    let both = grid.blur(&grid.field(|at| sea[at] * highland[at]), 0.0, 400.0);
    grid.field(|at| both[at] * belt(grid.degrees(at), 20.0, 12.0))
}
