//! Temperature: latitude sets it, and the sea evens out its seasons.

use std::array::from_fn;
use std::f64::consts::TAU;

use super::winds::Side;
use super::{Air, EARTHS_TILT, World, belt, currents, mix, ramp, seasons_under};

/// The continentality of air from beyond the edge of a region: inland, and on an island.
const OUTSIDE: [f64; 2] = [0.57, 0.17];
/// Air turns continental over this much land.
const LAND_KM: f64 = 2700.0;
/// Air turns maritime over this much sea.
const SEA_KM: f64 = 322.0;
/// The share of continentality that is due to the ground below, whatever the wind.
const UNDERFOOT: f64 = 0.48;
/// Ice cuts the air off from the water, so a frozen sea counts as this much land.
const ICE_AS_LAND: f64 = 0.286;
/// A sea whose mean is this many °C below zero is frozen all year.
const ICEBOUND: f64 = 9.1;

/// The yearly mean over open sea on the equator, in °C.
const EQUATOR: f64 = 28.9;
/// The mean over the whole globe of what latitude alone gives.
const GLOBE: f64 = 17.5;
/// How fast the mean falls with the square of latitude, which is 1 at the pole.
const FALL: f64 = 73.2;
/// How much that fall eases with the fourth power of latitude.
const EASING: f64 = 29.0;
/// °C colder deep inland, where winter takes away more than summer gives.
const INLAND_CHILL: f64 = 4.6;
/// °C warmer under the strongest warm current.
const CURRENT: f64 = 16.5;
/// The share of a current's warmth that is added in winter and taken away in summer.
const CURRENT_WINTER: f64 = 0.456;
/// °C by which winds from the subtropics warm a west coast, and polar winds chill an east coast.
const WEST_COAST: f64 = 8.6;
/// °C by which cold water rising off a subtropical west coast cools it.
const UPWELLING: f64 = 3.05;
/// °C by which a [`cold_shore`](super::cold_shore) is cooler still, at midsummer.
const COLD_SHORE: f64 = 7.0;
/// °C hotter where there is no rain to evaporate.
const DESERT: f64 = 8.7;
/// °C colder amid ice sheets, which reflect the sun.
const SHEET_CHILL: f64 = 19.0;
/// The chill of an ice sheet spreads this far.
const SHEET_KM: f64 = 2560.0;
/// °C colder over a frozen sea.
const ICE_CHILL: f64 = 4.5;

/// °C from the mean to midsummer over open sea, at the pole.
const SEA_SWING: f64 = 5.4;
/// The same, deep inland.
const LAND_SWING: f64 = 25.8;
/// Deep inland, midwinter comes this many days before mid-January.
const LAND_LEAD: f64 = 4.85;
/// Over open sea it comes this many days after.
const SEA_LAG: f64 = 51.0;
/// The share of its seasons that an ice sheet takes away, by reflecting the summer sun.
const SHEET_SWING: f64 = 0.45;
/// °C warmer in spring and autumn, deep inland on the equator, as the sun passes overhead.
const OVERHEAD: f64 = 1.3;
/// °C by which the cloud of an endless rainy season would cool the subtropics, against a drought.
const RAINY_SEASON: f64 = 9.4;

/// Each cell's year at sea level, given its `rain`.
pub fn years(world: &World, rain: &[[f64; 12]]) -> Vec<Air> {
    let World { grid, land, km, west_coast, cold_shore, extent } = world;
    // The more a planet tilts, the more of the year's sun its poles get. Past 55° they get more than its equator.
    let evenness = |tilt: f64| 3.0 * libm::pow(libm::cos(tilt.to_radians()), 2.0) - 1.0;
    let (contrast, strength) =
        (evenness(extent.axial_tilt) / evenness(EARTHS_TILT), seasons_under(extent.axial_tilt));
    let cold_poles = contrast.clamp(0.0, 1.0);

    let current = currents::warmth(world);
    // Ice sheets grow on polar land, and further from the pole where it is high.
    let sheet =
        |at: usize| cold_poles * land[at] * ramp(grid.degrees(at) + 8.0 * km[at], 70.0, 85.0);
    let sheets = grid.blur(&grid.field(sheet), 0.0, SHEET_KM);
    let ground = grid.blur(land, world.outside([0.62, 0.5]), 100.0);
    let yearly = grid.field(|at| rain[at].iter().sum::<f64>());
    let subtropics = grid.field(|at| belt(grid.degrees(at), 20.8, 25.9));
    let brought = grid.field(|at| {
        cold_poles
            * (CURRENT * current[at]
                + WEST_COAST * west_coast[at] * belt(grid.degrees(at), 58.0, 20.6))
    });

    // Latitude sets the mean. Subtropical coasts and deserts, then land and ice, adjust it.
    let mean = |at: usize, continentality: f64, ice: f64| {
        let (polar, dry) =
            (grid.degrees(at) * grid.degrees(at) / (90.0 * 90.0), 500.0 / (500.0 + yearly[at]));
        mix(GLOBE, EQUATOR - (FALL - EASING * polar) * polar, contrast)
            + brought[at]
            + subtropics[at] * mix(-UPWELLING * west_coast[at], DESERT * dry, ground[at])
            - SHEET_CHILL * sheets[at]
            - INLAND_CHILL * continentality
            - ICE_CHILL * ice
    };
    let means_with = |ice: &[f64]| {
        let (inland, ice) = (continentality(world, ice), grid.blur(ice, 0.0, 100.0));
        let inland = |at: usize| (inland[at] + extent.more_continental).clamp(0.0, 1.0);
        grid.field(|at| [mean(at, inland(at), ice[at]), inland(at)])
    };

    // Cold freezes the sea, and the ice deepens the cold. Two rounds of that are enough.
    let mut means = means_with(&vec![0.0; land.len()]);
    for _ in 0..2 {
        means = means_with(&grid.field(|at| (1.0 - land[at]) * ramp(means[at][0], 3.0, -ICEBOUND)));
    }

    let months: [_; 12] = from_fn(|month| libm::sincos(TAU * month as f64 / 12.0));
    grid.field(|at| {
        let ([mean, inland], north) = (means[at], grid.degrees_north(at));
        // What the sea brings counts for most in winter.
        let swing = mix(SEA_SWING, LAND_SWING, inland) * (1.0 - SHEET_SWING * sheets[at]);
        let swing = (swing - CURRENT_WINTER * brought[at]).max(0.5 * SEA_SWING)
            * strength
            * libm::sin(north.to_radians());
        let overhead = OVERHEAD * strength * strength * inland * belt(north, 0.0, 35.0);
        let (sin, cos) = libm::sincos(TAU / 365.25 * mix(SEA_LAG, -LAND_LEAD, inland.sqrt()));
        let rainy = |mm: f64| mm / (mm + 100.0);
        let celsius = |month: usize| {
            let winter = months[month].1 * cos + months[month].0 * sin;
            let rainier = rainy(rain[at][month]) - rainy(yearly[at] / 12.0);
            let summer = 0.5 - 0.5 * winter * north.signum() * strength.min(1.0);
            mean - swing * winter
                - COLD_SHORE * cold_shore[at] * summer
                - overhead * (2.0 * winter * winter - 1.0)
                - RAINY_SEASON * subtropics[at] * ground[at] * rainier
        };
        Air {
            celsius: from_fn(|month| celsius(month) as f32),
            mm: rain[at].map(|mm| mm as f32),
            continentality: inland as f32,
        }
    })
}

/// The continentality that would give a latitude such seasons.
pub fn continentality_of(months: &[f32; 12], degrees_north: f64) -> f32 {
    let [least, most] =
        [f32::min, f32::max].map(|pick| months.iter().copied().fold(months[0], pick));
    let swing =
        f64::from(most - least) / 2.0 / libm::sin(degrees_north.to_radians()).abs().max(0.3);
    ((swing - SEA_SWING) / (LAND_SWING - SEA_SWING)).clamp(0.0, 1.0) as f32
}

/// How much of the air's recent path lay over land or ice.
fn continentality(world: &World, ice: &[f64]) -> Vec<f64> {
    let (World { grid, land, .. }, outside) = (world, world.outside(OUTSIDE));
    let solid = |at: usize| land[at] + ICE_AS_LAND * ice[at];
    let pull = |at: usize| (solid(at), 1.0 / mix(1.0 / SEA_KM, 1.0 / LAND_KM, land[at]));
    let [west, east] = [Side::West, Side::East].map(|from| grid.carry(from, outside, pull));
    // The trade winds blow from the east, and give way to the westerlies further from the equator.
    let blown = |at: usize| mix(east[at], west[at], ramp(grid.degrees(at), 15.0, 40.0));
    grid.blur(&grid.field(|at| mix(blown(at), solid(at), UNDERFOOT)), outside, 250.0)
}
