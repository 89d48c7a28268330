//! What changed since the game last looked.

use crate::base::cell::{self, BASE, Cell, EFFECTIVE, MOISTURE, SNOW, from_byte};
use crate::base::size::Size;
use crate::plan::{Pick, SEGMENT};

/// The four values of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellValues {
    /// Base temperature.
    pub temperature: f32,
    /// Moisture.
    pub moisture: f32,
    /// Snow depth.
    pub snow_depth: f32,
    /// Temperature with the season taken into account.
    pub effective_temperature: f32,
}

/// One cell that differs from when the game last looked, from
/// [`take_changes`](crate::Climate::take_changes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellChange {
    /// The cell's column.
    pub col: i32,
    /// The cell's row.
    pub row: i32,
    before: Cell,
    after: Cell,
}

impl CellChange {
    /// Its values when the game last looked.
    #[must_use]
    pub fn before(&self) -> CellValues {
        values(self.before)
    }

    /// Its values now.
    #[must_use]
    pub fn after(&self) -> CellValues {
        values(self.after)
    }

    /// Whether a liquid with this freeze point was open and is now frozen.
    #[must_use]
    pub fn froze(&self, freeze_point: Option<f32>) -> bool {
        self.frozen(freeze_point) == [false, true]
    }

    /// Whether a liquid with this freeze point was frozen and is now open.
    #[must_use]
    pub fn thawed(&self, freeze_point: Option<f32>) -> bool {
        self.frozen(freeze_point) == [true, false]
    }

    fn frozen(&self, freeze_point: Option<f32>) -> [bool; 2] {
        [self.before, self.after].map(|cell| cell::is_frozen(cell[EFFECTIVE], freeze_point))
    }
}

fn values(cell: Cell) -> CellValues {
    let [temperature, moisture, snow_depth, effective_temperature] =
        [BASE, MOISTURE, SNOW, EFFECTIVE].map(|channel| from_byte(cell[channel]));
    CellValues { temperature, moisture, snow_depth, effective_temperature }
}

/// Each segment as it was before its first write since the last look. However long the game looks
/// away, that is at most one copy of the map.
#[derive(Debug, Default)]
pub struct Journal {
    /// For each segment, whether it is in `saved`. Empty until the first look.
    noted: Vec<bool>,
    saved: Vec<(Pick, [Cell; SEGMENT])>,
}

/// A snapshot is not being watched, and must stay cheap.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Journal {
    /// Call it before writing to `picks`.
    pub fn note(&mut self, cells: &[Cell], size: Size, picks: impl Iterator<Item = Pick>) {
        if self.noted.is_empty() {
            return;
        }
        for pick in picks.filter(|pick| !std::mem::replace(&mut self.noted[pick.index(size)], true))
        {
            let (mut copy, cells) = ([[0; 4]; SEGMENT], &cells[pick.cells(size)]);
            copy[..cells.len()].copy_from_slice(cells);
            self.saved.push((pick, copy));
        }
    }

    pub fn take(&mut self, cells: &[Cell], size: Size) -> Vec<CellChange> {
        self.noted.resize(size.segments(), false);
        let mut saved = std::mem::take(&mut self.saved);
        saved.sort_unstable_by_key(|(pick, _)| *pick);
        let mut changes = Vec::new();
        for (pick, copy) in &saved {
            self.noted[pick.index(size)] = false;
            for ((col, &before), &after) in
                pick.columns(size).zip(copy).zip(&cells[pick.cells(size)])
            {
                if before != after {
                    changes.push(CellChange {
                        col: col as i32,
                        row: pick.row() as i32,
                        before,
                        after,
                    });
                }
            }
        }
        changes
    }

    pub fn bytes(&self) -> usize {
        self.noted.len() + size_of_val(self.saved.as_slice())
    }
}
