//! Where falling snow ends up. Each amount is a multiple of what fell.

use super::sheet::{Sheet, WAYS, greater, lesser};
use crate::map::MARGIN;
use crate::model::simulation::sky::ramp;

/// The sines of the steepest slope that holds all its snow, 16°, and of one that would hold none, 64°.
const HOLDING: f32 = 0.276;
const SHEDDING: f32 = 0.9;

/// What a cliff holds on its ledges, and what flat ground holds of a slide before the rest runs on.
const LEAST: f32 = 0.05;
const MOST: f32 = 2.0;

/// Sliding snow can climb a slope as gentle as this, so it fans out over flat ground.
const FANNING: f32 = 0.1;

/// The share of its snow that the most exposed cell loses to the wind, and the most sheltered gains.
const BLOWN: f32 = 0.9;

/// A slope, as rise over run, that gives half of that.
const HALF_BLOWN: f32 = 0.12;

/// Drifts show in full on cells of the first size in metres, and not at all on cells of the second.
const DRIFT_CELLS: [f32; 2] = [4.0, 25.0];

/// How much snow each cell can hold.
pub fn capacity(heights: &Sheet) -> Sheet {
    // Only ground that slopes the same way on both sides is steep. So a terrace holds its snow right up to its edge.
    let [across, down] = [WAYS[2], WAYS[4]].map(|way| {
        let ahead = heights.at(way, 1.0).merged(heights, |ahead, own| ahead - own);
        let behind = heights.at(way, -1.0).merged(heights, |behind, own| own - behind);
        ahead.merged(&behind, |a, b| greater(lesser(a, b), 0.0) + lesser(greater(a, b), 0.0))
    });
    across.merged(&down, |across, down| {
        let rise = across * across + down * down;
        let steeper = (rise / (rise + heights.metres * heights.metres)).sqrt() - HOLDING;
        let per_sine =
            if steeper > 0.0 { 1.0 / (SHEDDING - HOLDING) } else { (MOST - 1.0) / HOLDING };
        greater(1.0 - steeper * per_sine, LEAST)
    })
}

/// Moves what cells cannot hold downhill, by each of `strides` in turn.
pub fn slide(snow: &mut Sheet, heights: &Sheet, capacity: &Sheet, strides: &[f32]) {
    let ways = [0, 2, 4, 6].map(|at| WAYS[at]);
    for &stride in strides {
        let excess = snow.clone().merged(capacity, |snow, most| greater(snow - most, 0.0));
        if excess.values.iter().all(|&excess| excess == 0.0) {
            return;
        }
        let per_metre = 1.0 / (stride * heights.metres);
        let drop = |there: f32, own: f32| greater((own - there) * per_metre + FANNING, 0.0);
        let drops = ways.map(|way| heights.at(way, stride).merged(heights, drop));
        let all =
            drops.iter().fold(snow.map(|_| FANNING), |all, one| all.merged(one, |a, b| a + b));
        let per_drop = excess.merged(&all, |excess, all| excess / all);
        for (way, drop) in ways.into_iter().zip(drops) {
            let moved = drop.merged(&per_drop, |drop, per_drop| drop * per_drop);
            snow.merge(&moved, |snow, gone| snow - gone);
            snow.merge(&moved.at(way, -stride), |snow, come| snow + come);
        }
    }
}

/// Takes snow from ground that stands above what lies upwind of it, and gives it to ground that stands below.
/// `downwind` is each row's, and `cell_metres` is the map's own.
pub fn drift(
    snow: &mut Sheet,
    heights: &Sheet,
    downwind: &dyn Fn(usize) -> [f32; 2],
    cell_metres: f32,
) {
    let blown = BLOWN * ramp(cell_metres, DRIFT_CELLS[1], DRIFT_CELLS[0]);
    if blown == 0.0 {
        return;
    }
    let (mut highest, mut lowest) = (heights.map(|_| 0.0), heights.map(|_| 0.0));
    for cells in (1..=MARGIN).map(|cells| cells as f32) {
        // Further ground counts for less, so that a drift tapers away.
        let per_metre = (1.0 - (cells - 1.0) / MARGIN as f32) / (cells * heights.metres);
        let slope =
            heights.along(downwind, -cells).merged(heights, |there, own| (there - own) * per_metre);
        highest.merge(&slope, greater);
        lowest.merge(&slope, lesser);
    }
    highest.merge(&lowest, |highest, lowest| highest + lowest);
    snow.merge(&highest, |snow, lee| snow * (1.0 + blown * lee / (lee.abs() + HALF_BLOWN)));
}
