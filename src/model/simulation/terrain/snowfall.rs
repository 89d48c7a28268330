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

/// The share of its snow that a very exposed cell loses to the wind, and a very sheltered one gains.
const BLOWN: f32 = 0.75;

/// A slope, as rise over run, that gives half of that.
const HALF_BLOWN: f32 = 0.12;

/// Drifts show in full on cells of the first size in metres, and not at all on cells of the second.
const DRIFT_CELLS: [f32; 2] = [4.0, 25.0];

/// Snow that finds no room is scattered over the whole world, until that has gained this share. The rest piles up.
const SCATTERED: f64 = 0.15;

/// No slide piles snow deeper than this, which leaves room for a drift on top. The rest backs up the slope.
const PILE: f32 = 3.6;

/// The strides of a long slide, in points. They shorten again, so that it does not end in stripes.
const STRIDES: [f32; 21] =
    [1., 1., 1., 2., 2., 4., 4., 8., 8., 16., 16., 32., 32., 64., 32., 16., 8., 4., 2., 1., 1.];

/// Where snow lies once it has slid as far as it can.
pub fn after_long_slides(heights: &Sheet) -> Sheet {
    let (mut snow, capacity) = (heights.map(|_| 1.0), capacity(heights));
    slide(&mut snow, heights, &capacity, &STRIDES);
    let (held, all) = (snow.clone().merged(&capacity, lesser), snow.sum());
    let gained = (all / held.sum() - 1.0).min(SCATTERED);
    let left = (1.0 - gained * held.sum() / (all - held.sum()).max(1e-9)).max(0.0) as f32;
    snow.merge(&held, |snow, held| held * (1.0 + gained as f32) + (snow - held) * left);
    snow
}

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

/// Moves what cells cannot hold downhill, by each of `strides` in turn. None crosses an edge.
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
        // Half, since it may come from both sides.
        let room = snow.map(|snow| greater(PILE - snow, 0.0) / 2.0);
        for (way, drop) in ways.into_iter().zip(drops) {
            let moved = drop.merged(&per_drop, |drop, per_drop| drop * per_drop);
            let moved = moved.merged(&room.within(way, stride), lesser);
            snow.merge(&moved, |snow, gone| snow - gone);
            snow.merge(&moved.within(way, -stride), |snow, come| snow + come);
        }
    }
}

/// Takes snow from ground that stands above what lies upwind of it, and gives it to ground that stands below.
/// `downwind` is each row's.
pub fn drift(snow: &mut Sheet, heights: &Sheet, downwind: &dyn Fn(usize) -> [f32; 2]) {
    let blown = BLOWN * ramp(heights.metres, DRIFT_CELLS[1], DRIFT_CELLS[0]);
    if blown == 0.0 {
        return;
    }
    // Every other row of hexes is shifted, so an even slope would seem to be ridged.
    let beside = heights.at(WAYS[0], 1.0).merged(&heights.at(WAYS[4], 1.0), |a, b| (a + b) / 2.0);
    let heights = &beside.merged(heights, |beside, own| (beside + own) / 2.0);
    let mut gain = heights.map(|_| 0.0);
    // A sheltered cell gains from those upwind, and an exposed one loses to those downwind. So the total is kept.
    for (sign, sight, carry) in [(1.0, MARGIN - 1, MARGIN - 1), (-1.0, 3, MARGIN - 4)] {
        let mut steepest = heights.map(|_| 0.0);
        for cells in (1..=sight).map(|cells| cells as f32) {
            // Further ground counts for less, so that a drift tapers away.
            let per_metre = sign * (1.0 - (cells - 1.0) / sight as f32) / (cells * heights.metres);
            let upwind = heights.along(downwind, -cells);
            steepest
                .merge(&upwind.merged(heights, |there, own| (there - own) * per_metre), greater);
        }
        let own = steepest.map(|slope| sign * blown * slope / (slope + HALF_BLOWN));
        gain.merge(&own, |gain, own| gain + own);
        for cells in (1..=carry).map(|cells| cells as f32) {
            gain.merge(&own.along(downwind, sign * cells), |gain, there| {
                gain - there / carry as f32
            });
        }
    }
    snow.merge(&gain, |snow, gain| snow + greater(gain, LEAST - 1.0) * lesser(snow, 1.0));
}
