//! Whole numbers for some cells, to be stored in one of their fields or added to it.

use super::{Region, Run};
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::base::size::zeroed;
use crate::map::Placement;

#[derive(Debug)]
pub struct Amounts {
    pub region: Region,
    pub numbers: Numbers,
}

#[derive(Debug)]
pub enum Numbers {
    Set(i32),
    Add(i32),
    /// An `i32` to set for each of the region's cells on the map, run by run.
    Each(Vec<Cell>),
}

impl Amounts {
    /// For a rectangle that has one of `values` for each cell.
    pub fn each<T: Copy>(
        placement: &Placement,
        ([col, row], [width, height]): ([i32; 2], [u32; 2]),
        values: &[T],
        number: impl Fn(T) -> i32,
    ) -> Result<Self> {
        let region = Region::Rect { col, row, width, height };
        let mut cells: Vec<Cell> = zeroed(region.cells(*placement))?;
        let values = region.runs(*placement).flat_map(|run| &values[run.within([col, row], width)]);
        values.enumerate().for_each(|(at, &value)| cells[at] = number(value).to_le_bytes());
        Ok(Self { region, numbers: Numbers::Each(cells) })
    }

    /// Each of its runs, with that run's own numbers if they are [`Each`](Numbers::Each).
    pub fn runs(&self, placement: &Placement) -> impl Iterator<Item = (Run, &[Cell])> {
        let mut rest = self.listed();
        let own = move |run: Run| {
            let numbers = rest.split_off(..run.cols.len()).unwrap_or_default();
            (run, numbers)
        };
        self.region.runs(*placement).map(own)
    }

    pub fn listed(&self) -> &[Cell] {
        if let Numbers::Each(cells) = &self.numbers { cells } else { &[] }
    }
}
