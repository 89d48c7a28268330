//! A whole world's heights on a coarser grid, for what acts from afar: shade, rain shadows and long slides of snow.

use super::Top;
use crate::base::parallel::map_range;

/// A world with no more cells is its own relief.
const MOST_POINTS: u64 = 1 << 16;

/// The width and height of a world's relief.
pub fn relief_size(world: [u32; 2]) -> [usize; 2] {
    let size = |step: u64| world.map(|cells| u64::from(cells).div_ceil(step));
    let [width, height] = world.map(u64::from);
    let least = (width * height / MOST_POINTS).isqrt().max(width.max(height) / MOST_POINTS).max(1);
    let fitting = (least..).map(size).find(|size| size[0] * size[1] <= MOST_POINTS);
    fitting.unwrap_or([1; 2]).map(|points| points as usize)
}

/// The mean top of the cells under each point, which is land if half of them are. `row_of` gives any row.
pub fn relief_of<Row: Iterator<Item = Top>>(
    world: [u32; 2],
    row_of: impl Fn(usize) -> Row + Sync,
) -> Vec<Top> {
    let ([width, height], size) = (world.map(|cells| cells as usize), relief_size(world));
    let under = |point: usize, axis: usize| {
        let [start, end] = [point, point + 1].map(|at| at * world[axis] as usize / size[axis]);
        start..end
    };
    let row = |point: usize| {
        let (mut sums, mut lands) = (vec![0.0f32; width], vec![0u32; width]);
        for row in under(point, 1) {
            for ((sum, land), top) in sums.iter_mut().zip(&mut lands).zip(row_of(row)) {
                (*sum, *land) = (*sum + top.0, *land + u32::from(top.1));
            }
        }
        let mean = |across: usize| {
            let cols = under(across, 0);
            let count = cols.len() * under(point, 1).len();
            let land: u32 = lands[cols.clone()].iter().sum();
            Top(sums[cols].iter().sum::<f32>() / count as f32, 2 * land as usize >= count)
        };
        (0..size[0]).map(mean).collect::<Vec<_>>()
    };
    map_range(size[1], width * height, row).concat()
}
