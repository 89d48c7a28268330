//! A stretch of time, cut into ticks.

use std::ops::Range;

use crate::model::simulation::calendar::{FEWEST_TICKS, Moment, TICK, whole};

/// The most ticks in a step. It bounds a shader's loop and a job's input, and lets a long wait be spread
/// over several updates.
const TICKS_AT_ONCE: i128 = 16;

/// The time between two moments, as `count` ticks. Only an ordinary tick can be begun or left part way.
#[derive(Clone, Copy, Debug)]
pub struct Ticks {
    pub from: Moment,
    pub to: Moment,
    pub count: usize,
    /// Whether it has average days in place of the simulation's weather.
    pub is_typical: bool,
    pub starts_bare: bool,
}

impl Ticks {
    /// A year of average days on bare ground.
    pub fn from_bare(from: Moment, to: Moment) -> Self {
        Self { from, to, count: FEWEST_TICKS as usize, is_typical: true, starts_bare: true }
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

    /// Average days between the starts of two ordinary ticks, as few as will do in a `year` so long.
    pub fn typical(from: Moment, to: Moment, year: Moment) -> impl Iterator<Item = Self> {
        let count = (FEWEST_TICKS * (to - from) + year - 1) / year;
        Self::coarse(from, to, count).map(|ticks| Self { is_typical: true, ..ticks })
    }

    /// The moment from which the game's time goes on. A year on bare ground takes none of that.
    pub fn resumes(&self) -> Moment {
        if self.starts_bare { self.to } else { self.from }
    }

    /// When one of its ticks starts and ends.
    pub fn interval(&self, tick: usize) -> [Moment; 2] {
        let (start, end) = (whole(self.from), whole(self.to + TICK - 1));
        [tick, tick + 1].map(|tick| start + (end - start) * tick as i128 / self.count as i128)
    }

    /// How far into a tick it starts, and how far into one it ends.
    pub fn parts(&self) -> [u32; 2] {
        [self.from, self.to].map(|moment| (moment - whole(moment)) as u32)
    }

    /// Those of its ticks that a row takes, if that row's turn comes so far into each.
    pub fn taken(&self, turn: u32) -> Range<usize> {
        let [from, to] = self.parts();
        usize::from(from >= turn)..self.count - usize::from(to > 0 && to < turn)
    }
}
