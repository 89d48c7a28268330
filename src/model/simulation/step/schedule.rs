//! The steps that bring a climate to a cycle's time.
//!
//! The ground follows how far the clock has *moved*, and not what it reads. So it is never undone, and a tick that
//! some rows have taken is the same for the rest, whatever has become of the clock and its calendar since.

use std::sync::Arc;

use super::{Step, Ticks};
use crate::model::simulation::State;
use crate::model::simulation::calendar::{Calendar, Moment, Now, TICK, parts, whole};
use crate::model::simulation::sky::Script;
use crate::overlay::{Influences, Recent};
use crate::season::{Advance, SeasonCycle};

/// The most ticks that one call plays on a large map. The last year of a longer wait is cut into as many.
pub const MOST_TICKS: i128 = 512;

/// A map with no more cells can afford to play its whole year, held within these counts of ticks.
const SMALL_MAP: usize = 512 * 512;
const TICKS_ON_A_SMALL_MAP: [i128; 2] = [1 << 11, 1 << 17];

/// A wait plays no more years than this before its last. Even a glacier has grown by then.
const MOST_YEARS: i128 = 20;

/// How far the ground has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reached {
    /// That of the tick in progress. Once that is over, the moment is within half a tick of the clock's.
    pub calendar: Calendar,
    pub moment: Moment,
    /// How far the clock must move before the ground does, having gone back. It is under a tick.
    pub waiting: Moment,
}

impl Reached {
    /// For [`Script::follow`].
    fn in_year(&self) -> [Moment; 2] {
        [self.moment, self.calendar.year()]
    }
}

/// Some steps, in the making.
struct Plan<'a> {
    state: &'a State,
    now: Now,
    recent: Recent,
    /// As of the last of the steps, or else of the state.
    script: Script,
    reached: Reached,
    steps: Vec<Step>,
    is_exact: bool,
}

impl State {
    /// Also says whether they give the bytes that playing every frame would.
    pub fn steps(
        &self,
        seasons: &SeasonCycle,
        advance: Advance,
        influences: &Influences,
    ) -> (Vec<Step>, bool) {
        let now = Now::of(seasons, self.world.options.ticks_per_day);
        let (calendar, most) = (now.calendar, self.most_ticks(&now.calendar));
        let from = match advance {
            Advance::Settle => now.moment,
            _ if self.has_begun => return self.steps_to(now, most, influences),
            Advance::AtOnce | Advance::Eased { .. } => now.moment,
            Advance::CatchUp { days } => {
                let then = seasons.clock().after(-days, calendar.days_per_year);
                let earliest = now.moment - (MOST_YEARS + 1) * calendar.year().max(most * TICK);
                then.map_or(earliest, |then| calendar.moment(then).max(earliest))
            }
        };
        let mut plan = Plan::new(self, now, Recent::default());
        plan.add([Ticks::from_bare(whole(from) - calendar.year(), whole(from))], calendar, 0);
        plan.play(whole(from), now.moment, most + 1);
        (plan.steps, plan.is_exact)
    }

    /// The longest wait that one call plays tick by tick.
    pub(super) fn most_ticks(&self, calendar: &Calendar) -> i128 {
        let [least, most] = TICKS_ON_A_SMALL_MAP;
        let is_small = self.world.placement.size.cells() <= SMALL_MAP;
        if is_small { calendar.ticks.clamp(least, most) } else { MOST_TICKS }
    }

    /// [`steps`](Self::steps) for a climate that has begun. Up to `most` ticks are played one by one.
    pub(super) fn steps_to(
        &self,
        now: Now,
        most: i128,
        influences: &Influences,
    ) -> (Vec<Step>, bool) {
        let Reached { calendar, moment: mut at, waiting } = self.reached;
        let lengths = [self.now, now].map(|now| now.calendar.season_lengths);
        let last = now.calendar.moment(self.now.clock.in_seasons(lengths[0], lengths[1]));
        let mut due = now.moment - last - waiting;
        if now.corrections > self.now.corrections && due > now.calendar.year() / 2 {
            due -= now.calendar.year();
        }
        let recent = if due > 0 { self.recent_with(influences) } else { Recent::default() };
        let mut plan = Plan::new(self, now, recent);
        if due < 0 {
            plan.add(Ticks::played(at, at), calendar, at - now.moment);
            // Waiting out the part of a tick leaves the rows' turns where they were on the clock.
            plan.steps[0].reached.waiting = -due % TICK;
            return (plan.steps, true);
        }

        let next = whole(at + TICK - 1);
        let nearest = whole(now.moment - due + (next - at) + TICK / 2);
        if (calendar, next) != (now.calendar, nearest) {
            let to = next.min(at + due);
            due -= to - at;
            if at < next {
                plan.add(Ticks::played(at, to), calendar, to - (now.moment - due));
            }
            if to < next {
                return (plan.steps, true);
            }
            at = nearest;
        }
        plan.play(at, at + due, most);
        (plan.steps, plan.is_exact)
    }

    /// The step that makes the ground typical of its present date, whatever it held.
    pub fn settling(&self) -> Step {
        let (mut plan, calendar) =
            (Plan::new(self, self.now, Recent::default()), self.now.calendar);
        plan.add(
            [Ticks::from_bare(self.now.tick() - calendar.year(), self.now.tick())],
            calendar,
            0,
        );
        plan.steps.remove(0)
    }

    /// What has lately come and gone, now that the climate has `influences`.
    pub fn recent_with(&self, influences: &Influences) -> Recent {
        let change = [&self.stepped_under, influences];
        self.recent.and(parts(self.reached.moment), change, &self.world.placement)
    }

    pub fn note_step(&mut self, step: &Step, influences: &Influences) {
        if (self.now.tick(), self.now.calendar) != (step.after.tick(), step.after.calendar) {
            self.outlook = Arc::default();
        }
        if self.now.moment != step.after.moment {
            self.repeats.clear();
        }
        // Until time has moved by a part, later changes can join those that are waiting.
        let [from, to] =
            [step.ticks.from, step.ticks.to].map(|moment| (whole(moment), parts(moment)));
        if from != to {
            (self.recent, self.stepped_under) = (step.recent_after(), influences.clone());
        }
        if !self.has_begun {
            self.early_edits = Arc::default();
        }
        self.script
            .follow(self.reached.in_year(), [step.ticks.resumes(), step.reached.calendar.year()]);
        (self.now, self.reached, self.has_begun) = (step.after, step.reached, true);
    }
}

impl<'a> Plan<'a> {
    fn new(state: &'a State, now: Now, recent: Recent) -> Self {
        Self {
            state,
            now,
            recent,
            script: state.script.for_steps(),
            reached: state.reached,
            steps: Vec::new(),
            is_exact: true,
        }
    }

    /// Adds the time between two moments of the ground, which then reaches the clock.
    fn play(&mut self, from: Moment, to: Moment, most: i128) {
        let (calendar, lead) = (self.now.calendar, to - self.now.moment);
        // A tick more is allowed, so that no rounding of the clock makes the longest wait count as longer.
        if to - from <= (most + 1) * TICK {
            return self.add(Ticks::played(from, to), calendar, lead);
        }
        self.is_exact = false;
        // Longer ticks take every row at once, so the rows first come level, each with a tick behind it.
        let (level, end, year) = (whole(from) + 2 * TICK, whole(to), calendar.year());
        let last_year = level.max(end - year);
        let earlier = Ticks::typical(level.max(last_year - MOST_YEARS * year), last_year, year);
        let last = Ticks::coarse(last_year, end, (MOST_TICKS - 3).min((end - last_year) / TICK));
        let all =
            Ticks::played(from, level).chain(earlier).chain(last).chain(Ticks::played(end, to));
        self.add(all, calendar, lead);
    }

    /// `lead` is how far their moments are ahead of the clock's.
    fn add(&mut self, all: impl IntoIterator<Item = Ticks>, calendar: Calendar, lead: Moment) {
        for ticks in all {
            self.script.follow(self.reached.in_year(), [ticks.resumes(), calendar.year()]);
            self.reached = Reached { calendar, moment: ticks.to, waiting: 0 };
            let step = Step {
                world: self.state.world.clone(),
                script: if ticks.starts_bare {
                    Script::always(self.script.latest())
                } else {
                    self.script.clone()
                },
                ticks,
                recent: std::mem::take(&mut self.recent),
                after: self.now.at(ticks.to - lead),
                reached: self.reached,
            };
            self.recent = step.recent_after();
            self.steps.push(step);
        }
    }
}

impl Step {
    fn recent_after(&self) -> Recent {
        let Ticks { from, to, .. } = self.ticks;
        self.recent.after((whole(to) - whole(from)) / TICK, parts(to))
    }
}
