//! Time as one integer, so that adding to it loses nothing however old the world is.

use super::calendar::same_season;
use crate::base::bytes::{Reader, Stored};
use crate::base::error::Result;

/// Ticks in a year.
const YEAR: f64 = (1u128 << 64) as f64;

/// A time this near to the start of a day, a season or a year counts as on it; the unit is years. Thirty
/// steps of a thirtieth of a year do not add up to exactly one in binary, but they come far nearer than this.
const SLACK: f64 = 1.0 / (1u64 << 40) as f64;

/// Years since midwinter of year 0, in 64.64 fixed point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock {
    ticks: i128,
}

impl Stored for Clock {
    fn write(&self, to: &mut Vec<u8>) {
        self.ticks.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get().map(Self::at)
    }
}

impl Clock {
    pub const END: Self = Self::at(i128::MAX);

    const fn at(ticks: i128) -> Self {
        Self { ticks }
    }

    /// The reverse of [`parts`](Self::parts). A year past either end of time gives that end.
    pub fn of_parts(year: i128, part: u64) -> Self {
        Self::at(year.saturating_mul(1 << 64).saturating_add(part.into()))
    }

    pub fn year(self) -> i64 {
        (self.ticks >> 64) as i64
    }

    /// The year, and how much of it has passed in units of 2⁻⁶⁴.
    pub fn parts(self) -> (i64, u64) {
        (self.year(), self.ticks as u64)
    }

    pub fn phase(self) -> f64 {
        // An f64 would round the last few ticks of a year up to 1, which is not a phase.
        (self.ticks as u64 as f64 / YEAR).min(1.0f64.next_down())
    }

    pub fn with_year(self, year: i64) -> Self {
        Self::at(i128::from(year) << 64 | i128::from(self.ticks as u64))
    }

    pub fn with_phase(self, phase: f64) -> Self {
        Self::at((phase % 1.0 * YEAR) as i128).with_year(self.year())
    }

    /// The time that is as far through the same season, once the seasons have `other` lengths.
    pub fn in_seasons(self, lengths: [f64; 4], other: [f64; 4]) -> Self {
        let phase = same_season(self.phase(), lengths, other).min(1.0f64.next_down());
        if phase == self.phase() { self } else { self.with_phase(phase) }
    }

    /// The time `amount` later, where `year` of the same unit make a year and 0 stops the clock.
    /// `None` if the year count would overflow.
    pub fn after(self, amount: f64, year: f64) -> Option<Self> {
        if year == 0.0 {
            return Some(self);
        }
        // The remainder is exact, so a long jump keeps its time of day.
        let part = amount % year;
        let years = ((amount - part) / year).round() as i128;
        let ticks = years.checked_mul(1 << 64)?.checked_add((part / year * YEAR).round() as i128)?;
        let time = self.ticks.checked_add(ticks)?;
        // A time that misses New Year only by rounding is put on New Year, so that the error does not add
        // up over the years. The slack is far smaller than the step, or tiny steps would never leave it.
        let miss = i128::from(time as i64);
        let slack = ((SLACK * YEAR) as u128).min(ticks.unsigned_abs() / 1024);
        if miss.unsigned_abs() <= slack {
            time.checked_sub(miss).map(Self::at)
        } else {
            Some(Self::at(time))
        }
    }

    /// The day of the year and the fraction of it that has passed. Days run on evenly across New
    /// Year, so when a year is not a whole number of them its first and last are partial. `shift` is the time of day
    /// at which year 0 began.
    pub fn day(self, days_per_year: f64, shift: f64) -> (u32, f64) {
        let spare = (days_per_year.fract() * YEAR) as u64;
        let at_new_year = spare.wrapping_mul(self.year() as u64) as f64 / YEAR;
        let slack = SLACK * days_per_year;
        let at_new_year = snap(at_new_year + shift, slack).fract();
        let days = snap(at_new_year + self.phase() * days_per_year, slack);
        // Snapping must not invent a day past the end of the year.
        let days = days.min((at_new_year + days_per_year).next_down()).max(0.0);
        // In a year of whole days, one that spans New Year is the first of the next.
        let is_first = days_per_year.fract() == 0.0 && days >= days_per_year;
        (if is_first { 0 } else { days as u32 }, days.fract())
    }
}

/// Which of `parts` equal parts of the year a phase lies in, forgiving rounding error.
pub fn part_of_year(phase: f64, parts: u32) -> u32 {
    let parts_f = f64::from(parts);
    (snap(phase * parts_f, SLACK * parts_f) as u32).min(parts - 1)
}

fn snap(value: f64, slack: f64) -> f64 {
    if (value - value.round()).abs() <= slack { value.round() } else { value }
}
