//! The heights, surfaces and sun that 0.2 gave each cell.

use super::World;
use super::cells::{Cell, LAND, SEA};
use crate::base::error::{Error, Result};
use crate::base::size::zeroed;
use crate::map::HeightMap;
use crate::save::packing::unpack;

/// Heights are in 256ths of a metre above this depth, and have 22 bits.
pub const DEEPEST: i32 = 4096;
const HIGHEST: i32 = (1 << 22) - 1;

/// Cells that hold only their terrain. The packed heights are read only if there is no map.
pub fn read(
    world: &World,
    map: Option<&HeightMap>,
    [surfaces, edges, heights]: [&[u8]; 3],
) -> Result<Vec<Cell>> {
    let (size, width) = (world.placement.size, world.placement.size.width as usize);
    let (changes, edges) = (unpack(surfaces, size.cells())?, unpack(edges, 2 * width)?);
    let heights = if map.is_some() { Vec::new() } else { unpack(heights, 3 * size.cells())? };
    let (mut cells, mut surface): (Vec<Cell>, u8) = (zeroed(size.cells())?, 0);
    for at in 0..cells.len() {
        surface =
            Some(surface ^ changes[at]).filter(|&surface| surface <= SEA).ok_or(Error::Damaged)?;
        let height = if let Some(map) = map {
            let top = if surface == LAND { map.levels()[at] } else { map.levels()[at].max(0.0) };
            let metres =
                f64::from(top) * map.unit_metres(world.options.level_metres) + f64::from(DEEPEST);
            ((256.0 * metres + 0.5) as i32).clamp(0, HIGHEST)
        } else {
            // Three runs hold the bytes of each miss of `left + above - above left`.
            let [low, middle, high] = [0, 1, 2].map(|run| heights[run * cells.len() + at]);
            let miss = i32::from_le_bytes([low, middle, high, 0]);
            let back =
                |is_there: bool, count: usize| if is_there { cells[at - count].height } else { 0 };
            let (has_left, has_above) = (at % width > 0, at >= width);
            let trend =
                back(has_left, 1) + back(has_above, width) - back(has_left && has_above, width + 1);
            (trend + (miss >> 1 ^ -(miss & 1))) & HIGHEST
        };
        (cells[at].surface, cells[at].height) = (surface, height);
    }

    let [top, bottom] = world.options.degrees_north();
    let run = world.options.cell_metres_in(world.placement.world) * 2.0;
    let northward = (if top >= bottom { 1.0 } else { -1.0 } / 256.0 / run) as f32;
    for row in 1..size.height as usize - 1 {
        let y = (f64::from(world.placement.origin[1]) + row as f64 + 0.5)
            / f64::from(world.placement.world[1]);
        let degrees = world.options.hemisphere.degrees_north(y.clamp(0.0, 1.0));
        let strength = 127.0 * (degrees / 35.0).clamp(-1.0, 1.0) as f32;
        for at in row * width..(row + 1) * width {
            let slope = (cells[at - width].height - cells[at + width].height) as f32 * northward;
            if cells[at].surface == LAND {
                cells[at].sun = (strength * slope / (slope.abs() + 0.35)) as i8;
            }
        }
    }
    // The slopes of the first and last rows depended on what lay outside the map.
    for (at, sun) in (0..width).chain(size.cells() - width..).zip(edges) {
        cells[at].sun = sun as i8;
    }
    Ok(cells)
}
