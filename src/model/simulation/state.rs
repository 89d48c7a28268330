//! What a simulated climate remembers besides its cells, and the steps that bring it to a cycle's time.

use std::sync::Arc;

use super::calendar::{Calendar, Moment, TICK, time_of_day};
use super::conditions::Outlook;
use super::ground::{Gauge, SCALE_CELSIUS};
use super::step::{Step, Ticks};
use super::world::World;
use super::{SimulationOptions, Weather};
use crate::edit::{Edit, Fill};
use crate::season::{Advance, SeasonCycle};

/// The most ticks that one call plays. A longer wait is cut into as many coarser ones.
pub const MOST_TICKS: i128 = 512;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub world: Arc<World>,
    /// The game's own, in place of ours.
    pub weather: Option<Weather>,
    pub now: Now,
    /// Whether it has been stepped. Until then, `now` is that of the default cycle.
    pub has_begun: bool,
    pub(super) outlook: Arc<Outlook>,
}

/// All that a step takes from the cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Now {
    pub calendar: Calendar,
    pub moment: Moment,
    pub time_of_day: u16,
    /// On the texture's scale, as the cycle has it.
    pub anomaly: f64,
}

impl Now {
    pub fn of(seasons: &SeasonCycle, options: &SimulationOptions) -> Self {
        let calendar = Calendar::of(seasons, options.ticks_per_day);
        let (moment, anomaly) =
            (calendar.moment(seasons.clock()), seasons.options().temperature_anomaly);
        Self { calendar, moment, time_of_day: time_of_day(seasons), anomaly }
    }

    /// The start of the tick that it lies in.
    pub fn tick(&self) -> Moment {
        whole(self.moment)
    }

    /// How much of that tick has passed.
    pub fn fraction(&self) -> f32 {
        (self.moment - self.tick()) as f32 / TICK as f32
    }

    pub fn anomaly_celsius(&self) -> f32 {
        (self.anomaly * SCALE_CELSIUS) as f32
    }
}

pub fn whole(moment: Moment) -> Moment {
    moment & !(TICK - 1)
}

impl State {
    pub fn new(world: Arc<World>) -> Self {
        let now = Now::of(&SeasonCycle::default(), &world.options);
        Self { world, weather: None, now, has_begun: false, outlook: Arc::default() }
    }

    pub fn gauge(&self) -> Gauge {
        Gauge::new(self.world.options.full_snow_cm)
    }

    pub fn steps(&self, seasons: &SeasonCycle, advance: Advance) -> Vec<Step> {
        let now = Now::of(seasons, &self.world.options);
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

    pub fn steps_of(&self, now: Now, all: impl IntoIterator<Item = Ticks>) -> Vec<Step> {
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

    pub fn note_edit(&mut self, edit: &Edit) {
        if let Edit::Fill(Fill::Restart) = edit {
            *self = Self::new(self.world.clone());
        }
    }
}
