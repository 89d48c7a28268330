//! Four bytes for each cell of a map. Every write goes through here, so that no change goes unrecorded
//! and no snapshot is disturbed.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::dirty::Dirty;
use super::journal::Journal;
use super::spares::Spares;
use super::{CellChange, Watch};
use crate::base::area::{Area, AreaRow, Points};
use crate::base::cell::{Cell, WATER_FREEZE_POINT};
use crate::base::parallel::Helpers;
use crate::base::size::Size;
use crate::base::sort::sort_by;

/// A large write is shared among threads in strips of at most this many rows, which fit a core's cache.
const STRIP: usize = 32;

/// Who writes an area, which decides how that is best done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    /// It reads each cell first, and may use the thread pool.
    Step,
    /// It only writes. It holds the readers' lock, and a game's readers may be the pool's workers.
    #[cfg(gpu)]
    Mirror,
}

/// A climate's first plane: the texture that shaders sample.
pub struct Plane {
    size: Size,
    cells: Arc<Vec<Cell>>,
    journal: Option<Box<Journal>>,
    /// `None` stands for every cell: before anyone has asked, and once the lists grow too long.
    dirty: Option<Dirty>,
    spares: Spares,
}

/// A clone is a snapshot: it shares the cells, and is not watched.
impl Clone for Plane {
    fn clone(&self) -> Self {
        Self {
            size: self.size,
            cells: self.cells.clone(),
            journal: None,
            dirty: None,
            spares: Spares::default(),
        }
    }
}

impl Plane {
    pub fn new(size: Size, cells: Vec<Cell>) -> Self {
        Self { size, cells: Arc::new(cells), journal: None, dirty: None, spares: Spares::default() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn row(&self, row: usize) -> &[Cell] {
        &self.cells[row * self.size.width as usize..][..self.size.width as usize]
    }

    /// Lets `write` change some neighbouring cells of one row.
    pub fn write_span(&mut self, row: usize, cols: Range<usize>, write: impl FnOnce(&mut [Cell])) {
        let first = row * self.size.width as usize;
        let add = |behind: &mut Area| behind.add_span(row, cols.clone(), 0);
        self.write_run(first + cols.start..first + cols.end, add, write);
    }

    /// Lets `write` change some whole rows.
    pub fn write_rows(&mut self, rows: Range<usize>, write: impl FnOnce(&mut [Cell])) {
        let width = self.size.width as usize;
        let add =
            |behind: &mut Area| rows.clone().for_each(|row| behind.add_span(row, 0..width, 0));
        self.write_run(rows.start * width..rows.end * width, add, write);
    }

    /// `add` adds the cells of `run` to an area.
    fn write_run(
        &mut self,
        run: Range<usize>,
        add: impl Fn(&mut Area),
        write: impl FnOnce(&mut [Cell]),
    ) {
        let cells = self.spares.unshare(&mut self.cells, self.size);
        self.spares.fall_behind(self.size, add, run.len());
        self.dirty.iter_mut().for_each(|dirty| dirty.add_span(run.clone()));
        self.dirty.take_if(|dirty| dirty.is_past(cells.len()));
        if run.len() > cells.len() / 8 {
            // The copy that a list would need is nearly as dear as one of the whole map.
            self.journal.iter_mut().for_each(|journal| journal.keep_all(cells));
        }
        let journal = self.journal.as_mut().and_then(|journal| journal.listing(cells, run.len()));
        let before = journal.is_some().then(|| cells[run.clone()].to_vec());
        write(&mut cells[run.clone()]);
        if let Some((journal, before)) = journal.zip(before) {
            let watched =
                run.zip(before).filter(|&(at, before)| journal.matters(before, cells[at]));
            journal.add(&watched.map(|(at, before)| (at as u32, before)).collect::<Vec<_>>());
        }
    }

    /// Calls `write` with each row of `area` and that row's cells. It may change only those in `area`.
    pub fn write_area(
        &mut self,
        area: &Area,
        writer: Writer,
        write: impl Fn(AreaRow<'_>, &mut [Cell]) + Sync,
    ) {
        if area.cells() == 0 {
            return;
        }
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let strip = if area.cells() < 4096 { height } else { height.div_ceil(STRIP).min(STRIP) };
        let cells = self.spares.unshare(&mut self.cells, self.size);
        self.spares.fall_behind(self.size, |behind| behind.append(area), area.cells());
        let dirty = self.dirty.as_mut().map(Mutex::new);
        let journal =
            self.journal.as_mut().and_then(|journal| journal.listing(cells, area.cells()));
        let found = Mutex::new(Vec::new());
        let (helpers, work) = match writer {
            Writer::Step => (Helpers::Pool, area.cells()),
            // Whole spans are copied about eight times as fast as scattered cells.
            #[cfg(gpu)]
            Writer::Mirror => (Helpers::OwnThreads, area.cells() / 8 + 4 * area.points().len()),
        };
        helpers.for_each_chunk(cells, strip * width, work, |index, cells| {
            let (top, mut changed) = (index * strip, Vec::new());
            if writer == Writer::Step {
                prefetch(area.points_in(top..top + strip), |row| &cells[(row - top) * width..]);
            }
            for here in area.rows(top..top + strip) {
                let cells = &mut cells[(here.row - top) * width..][..width];
                match &journal {
                    Some(journal) => journal.compare(here, cells, &write, &mut changed),
                    None => write(here, cells),
                }
            }
            if let Some(dirty) = &dirty {
                let mut dirty = dirty.lock().unwrap_or_else(PoisonError::into_inner);
                for here in area.rows(top..top + strip) {
                    dirty.add_row(here, &cells[(here.row - top) * width..][..width]);
                }
            }
            if !changed.is_empty() {
                found.lock().unwrap_or_else(PoisonError::into_inner).push(changed);
            }
        });
        self.dirty.take_if(|dirty| dirty.is_past(cells.len()));
        if let Some(journal) = journal {
            let mut found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
            sort_by(&mut found, |a, b| a[0].0.cmp(&b[0].0));
            found.iter().for_each(|changed| journal.add(changed));
            journal.listing(cells, 0);
        }
    }

    /// Takes `other`'s cells, without copying them.
    pub fn replace(&mut self, other: Self) {
        if let Some(journal) = &mut self.journal {
            journal.keep_all(&self.cells);
        }
        self.dirty = None;
        (self.cells, self.spares) = (other.cells, Spares::default());
    }

    /// Marks the end of a step or a readback. Spare copies age by these.
    pub fn end_frame(&mut self) {
        self.spares.age();
    }

    /// Gives up spare copies beyond what any pattern of snapshots needs.
    #[cfg(gpu)]
    pub fn shed(&mut self) {
        self.spares.shed();
    }

    pub fn watch(&mut self, watch: Watch) {
        self.journal = Some(Box::new(Journal::new(watch.of_the_texture())));
    }

    /// The watched changes since the last call. With no watch yet, it is as if snow and frost had been watched since
    /// every cell was bare, and had `first` as its effective temperature.
    pub fn take_changes(&mut self, first: u8) -> Vec<CellChange> {
        let journal = self.journal.get_or_insert_with(|| {
            let watch = Watch::NOTHING.with_freeze_point(WATER_FREEZE_POINT).with_snow_depth(0.0);
            let bare = self.cells.iter().map(|cell| [cell[0], cell[1], 0, first]);
            Box::new(Journal::since(watch, bare.collect()))
        });
        journal.take(&self.cells, self.size.width)
    }

    /// Gives `each` the first index and the cells of every piece that was written since the last call.
    pub fn take_dirty(&mut self, mut each: impl FnMut(usize, &[Cell])) {
        match &mut self.dirty {
            Some(dirty) => dirty.drain(&self.cells, each),
            None => each(0, &self.cells),
        }
        self.dirty.get_or_insert_default();
    }

    /// Bytes copied so far because a snapshot held the cells.
    #[cfg(gpu)]
    pub fn copied_bytes(&self) -> u64 {
        self.spares.copied_bytes
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.cells())
            + self.spares.bytes()
            + self.dirty.as_ref().map_or(0, Dirty::bytes)
            + self.journal.as_ref().map_or(0, |journal| journal.bytes())
    }
}

/// Scattered cells are seldom in a cache. A short loop that only reads them fetches many at once, which
/// halves the time of a step.
fn prefetch<'a>(scattered: &[Points], row: impl Fn(usize) -> &'a [Cell]) {
    std::hint::black_box(scattered.iter().fold(0, |sum, points| {
        let cells = row(points.row());
        points.padded_cols().iter().fold(sum, |sum, &col| sum ^ cells[usize::from(col)][0])
    }));
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plane").field("size", &self.size).finish_non_exhaustive()
    }
}
