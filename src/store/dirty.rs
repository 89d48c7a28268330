//! Which cells have been written, for a game that keeps its own copy of them.

use std::ops::Range;

use crate::base::area::Area;
use crate::base::size::Size;

/// Unlike a journal, it never looks at the cells, so it costs almost nothing.
#[derive(Default)]
pub struct Dirty {
    /// `None` stands for every cell: before anyone has asked, and once the list would be too long.
    written: Option<Area>,
}

impl Dirty {
    /// Notes a write, which `add` adds to an area.
    pub fn note(&mut self, size: Size, add: impl FnOnce(&mut Area)) {
        if let Some(area) = &mut self.written {
            add(area);
        }
        self.written.take_if(|area| area.cells().max(area.bytes()) > size.cells());
    }

    pub fn note_all(&mut self) {
        self.written = None;
    }

    pub fn take(&mut self, size: Size) -> Vec<Range<usize>> {
        let Some(area) = self.written.replace(Area::default()) else {
            return std::iter::once(0..size.cells()).collect();
        };
        let width = size.width as usize;
        let mut ranges = Vec::with_capacity(4 * area.points().len() + area.spans().len());
        for points in area.points() {
            let cells = points.cols().iter().map(|&col| points.row() * width + usize::from(col));
            ranges.extend(cells.map(|at| at..at + 1));
        }
        for span in area.spans() {
            let (first, cols) = (span.row() * width, span.cols());
            ranges.push(first + cols.start..first + cols.end);
        }
        ranges
    }

    pub fn bytes(&self) -> usize {
        self.written.as_ref().map_or(0, Area::bytes)
    }
}
