//! A step: some ticks, and which rows take which of them.
//!
//! Rows take a tick one after another, from the top of the world down, as its interval passes. So every
//! frame has an equal share of the work, and neighbouring rows are a tick apart along one line at most.

mod cpu;
mod doses;
mod forecast;
#[cfg(gpu)]
mod jobs;
mod place;
mod schedule;
mod skies;
mod ticks;

use std::ops::Range;
use std::sync::Arc;

pub use doses::Dosed;
#[cfg(gpu)]
pub use jobs::STEP;
pub use place::Place;
pub use schedule::Reached;
use ticks::Ticks;

use super::calendar::{Calendar, FEWEST_TICKS, MOMENTS_A_TICK, Now, Sweep};
use super::sky::Script;
use super::world::World;
use crate::overlay::Recent;
use crate::season::SeasonCycle;

#[derive(Clone, Debug)]
pub struct Step {
    world: Arc<World>,
    script: Script,
    /// They are in the calendar of `reached`.
    ticks: Ticks,
    /// As of its start.
    recent: Recent,
    /// The clock and the ground once it is taken.
    after: Now,
    reached: Reached,
}

impl Step {
    /// Two years of average days from bare ground, in the shortest calendar.
    pub fn average_years(world: &Arc<World>) -> [Self; 2] {
        let mut now = Now::of(&SeasonCycle::default(), 1);
        now.calendar.ticks = FEWEST_TICKS;
        let reached = Reached { calendar: now.calendar, moment: 0, waiting: 0 };
        [true, false].map(|starts_bare| Self {
            world: world.clone(),
            script: Script::default(),
            ticks: Ticks { starts_bare, ..Ticks::from_bare(0, now.calendar.year()) },
            recent: Recent::default(),
            after: now,
            reached,
        })
    }

    pub fn calendar(&self) -> &Calendar {
        &self.reached.calendar
    }

    pub fn starts_bare(&self) -> bool {
        self.ticks.starts_bare
    }

    /// The ticks that end in it.
    pub fn finished(&self) -> Range<usize> {
        if self.ticks.from == self.ticks.to { 0..0 } else { self.ticks.taken(MOMENTS_A_TICK) }
    }

    /// The ticks that each row takes, on average.
    pub fn work(&self) -> f64 {
        ((self.ticks.to - self.ticks.from) as f64 / f64::from(MOMENTS_A_TICK))
            .min(self.ticks.count as f64)
    }

    /// Its older passages are shared with the steps before it.
    pub fn bytes(&self) -> usize {
        let latest = self.recent.0.last().map_or(0, |(_, passages)| size_of_val(&**passages));
        size_of::<Self>() + size_of_val(&self.recent.0[..]) + latest
    }

    /// Each run of rows that take any tick.
    pub fn bands(&self) -> Vec<Range<usize>> {
        let (placement, [from, to]) = (&self.world.placement, self.ticks.parts());
        let (sweep, height) = (Sweep::new(placement), placement.size.height as usize);
        let to = if to == 0 { MOMENTS_A_TICK } else { to };
        let turns = match self.ticks.count {
            _ if self.ticks.from == self.ticks.to => vec![],
            1 => vec![[from, to]],
            2 if to < from => vec![[0, to], [from, MOMENTS_A_TICK]],
            _ => vec![[0, MOMENTS_A_TICK]],
        };
        turns.into_iter().flat_map(|turns| sweep.rows_between(turns, height)).collect()
    }

    /// The ticks that a row takes.
    fn taken_by(&self, row: usize) -> Range<usize> {
        self.ticks.taken(self.turn_of(row))
    }

    fn turn_of(&self, row: usize) -> u32 {
        Sweep::new(&self.world.placement).turn(row)
    }
}
