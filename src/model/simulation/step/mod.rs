//! A step: some ticks, and which rows take which of them.
//!
//! Rows take a tick one after another, from the top of the world down, as its interval passes. So every
//! frame has an equal share of the work, and neighbouring rows are a tick apart along one line at most.

mod cpu;
mod forecast;
#[cfg(gpu)]
mod jobs;
mod schedule;
mod skies;
mod ticks;

use std::ops::Range;
use std::sync::Arc;

#[cfg(gpu)]
pub use jobs::STEP;
use ticks::Ticks;

use super::calendar::{MOMENTS_A_TICK, Now, Sweep};
use super::ground::{DEGREE, Gauge};
use super::sky::{MM_A_DAY, Weather};
use super::world::World;
use crate::base::wgsl::constants;
use crate::overlay::{PER_CELSIUS, PER_MM_A_DAY};

constants! {
    #[cfg(gpu)]
    const WGSL with prefix "";

    /// The sky's units for each of the overlay's.
    WARMER_PER_WARMTH: i32 = DEGREE / PER_CELSIUS;
    FALLING_PER_STORM: i32 = MM_A_DAY / PER_MM_A_DAY;
}

#[derive(Clone, Debug)]
pub struct Step {
    world: Arc<World>,
    weather: Option<Weather>,
    ticks: Ticks,
    after: Now,
}

impl Step {
    /// The ticks that each row takes, on average.
    pub fn work(&self) -> f64 {
        ((self.ticks.to - self.ticks.from) as f64 / f64::from(MOMENTS_A_TICK))
            .min(self.ticks.count as f64)
    }

    /// Each run of rows that take any tick.
    fn bands(&self) -> Vec<Range<usize>> {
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

    fn gauge(&self) -> Gauge {
        Gauge::new(self.world.options.full_snow_cm)
    }
}
