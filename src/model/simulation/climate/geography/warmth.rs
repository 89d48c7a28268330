//! Temperature: latitude sets it, and the sea evens out its seasons.

use std::f64::consts::TAU;

use super::rain::Rain;
use super::winds::Side;
use super::{World, belt, currents, mix, ramp};

/// The continentality of air from beyond the edge of a region.
const OUTSIDE: f64 = 0.62;
/// Air turns continental over this much land.
const LAND_KM: f64 = 2700.0;
/// Air turns maritime over this much sea.
const SEA_KM: f64 = 310.0;
/// The share of continentality that is due to the ground below, whatever the wind.
const UNDERFOOT: f64 = 0.45;
/// Ice cuts the air off from the water, so a frozen sea counts as this much land.
const ICE_AS_LAND: f64 = 0.35;
/// A sea whose mean is this many °C below zero is frozen all year.
const ICEBOUND: f64 = 8.9;

/// The yearly mean over open sea on the equator, in °C.
const EQUATOR: f64 = 28.8;
/// How fast the mean falls with the square of latitude, which is 1 at the pole.
const FALL: f64 = 72.8;
/// How much that fall eases with the fourth power of latitude.
const EASING: f64 = 31.0;
/// °C colder deep inland, where winter takes away more than summer gives.
const INLAND_CHILL: f64 = 3.7;
/// °C warmer under the strongest warm current.
const CURRENT: f64 = 14.0;
/// The share of a current's warmth that is added in winter and taken away in summer.
const CURRENT_WINTER: f64 = 0.32;
/// °C by which winds from the subtropics warm a west coast, and polar winds chill an east coast.
const WEST_COAST: f64 = 8.6;
/// °C by which cold water rising off a subtropical west coast cools it.
const UPWELLING: f64 = 4.6;
/// °C hotter where there is no rain to evaporate.
const DESERT: f64 = 7.5;
/// °C colder amid ice sheets, which reflect the sun.
const SHEET_CHILL: f64 = 21.0;
/// The chill of an ice sheet spreads this far.
const SHEET_KM: f64 = 2200.0;
/// °C colder over a frozen sea.
const ICE_CHILL: f64 = 5.0;

/// °C from the mean to midsummer over open sea, at the pole.
const SEA_SWING: f64 = 4.1;
/// The same, deep inland.
const LAND_SWING: f64 = 24.8;
/// Deep inland, midwinter comes this many days before mid-January.
const LAND_LEAD: f64 = 5.3;
/// Over open sea it comes this many days after.
const SEA_LAG: f64 = 51.0;

pub struct Year {
    /// As [`super::Air::celsius`].
    pub celsius: [f64; 3],
    pub continentality: f64,
}

/// Each cell's temperature at sea level through the year.
pub fn years(world: &World, rain: &[Rain], more_continental: f64) -> Vec<Year> {
    let World { grid, land, km, west_coast } = world;
    let current = currents::warmth(world);
    // Ice sheets grow on polar land, and further from the pole where it is high.
    let sheet = |at: usize| land[at] * ramp(grid.degrees(at) + 8.0 * km[at], 70.0, 85.0);
    let sheets = grid.blur(&grid.field(sheet), 0.0, SHEET_KM);
    let ground = grid.blur(land, OUTSIDE, 100.0);

    let year = |at: usize, inland: f64, ice: f64| {
        let continentality = (inland + more_continental).clamp(0.0, 1.0);
        let degrees = grid.degrees(at);
        let tilt = libm::sin(grid.degrees_north(at).to_radians());
        let polar = degrees * degrees / (90.0 * 90.0);
        let subtropics = belt(degrees, 20.0, 25.0);
        let dry = 1000.0 / (1000.0 + rain[at].january + rain[at].july);
        let brought =
            CURRENT * current[at] + WEST_COAST * west_coast[at] * belt(degrees, 60.0, 20.0);

        // Latitude sets the mean. Subtropical coasts and deserts, then land and ice, adjust it.
        let mean = EQUATOR - (FALL - EASING * polar) * polar
            + brought
            + subtropics * mix(-UPWELLING * west_coast[at], DESERT * dry, ground[at])
            - SHEET_CHILL * sheets[at]
            - INLAND_CHILL * continentality
            - ICE_CHILL * ice;
        // Ice sheets reflect the summer sun, and what the sea brings counts for most in winter.
        let swing = mix(SEA_SWING, LAND_SWING, continentality) * (1.0 - 0.4 * sheets[at]);
        let swing = (swing - CURRENT_WINTER * brought).max(0.5 * SEA_SWING);
        let lag = TAU / 365.25 * mix(SEA_LAG, -LAND_LEAD, continentality.sqrt());
        let celsius = [mean, -tilt * swing * libm::cos(lag), -tilt * swing * libm::sin(lag)];
        Year { celsius, continentality }
    };
    let years_with = |ice: &[f64]| {
        let inland = continentality(world, ice);
        let ice = grid.blur(ice, 0.0, 100.0);
        grid.field(|at| year(at, inland[at], ice[at]))
    };

    // Cold freezes the sea, and the ice deepens the cold. Two rounds of that are enough.
    let mut years = years_with(&vec![0.0; land.len()]);
    for _ in 0..2 {
        let ice = |at: usize| (1.0 - land[at]) * ramp(years[at].celsius[0], 3.0, -ICEBOUND);
        years = years_with(&grid.field(ice));
    }
    years
}

/// How much of the air's recent path lay over land or ice.
fn continentality(world: &World, ice: &[f64]) -> Vec<f64> {
    let World { grid, land, .. } = world;
    let solid = |at: usize| land[at] + ICE_AS_LAND * ice[at];
    let pull = |at: usize| (solid(at), 1.0 / mix(1.0 / SEA_KM, 1.0 / LAND_KM, land[at]));
    let [west, east] = [Side::West, Side::East].map(|from| grid.carry(from, OUTSIDE, pull));
    // The trade winds blow from the east, and give way to the westerlies further from the equator.
    let blown = |at: usize| mix(east[at], west[at], ramp(grid.degrees(at), 15.0, 40.0));
    grid.blur(&grid.field(|at| mix(blown(at), solid(at), UNDERFOOT)), OUTSIDE, 250.0)
}
