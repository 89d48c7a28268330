//! The cycle's time as ticks, and ticks as real days.

use std::f64::consts::TAU;

use crate::season::{Clock, SeasonCycle, even_phase};

/// One game year is one real year's worth of snow, melt and rain.
pub const REAL_DAYS: f64 = 365.25;

/// The same in the step's unit of time, 1/256 of a real day.
const YEAR_LENGTH: i128 = 93_504;

/// With fewer, a tick would be too long for the step's integers.
pub const FEWEST_TICKS: i128 = 24;

/// A time since phase 0 of year 0, in 65,536ths of a tick.
pub type Moment = i128;
pub const TICK: Moment = 1 << 16;

/// Phase 0 is mid-January, this much of a year after the solstice.
const AFTER_SOLSTICE: f64 = 25.0 / REAL_DAYS;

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
}

/// Where a moment lies in the northern year.
#[derive(Clone, Copy, Debug)]
pub struct Date {
    /// The cosine and sine of its phase: `[1, 0]` in mid-January.
    pub season: [f32; 2],
    /// The strength of the sun, from -1 at the winter solstice to 1 at the summer one.
    pub sun: f32,
}

impl Calendar {
    pub fn new(days_per_year: f64, season_lengths: [f64; 4], ticks_per_day: u32) -> Self {
        let ticks = ((days_per_year * f64::from(ticks_per_day)).round() as i128).max(FEWEST_TICKS);
        Self { days_per_year, season_lengths, ticks }
    }

    pub fn of(seasons: &SeasonCycle, ticks_per_day: u32) -> Self {
        Self::new(seasons.options().days_per_year, seasons.options().season_lengths, ticks_per_day)
    }

    pub fn year(&self) -> Moment {
        self.ticks * TICK
    }

    pub fn moment(&self, clock: Clock) -> Moment {
        let (year, part) = clock.parts();
        let within = (i128::from(part) * self.ticks + (NUDGE * (1u64 << 48) as f64) as i128) >> 48;
        i128::from(year) * self.year() + within
    }

    /// A moment of `other` in this calendar, or a little before it.
    pub fn convert(&self, moment: Moment, other: &Self) -> Moment {
        if self.ticks == other.ticks {
            return moment;
        }
        let (years, part) =
            ((moment - 1).div_euclid(other.year()), (moment - 1).rem_euclid(other.year()));
        years * self.year() + part * self.ticks / other.ticks
    }

    pub fn date(&self, moment: Moment) -> Date {
        let phase = moment.rem_euclid(self.year()) as f64 / self.year() as f64;
        let angle = TAU * even_phase(phase.min(1.0f64.next_down()), self.season_lengths);
        let (sin, cos) = libm::sincos(angle);
        Date {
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

    /// How many times longer weather lasts than it really does. At its real pace, a storm in a year of
    /// eight days would pass in seconds.
    pub fn stretch(&self) -> f64 {
        libm::pow(REAL_DAYS / self.days_per_year.clamp(1.0, REAL_DAYS), 0.66)
    }
}

/// The time of day in 65,536ths, from midnight.
pub fn time_of_day(seasons: &SeasonCycle) -> u16 {
    (seasons.time_of_day() * 65_536.0 + NUDGE) as u32 as u16
}
