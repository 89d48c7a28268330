//! How much one update takes on before it leaves the rest to the next.
//!
//! No ordinary frame comes near it. It keeps a long backlog from freezing the game, exhausting memory or
//! tripping the driver's watchdog.

use std::ops::Add;

use super::Job;

/// What a listed cell, and a job apart from its cells, cost beside a cell in a span.
const LISTED_CELL: u64 = 6;
const JOB: u64 = 1 << 15;

/// A backlog that grows through this many updates in a row doubles the budget.
const PATIENCE: u32 = 8;

/// Some work: its time, counted in cells stepped, and its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Load {
    pub cells: u64,
    pub bytes: u64,
}

impl Load {
    pub fn of_cells(cells: usize) -> Self {
        Self { cells: cells as u64, bytes: 0 }
    }

    pub fn of(jobs: &[Job]) -> Self {
        let one = |job: &Job| {
            let listed = 4 * job.footprint.area.points().len() as u64;
            Self {
                cells: JOB + job.footprint.cells() as u64 + (LISTED_CELL - 1) * listed,
                bytes: job.input_bytes() as u64,
            }
        };
        jobs.iter().map(one).fold(Self::default(), Self::add)
    }
}

impl Add for Load {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cells: self.cells + other.cells, bytes: self.bytes + other.bytes }
    }
}

#[derive(Debug)]
pub struct Budget {
    usual_cells: u64,
    doublings: u32,
    /// What the last update left waiting, and through how many updates that has grown.
    left: usize,
    growing: u32,
}

impl Budget {
    /// Four passes over the map, so that a frame can replace both fields and step.
    pub fn new(map_cells: usize) -> Self {
        Self { usual_cells: (4 * map_cells as u64).max(1 << 24), doublings: 0, left: 0, growing: 0 }
    }

    pub fn is_spent(&self, load: Load) -> bool {
        load.cells >= self.usual_cells << self.doublings || load.bytes >= 256 << 20
    }

    /// Notes how many operations an update left waiting. A game that asks for more than the budget on
    /// every frame must get it, or it would fall behind for good.
    pub fn note_left(&mut self, left: usize) {
        self.growing = if left > self.left { self.growing + 1 } else { 0 };
        if left == 0 {
            self.doublings = 0;
        } else if self.growing == PATIENCE {
            (self.doublings, self.growing) = ((self.doublings + 1).min(16), 0);
        }
        self.left = left;
    }
}
