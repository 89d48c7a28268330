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
const THINNING: [f32; 3] = [0.01, -0.4, 100.0];

/// A great flood of that river is about so many metres deep. That goes by this power of the catchment, up to so many metres.
const GREAT_FLOOD: [f32; 3] = [0.6, 0.2, 8.0];

/// No flood is more than so many metres deep.
const DEEPEST_FLOOD: f32 = 12.0;

/// Ground is damper for lying less than so many metres above a river, unless its points are more than so many metres apart.
const BANK_METRES: f32 = 4.0;
const WIDEST_BANK: f32 = 2000.0;

/// How a point lies to a river that may flood it.
#[derive(Clone, Copy, Debug)]
pub struct Bank {
    /// That river's point, or [`NOWHERE`].
    pub river: u32,
    /// The metres that the water must rise above the river's banks.
    pub rise: f32,
}

#[derive(Debug)]
pub struct Streams {
    pub drainage: Drainage,
    /// The area that drains through each point, with its own.
    pub km2: Vec<f32>,
    pub is_river: Vec<bool>,
    /// To the river that would flood each point first, and to the one whose great flood would be deepest there.
    pub banks: [Vec<Bank>; 2],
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
        let banks = [0.0, GREAT_FLOOD[2]].map(|deepest| {
            let flood = |point: usize| {
                let by_size =
                    |[of_one, power, _]: [f32; 3]| of_one * libm::powf(sizes[point], power);
                is_river[point].then(|| [by_size(THINNING), by_size(GREAT_FLOOD).min(deepest)])
            };
            banks(
                land,
                &drainage,
                &Vec::from_iter((0..count).map(flood)),
                [metres, world.cell_metres()],
            )
        });
        Self { banks, drainage, km2, is_river }
    }

    /// How many points a point is from a river's, or from the nearest that follows that one.
    pub fn away(&self, land: Land<'_>, point: usize, river: usize) -> f32 {
        let [col, row] = land.place(point);
        let squared = |river: u32| {
            let [x, y] = land.place(river as usize);
            let across = col.abs_diff(x);
            (if land.wraps { across.min(land.size[0] as u32 - across) } else { across }).pow(2)
                + row.abs_diff(y).pow(2)
        };
        let nearer = |&river: &u32| {
            Some(self.drainage.next[river as usize])
                .filter(|&next| next != NOWHERE && squared(next) <= squared(river))
        };
        (std::iter::successors(Some(river as u32), nearer).last().map_or(0, squared) as f32).sqrt()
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
            let bank = (1.0 - self.banks[0][point].rise / BANK_METRES).max(0.0);
            let hollow = FIELDS.height.amount(brims[point] - height).min(1.0);
            near * (gathered + 2.0 * sunk / (sunk.abs() + 0.03) + 2.5 * bank + 2.0 * hollow)
                .clamp(LIE.damp.least as f32, LIE.damp.most() as f32)
        };
        (0..land.points.len()).map(damp).collect()
    }

    pub fn bytes(&self) -> usize {
        self.km2.len() * size_of::<([u32; 2], f32, [Bank; 2])>()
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

/// Floods spread from the rivers, the deepest first. A dyke stops one until the water is over its top.
/// Only a river's points have `floods`, which are how fast its flood thins, and how deep it is at the river.
fn banks(
    land: Land<'_>,
    drainage: &Drainage,
    floods: &[Option<[f32; 2]>],
    [metres, cell_metres]: [f32; 2],
) -> Vec<Bank> {
    let brims = brims(land, drainage);
    let mut banks = vec![Bank { river: NOWHERE, rise: DEEPEST_FLOOD }; floods.len()];
    // How far each point is from having the deepest flood of all. A float that is not negative sorts as its bits do.
    let (mut ranks, mut waiting) = (vec![u32::MAX; floods.len()], BinaryHeap::new());
    let rank = |rise: f32, great: f32| (rise + (GREAT_FLOOD[2] - great)).to_bits();
    for (point, own) in floods.iter().enumerate() {
        let Some([thinning, great]) = *own else { continue };
        // A flood must be wide enough to count for the river's own cell.
        let rise = (thinning * cell_metres / 4.0).min(DEEPEST_FLOOD);
        (banks[point], ranks[point]) = (Bank { river: point as u32, rise }, rank(rise, great));
        waiting.push(Reverse((ranks[point], point as u32)));
    }
    while let Some(Reverse((own_rank, point))) = waiting.pop() {
        let (point, Bank { river, rise }) = (point as usize, banks[point as usize]);
        let Some([thinning, great]) = floods[river as usize].filter(|_| own_rank == ranks[point])
        else {
            continue;
        };
        let bank = land.points[river as usize].low;
        let across = if point == river as usize { 0 } else { land.height(point) - bank };
        for (other, length) in land.around(point) {
            // Water runs off ground that falls away from the river, unless that is a hollow.
            let over = (land.points[other].low - bank).max(across).max((bank - brims[other]) / 2);
            let rise = rise.max(FIELDS.height.amount(over)) + thinning * metres * length;
            let is_deeper = rise < DEEPEST_FLOOD && rank(rise, great) < ranks[other];
            if is_deeper && land.points[other].body != Body::SEA {
                banks[other] = Bank { river, rise };
                ranks[other] = rank(rise, great);
                waiting.push(Reverse((ranks[other], other as u32)));
            }
        }
    }
    banks
}
