//! Looking ahead at one cell, by taking that cell alone through the very steps that the map will take.

use super::Ticks;
use super::schedule::MOST_TICKS;
use crate::model::Site;
use crate::model::simulation::State;
use crate::model::simulation::calendar::{Moment, Sweep, TICK, whole};
use crate::model::simulation::ground::{Ground, Sample};
use crate::season::{Advance, SeasonCycle};

/// The most ticks that a search plays one by one. The rest of a longer year is played coarsely.
const LONGEST_SEARCH: i128 = 1 << 15;

impl State {
    /// The state and a cell after an `advance_days` and an `apply`. `None` off the map, or for days that
    /// the cycle refuses.
    pub fn forecast(
        &self,
        site: &Site<'_>,
        seasons: &SeasonCycle,
        days: f64,
    ) -> Option<(Self, Sample)> {
        let (mut sample, mut then, mut state) = (Sample::of(site)?, seasons.clone(), self.clone());
        then.advance_days(days).ok()?;
        for step in self.steps(&then, Advance::AtOnce) {
            step.run_one(&mut sample, |_, _| {});
            state.note_step(&step);
        }
        Some((state, sample))
    }

    /// The days until `holds` first accepts a cell's effective temperature and its cm of ice, if the year is
    /// played through. It looks a year ahead, or as far as one call is exact if that is further.
    pub fn days_until(
        &self,
        site: &Site<'_>,
        seasons: &SeasonCycle,
        holds: impl Fn(u8, f32) -> bool,
    ) -> Option<f64> {
        let (state, mut sample) = self.forecast(site, seasons, 0.0)?;
        let holds = |ground: &Ground| holds(ground.temperature_byte() as u8, ground.ice_cm());
        if holds(&sample.ground()) {
            return Some(0.0);
        }
        let (now, calendar) = (state.now, state.now.calendar);
        if calendar.days_per_year == 0.0 {
            return None;
        }
        let end = whole(now.moment) + (calendar.ticks.max(MOST_TICKS) + 1) * TICK;
        let played = end.min(whole(now.moment) + LONGEST_SEARCH * TICK);
        let coarse = Ticks::coarse(played, end, MOST_TICKS.min((end - played) / TICK));
        let turn = Moment::from(Sweep::new(&self.world.placement).turn(sample.row));

        let mut found: Option<Moment> = None;
        for step in state.steps_of(now, Ticks::played(now.moment, played).chain(coarse)) {
            step.run_one(&mut sample, |tick, ground| {
                if found.is_none() && holds(ground) {
                    found = Some(step.ticks.interval(tick)[1] - TICK + turn);
                }
            });
            if let Some(then) = found {
                // A little more, so that the clock cannot round to the moment before.
                return Some(
                    ((then - now.moment) as f64 + 0.01) / calendar.year() as f64
                        * calendar.days_per_year,
                );
            }
        }
        None
    }
}
