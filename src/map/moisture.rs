//! Moisture, from water, wind, mountains and latitude.

use super::field::{Field, between, mix};
use super::wind::blow;
use super::{HeightMap, Hemisphere, Placement, Seeded};
use crate::base::cell::{Cell, MOISTURE, smoothstep, to_byte};
use crate::base::parallel::for_each_chunk;

/// Moisture is worked out on a grid of at most this many cells a side, whatever the map's size.
const COARSE: usize = 384;

/// No wind is steady: each is blended from these turns in degrees, by these weights.
const FAN: [(f64, f64); 3] = [(-35.0, 0.3), (0.0, 0.4), (35.0, 0.3)];

/// Only water has moisture 1.
const WETTEST_LAND: f64 = 0.98;

pub fn fill_moisture(
    map: &HeightMap,
    placement: &Placement,
    hemisphere: Hemisphere,
    seeded: &Seeded,
    cells: &mut [Cell],
) {
    let field = coarse_moisture(map, placement, hemisphere, seeded);
    let (width, height) = (map.width() as usize, map.height() as usize);
    let columns: Vec<(usize, usize, f64)> =
        (0..width).map(|col| between(col, width, field.width, field.wraps[0])).collect();
    for_each_chunk(cells, width, width * height, |row, cells| {
        let (above, below, down) = between(row, height, field.height, false);
        let blend = |col: usize| {
            mix(
                field.values[above * field.width + col],
                field.values[below * field.width + col],
                down,
            )
        };
        let line: Vec<f64> = (0..field.width).map(blend).collect();
        for ((cell, &level), &(left, right, across)) in
            cells.iter_mut().zip(&map.levels()[row * width..]).zip(&columns)
        {
            let land = to_byte(mix(line[left], line[right], across).min(WETTEST_LAND));
            cell[MOISTURE] = if level < 0.0 { 255 } else { land };
        }
    });
}

fn coarse_moisture(
    map: &HeightMap,
    placement: &Placement,
    hemisphere: Hemisphere,
    seeded: &Seeded,
) -> Field {
    let options = &seeded.options;
    let wraps = [placement.has_seam(), false];
    let water =
        Field { wraps, ..Field::mean_of(map, COARSE, |at| f32::from(map.levels()[at] < 0.0)) };
    let land = Field { wraps, ..Field::mean_of(map, COARSE, |at| map.levels()[at].max(0.0)) };
    let land = land.blurred(0.002);
    let fan = |bearing: f64| {
        let winds = FAN.map(|(turn, _)| blow(&water, &land, bearing + turn, options));
        let blend = |at: usize| {
            winds.iter().zip(FAN).map(|(wind, (_, weight))| wind.values[at] * weight).sum()
        };
        (0..water.values.len()).map(blend).collect::<Vec<f64>>()
    };
    let prevailing = fan(options.wind_from);
    let trades = options.wind_belts.then(|| fan(options.wind_from + 180.0));

    // Some moisture reaches any coast, whichever way the wind blows.
    let mut field = water.blurred(0.015);
    let (width, height, span) = (field.width, field.height, field.span());
    let noise = |seed: u64, x: f64, y: f64| match placement.has_seam() {
        true => noise_around(seed, x, y, width as f64 / span),
        false => noise(seed, x, y),
    };
    for (at, value) in field.values.iter_mut().enumerate() {
        let (x, y) = ((at % width) as f64 + 0.5, (at / width) as f64 + 0.5);
        let blown = match &trades {
            None => prevailing[at],
            Some(trades) => {
                let row = f64::from(placement.origin[1])
                    + y / height as f64 * f64::from(placement.size.height);
                let degrees = hemisphere.degrees_north(row / f64::from(placement.world[1])).abs();
                // The belts wander, or they would rule lines across the map.
                belts(
                    degrees + 5.0 * noise(!seeded.seed, x / span, y / span),
                    prevailing[at],
                    trades[at],
                )
            }
        };
        *value = mix(blown, 1.0, 0.35 * *value)
            + options.moisture_jitter * noise(seeded.seed, x / span, y / span);
    }
    field.blurred(0.002)
}

/// Moisture at `degrees` from the equator, given what each wind would leave.
fn belts(degrees: f64, prevailing: f64, trades: f64) -> f64 {
    let ramp = |from: f64, to: f64| smoothstep(((degrees - from) / (to - from)).clamp(0.0, 1.0));
    let blown = mix(trades, prevailing, ramp(28.0, 44.0));
    // Sinking air dries the subtropics, least where the wind is fresh from the sea.
    let desert = ramp(6.0, 22.0) * ramp(46.0, 28.0);
    mix(mix(blown, 0.75 * blown * blown * blown * blown, desert), 1.0, 0.55 * ramp(16.0, 2.0))
}

/// Three octaves of value noise, from -1 to 1, at a position in units of the map's longer side.
fn noise(seed: u64, x: f64, y: f64) -> f64 {
    let octave = |(frequency, weight): (f64, f64)| {
        // Turned off the axes, so that the lattice does not show.
        let (u, v) = (frequency * (0.8 * x + 0.6 * y), frequency * (0.8 * y - 0.6 * x + 1.0));
        let (left, top) = (u as u32, v as u32);
        let corner = |dx: u32, dy: u32| {
            let place = u64::from(left + dx) | u64::from(top + dy) << 16 | (frequency as u64) << 32;
            f64::from(xxhash_rust::xxh3::xxh3_64_with_seed(&place.to_le_bytes(), seed) as i32)
                / 2_147_483_648.0
        };
        let across = |dy: u32| mix(corner(0, dy), corner(1, dy), smoothstep(u - f64::from(left)));
        weight * mix(across(0), across(1), smoothstep(v - f64::from(top)))
    };
    [(11.0, 0.5), (23.0, 0.3), (47.0, 0.2)].map(octave).iter().sum()
}

/// [`noise`] that ends, at `x == period`, as it began. Its lattice is turned, so it cannot be made to fit;
/// instead one stretch of it fades into another.
fn noise_around(seed: u64, x: f64, y: f64, period: f64) -> f64 {
    // Further down, so that the lattice's coordinates stay positive.
    let (y, share) = (y + 1.0, smoothstep(x / period));
    // The two are unrelated, so their squares must add up to 1 to keep the strength.
    share.sqrt() * noise(seed, x, y) + (1.0 - share).sqrt() * noise(seed, x + period, y)
}
