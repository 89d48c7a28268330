//! The terrain plane as a save holds it: always the surfaces and the sun at its edges, and the heights too
//! if there is to be no map.

use super::ground::{METRES, TERRAIN};
use super::terrain::{BODIES, body_of, height_of};
use super::world::World;
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::packing::{pack, unpack};
use crate::base::size::zeroed;
use crate::map::Body;
use crate::store::Plane;

/// The channel of the terrain plane that holds the sun.
const SUN: usize = 2;

/// Each cell's surface, XOR the one before. A map cannot give them, since terraforming leaves a history.
pub fn pack_surfaces(planes: &[Plane]) -> Result<Vec<u8>> {
    let (mut bytes, mut last): (Vec<u8>, _) = (zeroed(planes[0].cells().len())?, 0);
    for (byte, &cell) in bytes.iter_mut().zip(planes[TERRAIN].cells()) {
        let surface = body_of(cell) as u8;
        *byte = surface ^ std::mem::replace(&mut last, surface);
    }
    Ok(pack(&bytes))
}

pub fn unpack_surfaces(packed: &[u8], cells: usize) -> Result<Vec<Body>> {
    let mut last = 0;
    let body = |byte: u8| {
        last ^= byte;
        BODIES.get(usize::from(last)).copied().ok_or(Error::Damaged)
    };
    unpack(packed, cells)?.into_iter().map(body).collect()
}

impl World {
    /// The cells of the first and last rows. Their slopes depend on what lies outside the map.
    fn edges(&self) -> impl Iterator<Item = usize> + use<> {
        let (width, cells) = (self.placement.size.width as usize, self.placement.size.cells());
        (0..width).chain(cells - width..cells)
    }

    pub fn pack_edges(&self, planes: &[Plane]) -> Vec<u8> {
        pack(&self.edges().map(|index| planes[TERRAIN].cells()[index][SUN]).collect::<Vec<_>>())
    }

    pub fn unpack_edges(&self, packed: &[u8], terrain: &mut [Cell]) -> Result<()> {
        let bytes = unpack(packed, self.edges().count())?;
        self.edges().zip(bytes).for_each(|(index, sun)| terrain[index][SUN] = sun);
        Ok(())
    }

    /// Three runs of a byte for each cell, which hold how its height misses the trend of its neighbours.
    pub fn pack_heights(&self, planes: &[Plane]) -> Result<Vec<u8>> {
        let (terrain, width) = (planes[TERRAIN].cells(), self.placement.size.width as usize);
        let (mut heights, mut bytes): (Vec<i32>, Vec<u8>) =
            (zeroed(terrain.len())?, zeroed(3 * terrain.len())?);
        for (index, &cell) in terrain.iter().enumerate() {
            heights[index] = height_of(cell);
            let miss = (heights[index] - trend(&heights, index, width)) << 8 >> 8;
            let zigzag = (miss << 1 ^ miss >> 31).to_le_bytes();
            (0..3).for_each(|run| bytes[run * terrain.len() + index] = zigzag[run]);
        }
        Ok(pack(&bytes))
    }

    pub fn unpack_heights(&self, packed: &[u8], bodies: &[Body]) -> Result<Vec<Cell>> {
        let (cells, width) = (bodies.len(), self.placement.size.width as usize);
        let (bytes, mut heights): (_, Vec<i32>) = (unpack(packed, 3 * cells)?, zeroed(cells)?);
        for index in 0..cells {
            let zigzag = i32::from_le_bytes([
                bytes[index],
                bytes[cells + index],
                bytes[2 * cells + index],
                0,
            ]);
            heights[index] = (trend(&heights, index, width) + (zigzag >> 1 ^ -(zigzag & 1)))
                & (256 * METRES - 1);
        }
        let mut terrain = zeroed(cells)?;
        for (row, (line, bodies)) in terrain.chunks_mut(width).zip(bodies.chunks(width)).enumerate()
        {
            let rows =
                [row.wrapping_sub(1), row, row + 1].map(|row| heights.chunks(width).nth(row));
            self.fill_terrain_from(row, rows, bodies, line);
        }
        Ok(terrain)
    }
}

fn trend(heights: &[i32], index: usize, width: usize) -> i32 {
    let back = |is_there: bool, cells: usize| if is_there { heights[index - cells] } else { 0 };
    let (has_left, has_above) = (!index.is_multiple_of(width), index >= width);
    back(has_left, 1) + back(has_above, width) - back(has_left && has_above, width + 1)
}
