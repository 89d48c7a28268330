//! Finds the influences near a place, without a look at the others.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Influence, Influences};
use crate::edit::Region;
use crate::map::Placement;

/// The sizes of square, as powers of two, that influences are sorted into.
const LEVELS: Range<u8> = 4..17;

/// Each influence is filed under the squares that it touches, in the finest grid whose squares are as large
/// as it is. An entry is that grid's level, the square's row and column, and the key.
#[derive(Debug)]
pub struct Index(BTreeSet<(u8, u16, u16, u64)>);

impl Index {
    pub fn new(influences: &Influences, placement: &Placement) -> Self {
        let all = influences
            .iter()
            .flat_map(|(&key, influence)| entries(key, influence.region, placement));
        Self(all.collect())
    }

    pub fn change(&mut self, key: u64, [old, new]: [Option<Influence>; 2], placement: &Placement) {
        old.iter()
            .flat_map(|old| entries(key, old.region, placement))
            .for_each(|entry| _ = self.0.remove(&entry));
        self.0.extend(new.iter().flat_map(|new| entries(key, new.region, placement)));
    }

    /// Every influence that reaches `region`, and some that only come near it.
    pub fn near<'a>(
        &self,
        region: Region,
        influences: &'a Influences,
        placement: &Placement,
    ) -> Vec<&'a Influence> {
        let mut keys = Vec::new();
        for [cols, rows] in boxes(region, placement) {
            for level in LEVELS {
                let (cols, rows) = (squares(&cols, level), squares(&rows, level));
                for row in rows {
                    let found =
                        self.0.range((level, row, cols.start, 0)..(level, row, cols.end, 0));
                    keys.extend(found.map(|entry| entry.3));
                }
            }
        }
        keys.sort_unstable();
        keys.dedup();
        keys.iter().filter_map(|key| influences.get(key)).collect()
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<(u8, u16, u16, u64)>()
    }
}

/// The columns and rows of the one or two rectangles that hold a region's cells on the map.
fn boxes(region: Region, placement: &Placement) -> impl Iterator<Item = [Range<usize>; 2]> + use<> {
    let ([cols, _], rows) = (region.shape().bounds(), region.shape().rows(placement));
    placement
        .runs(cols)
        .map(move |(cols, _)| [cols, rows.clone()])
        .filter(|[_, rows]| !rows.is_empty())
}

fn squares(cells: &Range<usize>, level: u8) -> Range<u16> {
    (cells.start >> level) as u16..((cells.end - 1) >> level) as u16 + 1
}

fn entries(
    key: u64,
    region: Region,
    placement: &Placement,
) -> impl Iterator<Item = (u8, u16, u16, u64)> + use<> {
    boxes(region, placement).flat_map(move |[cols, rows]| {
        let level =
            (cols.len().max(rows.len()).next_power_of_two().ilog2() as u8).max(LEVELS.start);
        squares(&rows, level)
            .flat_map(move |row| squares(&cols, level).map(move |col| (level, row, col, key)))
    })
}
