//! Channels as their difference from a prediction, which is mostly zero.

use std::ops::Range;

use super::runs;
use crate::cell::{BASE, Cell, EFFECTIVE, SNOW};
use crate::error::Result;
use crate::parallel::for_each_chunk;
use crate::plan::Meta;
use crate::season::Step;
use crate::size::{Size, zeroed};

/// The cells whose base `channel` the recipe does not rebuild, row by row.
fn stored_rows(meta: &Meta, channel: usize) -> Vec<Range<usize>> {
    let Size { width, height } = meta.window.size;
    let edges = match meta.recipe {
        Some(recipe) if channel == BASE || recipe.moisture.is_some() => {
            recipe.edited.unwrap_or_default()
        }
        _ => [0, 0, width, height],
    };
    let [left, top, right, bottom] = edges.map(|edge| edge as usize);
    (top..bottom).map(|row| row * width as usize + left..row * width as usize + right).collect()
}

/// A base byte is predicted by the one before it.
pub fn pack_base(cells: &[Cell], meta: &Meta, channel: usize) -> Result<Vec<u8>> {
    let rows = stored_rows(meta, channel);
    let (mut differences, mut last): (Vec<u8>, u8) =
        (zeroed(rows.iter().map(Range::len).sum())?, 0);
    for (difference, at) in differences.iter_mut().zip(rows.into_iter().flatten()) {
        *difference =
            cells[at][channel].wrapping_sub(std::mem::replace(&mut last, cells[at][channel]));
    }
    Ok(runs::pack(&differences))
}

pub fn unpack_base(packed: &[u8], cells: &mut [Cell], meta: &Meta, channel: usize) -> Result<()> {
    let rows = stored_rows(meta, channel);
    let (differences, mut last) = (runs::unpack(packed, rows.iter().map(Range::len).sum())?, 0u8);
    for (difference, at) in differences.into_iter().zip(rows.into_iter().flatten()) {
        last = last.wrapping_add(difference);
        cells[at][channel] = last;
    }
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
