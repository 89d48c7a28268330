//! Precipitation: moisture comes from the sea, and falls in belts that follow the sun.
//!
//! A *belt* is the latitude of its middle, and how many degrees it reaches to either side.

use std::array::from_fn;
use std::f64::consts::TAU;

use super::winds::Side;
use super::{World, belt, mix, ramp, seasons_under};

/// Air dries out over this much flat land.
const DRYING_KM: f64 = 4830.0;
/// Each km of height speeds the drying by this many times, which leaves a rain shadow.
const WRINGING: f64 = 1.76;
/// Air takes up moisture over this much sea.
const WETTING_KM: f64 = 1660.0;

/// Over the sea, the belts follow the sun this many months late.
const SEA_LAG: f64 = 1.62;

/// Mm a year where the trade winds meet and rise, and how many degrees that reaches to either side.
const TROPICS: f64 = 3000.0;
const TROPICS_REACH: f64 = 11.5;
/// It moves so many degrees toward the summer pole, and a monsoon draws it further for each km of highland there.
const TROPICS_SHIFT: f64 = 3.1;
const MONSOON_SHIFT: f64 = 10.5;

/// Mm a year in the storm track of the westerlies, how far that moves, and the share that it gains in autumn.
const STORMS: f64 = 790.0;
const STORM_BELT: [f64; 2] = [52.0, 17.6];
const STORM_SHIFT: f64 = 2.4;
const STORM_AUTUMN: f64 = 0.23;
/// In winter the storms still rain on land that their moisture has all but left, by this power of e.
const INLAND_WINTER: f64 = 0.99;

/// Mm a year from a sea to the east, and how much of that a continent's heat moves from winter to summer.
const EAST_COAST: f64 = 1090.0;
const EAST_BELT: [f64; 2] = [27.9, 21.7];
const EAST_SUMMER: f64 = 0.925;
/// Mm a year from midsummer showers over a continent.
const SHOWERS: f64 = 1020.0;
const SHOWER_BELT: [f64; 2] = [52.4, 20.1];
/// Mm a year of the fine snow that falls at the poles, however far away the sea is.
const POLAR: f64 = 209.0;

// The rest multiply the rain. Each is a power of e.

/// The sinking air of the subtropical highs makes deserts, where more than a little of the trade winds' path was land.
const HIGH: f64 = 5.07;
const HIGH_LEAST_LAND: f64 = 0.177;
const HIGH_BELT: [f64; 2] = [21.2, 10.8];
const HIGH_SHIFT: f64 = 5.9;
/// On a west coast beside a high, the winter is wet and the summer dry.
const MEDITERRANEAN: [f64; 2] = [0.64, -0.76];
const MEDITERRANEAN_BELT: [f64; 2] = [37.6, 5.7];
/// More so on a [`cold_shore`](super::cold_shore), whose summer air cannot rise.
const COLD_SHORE: [f64; 2] = [0.7, -2.4];
/// For each km of highland all around, whose summer heat draws air in.
const MASSIF: f64 = 2.38;
const MASSIF_BELT: [f64; 2] = [26.4, 12.0];
/// For each km of highland ahead of the winter's westerlies, which lifts them.
const UPSLOPE: f64 = 0.9;
const UPSLOPE_BELT: [f64; 2] = [32.2, 15.0];
/// For each km of highland that shuts out the tropics' moisture, or the storms on the pole's side.
const SHUT_FROM_TROPICS: f64 = -0.61;
const SHUT_FROM_STORMS: f64 = -0.89;
const SHUT_BELT: [f64; 2] = [40.3, 15.0];
/// A peak is wetter than the land around it, but a whole plateau gives back this much of that for each km.
const PLATEAU: f64 = 0.163;

/// The mm in each month, at each cell's sea level.
pub fn rain(world: &World) -> Vec<[f64; 12]> {
    let World { grid, land, km, west_coast, cold_shore, extent } = world;
    let [west, east] = [Side::West, Side::East].map(|from| moisture(world, from));
    let continent = grid.blur(land, world.outside([0.5, 0.1]), 707.0);
    let overland = world.outside([0.25, 0.1]);
    let trades =
        grid.blur(&grid.carry(Side::East, overland, |at| (land[at], 3690.0)), overland, 400.0);
    let (plateau, massif) = (grid.blur(km, 0.0, 150.0), grid.blur(km, 0.0, 880.0));
    let ahead = grid.blur(&grid.carry(Side::East, 0.0, |at| (km[at], 1200.0)), 0.0, 200.0);
    let [equatorward, poleward] = [(0, 1050.0), (1, 2780.0)].map(|(side, reach)| {
        std::mem::take(&mut grid.carry_across(0.0, |at| (km[at], reach))[side])
    });
    let around = [grid.blur(&equatorward, 0.0, 200.0), grid.blur(&poleward, 0.0, 300.0)];
    let windward = windward(world);

    // Each is 1 at its height in the north: the land's summer, the sea's, and autumn.
    let strength = seasons_under(extent.axial_tilt);
    let seasons: [[f64; 3]; 12] = from_fn(|month| {
        [0.0, SEA_LAG, 3.0].map(|lag| -libm::cos(TAU * (month as f64 - lag) / 12.0))
    });
    let within = |degrees: f64, [middle, reach]: [f64; 2]| belt(degrees.abs(), middle, reach);

    grid.field(|at| {
        let north = grid.degrees_north(at);
        let side = (north / 10.0).clamp(-1.0, 1.0) * strength.min(1.0);
        let from_east = EAST_COAST * within(north, EAST_BELT) * east[at] * east[at];
        let showers = SHOWERS * within(north, SHOWER_BELT) * continent[at];
        let polar = POLAR * within(north, [90.0, 15.0]);
        // Monsoon winds carry the tropical rains further from the equator on a west coast.
        let reach = TROPICS_REACH * (1.0 + 0.95 * west_coast[at]);
        let sinking = HIGH * (trades[at] - HIGH_LEAST_LAND).max(0.0);

        // A range shuts nothing out from its own windward side. There, only higher ground due north or south counts.
        let shut =
            |around: f64, due: f64| mix(around, (due - km[at]).max(0.0).min(around), windward[at]);
        let always = SHUT_FROM_TROPICS * shut(around[0][at], equatorward[at])
            + SHUT_FROM_STORMS * shut(around[1][at], poleward[at]) * within(north, SHUT_BELT);
        let coast =
            MEDITERRANEAN.map(|power| power * west_coast[at] * within(north, MEDITERRANEAN_BELT));
        let in_winter = coast[0]
            + COLD_SHORE[0] * cold_shore[at]
            + UPSLOPE * ahead[at] * within(north, UPSLOPE_BELT)
            + INLAND_WINTER * (1.0 - west[at]) * ramp(north.abs(), 5.0, 25.0);
        // No monsoon on the Earth is stronger, and a higher massif must not drown its world.
        let in_summer = coast[1]
            + COLD_SHORE[1] * cold_shore[at]
            + MASSIF * massif[at].min(2.0) * within(north, MASSIF_BELT);

        seasons.map(|[of_land, of_sea, autumn]| {
            let (sun, summer) =
                (strength * mix(of_sea, of_land, continent[at]), 0.5 + 0.5 * of_land * side);
            let tropics = belt(north, sun * (TROPICS_SHIFT + MONSOON_SHIFT * around[1][at]), reach);
            let storms = within(north - strength * of_sea * STORM_SHIFT, STORM_BELT) * west[at];
            let yearly = TROPICS * tropics
                + STORMS * storms * (1.0 + STORM_AUTUMN * autumn * side)
                + from_east * (1.0 + EAST_SUMMER * continent[at] * of_land * side)
                + showers * summer * summer
                + polar;
            let power = always + mix(in_winter, in_summer, summer)
                - sinking * within(north - sun * HIGH_SHIFT, HIGH_BELT);
            yearly / 12.0 * libm::exp(power) / (1.0 + PLATEAU * plateau[at].min(3.0))
        })
    })
}

/// How far each cell is on the windward side of the first range that the wind meets, from 0 to 1.
fn windward(World { grid, km, .. }: &World) -> Vec<f64> {
    let [near, far] = [200.0, 1500.0].map(|reach| {
        [Side::West, Side::East].map(|from| grid.carry(from, 0.0, |at| (km[at], reach)))
    });
    grid.field(|at| {
        let [westerlies, trades] =
            [[32.0, 39.0], [23.0, 16.0]].map(|[none, all]| ramp(grid.degrees(at), none, all));
        let from = usize::from(trades > 0.0);
        let [behind, ahead] = [near[from][at], near[1 - from][at]];
        let rising = (ahead - behind) * (westerlies + trades) / (behind + ahead + 0.5);
        ramp(rising, 0.0, 0.3) * ramp(far[from][at] - 0.15 * km[at], 0.25, 0.1)
    })
}

/// How moist the wind from one side is, from 0 to 1 over open ocean.
fn moisture(world: &World, from: Side) -> Vec<f64> {
    let (World { grid, land, km, .. }, outside) = (world, world.outside([0.52, 1.0]));
    let carried = grid.carry(from, outside, |at| {
        let gain = (1.0 - land[at]) / WETTING_KM;
        let loss = (land[at] + WRINGING * km[at]) / DRYING_KM;
        (gain / (gain + loss), 1.0 / (gain + loss))
    });
    grid.blur(&carried, outside, 200.0)
}
