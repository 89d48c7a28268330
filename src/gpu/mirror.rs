//! The mirror: patching it without disturbing snapshots, and sharing it with other threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::cell::Cell;
use crate::base::parallel::for_each_chunk;
use crate::base::size::Size;
use crate::grid::ClimateGrid;
use crate::plan::{Meta, Pick, Rect, SEGMENT, for_each_picked_row};

/// The most earlier copies kept for reuse. One reader that takes a snapshot a frame needs one.
const SPARES: usize = 3;

/// An earlier copy that has gone unused for this many readbacks is given up.
const SPARE_LIFE: u32 = 32;

/// Reads a [`ClimateData`](crate::ClimateData)'s mirror from any thread.
///
/// ```
/// use frostline::{Adapters, Climate, ClimateData, ClimateGrid};
///
/// let (device, queue) = frostline::headless(Adapters::Any)?;
/// let mut climate = ClimateData::new(&device, &queue, ClimateGrid::new(8, 8)?)?;
/// let reader = climate.reader();
/// climate.set_snow_depth(3, 3, 1.0);
/// climate.sync()?;
///
/// let gameplay = std::thread::spawn(move || reader.snapshot().snow_depth(3, 3));
/// assert_eq!(gameplay.join().unwrap(), 1.0);
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MirrorReader(Arc<Mutex<ClimateGrid>>);

impl MirrorReader {
    /// The latest whole version, which never changes while you hold it. It copies no cells, and
    /// waits only while a readback is being patched in. It outlives the climate.
    #[must_use]
    pub fn snapshot(&self) -> ClimateGrid {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, ClimateGrid> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a readback brought.
pub enum Arrival<'a> {
    /// One channel of a segment for each pick, in row order.
    Segments(&'a [Pick], &'a [[u8; SEGMENT]]),
    /// Every row.
    Whole(&'a [&'a [Cell]]),
}

/// Cells that a snapshot held when the mirror moved on. Once it lets go, they are brought up to
/// date and used again, at the cost of what changed since.
#[derive(Debug)]
struct Spare {
    cells: Arc<Vec<Cell>>,
    /// The segments that changed since, or `None` for too many to list.
    behind: Option<Vec<Pick>>,
    age: u32,
}

#[derive(Debug)]
pub struct Mirror {
    pub grid: ClimateGrid,
    pub reader: MirrorReader,
    /// The last job whose effect the cells hold.
    pub job: u64,
    /// Bytes copied because a snapshot held the cells.
    pub copied: u64,
    spares: Vec<Spare>,
}

impl Mirror {
    pub fn new(grid: &ClimateGrid) -> Self {
        let grid = ClimateGrid::from_parts(grid.cells.clone(), grid.meta);
        let reader = MirrorReader(Arc::new(Mutex::new(grid.clone())));
        Self { grid, reader, job: 0, copied: 0, spares: Vec::new() }
    }

    /// Moves to a version that has the same cells.
    pub fn relabel(&mut self, meta: &Meta) {
        if self.grid.meta.version != meta.version {
            self.grid.meta = *meta;
            self.reader.lock().meta = *meta;
        }
    }

    pub fn take_in(&mut self, arrival: &Arrival<'_>, job: u64, meta: &Meta) {
        let size = self.grid.size();
        let ClimateGrid { cells, journal, .. } = &mut self.grid;
        match arrival {
            Arrival::Segments(picks, _) => journal.note(cells, size, picks.iter().copied()),
            Arrival::Whole(rows) => {
                let differs =
                    |pick: &Pick| cells[pick.cells(size)] != rows[pick.row()][pick.columns(size)];
                journal.note(
                    cells,
                    size,
                    Rect::whole(size).pieces(0).map(|(pick, _)| pick).filter(differs),
                );
            }
        }
        let reader = self.reader.clone();
        let mut shared = reader.lock();
        // Readers are locked out, so their handle on the cells need not count as a snapshot.
        shared.cells = Arc::default();
        if Arc::get_mut(&mut self.grid.cells).is_none() {
            self.leave_to_snapshots(matches!(arrival, Arrival::Segments(..)));
        }
        let cells = Arc::make_mut(&mut self.grid.cells);
        match arrival {
            Arrival::Segments(picks, bytes) => {
                for_each_picked_row(cells, size, picks, |cells, here| {
                    for (pick, bytes) in picks[here.clone()].iter().zip(&bytes[here]) {
                        write_channel(&mut cells[pick.columns(size)], pick.channels(), bytes);
                    }
                });
            }
            Arrival::Whole(rows) => {
                let copy = |row: usize, cells: &mut [Cell]| cells.copy_from_slice(rows[row]);
                for_each_chunk(cells, size.width as usize, size.cells(), copy);
            }
        }
        (self.job, self.grid.meta) = (job, *meta);
        *shared = self.grid.clone();
        drop(shared);

        self.spares.retain_mut(|spare| spare.fall_behind(arrival, size));
    }

    /// Swaps the cells for some that nobody else holds, which are equal to them if `up_to_date`.
    fn leave_to_snapshots(&mut self, up_to_date: bool) {
        let (size, held) = (self.grid.size(), self.grid.cells.clone());
        let free =
            self.spares.iter_mut().rposition(|spare| Arc::get_mut(&mut spare.cells).is_some());
        let fresh = || Spare { cells: Arc::new(vec![[0; 4]; held.len()]), behind: None, age: 0 };
        let mut spare = free.map_or_else(fresh, |index| self.spares.remove(index));
        let cells = Arc::make_mut(&mut spare.cells);
        let mut copy = |range: std::ops::Range<usize>| {
            self.copied += (range.len() * size_of::<Cell>()) as u64;
            cells[range.clone()].copy_from_slice(&held[range]);
        };
        match spare.behind {
            _ if !up_to_date => {}
            Some(picks) => picks.iter().for_each(|pick| copy(pick.cells(size))),
            None => copy(0..held.len()),
        }
        self.grid.cells = spare.cells;
        if self.spares.len() == SPARES {
            self.spares.remove(0);
        }
        self.spares.push(Spare { cells: held, behind: Some(Vec::new()), age: 0 });
    }

    pub fn bytes(&self) -> usize {
        let lists = self.spares.iter().flat_map(|spare| &spare.behind);
        self.grid.host_bytes()
            + self.grid.raw_data().len() * self.spares.len()
            + lists.map(|picks| size_of_val(picks.as_slice())).sum::<usize>()
    }
}

impl Spare {
    /// Returns whether it is still worth keeping.
    fn fall_behind(&mut self, arrival: &Arrival<'_>, size: Size) -> bool {
        match (arrival, &mut self.behind) {
            (Arrival::Segments(new, _), Some(picks))
                if picks.len() + new.len() <= size.segments() =>
            {
                picks.extend_from_slice(new);
            }
            _ => self.behind = None,
        }
        self.age += 1;
        self.age < SPARE_LIFE
    }
}

fn write_channel(cells: &mut [Cell], channel_bit: u8, bytes: &[u8; SEGMENT]) {
    // Whole words rather than single bytes, so that it vectorises.
    let shift = 8 * channel_bit.trailing_zeros();
    for (cell, &byte) in cells.iter_mut().zip(bytes) {
        let kept = u32::from_le_bytes(*cell) & !(0xff << shift);
        *cell = (kept | u32::from(byte) << shift).to_le_bytes();
    }
}
