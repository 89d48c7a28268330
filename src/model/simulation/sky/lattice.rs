//! The coarse grid on which the sky is worked out, and where each cell lies on it.
//!
//! The lattice belongs to the world. A map takes the part that covers it, so tiles agree.

use std::ops::Range;

use crate::base::lanes::Lanes;
use crate::map::{Placement, SURVEY_SIDE, coarse_size};

/// The fractional bits of a position on the lattice.
pub const FRACTION_BITS: u32 = 23;

/// The most cells between two points. Without it, an endless world would have one cloud.
const WIDEST: u32 = 1024;

/// One direction of a lattice. Point `n` of the world lies at the middle of its `n`th interval.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// How many intervals the world has. `pitch` is rounded, so that is not quite a whole number.
    pub length: f64,
    /// The world's number for this map's point 0, and how many points the map needs.
    pub first: i64,
    pub points: usize,
    /// The position of this map's cell 0, and the distance to the next cell.
    pub start: u32,
    pub pitch: u32,
}

/// The pitch, of `least` or a little more, at which `cells` come nearest to a whole number of intervals. If a vast world
/// wraps, its two edges then blend the same points.
fn closing_pitch(cells: u64, least: i64) -> i64 {
    let miss =
        |pitch: &i64| (((cells * *pitch as u64) << (64 - FRACTION_BITS)) as i64).unsigned_abs();
    (least..least + least / 8).min_by_key(miss).unwrap_or(least)
}

impl Axis {
    /// The two axes for a map, with `side` intervals along the longer side of its world.
    pub fn pair(placement: &Placement, side: u32) -> [Self; 2] {
        let (Placement { size, origin, world, .. }, coarse) =
            (placement, coarse_size(placement.world, side));
        [0, 1].map(|axis| {
            let intervals = coarse[axis].max(world[axis].div_ceil(WIDEST));
            let cells = u64::from(world[axis]);
            let pitch = (((u64::from(intervals) << FRACTION_BITS) + cells / 2) / cells) as i64;
            let is_vast = axis == 0 && intervals > SURVEY_SIDE;
            let pitch = if is_vast { closing_pitch(cells, pitch) } else { pitch };
            let start = i64::from(origin[axis]) * pitch + (pitch - (1 << FRACTION_BITS)) / 2;
            let first = start >> FRACTION_BITS;
            let start = start - (first << FRACTION_BITS);
            let last = start + i64::from([size.width, size.height][axis] - 1) * pitch;
            let points = (last >> FRACTION_BITS) as usize + 2;
            let length = cells as f64 * pitch as f64 / f64::from(1 << FRACTION_BITS);
            Self { length, first, points, start: start as u32, pitch: pitch as u32 }
        })
    }

    /// How far along the world one of the map's points is, from 0 to 1 or a little outside.
    pub fn share_at(&self, point: usize) -> f64 {
        ((self.first + point as i64) as f64 + 0.5) / self.length
    }

    /// The point at or before a cell, and the weight of the next one, out of 256.
    #[inline]
    pub fn locate(&self, cell: usize) -> (usize, i32) {
        let (point, weight) = self.locate_each(cell as i32);
        (point as usize, weight)
    }

    #[inline(always)]
    pub fn locate_each<L: Lanes>(&self, cells: L) -> (L, L) {
        let position = cells * self.pitch as i32 + self.start as i32;
        (position >> FRACTION_BITS, (position >> (FRACTION_BITS - 8)) & 255)
    }

    /// The points that some cells are blended from.
    pub fn around(&self, cells: &Range<usize>) -> Range<usize> {
        self.locate(cells.start).0..self.locate(cells.end - 1).0 + 2
    }

    /// The most cells that fit in so many intervals.
    #[cfg(gpu)]
    pub fn cells_in(&self, intervals: usize) -> usize {
        (((intervals as u64) << FRACTION_BITS) / u64::from(self.pitch)).min(1 << 16) as usize
    }

    /// Its `start` and `pitch` for a shader that is given only the points from `first` on.
    #[cfg(gpu)]
    pub fn starting_at(&self, first: usize) -> [i32; 2] {
        [self.start as i32 - ((first as i32) << FRACTION_BITS), self.pitch as i32]
    }
}

/// Blends two points with a weight from [`Axis::locate`]. Rows are blended first, and then columns.
#[inline(always)]
pub fn mix<L: Lanes>(first: L, second: L, weight: L) -> L {
    first + (((second - first) * weight) >> 8)
}
