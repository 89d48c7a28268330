//! Finds the influences near a place, without a look at the others.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Influence, Influences};
use crate::edit::{Region, Run};
use crate::map::Placement;

/// The sizes of square, as powers of two, that influences are sorted into.
const LEVELS: Range<u8> = 4..17;

/// A grid's level, the row and column of one of its squares, and a key.
type Entry = (u8, u16, u16, u64);

/// Each influence is filed under the squares that it touches, in the finest grid whose squares are as large
/// as it is thick.
#[derive(Debug, Default)]
pub struct Index {
    entries: BTreeSet<Entry>,
    /// One bit for each level that has been used.
    levels: u32,
}

impl Index {
    pub fn new(influences: &Influences, placement: &Placement) -> Self {
        let mut index = Self::default();
        influences.iter().for_each(|(&key, &new)| index.change(key, [None, Some(new)], placement));
        index
    }

    pub fn change(&mut self, key: u64, [old, new]: [Option<Influence>; 2], placement: &Placement) {
        for entry in old.iter().flat_map(|old| entries(key, old.region, placement)) {
            self.entries.remove(&entry);
        }
        for entry in new.iter().flat_map(|new| entries(key, new.region, placement)) {
            self.entries.insert(entry);
            self.levels |= 1 << entry.0;
        }
    }

    /// Sets `keys` to those of every influence that reaches `run`, and of some that only come near it.
    pub fn find(&self, run: &Run, keys: &mut Vec<u64>) {
        keys.clear();
        for level in LEVELS.filter(|level| self.levels >> level & 1 == 1) {
            let (row, cols) = squares(run, level);
            keys.extend(
                self.entries
                    .range((level, row, cols.start, 0)..(level, row, cols.end, 0))
                    .map(|entry| entry.3),
            );
        }
        keys.sort_unstable();
        keys.dedup();
    }

    pub fn bytes(&self) -> usize {
        self.entries.len() * size_of::<Entry>()
    }
}

/// The row and the columns of the squares that a run touches.
fn squares(Run { row, cols, .. }: &Run, level: u8) -> (u16, Range<u16>) {
    ((row >> level) as u16, (cols.start >> level) as u16..((cols.end - 1) >> level) as u16 + 1)
}

fn entries(key: u64, region: Region, placement: &Placement) -> impl Iterator<Item = Entry> + use<> {
    let level = (region.shape().thickness().next_power_of_two().ilog2() as u8)
        .clamp(LEVELS.start, LEVELS.end - 1);
    let mut touched: Vec<_> = region.runs(*placement).map(|run| squares(&run, level)).collect();
    touched.dedup();
    touched.into_iter().flat_map(move |(row, cols)| cols.map(move |col| (level, row, col, key)))
}
