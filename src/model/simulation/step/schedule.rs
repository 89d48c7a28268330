//! The steps that bring a climate to a cycle's time.

use std::sync::Arc;

use super::{Step, Ticks};
use crate::model::simulation::State;
use crate::model::simulation::calendar::{Now, TICK, whole};
use crate::season::{Advance, SeasonCycle};

/// The most ticks that one call plays. A longer wait is cut into as many coarser ones.
pub const MOST_TICKS: i128 = 512;

impl State {
    pub fn steps(&self, seasons: &SeasonCycle, advance: Advance) -> Vec<Step> {
        let now = Now::of(seasons, self.world.options.ticks_per_day);
        let (calendar, last) =
            (now.calendar, now.calendar.convert(self.now.moment, &self.now.calendar));
        // A clock that is corrected by less than a tick is waited for, so that no edit is lost to it.
        let to = if self.has_begun && (0..TICK).contains(&(last - now.moment)) {
            last
        } else {
            now.moment
        };
        let last = Some(last).filter(|&last| self.has_begun && last <= to);
        let from = last.unwrap_or_else(|| match advance {
            Advance::CatchUp { days } => {
                let then = seasons.clock().after(-days, calendar.days_per_year);
                then.map_or(to - 2 * MOST_TICKS * calendar.year(), |then| calendar.moment(then))
            }
            Advance::AtOnce | Advance::Eased { .. } => to,
        });

        // A tick more is allowed, so that no rounding of the clock makes a wait of 512 count as longer.
        let exact = (MOST_TICKS + 1) * TICK;
        let is_too_old = to - from > exact.max(calendar.year());
        let mut from = if is_too_old { to - calendar.year() } else { from };
        let (is_exact, mut all) = (to - from <= exact, Vec::new());
        if is_too_old || last.is_none() {
            from = whole(from);
            // After a long wait, a year of average days takes the ground to the right season, and keeps its glaciers.
            all.push(Ticks::typical(from - calendar.year(), from, last.is_none()));
        }
        if !is_exact {
            // Coarse ticks take every row at once, so the rows must first come level.
            let level = whole(from) + TICK;
            all.extend(Ticks::played(from, level));
            all.extend(Ticks::coarse(level, whole(to), MOST_TICKS - 2));
            from = whole(to);
        }
        all.extend(Ticks::played(from, to));
        self.steps_of(now, all)
    }

    /// The step that makes the ground typical of its present date, whatever it held.
    pub fn settling(&self) -> Step {
        let to = self.now.tick();
        let ticks = Ticks::typical(to - self.now.calendar.year(), to, true);
        Step { world: self.world.clone(), weather: None, ticks, after: self.now }
    }

    pub(super) fn steps_of(&self, now: Now, all: impl IntoIterator<Item = Ticks>) -> Vec<Step> {
        let step = |ticks: Ticks| Step {
            world: self.world.clone(),
            weather: self.weather.filter(|_| !ticks.is_typical),
            after: Now { moment: ticks.to, ..now },
            ticks,
        };
        all.into_iter().map(step).collect()
    }

    pub fn note_step(&mut self, step: &Step) {
        if (self.now.tick(), self.now.calendar) != (step.after.tick(), step.after.calendar) {
            self.outlook = Arc::default();
        }
        (self.now, self.has_begun) = (step.after, true);
    }
}
