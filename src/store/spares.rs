//! Writing to cells that a snapshot still holds, without copying the whole map each time.
//!
//! The held cells are left to the snapshot, and remembered as a *spare*. Once the snapshot lets go, the
//! spare is brought up to date at the cost of what changed since, and takes the next write.

use std::sync::Arc;

use crate::base::area::Area;
use crate::base::cell::Cell;
use crate::base::size::Size;

/// The most spares kept. A game that holds its last n snapshots needs n.
const MOST: usize = 8;

/// A spare that no snapshot holds is given up after this many frames, or after twice the longest wait
/// between two snapshots if that is more.
const SHORTEST_LIFE: u32 = 32;

/// Snapshots further apart than this many frames are not worth a second copy of the map in memory.
const LONGEST_WAIT: u32 = 600;

struct Spare {
    cells: Arc<Vec<Cell>>,
    /// What has been written since, or `None` if copying everything would be as fast.
    behind: Option<Area>,
    unused_frames: u32,
}

#[derive(Default)]
pub struct Spares {
    spares: Vec<Spare>,
    /// Frames since a write last found the cells held, if that was within `LONGEST_WAIT`.
    waited: Option<u32>,
    longest_wait: u32,
    pub copied_bytes: u64,
}

impl Spares {
    /// Makes `cells` safe to write, by swapping them for equal ones if anything else holds them.
    pub fn unshare<'a>(&mut self, cells: &'a mut Arc<Vec<Cell>>, size: Size) -> &'a mut [Cell] {
        if Arc::strong_count(cells) > 1 {
            let fresh = self.copy_of(cells, size.width as usize);
            let held = std::mem::replace(cells, fresh);
            // A single snapshot, such as one for an undo, is no reason to keep a spare.
            if let Some(waited) = self.waited.replace(0) {
                self.longest_wait = self.longest_wait.max(waited);
                self.spares.drain(..self.spares.len() / MOST);
                self.spares.push(Spare {
                    cells: held,
                    behind: Some(Area::default()),
                    unused_frames: 0,
                });
            }
        }
        self.shed();
        Arc::make_mut(cells).as_mut_slice()
    }

    fn copy_of(&mut self, cells: &[Cell], width: usize) -> Arc<Vec<Cell>> {
        let Some(free) = self.spares.iter().rposition(|spare| Arc::strong_count(&spare.cells) == 1)
        else {
            self.copied_bytes += size_of_val(cells) as u64;
            return Arc::new(cells.to_vec());
        };
        let mut spare = self.spares.remove(free);
        let copy = Arc::make_mut(&mut spare.cells);
        self.copied_bytes +=
            (size_of::<Cell>() * spare.behind.as_ref().map_or(cells.len(), Area::cells)) as u64;
        match spare.behind {
            None => copy.copy_from_slice(cells),
            Some(behind) => {
                for points in behind.points() {
                    let indices =
                        points.cols().iter().map(|&col| points.row() * width + usize::from(col));
                    indices.for_each(|at| copy[at] = cells[at]);
                }
                for span in behind.spans() {
                    let (first, cols) = (span.row() * width, span.cols());
                    copy[first..][cols.clone()].copy_from_slice(&cells[first..][cols]);
                }
            }
        }
        spare.cells
    }

    /// Notes a write of `count` cells, which `add` adds to an area.
    pub fn fall_behind(&mut self, size: Size, add: impl Fn(&mut Area), count: usize) {
        for spare in &mut self.spares {
            spare.behind.take_if(|behind| {
                (behind.cells() + count).max(behind.bytes() / 2) > size.cells() / 2
            });
            spare.behind.iter_mut().for_each(&add);
        }
    }

    /// Gives up all but the two newest of the spares that no snapshot holds.
    pub fn shed(&mut self) {
        let is_free = |spare: &Spare| Arc::strong_count(&spare.cells) == 1;
        while self.spares.iter().filter(|spare| is_free(spare)).count() > 2 {
            self.spares.remove(self.spares.iter().position(is_free).unwrap_or(0));
        }
    }

    pub fn age(&mut self) {
        self.waited = self.waited.map(|frames| frames + 1).filter(|&frames| frames <= LONGEST_WAIT);
        if self.waited.is_none() {
            (self.spares, self.longest_wait) = (Vec::new(), 0);
        }
        self.shed();
        let life = SHORTEST_LIFE.max(2 * self.longest_wait);
        self.spares.retain_mut(|spare| {
            spare.unused_frames += u32::from(Arc::strong_count(&spare.cells) == 1);
            spare.unused_frames < life
        });
    }

    pub fn bytes(&self) -> usize {
        let bytes = |spare: &Spare| {
            size_of_val(spare.cells.as_slice()) + spare.behind.as_ref().map_or(0, Area::bytes)
        };
        self.spares.iter().map(bytes).sum()
    }
}
