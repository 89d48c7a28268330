//! Channels as their difference from a prediction, which is mostly zero.

use std::ops::Range;

use super::runs;
use crate::base::cell::{BASE, Cell, EFFECTIVE, SNOW};
use crate::base::error::Result;
use crate::base::parallel::for_each_chunk;
use crate::base::size::zeroed;
use crate::map::Blocks;
use crate::plan::Meta;
use crate::season::Step;

/// The cells whose base `channel` the recipe does not rebuild, row by row.
fn stored_cells(meta: &Meta, channel: usize) -> impl Iterator<Item = Range<usize>> {
    let blocks = match meta.recipe {
        Some(recipe) if channel == BASE || recipe.moisture.is_some() => {
            recipe.edited[channel].unwrap_or_default()
        }
        _ => Blocks::ALL,
    };
    blocks.cells(meta.window.size)
}

fn stored_count(meta: &Meta, channel: usize) -> usize {
    stored_cells(meta, channel).map(|run| run.len()).sum()
}

/// A base byte is predicted by the one before it.
pub fn pack_base(cells: &[Cell], meta: &Meta, channel: usize) -> Result<Vec<u8>> {
    let (mut differences, mut last): (Vec<u8>, u8) = (zeroed(stored_count(meta, channel))?, 0);
    let bytes = stored_cells(meta, channel).flat_map(|run| &cells[run]).map(|cell| cell[channel]);
    bytes.enumerate().for_each(|(at, byte)| {
        differences[at] = byte.wrapping_sub(std::mem::replace(&mut last, byte))
    });
    Ok(runs::pack(&differences))
}

pub fn unpack_base(packed: &[u8], cells: &mut [Cell], meta: &Meta, channel: usize) -> Result<()> {
    let (differences, mut last) = (runs::unpack(packed, stored_count(meta, channel))?, 0u8);
    stored_cells(meta, channel).flatten().enumerate().for_each(|(index, at)| {
        last = last.wrapping_add(differences[index]);
        cells[at][channel] = last;
    });
    Ok(())
}

/// Snow and effective temperature are predicted by what the last step would snap them to.
pub fn pack_seasonal(cells: &[Cell], meta: &Meta) -> Result<Vec<u8>> {
    let (step, width) =
        (Step::new(&meta.weather, &meta.window, None), meta.window.size.width as usize);
    let mut differences: Vec<[u8; 2]> = zeroed(cells.len())?;
    for_each_chunk(&mut differences, width, cells.len(), |row, differences| {
        for (difference, cell) in differences.iter_mut().zip(&cells[row * width..]) {
            let [snow, effective] = step.goal(step.rows[row], cell[BASE]);
            *difference = [cell[SNOW].wrapping_sub(snow), cell[EFFECTIVE].wrapping_sub(effective)];
        }
    });
    Ok(runs::pack(differences.as_flattened()))
}

/// The base temperatures must be in place.
pub fn unpack_seasonal(packed: &[u8], cells: &mut [Cell], meta: &Meta) -> Result<()> {
    let (step, size) = (Step::new(&meta.weather, &meta.window, None), meta.window.size);
    let differences = runs::unpack(packed, 2 * cells.len())?;
    let (pairs, width) = (differences.as_chunks::<2>().0, size.width as usize);
    for_each_chunk(cells, width, size.cells(), |row, cells| {
        for (cell, difference) in cells.iter_mut().zip(&pairs[row * width..]) {
            let [snow, effective] = step.goal(step.rows[row], cell[BASE]);
            cell[SNOW] = snow.wrapping_add(difference[0]);
            cell[EFFECTIVE] = effective.wrapping_add(difference[1]);
        }
    });
    Ok(())
}
