//! What cells held before they changed, until the game takes its changes.

use super::{CellChange, Watch};
use crate::base::area::AreaRow;
use crate::base::cell::Cell;

/// A cell's row-major index, and what it held before a change.
pub type Entry = (u32, Cell);

pub struct Journal {
    watch: Watch,
    /// For each channel and byte, how many watched thresholds lie at or below that byte.
    levels: [[u8; 256]; 4],
    /// Each change that matters, oldest first.
    list: Vec<Entry>,
    /// Takes the list's place when that grows long: every cell as it was. So however long the game
    /// looks away, the record is at most one copy of the map.
    copy: Option<Vec<Cell>>,
}

impl Journal {
    pub fn new(watch: Watch) -> Self {
        Self { watch, levels: watch.levels(), list: Vec::new(), copy: None }
    }

    /// One that began when the map held `cells`.
    pub fn since(watch: Watch, cells: Vec<Cell>) -> Self {
        Self { copy: Some(cells), ..Self::new(watch) }
    }

    #[inline]
    pub fn matters(&self, before: Cell, after: Cell) -> bool {
        let level = |cell: Cell| -> Cell {
            std::array::from_fn(|at| self.levels[at][usize::from(cell[at])])
        };
        before != after && level(before) != level(after)
    }

    /// Call it before writing `count` of `cells`. Returns the journal if their changes must be added.
    pub fn listing(&mut self, cells: &[Cell], count: usize) -> Option<&mut Self> {
        // Few of the cells that are written cross a threshold, so those are counted only afterward.
        let coming = if self.watch == Watch::EVERYTHING { count } else { 0 };
        if self.list.len() + coming > cells.len() / 8 {
            self.keep_all(cells);
        }
        (self.copy.is_none() && self.watch != Watch::NOTHING).then_some(self)
    }

    /// Runs `write` on one row, and appends the changes that matter to `changed`, by column.
    pub fn compare(
        &self,
        here: AreaRow<'_>,
        cells: &mut [Cell],
        write: impl Fn(AreaRow<'_>, &mut [Cell]),
        changed: &mut Vec<Entry>,
    ) {
        let (start, first) = (changed.len(), here.row * cells.len());
        here.for_each_col(|col| changed.push(((first + col) as u32, cells[col])));
        write(here, cells);
        let mut kept = start;
        for at in start..changed.len() {
            let entry @ (index, before) = changed[at];
            changed[kept] = entry;
            kept += usize::from(self.matters(before, cells[index as usize - first]));
        }
        changed.truncate(kept);
        sort(&mut changed[start..]);
    }

    pub fn add(&mut self, entries: &[Entry]) {
        self.list.extend_from_slice(entries);
    }

    /// Swaps the list for a copy of the map, after which any cell may be written with no entry.
    pub fn keep_all(&mut self, cells: &[Cell]) {
        if self.copy.is_none() && self.watch != Watch::NOTHING {
            let mut copy = cells.to_vec();
            std::mem::take(&mut self.list)
                .iter()
                .rev()
                .for_each(|&(at, before)| copy[at as usize] = before);
            self.copy = Some(copy);
        }
    }

    pub fn take(&mut self, cells: &[Cell], width: u32) -> Vec<CellChange> {
        // The sort is stable, so the entry that is kept for a cell is its oldest.
        sort(&mut self.list);
        self.list.dedup_by_key(|&mut (at, _)| at);
        let (mut changes, copy) = (Vec::with_capacity(self.list.len()), self.copy.take());
        self.list.iter().copied().chain((0..).zip(copy.unwrap_or_default())).for_each(
            |(at, before)| {
                let after = cells[at as usize];
                if self.matters(before, after) {
                    changes.push(CellChange {
                        col: (at % width) as i32,
                        row: (at / width) as i32,
                        before,
                        after,
                        water: [0; 3],
                    });
                }
            },
        );
        self.list.clear();
        changes
    }

    pub fn bytes(&self) -> usize {
        self.list.capacity() * size_of::<Entry>() + self.copy.as_deref().map_or(0, size_of_val)
    }
}

fn sort(entries: &mut [Entry]) {
    entries.sort_by_key(|&(at, _)| at);
}
