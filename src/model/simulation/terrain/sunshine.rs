//! The sunlight that a year brings to a place, as one arrow toward the sun: across, down the map, and up.
//!
//! An arrow is in units of what open, flat ground gets. So a slope's share is the arrow's length along its normal.

use super::sheet::{Sheet, WAYS, greater};
use crate::model::simulation::World;

/// So many times of day stand for all of it.
const TIMES: usize = 16;

/// No mountain casts a longer shadow that matters, in metres.
const LONGEST_SHADOW: f32 = 60_000.0;

/// The sun goes behind a ridge over this much of rise over run, since eight ways give only a rough horizon.
const SOFT_EDGE: f32 = 0.2;

/// A sun whose height has this sine loses half its strength to the air.
const HALF_DIMMED: f32 = 0.15;

/// The arrows of some times in spring and in autumn, which add up to that of open ground.
fn suns(world: &World, degrees_north: f64) -> Vec<[f32; 3]> {
    let overhead = libm::sinf((world.options.axial_tilt / 2.0).to_radians() as f32);
    let (north, sides) = (libm::sincosf(degrees_north.to_radians() as f32), world.sides());
    let sun = |at: usize| {
        let time = ((at / 2) as f32 + 0.5) / TIMES as f32;
        let way = crate::model::simulation::sky::toward_the_sun(
            north,
            [overhead, -overhead][at % 2],
            time,
            sides,
        );
        (way[2] > 0.01).then(|| way.map(|part| part * way[2] / (way[2] + HALF_DIMMED)))
    };
    let suns: Vec<[f32; 3]> = (0..2 * TIMES).filter_map(sun).collect();
    let on_flat: f32 = suns.iter().map(|sun| sun[2]).sum();
    suns.into_iter().map(|sun| sun.map(|part| part / on_flat)).collect()
}

/// The arrow of open ground. Morning and evening cancel out.
pub fn open(world: &World, degrees_north: f64) -> [f32; 3] {
    [0.0, suns(world, degrees_north).iter().map(|sun| sun[1]).sum(), 1.0]
}

/// The part of it that mountains hide from each point. `degrees_north` is each row's.
pub fn hidden(world: &World, heights: &Sheet, degrees_north: &[f64]) -> Vec<[f32; 3]> {
    let horizons = WAYS.map(|way| horizon(heights, way).values);
    let mut all = vec![[0.0; 3]; heights.values.len()];
    for (row, (all, &degrees)) in all.chunks_mut(heights.width).zip(degrees_north).enumerate() {
        for sun @ [across, down, up] in suns(world, degrees) {
            let eighths = libm::atan2f(across, -down) / std::f32::consts::FRAC_PI_4 + 8.0;
            let [before, after] =
                [0, 1].map(|next| &horizons[(eighths as usize + next) % 8][row * heights.width..]);
            let (share, rise) =
                (eighths.fract(), up / (across * across + down * down).sqrt().max(1e-6));
            for (all, (before, after)) in all.iter_mut().zip(before.iter().zip(after)) {
                let hidden =
                    ((before + (after - before) * share - rise) / SOFT_EDGE).clamp(0.0, 1.0);
                (0..3).for_each(|part| all[part] += sun[part] * hidden);
            }
        }
    }
    all
}

/// As rise over run.
fn horizon(heights: &Sheet, way: [f32; 2]) -> Sheet {
    let (mut steepest, step) =
        (heights.map(|_| 0.0), heights.metres * (way[0] * way[0] + way[1] * way[1]).sqrt());
    let furthest = heights.longer_side().min((LONGEST_SHADOW / step) as usize);
    let further = |steps: &usize| Some(steps + steps.div_ceil(3));
    for steps in std::iter::successors(Some(1), further).take_while(|&steps| steps <= furthest) {
        let per_metre = 1.0 / (steps as f32 * step);
        let rise = heights.at(way, steps as f32).merged(heights, |there, own| there - own);
        steepest.merge(&rise, |steepest, rise| greater(steepest, rise * per_metre));
    }
    steepest
}
