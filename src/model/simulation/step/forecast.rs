//! Looking ahead at one cell, by taking that cell alone through the very steps that the map will take.

use super::Step;
use super::schedule::MOST_TICKS;
use crate::edit::Run;
use crate::model::Site;
use crate::model::simulation::calendar::{Moment, TICK};
use crate::model::simulation::ground::{Ground, Sample};
use crate::model::simulation::{Rivers, State};
use crate::season::{Advance, SeasonCycle};

/// The most ticks that a search plays one by one. The rest of a longer year is played coarsely.
const LONGEST_SEARCH: i128 = 1 << 15;

impl State {
    /// The state and a cell after an `advance_days` and an `apply`. `None` off the map, or for days that
    /// the cycle refuses. The rivers that the cell has to do with run on only `with_rivers`, and no others do.
    pub fn forecast(
        &self,
        site: &Site<'_>,
        seasons: &SeasonCycle,
        days: f64,
        with_rivers: bool,
    ) -> Option<(Self, Sample)> {
        let (mut sample, mut then, mut state) = (Sample::of(site)?, seasons.clone(), self.clone());
        then.advance_days(days).ok()?;
        state.rivers = if with_rivers {
            self.rivers.only_for([sample.col, sample.row])
        } else {
            Rivers::default()
        };
        for step in self.steps(&then, Advance::AtOnce, site.influences).0 {
            state.take_alone(&step, site, &mut sample, &mut |_, _| {});
        }
        for edit in self.early_edits.iter() {
            edit.run_one(site.placement, &mut sample, self.world.gauge());
        }
        Some((state, sample))
    }

    /// The days until `holds` first accepts a cell's effective temperature and its cm of ice, if the year is
    /// played through. It looks a year ahead, or [`MOST_TICKS`] if that is further.
    pub fn days_until(
        &self,
        site: &Site<'_>,
        seasons: &SeasonCycle,
        holds: &dyn Fn(u8, f32) -> bool,
    ) -> Option<f64> {
        let (mut state, mut sample) = self.forecast(site, seasons, 0.0, false)?;
        let holds = |ground: &Ground| holds(ground.temperature_byte() as u8, ground.ice_cm());
        if holds(&sample.ground()) {
            return Some(0.0);
        }
        let (now, calendar) = (state.now, state.now.calendar);
        if calendar.days_per_year == 0.0 {
            return None;
        }
        let ticks = calendar.ticks.max(MOST_TICKS) + 1;
        let mut found: Option<Moment> = None;
        for (ahead, most) in [(ticks.min(LONGEST_SEARCH), LONGEST_SEARCH), (ticks, MOST_TICKS)] {
            for step in state.steps_to(now.at(now.moment + ahead * TICK), most, site.influences).0 {
                let lead = step.ticks.to - step.after.moment;
                let early = TICK - Moment::from(step.turn_of(sample.row));
                state.take_alone(&step, site, &mut sample, &mut |tick, ground| {
                    if found.is_none() && holds(ground) {
                        found = Some(step.ticks.interval(tick)[1] - early - lead);
                    }
                });
                if let Some(then) = found {
                    // A little more, so that the clock cannot round to the moment before.
                    let years = ((then - now.moment) as f64 + 0.01) / calendar.year() as f64;
                    return Some(years * calendar.days_per_year);
                }
            }
        }
        None
    }

    fn take_alone(
        &mut self,
        step: &Step,
        site: &Site<'_>,
        sample: &mut Sample,
        watch: &mut dyn FnMut(usize, &Ground),
    ) {
        let present = |run: &Run| {
            let mut sums = vec![[0; 3]];
            site.influences.values().for_each(|one| one.add_to(&mut sums, run, site.placement, 1));
            sums
        };
        let (rows, cols) = (sample.row..sample.row + 1, sample.col..sample.col + 1);
        step.run_one(sample, &self.lies, &step.doses_in(&[rows], &cols, &present), watch);
        self.note_step(step, site.influences);
        self.rivers.take(step);
    }
}
