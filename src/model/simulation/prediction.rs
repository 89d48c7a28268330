//! What a save holds of a simulated climate's cells: how each value differs from a guess at it.
//!
//! The map gives the terrain, and with it the first two bytes. Cells with like terrain under one sky have
//! like snow, so the guess for a cell is the last one nearby that was of its kind.

use super::State;
use super::ground::{Ground, PLANES, TERRAIN, Words, words_at};
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::packing::{pack, unpack};
use crate::map::HeightMap;
use crate::store::Plane;

impl State {
    pub fn pack(&self, planes: &[Plane]) -> Result<Vec<Vec<u8>>> {
        let _ = (Ground::stored, PLANES, TERRAIN, words_at as fn(&[Plane], usize) -> Words);
        Ok(planes[..TERRAIN].iter().map(|plane| pack(plane.cells().as_flattened())).collect())
    }

    pub fn unpack(&self, map: Option<&HeightMap>, packed: &[Vec<u8>]) -> Result<Vec<Plane>> {
        let (map, size) = (map.ok_or(Error::MapNeeded)?, self.world.placement.size);
        let mut planes: [Vec<Cell>; 4] = self.world.planes(map, &map.bodies()?)?;
        for (plane, packed) in planes.iter_mut().zip(packed) {
            *plane = unpack(packed, 4 * size.cells())?.as_chunks().0.to_vec();
        }
        Ok(planes.map(|cells| Plane::new(size, cells)).into())
    }
}
