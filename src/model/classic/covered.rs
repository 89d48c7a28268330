//! Which segments of which rows lie under the overlay.
//!
//! A sheltered cell's goal moves only when its class's does, and no further, so a roof adds nothing to a
//! frame. An influenced cell has a goal of its own, so its segment is stepped whenever the year moves.

use std::collections::BTreeMap;
use std::ops::Range;

use super::row::SEGMENT;
use crate::base::cell::Cell;
use crate::edit::{Ink, Stroke};
use crate::overlay::{Overlay, SHELTER};
use crate::store::Layer;

/// For each row and segment that has any, one bit for each of its cells.
type Cells = BTreeMap<(u16, u16), u32>;

#[derive(Debug, Default)]
pub struct Covered {
    influenced: Cells,
    sheltered: Cells,
}

impl Covered {
    pub fn new(overlay: Option<&Layer>, height: usize) -> Self {
        let mut covered = Self::default();
        for (row, cells) in
            overlay.iter().flat_map(|plane| (0..height).map(|row| (row, plane.row(row))))
        {
            if cells.iter().any(|&cell| cell != [0; 4]) {
                covered.note(&Stroke {
                    row,
                    cols: 0..cells.len(),
                    channels: 0..4,
                    ink: Ink::Copy(cells.as_flattened()),
                });
            }
        }
        covered
    }

    /// Takes account of a stroke on the overlay.
    pub fn note(&mut self, stroke: &Stroke<'_>) {
        let cell =
            |col: usize| -> Cell { std::array::from_fn(|channel| stroke.painted(col, channel, 0)) };
        for (segment, cols) in stroke.pieces(SEGMENT) {
            let key = (stroke.row as u16, segment as u16);
            if stroke.channels.contains(&0) {
                mark(&mut self.influenced, key, &cols, |col| Overlay::of(cell(col)).warmth != 0);
            }
            if stroke.channels.contains(&SHELTER) {
                mark(&mut self.sheltered, key, &cols, |col| stroke.painted(col, SHELTER, 0) != 0);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.influenced.is_empty() && self.sheltered.is_empty()
    }

    /// The row and number of each segment that has an influenced cell.
    pub fn influenced(&self) -> impl Iterator<Item = (usize, usize)> {
        self.influenced.keys().map(|&(row, segment)| (row.into(), segment.into()))
    }

    /// The covered segments among some columns of a row.
    pub fn among(&self, row: usize, cols: &Range<usize>) -> impl Iterator<Item = usize> {
        let keys = (row as u16, (cols.start / SEGMENT) as u16)
            ..(row as u16, cols.end.div_ceil(SEGMENT) as u16);
        self.influenced
            .range(keys.clone())
            .chain(self.sheltered.range(keys))
            .map(|(key, _)| key.1.into())
    }

    pub fn bytes(&self) -> usize {
        8 * (self.influenced.len() + self.sheltered.len())
    }
}

fn mark(
    cells: &mut Cells,
    key: (u16, u16),
    cols: &Range<usize>,
    is_covered: impl Fn(usize) -> bool,
) {
    let set = |bits: u32, col: usize| {
        bits & !(1 << (col % SEGMENT)) | u32::from(is_covered(col)) << (col % SEGMENT)
    };
    match cols.clone().fold(cells.get(&key).copied().unwrap_or(0), set) {
        0 => _ = cells.remove(&key),
        bits => _ = cells.insert(key, bits),
    }
}
