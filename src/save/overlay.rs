//! Influences and shelter as a save holds them. The influences give the rest of the overlay.

use crate::base::bytes::{Reader, Stored};
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::base::packing::{pack, unpack};
use crate::base::size::zeroed;
use crate::edit::Region;
use crate::grid::Meta;
use crate::overlay::{Index, Influences, SHELTER, repaint};
use crate::store::Plane;

pub fn write_influences(influences: &Influences) -> Vec<u8> {
    let mut bytes = Vec::new();
    influences.iter().for_each(|(&key, &influence)| (key, influence).write(&mut bytes));
    bytes
}

pub fn read_influences(mut from: Reader<'_>) -> Result<Influences> {
    std::iter::from_fn(|| (!from.0.is_empty()).then(|| from.get::<(u64, _)>()))
        .collect::<Result<_>>()
        .map(Influences::new)
}

/// Each cell's shelter less the one before. With no shelter, that is no bytes.
pub fn pack_shelter(overlay: Option<&Plane>) -> Result<Vec<u8>> {
    let cells = overlay.map_or(&[][..], Plane::cells);
    let (mut bytes, mut last): (Vec<u8>, u8) = (zeroed(cells.len())?, 0);
    for (byte, cell) in bytes.iter_mut().zip(cells) {
        *byte = cell[SHELTER].wrapping_sub(std::mem::replace(&mut last, cell[SHELTER]));
    }
    Ok(pack(&bytes))
}

/// `None` for a climate that needs no overlay.
pub fn rebuild(Meta { placement, influences, .. }: &Meta, shelter: &[u8]) -> Result<Option<Plane>> {
    if influences.is_empty() && shelter.is_empty() {
        return Ok(None);
    }
    let (size, mut last) = (placement.size, 0u8);
    let mut cells: Vec<Cell> = zeroed(size.cells())?;
    for (cell, byte) in cells.iter_mut().zip(unpack(shelter, size.cells())?) {
        last = last.wrapping_add(byte);
        cell[SHELTER] = last;
    }
    let whole = Region::Rect { col: 0, row: 0, width: size.width, height: size.height };
    repaint(whole, (influences, &Index::new(influences, placement)), placement, &mut |stroke| {
        stroke.paint(&mut cells[stroke.row * size.width as usize..][stroke.cols.clone()]);
    });
    Ok(Some(Plane::new(size, cells)))
}
