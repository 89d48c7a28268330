//! A step: some ticks, and which rows take which of them.
//!
//! Rows take a tick one after another, from the top of the world down, as its interval passes. So every
//! frame has an equal share of the work, and neighbouring rows are a tick apart along one line at most.

use std::ops::Range;
use std::sync::Arc;

use super::Weather;
use super::calendar::{FEWEST_TICKS, Moment, TICK};
use super::state::{Now, whole};
use super::world::World;
use crate::map::Placement;

/// The most ticks in a step. It bounds a shader's loop and a job's input, and lets a long wait be spread
/// over several updates.
const TICKS_AT_ONCE: i128 = 32;

/// In a taller world the order of the rows turns back after this many, or a tile's rows would all fall in one
/// frame.
const LONGEST_SWEEP: u32 = 4096;

#[derive(Clone, Debug)]
pub struct Step {
    pub world: Arc<World>,
    pub weather: Option<Weather>,
    pub ticks: Ticks,
    pub after: Now,
}

/// The time between two moments, as `count` ticks. Only an ordinary tick can be begun or left part way.
#[derive(Clone, Copy, Debug)]
pub struct Ticks {
    from: Moment,
    pub to: Moment,
    pub count: usize,
    /// Whether it has no weather.
    pub is_typical: bool,
    pub starts_bare: bool,
}

impl Ticks {
    /// A year of average days.
    pub fn typical(from: Moment, to: Moment, starts_bare: bool) -> Self {
        Self { from, to, count: FEWEST_TICKS as usize, is_typical: true, starts_bare }
    }

    /// Every tick between two moments. There is always one item, so that a climate learns the time.
    pub fn played(from: Moment, to: Moment) -> impl Iterator<Item = Self> {
        let count = (whole(to + TICK - 1) - whole(from)) / TICK;
        (0..count.max(1)).step_by(TICKS_AT_ONCE as usize).map(move |first| {
            let last = count.min(first + TICKS_AT_ONCE);
            let [from, to] = [first, last].map(|tick| (whole(from) + tick * TICK).clamp(from, to));
            Self { from, to, count: (last - first) as usize, is_typical: false, starts_bare: false }
        })
    }

    /// `count` long ticks between the starts of two ordinary ones, which must be at least as many apart.
    pub fn coarse(from: Moment, to: Moment, count: i128) -> impl Iterator<Item = Self> {
        (0..count).step_by(TICKS_AT_ONCE as usize).map(move |first| {
            let last = count.min(first + TICKS_AT_ONCE);
            let [from, to] = [first, last].map(|tick| whole(from + (to - from) * tick / count));
            Self { from, to, count: (last - first) as usize, is_typical: false, starts_bare: false }
        })
    }

    /// When one of its ticks starts and ends.
    pub fn interval(&self, tick: usize) -> [Moment; 2] {
        let (start, end) = (whole(self.from), whole(self.to + TICK - 1));
        [tick, tick + 1].map(|tick| start + (end - start) * tick as i128 / self.count as i128)
    }

    /// Those of its ticks that a row takes, if that row's turn comes so far into each.
    pub fn taken(&self, turn: Moment) -> Range<usize> {
        let [from, to] = [self.from, self.to].map(|moment| moment - whole(moment));
        usize::from(from >= turn)..self.count - usize::from(to > 0 && to < turn)
    }
}

/// The order in which the rows of a world take a tick.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// How far the map's row 0 is along the way down and back, and the rows in each direction.
    pub first: u32,
    pub rows: u32,
}

impl Sweep {
    pub fn new(Placement { origin, world, .. }: &Placement) -> Self {
        let rows = world[1].min(LONGEST_SWEEP);
        Self { first: origin[1] % (2 * rows), rows }
    }

    /// How far into a tick's interval a row takes it: more than 0, and at most [`TICK`].
    pub fn turn(self, row: usize) -> Moment {
        let along = (self.first + row as u32) % (2 * self.rows);
        ((along.min(2 * self.rows - 1 - along) + 1) * TICK as u32 / self.rows).into()
    }
}

impl Step {
    /// Each run of rows that take any tick.
    pub fn bands(&self) -> Vec<Range<usize>> {
        let (sweep, mut bands) = (Sweep::new(&self.world.placement), Vec::<Range<usize>>::new());
        let rows =
            if self.ticks.from == self.ticks.to { 0 } else { self.world.placement.size.height };
        for row in (0..rows as usize).filter(|&row| !self.ticks.taken(sweep.turn(row)).is_empty()) {
            match bands.last_mut().filter(|band| band.end == row) {
                Some(band) => band.end += 1,
                None => bands.push(row..row + 1),
            }
        }
        bands
    }
}
