//! Which points of the relief carry a river, and how far each of the others stands above one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::drainage::{Drainage, Land, NOWHERE};
use crate::map::Body;
use crate::model::simulation::World;
use crate::model::simulation::ground::{FIELDS, LIE};

/// A river starts where it drains this many points, times the root of their number in the world: but at least so many, and
/// on a large world no more than so many km².
const GATHERED: f32 = 0.75;
const FEWEST_POINTS: f32 = 2.5;
const LARGEST_KM2: f32 = 50_000.0;

/// A marked river needs only this many points of its own to count.
const MARKED_POINTS: f32 = 3.0;

/// The flood of a river that drains one km² is thinner by this many metres for each metre that it has spread. That goes by this
/// power of the catchment, to which each m³ a second of inflow adds so many km².
const THINNING: [f32; 3] = [0.02, -0.4, 100.0];

/// No flood is so many metres deep.
pub const DEEPEST_FLOOD: f32 = 20.0;

/// Ground is damper for lying less than so many metres above a river, unless its points are more than so many metres apart.
const BANK_METRES: f32 = 4.0;
const WIDEST_BANK: f32 = 2000.0;

/// How a point lies to the river that would flood it first.
#[derive(Clone, Copy, Debug)]
pub struct Bank {
    /// That river's point, or [`NOWHERE`].
    pub river: u32,
    /// In metres: how far the water must rise above the river's banks, and how far it must spread.
    pub rise: f32,
    pub away: f32,
}

#[derive(Debug)]
pub struct Streams {
    pub drainage: Drainage,
    /// The area that drains through each point, with its own.
    pub km2: Vec<f32>,
    pub is_river: Vec<bool>,
    pub banks: Vec<Bank>,
}

impl World {
    /// The area of a point in one row of a relief of this size.
    pub fn point_km2(&self, row: usize, [width, height]: [usize; 2]) -> f32 {
        let [across, down] = self.km();
        if !self.options.spans_globe {
            return (across * down / (width * height) as f64) as f32;
        }
        let narrowing = libm::cos(self.degrees_at((row as f64 + 0.5) / height as f64).to_radians());
        let down = f64::from(self.cell_metres()) / 1000.0 * f64::from(self.placement.world[1]);
        (across * narrowing * down / (width * height) as f64) as f32
    }
}

impl Streams {
    /// Points lie so many `metres` apart. Rivers come into the world at the points of `inflows`, each with its usual flow.
    pub fn new(world: &World, land: Land<'_>, metres: f32, inflows: &[(usize, f32)]) -> Self {
        let entries: Vec<usize> = inflows.iter().map(|inflow| inflow.0).collect();
        let (drainage, count) = (land.drainage(&entries), land.points.len());
        let rows = (0..land.size[1]).map(|row| world.point_km2(row, land.size));
        let mut km2: Vec<f32> =
            rows.flat_map(|km2| std::iter::repeat_n(km2, land.size[0])).collect();
        let point = km2[count / 2];
        let least =
            (GATHERED * (count as f32).sqrt() * point).min(LARGEST_KM2).max(FEWEST_POINTS * point);

        // A level plain gives no sign of where its water goes, so only a designer puts rivers on it.
        let is_level = land.points.iter().all(|own| own.mean == land.points[0].mean);
        let mut weights: Vec<f32> =
            km2.iter().map(|km2| if is_level { 0.0 } else { km2 / least }).collect();
        entries.iter().for_each(|&entry| weights[entry] = 1.0);
        for point in drainage.order.iter().rev().map(|&point| point as usize) {
            let next = land.points.get(drainage.next[point] as usize);
            if land.points[point].body == Body::RIVER {
                let is_mouth = next.is_none_or(|next| next.body != Body::RIVER);
                weights[point] += if is_mouth { 1.0 } else { 1.0 / MARKED_POINTS };
            }
            if next.is_some() {
                km2[drainage.next[point] as usize] += km2[point];
                weights[drainage.next[point] as usize] += weights[point];
            }
        }
        let is_river: Vec<bool> = weights
            .iter()
            .zip(land.points)
            .map(|(&weight, own)| weight >= 1.0 && own.body != Body::SEA)
            .collect();
        let mut sizes = km2.clone();
        for &(entry, flow) in inflows {
            let below =
                |&point: &usize| Some(drainage.next[point] as usize).filter(|&next| next < count);
            std::iter::successors(Some(entry), below)
                .for_each(|point| sizes[point] += THINNING[2] * flow);
        }
        let thinning = |point: usize| {
            is_river[point].then(|| THINNING[0] * libm::powf(sizes[point], THINNING[1]))
        };
        let thinning: Vec<Option<f32>> = (0..count).map(thinning).collect();
        Self {
            banks: banks(land, &drainage, &thinning, [metres, world.cell_metres()]),
            drainage,
            km2,
            is_river,
        }
    }

    /// Each point's [`damp`](crate::model::simulation::ground::Lie::damp). Ridges are dry, and hollows and banks are wet.
    pub fn damp(&self, land: Land<'_>, metres: f32) -> Vec<f32> {
        if !self.is_river.contains(&true) {
            return vec![0.0; land.points.len()];
        }
        let (brims, near) = (brims(land, &self.drainage), (WIDEST_BANK / metres).min(1.0));
        let gathered: Vec<f32> = self
            .km2
            .iter()
            .map(|km2| libm::log2f(km2 * 1e6 / (metres * metres)).clamp(0.0, 6.0) / 2.0 - 0.8)
            .collect();
        let damp = |point: usize| {
            let height = land.height(point);
            // How far it lies below the mean of its neighbours, as a slope.
            let around =
                land.around(point).map(|(other, _)| land.height(other) - height).sum::<i32>();
            let sunk = FIELDS.height.amount(around) / 8.0 / metres;
            // Water seeps more widely than the one way that each point drains by.
            let gathered = (4.0 * gathered[point]
                + land.around(point).map(|(other, _)| gathered[other]).sum::<f32>())
                / 12.0;
            let bank = (1.0 - self.banks[point].rise / BANK_METRES).max(0.0);
            let hollow = FIELDS.height.amount(brims[point] - height).min(1.0);
            near * (gathered + 2.0 * sunk / (sunk.abs() + 0.03) + 2.5 * bank + 2.0 * hollow)
                .clamp(LIE.damp.least as f32, LIE.damp.most() as f32)
        };
        (0..land.points.len()).map(damp).collect()
    }

    pub fn bytes(&self) -> usize {
        self.km2.len() * size_of::<([u32; 2], f32, Bank)>()
    }
}

/// The height to which water would stand at each point before it ran on.
fn brims(land: Land<'_>, Drainage { next, order }: &Drainage) -> Vec<i32> {
    let mut brims = vec![0; next.len()];
    for point in order.iter().map(|&point| point as usize) {
        brims[point] =
            land.height(point).max(brims.get(next[point] as usize).copied().unwrap_or(i32::MIN));
    }
    brims
}

/// Floods spread from the rivers, the shallowest first. A dyke stops one until the water is over its top.
/// Only a river's points have a `thinning`.
fn banks(
    land: Land<'_>,
    drainage: &Drainage,
    thinning: &[Option<f32>],
    [metres, cell_metres]: [f32; 2],
) -> Vec<Bank> {
    let brims = brims(land, drainage);
    let mut banks = vec![Bank { river: NOWHERE, rise: DEEPEST_FLOOD, away: 0.0 }; thinning.len()];
    // A float that is not negative sorts as its bits do.
    let mut waiting = BinaryHeap::new();
    for (point, thinning) in
        thinning.iter().enumerate().filter_map(|(point, own)| Some((point, (*own)?)))
    {
        // A flood must be wide enough to count for the river's own cell.
        banks[point] = Bank {
            river: point as u32,
            rise: (thinning * cell_metres / 4.0).min(DEEPEST_FLOOD),
            away: 0.0,
        };
        waiting.push(Reverse((banks[point].rise.to_bits(), point as u32)));
    }
    while let Some(Reverse((bits, point))) = waiting.pop() {
        let (point, Bank { river, rise, away }) = (point as usize, banks[point as usize]);
        let Some(thinner) = thinning[river as usize].filter(|_| bits == rise.to_bits()) else {
            continue;
        };
        let bank = land.points[river as usize].low;
        let across = if point == river as usize { 0 } else { land.height(point) - bank };
        for (other, length) in land.around(point).filter(|&(other, _)| thinning[other].is_none()) {
            // Water runs off ground that falls away from the river, unless that is a hollow.
            let over = (land.points[other].low - bank).max(across).max((bank - brims[other]) / 2);
            let rise = rise.max(FIELDS.height.amount(over)) + thinner * metres * length;
            if rise < banks[other].rise && land.points[other].body != Body::SEA {
                banks[other] = Bank { river, rise, away: away + metres * length };
                waiting.push(Reverse((rise.to_bits(), other as u32)));
            }
        }
    }
    banks
}
