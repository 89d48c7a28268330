//! The cycle's time as ticks, ticks as real days, and when in a tick each row takes it.

use std::f64::consts::TAU;
use std::ops::Range;

use crate::base::wgsl::constants;
use crate::map::Placement;
use crate::overlay::PARTS;
use crate::season::{Clock, REAL_DAYS, SCALE_CELSIUS, SeasonCycle, even_phase, stretch};

/// A real day and a year, in the rule's unit of time.
pub const DAY: i32 = 256;
const YEAR_LENGTH: i128 = (REAL_DAYS * DAY as f64) as i128;

/// A game hour, in the rule's unit of game time.
pub const HOUR: i32 = 4096;

/// With fewer, a tick would be too long for the step's integers.
pub const FEWEST_TICKS: i128 = 24;

/// A time since phase 0 of year 0, in 65,536ths of a tick.
pub type Moment = i128;
pub const TICK: Moment = MOMENTS_A_TICK as Moment;

constants! {
    pub const WGSL with prefix "frostline_private_";

    MOMENTS_A_TICK: u32 = 1 << 16;
}

/// Phase 0 is mid-January, this much of a year after the solstice.
const AFTER_SOLSTICE: f64 = 25.0 / REAL_DAYS;

/// In a taller world the order of the rows turns back after this many, or a tile's rows would all fall in one
/// frame.
const LONGEST_SWEEP: u32 = 4096;

/// Added before a time is rounded down. Games stop the clock on round numbers, give or take a float's
/// error, and this keeps those well away from the edge between two moments.
const NUDGE: f64 = 0.382;

/// All that the simulation takes from a cycle's options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calendar {
    pub days_per_year: f64,
    pub season_lengths: [f64; 4],
    /// Ticks in a year.
    pub ticks: i128,
    /// The days of weather that had passed at moment 0.
    pub weather_shift: f64,
}

/// Where a moment lies in the northern year.
#[derive(Clone, Copy, Debug)]
pub struct Date {
    pub year: i64,
    /// From 0, in mid-January, up to 12.
    pub month: f32,
    /// The cosine and sine of its phase: `[1, 0]` in mid-January.
    pub season: [f32; 2],
    /// The strength of the sun, from -1 at the winter solstice to 1 at the summer one.
    pub sun: f32,
}

impl Calendar {
    pub fn of(seasons: &SeasonCycle, ticks_per_day: u32) -> Self {
        let crate::SeasonOptions { days_per_year, season_lengths, .. } = *seasons.options();
        Self { days_per_year, season_lengths, ticks: 0, weather_shift: seasons.weather_shift() }
            .with_ticks_per_day(ticks_per_day)
    }

    pub fn with_ticks_per_day(self, ticks_per_day: u32) -> Self {
        let ticks = (self.days_per_year * f64::from(ticks_per_day)).round() as i128;
        Self { ticks: ticks.max(FEWEST_TICKS), ..self }
    }

    pub fn year(&self) -> Moment {
        self.ticks * TICK
    }

    pub fn moment(&self, clock: Clock) -> Moment {
        let (year, part) = clock.parts();
        let within = (i128::from(part) * self.ticks + (NUDGE * (1u64 << 48) as f64) as i128) >> 48;
        i128::from(year) * self.year() + within
    }

    /// A time whose [`moment`](Self::moment) is this one.
    pub fn clock(&self, moment: Moment) -> Clock {
        let (year, within) = (moment.div_euclid(self.year()), moment.rem_euclid(self.year()));
        Clock::of_parts(year, ((within << 48) / self.ticks) as u64)
    }

    pub fn date(&self, moment: Moment) -> Date {
        let phase = moment.rem_euclid(self.year()) as f64 / self.year() as f64;
        let phase = even_phase(phase.min(1.0f64.next_down()), self.season_lengths);
        let angle = TAU * phase;
        let (sin, cos) = libm::sincos(angle);
        Date {
            year: moment.div_euclid(self.year()) as i64,
            month: (12.0 * phase) as f32,
            season: [cos as f32, sin as f32],
            sun: -libm::cos(angle + TAU * AFTER_SOLSTICE) as f32,
        }
    }

    /// The real time between two moments, in 256ths of a day. What one stretch loses by rounding, the
    /// next gains.
    pub fn length(&self, from: Moment, to: Moment) -> i32 {
        let start = from.rem_euclid(self.year());
        let [start, end] =
            [start, start + (to - from)].map(|moment| moment * YEAR_LENGTH / self.year());
        (end - start) as i32
    }

    /// The game time between two moments, in units of which [`HOUR`] make an hour. It stops at 64 hours, so that
    /// the rule cannot overflow.
    pub fn hours(&self, from: Moment, to: Moment) -> i32 {
        let hours = (to - from) as f64 / self.year() as f64 * self.days_per_year * 24.0;
        (hours.min(64.0) * f64::from(HOUR)).round() as i32
    }

    pub fn stretch(&self) -> f64 {
        stretch(self.days_per_year)
    }
}

/// All that a step takes from the cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Now {
    pub calendar: Calendar,
    pub clock: Clock,
    pub moment: Moment,
    /// In 65,536ths of a day, from midnight.
    pub time_of_day: u16,
    pub anomaly_celsius: f32,
    /// As [`SeasonCycle::corrections`].
    pub corrections: u32,
}

impl Now {
    pub fn of(seasons: &SeasonCycle, ticks_per_day: u32) -> Self {
        let calendar = Calendar::of(seasons, ticks_per_day);
        Self {
            calendar,
            clock: seasons.clock(),
            moment: calendar.moment(seasons.clock()),
            time_of_day: (seasons.time_of_day() * 65_536.0 + NUDGE) as u32 as u16,
            anomaly_celsius: (seasons.options().temperature_anomaly * SCALE_CELSIUS) as f32,
            corrections: seasons.corrections(),
        }
    }

    /// The same at another moment.
    pub fn at(self, moment: Moment) -> Self {
        if moment == self.moment {
            self
        } else {
            Self { clock: self.calendar.clock(moment), moment, ..self }
        }
    }

    /// The start of the tick that it lies in.
    pub fn tick(&self) -> Moment {
        whole(self.moment)
    }

    /// How much of that tick has passed.
    pub fn fraction(&self) -> f32 {
        fraction(self.moment)
    }
}

/// The start of the tick that a moment lies in.
pub fn whole(moment: Moment) -> Moment {
    moment & !(TICK - 1)
}

/// How much of that tick has passed.
pub fn fraction(moment: Moment) -> f32 {
    (moment - whole(moment)) as f32 / TICK as f32
}

/// The same in [`PARTS`].
pub fn parts(moment: Moment) -> i32 {
    ((moment - whole(moment)) * Moment::from(PARTS) / TICK) as i32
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
    pub fn turn(self, row: usize) -> u32 {
        let along = (self.first + row as u32) % (2 * self.rows);
        (along.min(2 * self.rows - 1 - along) + 1) * MOMENTS_A_TICK / self.rows
    }

    /// Each run of a map's rows whose turn comes after `from` and no later than `to`.
    pub fn rows_between(self, [from, to]: [u32; 2], height: usize) -> Vec<Range<usize>> {
        // How many of the rows on the way down have had their turn by a moment.
        let by = |moment: u32| (((moment + 1) * self.rows - 1) / MOMENTS_A_TICK).min(self.rows);
        let [start, end, lap] = [by(from), by(to), 2 * self.rows].map(|rows| rows as usize);
        let on_map = |along: usize| along.saturating_sub(self.first as usize).min(height);
        let laps = (0..self.first as usize + height).step_by(lap);
        laps.flat_map(|at| [at + start..at + end, at + lap - end..at + lap - start])
            .map(|run| on_map(run.start)..on_map(run.end))
            .filter(|run| !run.is_empty())
            .collect()
    }
}

#[test]
fn the_rows_between_two_moments_are_those_whose_turn_lies_there() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let rows = [rng.u32(1..20), rng.u32(1..=LONGEST_SWEEP)][rng.usize(..2)];
        let (sweep, height) = (Sweep { first: rng.u32(..2 * rows), rows }, rng.usize(1..100));
        let mut moments = [(); 2].map(|()| sweep.turn(rng.usize(..height)) - rng.u32(..2));
        moments.sort_unstable();
        let expected =
            (0..height).filter(|&row| (moments[0] + 1..=moments[1]).contains(&sweep.turn(row)));
        assert!(sweep.rows_between(moments, height).into_iter().flatten().eq(expected));
    }
}
