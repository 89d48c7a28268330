//! Warm ocean currents, like the North Atlantic Drift.

use super::winds::{Side, closing};
use super::{World, mix, ramp};
use crate::base::sort::sort_by;

/// The westerlies push a current this far east for each km that it goes towards the pole.
const EASTING: f64 = 0.93;
/// A current at full strength has at least this share of subtropical water.
const FULL: f64 = 0.052;
/// Past this latitude of a planet, currents can warm less and less of the circle.
const WIDEST: f64 = 65.0;
/// The westerlies carry a current's warmth this far inland.
const INLAND_KM: f64 = 560.0;

/// How much subtropical warmth the sea brings to the air over each cell, from 0 to 1.
pub fn warmth(world: &World) -> Vec<f64> {
    let World { grid, land, .. } = world;
    let water = warm_water(world);
    let mut strength = grid.field(|at| ramp(water[at], 0.0, FULL));
    // A current has only so much warmth, and it cannot thaw a whole polar ocean.
    if world.extent.cell_km.is_none() {
        for (row, north) in strength.chunks_mut(grid.width).zip(&grid.rows) {
            let open = ramp(north.abs(), 90.0, WIDEST);
            let share = (open * open * row.len() as f64 / row.iter().sum::<f64>()).min(1.0);
            row.iter_mut().for_each(|strength| *strength *= share);
        }
    }
    // The same water stands out more, the colder the latitude that it reaches.
    let felt = |at: usize| strength[at] * ramp(grid.degrees(at), 46.3, 90.0);
    let blown = grid.carry(Side::West, 0.0, |at| (felt(at), mix(100.0, INLAND_KM, land[at])));
    grid.blur(&blown, 0.0, 250.0)
}

/// Follows subtropical water to the poles, a row at a time.
///
/// Coasts turn it towards the pole, so an ocean that circles the planet gets little. It drifts
/// east as it goes and land stops it, which leaves western and enclosed seas cold.
fn warm_water(world: &World) -> Vec<f64> {
    let World { grid, land, .. } = world;
    let width = grid.width;
    let coasts = grid.blur(land, 0.0, 1600.0);
    let degrees = |row: usize| grid.rows.get(row).map_or(f64::INFINITY, |north| north.abs());
    let mut rows: Vec<usize> = (0..grid.rows.len()).collect();
    sort_by(&mut rows, |&a, &b| degrees(a).total_cmp(&degrees(b)));

    let mut water = vec![0.0; land.len()];
    for row in rows {
        let beside = [row.wrapping_sub(1), row + 1];
        let Some(source) = beside.into_iter().find(|&other| degrees(other) < degrees(row)) else {
            continue;
        };
        // A current gathers warmth as far as the middle latitudes, and only spends it beyond.
        let fed = ramp(degrees(row), 60.0, 40.0) * closing(grid.row_km, 300.0);
        let line = grid.carry_along(row, Side::West, 0.0, |col| {
            let at = row * width + col;
            // Water finds its way through a cell that is only partly land.
            let open = 1.0 - land[at] * land[at];
            let arriving = mix(water[source * width + col], coasts[at], fed);
            (arriving * open, EASTING * grid.row_km * open)
        });
        water[row * width..][..width].copy_from_slice(&line);
    }
    water
}
