//! Carries damp air across a map along one wind.

use super::MoistureOptions;
use super::field::{Field, diffuse, mix};

/// Distances, as fractions of the map's longer side: the open water that soaks the air, and how far
/// a range shelters the land behind it.
const FETCH: f64 = 0.012;
const SHELTER: f64 = 0.04;

/// The sideways variance that air gains for each unit that it travels. It is what prevents streaks.
const SPREAD: f64 = 0.004;

/// The dampness of air far inland, where it lives on what the ground gives back. Air that arrives
/// from off the map over land has it too.
const INTERIOR: f64 = 0.45;

/// Air that circles a map has settled when a lap changes it by less than this, or after it has gone this many
/// times the longer side.
const SETTLED: f64 = 0.001;
const MOST_TRAVEL: usize = 16;

/// The moisture that a wind from `bearing` (degrees clockwise from the top) leaves on each cell.
pub fn blow(water: &Field, land: &Field, bearing: f64, options: &MoistureOptions) -> Field {
    let angle = bearing * (std::f64::consts::PI / 180.0);
    let (across, down) = (-libm::sin(angle), libm::cos(angle));
    if down.abs() >= across.abs() {
        sweep(water, land, down, across, options)
    } else {
        sweep(&water.transposed(), &land.transposed(), across, down, options).transposed()
    }
}

/// Moves a front of air a row at a time, for a wind that runs more `down` than `across`.
fn sweep(water: &Field, land: &Field, down: f64, across: f64, options: &MoistureOptions) -> Field {
    let (width, height) = (water.width, water.height);
    let (drift, travel) = (across / down.abs(), 1.0 / down.abs() / water.span());
    let fade = |distance: f64| libm::exp(-travel / distance);
    let (inland, unsoaked, lingering) = (fade(options.reach), fade(FETCH), fade(SHELTER));
    let row_at = |turn: usize| if down > 0.0 { turn * width } else { (height - 1 - turn) * width };

    // The air is one lane for each column. A lane keeps its dampness, and the highest and the mean ground
    // that it has lately crossed.
    let mut damp: Vec<f64> =
        water.values[row_at(0)..][..width].iter().map(|&water| mix(INTERIOR, 1.0, water)).collect();
    let mut crest = land.values[row_at(0)..][..width].to_vec();
    let mut plain = crest.clone();
    let mut moisture = water.clone();
    // Air that circles the map goes round until it comes back as it set out.
    let laps = if water.wraps[1] { MOST_TRAVEL * width.max(height) / height } else { 1 };
    for _ in 0..laps {
        let set_out = [&damp[..], &crest, &plain].concat();
        for start in (0..height).map(row_at) {
            for lanes in [&mut damp, &mut crest, &mut plain] {
                shift(lanes, drift, water.wraps[0]);
                diffuse(lanes, SPREAD * travel * water.span() * water.span(), water.wraps[0]);
            }
            for (col, (damp, crest)) in damp.iter_mut().zip(&mut crest).enumerate() {
                let (water, ground) = (water.values[start + col], land.values[start + col]);
                let (lift, sink) = ((ground - *crest).max(0.0), (*crest - ground).max(0.0));
                // Rising air rains itself out, and sinking air gives up none of what it has left.
                let over_land =
                    mix(INTERIOR, *damp, inland) * libm::exp(-0.25 * options.rain_shadow * lift);
                *damp = mix(over_land, mix(1.0, *damp, unsoaked), water);
                *crest = ground + sink * lingering;
                plain[col] = mix(ground, plain[col], lingering);
                let windward = (ground - plain[col]).max(0.0);
                let parched = (1.0 - *damp) * libm::exp(-options.rain_shadow * *damp * windward);
                moisture.values[start + col] =
                    (1.0 - parched) * libm::exp(-options.rain_shadow * sink);
            }
        }
        let came_back = damp.iter().chain(&crest).chain(&plain);
        if came_back.zip(set_out).all(|(now, then)| (now - then).abs() < SETTLED) {
            break;
        }
    }
    moisture
}

/// Moves a line by up to one cell.
fn shift(line: &mut [f64], by: f64, wraps: bool) {
    let last = line.len() - 1;
    let (entry, exit) = if by > 0.0 { (0, last) } else { (last, 0) };
    let leaving = line[exit];
    if by > 0.0 {
        (1..line.len()).rev().for_each(|at| line[at] = mix(line[at], line[at - 1], by));
    } else {
        (1..line.len()).for_each(|at| line[at - 1] = mix(line[at - 1], line[at], -by));
    }
    if wraps {
        line[entry] = mix(line[entry], leaving, by.abs());
    }
}
