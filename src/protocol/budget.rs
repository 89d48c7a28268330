//! How much one update takes on before it leaves the rest to the next.
//!
//! No ordinary frame comes near it. It keeps a long backlog from freezing the game, exhausting memory or
//! tripping the driver's watchdog.

use std::ops::Add;

use super::Job;

/// What a listed cell, and a job apart from its cells, cost beside a cell in a span.
const LISTED_CELL: u64 = 6;
const JOB: u64 = 1 << 15;

/// No update takes on more than this. It is about 60 million ticks of a simulated cell, which takes a slow GPU a
/// tenth of a second. Drivers reset a device after two seconds.
const MOST_CELLS: u64 = 1 << 28;

/// After a failure, all that is unconfirmed is recorded again in one go. So no more than this many of the largest
/// updates may be, which still lets a host run its usual few frames ahead.
const MOST_UNCONFIRMED: u64 = 4;

/// The backlog is judged over this many updates, since a game may add to it on only some of them.
const WINDOW: u32 = 8;

/// Some work: its time, counted in cells stepped, and its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub cells: u64,
    pub bytes: u64,
}

impl Cost {
    pub fn of_cells(cells: usize) -> Self {
        Self { cells: cells as u64, bytes: 0 }
    }

    pub fn of(jobs: &[Job]) -> Self {
        let one = |job: &Job| {
            let listed = 4 * job.footprint.area.points().len() as u64;
            Self {
                cells: JOB + job.weight * job.footprint.cells() as u64 + (LISTED_CELL - 1) * listed,
                bytes: job.input_bytes() as u64,
            }
        };
        jobs.iter().map(one).fold(Self::default(), Self::add)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cells: self.cells + other.cells, bytes: self.bytes + other.bytes }
    }
}

#[derive(Debug)]
pub struct Budget {
    usual_cells: u64,
    doublings: u32,
    /// The fewest operations that any update left waiting, in the last window and so far in this one.
    least_left: [usize; 2],
    updates: u32,
}

impl Budget {
    /// Four passes over the map, so that a frame can replace both fields and step.
    pub fn new(map_cells: usize) -> Self {
        Self {
            usual_cells: (4 * map_cells as u64).max(1 << 24),
            doublings: 0,
            least_left: [0; 2],
            updates: 0,
        }
    }

    pub fn is_spent(&self, cost: Cost) -> bool {
        cost.cells >= MOST_CELLS.min(self.usual_cells << self.doublings) || cost.bytes >= 256 << 20
    }

    /// How many of `jobs` the next batch may take, in an update that also records `repeated` again.
    pub fn jobs_to_take(jobs: &[Job], repeated: Cost, unconfirmed: Cost) -> usize {
        let ahead = unconfirmed.cells.saturating_sub((MOST_UNCONFIRMED - 1) * MOST_CELLS);
        let mut cells = repeated.cells.max(ahead);
        let has_room = |job: &&Job| {
            let before = cells;
            cells += Cost::of(std::slice::from_ref(job)).cells;
            before < MOST_CELLS
        };
        jobs.iter().take_while(has_room).count()
    }

    /// Notes how many operations an update left waiting. A game that keeps asking for more than the budget
    /// must get it, or it would fall behind for good. So the budget doubles, up to the most, when even the shortest
    /// backlog of a window is longer than that of the window before.
    pub fn note_left(&mut self, left: usize) {
        if left == 0 {
            (self.doublings, self.least_left, self.updates) = (0, [0; 2], 0);
            return;
        }
        let [before, now] = &mut self.least_left;
        *now = if self.updates == 0 { left } else { left.min(*now) };
        self.updates = (self.updates + 1) % WINDOW;
        if self.updates == 0 {
            self.doublings = (self.doublings + u32::from(*before > 0 && *now > *before)).min(4);
            *before = *now;
        }
    }
}

#[test]
fn a_backlog_that_keeps_growing_raises_the_budget_only_to_the_most() {
    for side in [64, 4096, 16_384] {
        let mut budget = Budget::new(side * side);
        (1..1000).for_each(|left| budget.note_left(left));
        let [under, most] = [MOST_CELLS - 1, MOST_CELLS].map(|cells| Cost { cells, bytes: 0 });
        assert!(!budget.is_spent(under) && budget.is_spent(most), "{side}");
    }
}
