//! A whole world's heights on a coarser grid, for what acts from afar: shade, rain shadows, long slides of snow,
//! and rivers.

use std::ops::Range;

use super::{Body, Top};
use crate::base::parallel::map_range;

/// A world with no more cells is its own relief.
const MOST_POINTS: u64 = 1 << 16;

/// What is kept of the cells under one point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point<T = f32> {
    /// Their mean top, which is land if half of them are.
    pub mean: Top<T>,
    /// The one that water would run to: the sea, a river, or else the lowest. These are its top, its body, and how far
    /// across and down it lies among them.
    pub low: T,
    pub body: Body,
    pub within: [u16; 2],
}

impl<T: Copy> Point<T> {
    pub fn with_heights<U>(&self, of: impl Fn(T) -> U) -> Point<U> {
        let Self { mean, low, body, within } = *self;
        Point { mean: Top(of(mean.0), mean.1), low: of(low), body, within }
    }
}

/// The columns or rows under a point, along a side that has so many cells and so many points.
pub fn cells_under(point: usize, cells: u32, points: usize) -> Range<usize> {
    let [start, end] =
        [point, point + 1].map(|at| (at as u64 * u64::from(cells) / points as u64) as usize);
    start..end
}

/// The point that a column or row lies under, along such a side.
pub fn point_over(cell: u32, cells: u32, points: usize) -> usize {
    (((u64::from(cell) + 1) * points as u64 - 1) / u64::from(cells)) as usize
}

/// The width and height of a world's relief.
pub fn relief_size(world: [u32; 2]) -> [usize; 2] {
    let size = |step: u64| world.map(|cells| u64::from(cells).div_ceil(step));
    let [width, height] = world.map(u64::from);
    let least = (width * height / MOST_POINTS).isqrt().max(width.max(height) / MOST_POINTS).max(1);
    let fitting = (least..).map(size).find(|size| size[0] * size[1] <= MOST_POINTS);
    fitting.unwrap_or([1; 2]).map(|points| points as usize)
}

/// `row_of` gives any row, as the top and the body at any column.
pub fn relief_of<Row: Fn(usize) -> (f32, Body)>(
    world: [u32; 2],
    row_of: impl Fn(usize) -> Row + Sync,
) -> Vec<Point> {
    let ([width, height], size) = (world.map(|cells| cells as usize), relief_size(world));
    let row = |down: usize| {
        let rows = cells_under(down, world[1], size[1]);
        let (mut sums, mut lands) = (vec![0.0f32; width], vec![0u32; width]);
        let mut lowest = vec![(f32::INFINITY, rows.start); width];
        for row in from_the_middle(rows.clone()) {
            let cells = row_of(row);
            for (col, ((sum, land), lowest)) in
                sums.iter_mut().zip(&mut lands).zip(&mut lowest).enumerate()
            {
                let (top, body) = cells(col);
                (*sum, *land) = (*sum + top, *land + u32::from(body == Body::LAND));
                let rank = if body == Body::SEA { f32::NEG_INFINITY } else { top };
                let rank = if body == Body::RIVER { f32::MIN } else { rank };
                *lowest = if rank < lowest.0 { (rank, row) } else { *lowest };
            }
        }
        let point = |across: usize| {
            let cols = cells_under(across, world[0], size[0]);
            let (count, land) = (cols.len() * rows.len(), lands[cols.clone()].iter().sum::<u32>());
            let lower =
                |best: usize, col: usize| if lowest[col].0 < lowest[best].0 { col } else { best };
            let col = from_the_middle(cols.clone()).reduce(lower).unwrap_or(cols.start);
            let (low, body) = row_of(lowest[col].1)(col);
            Point {
                within: [col - cols.start, lowest[col].1 - rows.start].map(|cells| cells as u16),
                mean: Top(
                    sums[cols].iter().sum::<f32>() / count as f32,
                    2 * land as usize >= count,
                ),
                low,
                body,
            }
        };
        (0..size[0]).map(point).collect::<Vec<_>>()
    };
    map_range(size[1], width * height, row).concat()
}

/// Of several cells that are equally low, this order keeps the one nearest the middle.
fn from_the_middle(all: Range<usize>) -> impl Iterator<Item = usize> {
    let middle = all.start + all.len() / 2;
    (0..all.len())
        .map(move |at| if at % 2 == 0 { middle + at / 2 } else { middle - at.div_ceil(2) })
}
