//! Where the water of each point of the relief goes.
//!
//! It is found by a *priority flood*: starting from the sea and the world's edges, the lowest point beside those that are
//! done is done next, and drains to one of them. So water finds its way out of every hollow, by the lowest pass.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::map::{Body, Point};
use crate::model::simulation::ground::FIELDS;

/// In place of a point's number.
pub const NOWHERE: u32 = u32::MAX;

/// The eight ways from a point, and how long each is.
const WAYS: [(i32, i32, f32); 8] = {
    let long = std::f32::consts::SQRT_2;
    [
        (0, -1, 1.),
        (1, 0, 1.),
        (0, 1, 1.),
        (-1, 0, 1.),
        (1, -1, long),
        (1, 1, long),
        (-1, 1, long),
        (-1, -1, long),
    ]
};

/// The points of a relief, and which are beside which.
#[derive(Clone, Copy, Debug)]
pub struct Land<'a> {
    pub points: &'a [Point<i32>],
    pub size: [usize; 2],
    pub wraps: bool,
}

#[derive(Debug)]
pub struct Drainage {
    /// The point that each drains to. It is [`NOWHERE`] for the sea, and where water leaves the world.
    pub next: Vec<u32>,
    /// Each point comes after the one that it drains to.
    pub order: Vec<u32>,
}

/// A point that waits its turn, and how it was reached. They go in order of their fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting(u64);

impl Waiting {
    /// The sea and the rivers that a map has marked go first, so that those keep to their beds.
    const WATER: u64 = 0;
    const MOUTH: u64 = 1;
    const LAND: u64 = 2;

    /// `effort` is that of crossing level ground to get here.
    fn new(turn: u64, height: i32, effort: u32, point: usize) -> Self {
        let height = (height - FIELDS.height.least) as u64;
        Self(turn << 62 | height << 40 | u64::from(effort.min(0xff_ffff)) << 16 | point as u64)
    }

    fn point(self) -> usize {
        self.0 as u16 as usize
    }

    fn effort(self) -> u32 {
        (self.0 >> 16) as u32 & 0xff_ffff
    }
}

impl Land<'_> {
    pub fn place(&self, point: usize) -> [i32; 2] {
        [point % self.size[0], point / self.size[0]].map(|at| at as i32)
    }

    /// Each point beside one, and how far away it is.
    pub fn around(&self, point: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        let ([col, row], [width, height]) = (self.place(point), self.size.map(|side| side as i32));
        let wraps = self.wraps;
        WAYS.into_iter().filter_map(move |(across, down, length)| {
            let (col, row) = (col + across, row + down);
            let col = if wraps && !(0..width).contains(&col) { col.rem_euclid(width) } else { col };
            let is_inside = (0..width).contains(&col) && (0..height).contains(&row);
            is_inside.then(|| ((row * width + col) as usize, length))
        })
    }

    /// The way out of the world from a point on its edge. One that is a single line of points is left only by its ends.
    pub fn way_out(&self, point: usize) -> Option<[i32; 2]> {
        let [across, down] = [0, 1].map(|axis| {
            let (at, last) = (self.place(point)[axis], self.size[axis] as i32 - 1);
            (i32::from(at == last) - i32::from(at == 0)) * i32::from(axis == 1 || !self.wraps)
        });
        (across != 0 || down != 0).then_some([across, down * i32::from(across == 0)])
    }

    /// Halfway between its lowest cell and its mean, so that both a gorge and a dam count. Water is level.
    pub fn height(&self, point: usize) -> i32 {
        let Point { mean, low, body, .. } = self.points[point];
        if body == Body::LAND { (mean.0 + low) / 2 } else { low }
    }

    /// `entries` are points where rivers come into the world.
    pub fn drainage(&self, entries: &[usize]) -> Drainage {
        let count = self.points.len();
        let (mut next, mut order) = (vec![NOWHERE; count], Vec::with_capacity(count));
        let (mut best, mut is_done) = (self.starts(entries), vec![false; count]);
        let is_outlet: Vec<bool> = best.iter().map(Option::is_some).collect();
        let mut waiting: BinaryHeap<_> = best.iter().flatten().copied().map(Reverse).collect();
        while let Some(Reverse(turn)) = waiting.pop() {
            let point = turn.point();
            if std::mem::replace(&mut is_done[point], true) {
                continue;
            }
            order.push(point as u32);
            let (height, body) = (self.height(point), self.points[point].body);
            if body == Body::LAND {
                next[point] =
                    self.steepest(point, &is_done, is_outlet[point]).unwrap_or(next[point]);
            }
            let is_in_bed =
                body != Body::LAND && (body != Body::LAKE || turn.0 >> 62 == Waiting::WATER);
            for (other, length) in self.around(point).filter(|&(other, _)| !is_done[other]) {
                let (its_height, its_body) = (self.height(other), self.points[other].body);
                let follows = its_body == Body::RIVER || is_in_bed && its_body == Body::LAKE;
                let so_far =
                    if its_height == height || follows && is_in_bed { turn.effort() } else { 0 };
                let effort = so_far + (length * roughness(self.place(other))) as u32;
                let reached = match follows {
                    true => Waiting::new(Waiting::WATER, 0, effort, other),
                    false => Waiting::new(Waiting::LAND, its_height, effort, other),
                };
                if best[other].is_none_or(|known| reached < known) {
                    (best[other], next[other]) = (Some(reached), point as u32);
                    waiting.push(Reverse(reached));
                }
            }
        }
        Drainage { next, order }
    }

    /// The sea, and the edges.
    fn starts(&self, entries: &[usize]) -> Vec<Option<Waiting>> {
        let (lowest, longer) = (self.lowest_of_each_water(), self.size[0].max(self.size[1]));
        // Each side that a river comes in by, and its height there. Only lower ground on that side lets water out.
        let closed: Vec<_> =
            entries.iter().map(|&entry| (self.way_out(entry), self.height(entry))).collect();
        let start = |point: usize| {
            let (height, body) = (self.height(point), self.points[point].body);
            if body == Body::SEA {
                return Some(Waiting::new(Waiting::WATER, FIELDS.height.least, 0, point));
            }
            let way = Some(self.way_out(point)?);
            if closed.iter().any(|&(side, entry)| side == way && height >= entry) {
                return None;
            }
            // On a plain, a few places on the edge get a head start, and so gather rivers.
            let behind = chance(self.place(point), 0).sqrt() * 40.0 * longer as f32;
            Some(match body == Body::RIVER && height == lowest[point] {
                true => Waiting::new(Waiting::MOUTH, height, 0, point),
                false => Waiting::new(Waiting::LAND, height, behind as u32, point),
            })
        };
        let mut starts: Vec<_> = (0..self.points.len()).map(start).collect();
        if starts.iter().all(Option::is_none) {
            let point = (0..starts.len()).min_by_key(|&point| self.height(point)).unwrap_or(0);
            starts[point] = Some(Waiting::new(Waiting::LAND, self.height(point), 0, point));
        }
        starts
    }

    /// For each point of a marked river, the least height of all the fresh water that it is joined to.
    fn lowest_of_each_water(&self) -> Vec<i32> {
        let mut lowest = vec![i32::MAX; self.points.len()];
        for first in (0..lowest.len()).filter(|&point| self.points[point].body == Body::RIVER) {
            let (mut joined, mut seen) =
                (Vec::from_iter((lowest[first] == i32::MAX).then_some(first)), 0);
            while let Some(&point) = joined.get(seen) {
                seen += 1;
                for (other, _) in self.around(point) {
                    if [Body::RIVER, Body::LAKE].contains(&self.points[other].body)
                        && lowest[other] == i32::MAX
                    {
                        lowest[other] = 0;
                        joined.push(other);
                    }
                }
            }
            let least = joined.iter().map(|&point| self.height(point)).min().unwrap_or(0);
            joined.into_iter().for_each(|point| lowest[point] = least);
        }
        lowest
    }

    /// The way down from a point, to one that is done or out of the world. Chance sways it a little, so that water on an even
    /// slope gathers, and does not run in ruled lines.
    fn steepest(&self, point: usize, is_done: &[bool], is_outlet: bool) -> Option<u32> {
        let (height, place) = (self.height(point), self.place(point));
        let fall = |(other, length): (usize, f32)| {
            let sway = 0.7 + 0.6 * chance(place, other as u32);
            (other as u32, (height - self.height(other)) as f32 / length * sway)
        };
        // Beyond the edge, the ground is taken to slope on as it does inside.
        let out = self.way_out(point).filter(|_| is_outlet).map(|[across, down]| {
            let inside = (place[1] - down) * self.size[0] as i32 + place[0] - across;
            (NOWHERE, (self.height(inside as usize) - height) as f32)
        });
        let ways = self.around(point).filter(|&(other, _)| is_done[other]).map(fall).chain(out);
        ways.filter(|way| way.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|way| way.0)
    }
}

/// From 0 to 1.
fn chance([col, row]: [i32; 2], salt: u32) -> f32 {
    let bits = (col as u32).wrapping_mul(0x9e37_79b1)
        ^ (row as u32).wrapping_mul(0x85eb_ca77)
        ^ salt.wrapping_mul(0x27d4_eb2f);
    let bits = (bits ^ bits >> 15).wrapping_mul(0xc2b2_ae3d);
    f32::from((bits ^ bits >> 13) as u16) / 65_535.0
}

/// The effort of crossing a level point. It is least along winding lines, which rivers then follow.
fn roughness([col, row]: [i32; 2]) -> f32 {
    // The axes are turned, so that the lines do not keep to them.
    let swell = |across: i32, down: i32, length: i32| {
        let [(left, x), (top, y)] = [across, down]
            .map(|at| (at.div_euclid(length), at.rem_euclid(length) as f32 / length as f32));
        let mix = |a: f32, b: f32, weight: f32| a + (b - a) * weight;
        let [above, below] =
            [top, top + 1].map(|top| mix(chance([left, top], 1), chance([left + 1, top], 1), x));
        mix(above, below, y) - 0.5
    };
    let off_the_line =
        swell(2 * col + row, 2 * row - col, 11) + 0.8 * swell(col - 3 * row, row + 3 * col, 41);
    3.0 + 160.0 * off_the_line.abs()
}
