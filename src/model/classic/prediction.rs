//! What a save holds of the cells: their difference from a prediction, which is mostly zero.

use std::ops::Range;

use super::State;
use super::rule::{Rule, Terms};
use crate::base::cell::{BASE, Cell, EFFECTIVE, MOISTURE, SNOW};
use crate::base::error::Result;
use crate::base::packing;
use crate::base::parallel::for_each_chunk;
use crate::base::size::{Size, zeroed};
use crate::map::{Blocks, HeightMap, Placement};
use crate::overlay::Overlay;
use crate::store::Plane;

impl State {
    /// Base temperature, moisture, and the seasonal bytes.
    pub fn pack(
        &self,
        placement: &Placement,
        cells: &[Cell],
        overlay: Option<&Plane>,
    ) -> Result<Vec<Vec<u8>>> {
        let base = |channel: usize| self.pack_base(placement.size, cells, channel);
        Ok(vec![base(BASE)?, base(MOISTURE)?, self.pack_seasonal(placement, cells, overlay)?])
    }

    pub fn unpack(
        &self,
        placement: &Placement,
        map: Option<&HeightMap>,
        packed: &[Vec<u8>],
        overlay: Option<&Plane>,
    ) -> Result<Vec<Cell>> {
        let mut cells: Vec<Cell> = zeroed(placement.size.cells())?;
        if let Some((recipe, map)) = self.recipe.zip(map) {
            recipe.fill(map, placement, &mut cells);
        }
        for channel in [BASE, MOISTURE] {
            self.unpack_base(placement.size, &packed[channel], &mut cells, channel)?;
        }
        self.unpack_seasonal(placement, &packed[2], &mut cells, overlay)?;
        Ok(cells)
    }

    /// The cells whose base `channel` the recipe does not rebuild, row by row.
    fn stored_cells(&self, size: Size, channel: usize) -> impl Iterator<Item = Range<usize>> {
        let blocks = match self.recipe {
            Some(recipe) if channel == BASE || recipe.moisture.is_some() => {
                recipe.edited[channel].unwrap_or_default()
            }
            _ => Blocks::ALL,
        };
        blocks.cells(size)
    }

    fn stored_count(&self, size: Size, channel: usize) -> usize {
        self.stored_cells(size, channel).map(|run| run.len()).sum()
    }

    /// A base byte is predicted by the one before it.
    fn pack_base(&self, size: Size, cells: &[Cell], channel: usize) -> Result<Vec<u8>> {
        let (mut differences, mut last): (Vec<u8>, u8) =
            (zeroed(self.stored_count(size, channel))?, 0);
        let bytes =
            self.stored_cells(size, channel).flat_map(|run| &cells[run]).map(|cell| cell[channel]);
        bytes.enumerate().for_each(|(at, byte)| {
            differences[at] = byte.wrapping_sub(std::mem::replace(&mut last, byte))
        });
        Ok(packing::pack(&differences))
    }

    fn unpack_base(
        &self,
        size: Size,
        packed: &[u8],
        cells: &mut [Cell],
        channel: usize,
    ) -> Result<()> {
        let (differences, mut last) =
            (packing::unpack(packed, self.stored_count(size, channel))?, 0u8);
        self.stored_cells(size, channel).flatten().enumerate().for_each(|(index, at)| {
            last = last.wrapping_add(differences[index]);
            cells[at][channel] = last;
        });
        Ok(())
    }

    /// Snow and effective temperature are predicted by their goal under the last step.
    fn pack_seasonal(
        &self,
        placement: &Placement,
        cells: &[Cell],
        overlay: Option<&Plane>,
    ) -> Result<Vec<u8>> {
        let (rule, terms) =
            (Rule::new(&self.coefficients), Terms::new(placement).of(&self.coefficients));
        let (mut differences, width): (Vec<[u8; 2]>, _) =
            (zeroed(cells.len())?, placement.size.width as usize);
        for_each_chunk(&mut differences, width, cells.len(), |row, differences| {
            for (index, (difference, cell)) in
                (row * width..).zip(differences.iter_mut().zip(&cells[row * width..]))
            {
                let [snow, effective] = goal(&rule, terms[row], cell[BASE], overlay, index);
                *difference =
                    [cell[SNOW].wrapping_sub(snow), cell[EFFECTIVE].wrapping_sub(effective)];
            }
        });
        Ok(packing::pack(differences.as_flattened()))
    }

    /// The base temperatures must be in place.
    fn unpack_seasonal(
        &self,
        placement: &Placement,
        packed: &[u8],
        cells: &mut [Cell],
        overlay: Option<&Plane>,
    ) -> Result<()> {
        let (rule, terms) =
            (Rule::new(&self.coefficients), Terms::new(placement).of(&self.coefficients));
        let differences = packing::unpack(packed, 2 * cells.len())?;
        let (pairs, width) = (differences.as_chunks::<2>().0, placement.size.width as usize);
        for_each_chunk(cells, width, pairs.len(), |row, cells| {
            for (index, (cell, difference)) in
                (row * width..).zip(cells.iter_mut().zip(&pairs[row * width..]))
            {
                let [snow, effective] = goal(&rule, terms[row], cell[BASE], overlay, index);
                cell[SNOW] = snow.wrapping_add(difference[0]);
                cell[EFFECTIVE] = effective.wrapping_add(difference[1]);
            }
        });
        Ok(())
    }
}

#[inline]
fn goal(rule: &Rule, term: i32, base: u8, overlay: Option<&Plane>, index: usize) -> [u8; 2] {
    match overlay {
        Some(overlay) => rule.goal_under(Overlay::of(overlay.cells()[index]), term, base),
        None => rule.goal(term, base),
    }
}
