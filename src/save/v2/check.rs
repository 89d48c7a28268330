//! The checksum that 0.2 stored, which is the only thing in its saves that tells a wrong map.
//!
//! Cells read with a slightly wrong map look like a true save of that map, so no test of their values can tell. And
//! the checksum starts from the texture, whose first two bytes came from the normal year. So it takes all of
//! that release's geography to work out.

use xxhash_rust::xxh3::Xxh3;

use super::World;
use super::cells::{Cell, LAND, byte_of_heat};
use super::geography::{Air, survey};
use super::terrain::DEEPEST;
use super::winds::Grid;
use crate::map::Placement;

pub fn checksum(world: &World, cells: &[Cell]) -> u64 {
    let (width, (lattice, air)) = (world.placement.size.width as usize, world.air());
    let blend = |a: Air, b: Air, weight: f32| -> Air {
        std::array::from_fn(|at| a[at] + (b[at] - a[at]) * weight)
    };
    let word = |plane: usize, col: usize, row: usize, cell: &Cell| match plane {
        0 => {
            let ((left, across), (top, down)) = (lattice[0].locate(col), lattice[1].locate(row));
            let points = &air[top * lattice[0].points + left..];
            let [west, east] =
                [0, 1].map(|at| blend(points[at], points[at + lattice[0].points], down));
            let [warmest, moisture] = base_bytes(cell, blend(west, east, across));
            [warmest, moisture, cell.snow, cell.temperature]
        }
        1 => (u32::from(cell.water) | u32::from(cell.depth) << 16).to_le_bytes(),
        2 => [cell.heat as u8, (cell.heat >> 8) as u8, cell.wetness, cell.snow_before],
        _ => {
            let [fraction, low, high, _] = cell.height.to_le_bytes();
            [low, high | cell.surface << 6, cell.sun as u8, fraction]
        }
    };
    (0..4).fold(0, |seed, plane| {
        let mut hash = Xxh3::with_seed(seed);
        for (row, cells) in cells.chunks(width).enumerate() {
            let words = cells.iter().enumerate().map(|(col, cell)| word(plane, col, row, cell));
            hash.update(words.collect::<Vec<_>>().as_flattened());
        }
        hash.digest()
    })
}

fn base_bytes(cell: &Cell, [mean, cos, sin, mm]: Air) -> [u8; 2] {
    let metres = (cell.height >> 8) - DEEPEST;
    let mean = mean + (3 * i32::from(cell.sun) - ((metres * 328) >> 8)) as f32 / 256.0;
    let warmest = byte_of_heat(((mean + (cos * cos + sin * sin).sqrt()) * 256.0) as i32);
    let fallen = mm * (256 + ((metres.clamp(0, 3000) * 315) >> 12)) as f32 / 256.0;
    let dried = 380.0 + 22.0 * mean.max(0.0);
    let moisture = (250.0 * fallen * fallen / (fallen * fallen + dried * dried)) as u8;
    [warmest as u8, if cell.surface == LAND { moisture } else { 255 }]
}

impl World {
    /// The lattice, and the normal year at each of its points.
    fn air(&self) -> ([Axis; 2], Vec<Air>) {
        let Self { options, placement: placement @ Placement { world, .. }, overview } = self;
        let (longer, cell_km) =
            (usize::from(world[1] > world[0]), options.cell_metres_in(*world) / 1000.0);
        let is_region = options.spans_globe || cell_km * f64::from(world[longer]) >= 500.0;
        let lattice @ [cols, rows] =
            [0, 1].map(|axis| Axis::new(placement, if is_region { 180 } else { 48 }, axis));
        let (wraps, [width, height]) =
            (options.spans_globe || placement.wraps, coarse_size(*world, 180).map(i64::from));
        let surveyed = overview.as_ref().map(|bytes| {
            let interval_km =
                cell_km * f64::from(world[longer]) / f64::from(lattice[longer].intervals);
            let size = [width, height].map(|side| side as usize);
            let grid = Grid::new(
                size,
                options.degrees_north(),
                (!options.spans_globe).then_some(interval_km),
                wraps,
            );
            survey(grid, bytes, options.continentality)
        });
        let mut all = Vec::new();
        for row in (rows.first..).take(rows.points) {
            if let Some(air) = &surveyed {
                let on_map =
                    |col: i64| if wraps { col.rem_euclid(width) } else { col.clamp(0, width - 1) };
                let first = row.clamp(0, height - 1) * width;
                all.extend(
                    (cols.first..).take(cols.points).map(|col| air[(first + on_map(col)) as usize]),
                );
            } else {
                let y = (row as f64 + 0.5) / f64::from(rows.intervals);
                let point = Grid::new(
                    [1, 1],
                    [options.hemisphere.degrees_north(y.clamp(0.0, 1.0)); 2],
                    Some(0.0),
                    false,
                );
                all.resize(
                    all.len() + cols.points,
                    survey(point, &[255, 0], options.continentality)[0],
                );
            }
        }
        for [mean, _, _, mm] in &mut all {
            *mean += options.warmer_celsius as f32;
            *mm *= options.precipitation_scale as f32;
        }
        (lattice, all)
    }
}

/// The width and height of a grid over `world` that has at most `side` cells along its longer side.
pub fn coarse_size(world: [u32; 2], side: u64) -> [u32; 2] {
    let longer = u64::from(world[0].max(world[1]));
    world.map(|cells| (u64::from(cells) * longer.min(side)).div_ceil(longer) as u32)
}

/// One direction of the lattice. A position on it has 23 fractional bits.
#[derive(Clone, Copy)]
struct Axis {
    intervals: u32,
    first: i64,
    points: usize,
    start: i64,
    pitch: i64,
}

impl Axis {
    fn new(Placement { size, origin, world, .. }: &Placement, side: u64, axis: usize) -> Self {
        let (intervals, cells) = (
            coarse_size(*world, side)[axis].max(world[axis].div_ceil(1024)),
            i64::from(world[axis]),
        );
        let pitch = ((i64::from(intervals) << 23) + cells / 2) / cells;
        let position = i64::from(origin[axis]) * pitch + (pitch - (1 << 23)) / 2;
        let (first, start) = (position >> 23, position & ((1 << 23) - 1));
        let last = start + i64::from([size.width, size.height][axis] - 1) * pitch;
        Self { intervals, first, points: (last >> 23) as usize + 2, start, pitch }
    }

    /// The point at or before a cell, and the weight of the next.
    fn locate(&self, cell: usize) -> (usize, f32) {
        let position = self.start + cell as i64 * self.pitch;
        ((position >> 23) as usize, (position >> 15 & 255) as f32 / 256.0)
    }
}
