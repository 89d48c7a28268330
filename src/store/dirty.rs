//! What has been written, for a game that keeps its own copy of the cells.

use std::ops::Range;

use super::journal::Entry;
use crate::base::area::AreaRow;
use crate::base::cell::Cell;

/// Unlike a journal it compares nothing, so it costs little.
#[derive(Default)]
pub struct Dirty {
    /// Scattered cells, with what was written to them: fetching them again later would cost as much as the step.
    points: Vec<Entry>,
    spans: Vec<Range<usize>>,
    /// How many cells the lists name, counting repeats.
    count: usize,
}

impl Dirty {
    /// Adds some cells, by their row-major index.
    pub fn add_span(&mut self, cells: Range<usize>) {
        self.count += cells.len();
        self.spans.push(cells);
    }

    /// Adds the part of an area that lies in one row, whose cells are now `cells`.
    pub fn add_row(&mut self, here: AreaRow<'_>, cells: &[Cell]) {
        let first = here.row * cells.len();
        for points in here.points {
            // Four at a time, with the padding then cut off, so that the compiler knows the length of the copy.
            let entry = |col: u16| ((first + usize::from(col)) as u32, cells[usize::from(col)]);
            let end = self.points.len() + points.cols().len();
            self.points.extend(points.padded_cols().map(entry));
            self.points.truncate(end);
            self.count += points.cols().len();
        }
        for cols in here.spans.iter().map(|span| span.cols()) {
            self.add_span(first + cols.start..first + cols.end);
        }
    }

    /// Whether it would be cheaper to copy a whole map of this many cells.
    pub fn is_past(&self, cells: usize) -> bool {
        self.count > cells || self.points.len() + self.spans.len() > cells / 4
    }

    /// Gives `each` the first index and the cells of every piece, and starts again. `cells` is the whole map.
    pub fn drain(&mut self, cells: &[Cell], mut each: impl FnMut(usize, &[Cell])) {
        // The spans go last, since they have the latest values.
        for &(at, cell) in &self.points {
            each(at as usize, &[cell]);
        }
        for span in self.spans.drain(..) {
            each(span.start, &cells[span]);
        }
        self.points.clear();
        self.count = 0;
    }

    pub fn bytes(&self) -> usize {
        self.points.capacity() * size_of::<Entry>()
            + self.spans.capacity() * size_of::<Range<usize>>()
    }
}
