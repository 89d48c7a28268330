//! The public clock.

use std::f64::consts::TAU;
use std::time::Duration;

use super::calendar::{REAL_DAYS, even_phase, midsummer, stretch};
use super::clock::{Clock, part_of_year};
use super::{Crossed, Season, SeasonOptions, SeasonState};
use crate::base::bytes::{Reader, Stored, write_name};
use crate::base::error::{Error, Result};
use crate::base::options::{FINITE, Options, check};

/// The year's clock and its options. One cycle can drive any number of climates.
///
/// ```
/// use frostline::{SeasonCycle, SeasonOptions};
///
/// let mut seasons = SeasonCycle::new(SeasonOptions::default().with_phase(0.0))?;
/// seasons.advance(std::time::Duration::from_secs(300)); // two and a half days of 120 s
/// assert_eq!((seasons.day_of_year(), seasons.time_of_day()), (2, 0.5));
/// assert_eq!(seasons.evaluate().to_string(), "Late spring");
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SeasonCycle {
    options: SeasonOptions,
    clock: Clock,
    /// Added to the time of day and to the days of weather, so that neither jumps when the calendar changes.
    shifts: [f64; 2],
    /// How often `set_phase` has gone from just after a New Year to just before the next. That is a client copying a
    /// server that is a moment behind it, and no year has passed.
    corrections: u32,
}

/// The share of a year, either side of New Year, within which a jump across it is a correction.
const NEAR_NEW_YEAR: f64 = 1.0 / 128.0;

/// The shifts and corrections are stored under this name, if there are any.
const SHIFTS: &str = "shifts";

/// It takes the rest of its section.
impl Stored for SeasonCycle {
    fn write(&self, to: &mut Vec<u8>) {
        (self.clock, self.options).write(to);
        if (self.shifts, self.corrections) != ([0.0; 2], 0) {
            write_name(SHIFTS, to);
            (self.shifts, self.corrections).write(to);
        }
        self.options.write_named(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (clock, mut options): (Clock, SeasonOptions) = from.get()?;
        let has_shifts = Reader(from.0).name() == Ok(SHIFTS);
        let (shifts, corrections): ([f64; 2], _) =
            if has_shifts { from.name().and_then(|_| from.get())? } else { ([0.0; 2], 0) };
        check("time of day", shifts[0], 0.0..=1.0)?;
        check("days of weather", shifts[1], FINITE)?;
        options.read_named(Reader(std::mem::take(&mut from.0)))?;
        options.validate().map(|()| Self { options, clock, shifts, corrections })
    }
}

impl Default for SeasonCycle {
    fn default() -> Self {
        Self::starting(SeasonOptions::default())
    }
}

impl SeasonCycle {
    /// Starts year 0 at the options' phase.
    ///
    /// # Errors
    /// An option is not finite or is out of range; the error names it.
    pub fn new(options: SeasonOptions) -> Result<Self> {
        options.validate()?;
        Ok(Self::starting(options))
    }

    fn starting(options: SeasonOptions) -> Self {
        Self {
            options,
            clock: Clock::default().with_phase(options.phase),
            shifts: [0.0; 2],
            corrections: 0,
        }
    }

    /// The options in force. Their `phase` is where a new cycle would start, not the time now.
    #[must_use]
    pub fn options(&self) -> &SeasonOptions {
        &self.options
    }

    /// Takes new options, and keeps the year, the season, the time of day, the weather and the pause.
    ///
    /// The phase stays too, unless the [`season_lengths`](SeasonOptions::season_lengths) change. It then moves to
    /// where the same part of the same season now lies.
    ///
    /// ```
    /// use frostline::{SeasonCycle, SeasonOptions};
    ///
    /// let mut seasons = SeasonCycle::new(SeasonOptions::default().with_phase(0.2))?;
    /// assert_eq!(seasons.evaluate().to_string(), "Early spring");
    ///
    /// seasons.set_options(seasons.options().with_season_lengths([30.0, 6.0, 12.0, 12.0]))?;
    /// assert_eq!(seasons.evaluate().to_string(), "Early spring");
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// An option is not finite or is out of range; the error names it.
    pub fn set_options(&mut self, options: SeasonOptions) -> Result<()> {
        options.validate()?;
        let old = self.clone();
        self.options = options.with_paused(self.is_paused());
        self.clock = old.clock.in_seasons(old.options.season_lengths, options.season_lengths);
        if (self.clock, options.days_per_year) != (old.clock, old.options.days_per_year) {
            let unshifted = self.clock.day(options.days_per_year, 0.0).1;
            self.shifts = [
                (old.time_of_day() - unshifted).rem_euclid(1.0),
                old.shifts[1] + (old.days_of_weather() - self.days_of_weather()),
            ];
        }
        Ok(())
    }

    /// Since year 0, had the calendar always been this one.
    fn days_of_weather(&self) -> f64 {
        (self.year() as f64 + self.phase()) * REAL_DAYS / stretch(self.options.days_per_year)
    }

    /// How much of the year has passed, from 0 up to 1: 0 is midwinter and, with equal
    /// seasons, 0.5 midsummer.
    #[must_use]
    pub fn phase(&self) -> f64 {
        self.clock.phase()
    }

    /// Jumps to a phase, wrapped into the year. The year count stays.
    ///
    /// So a lower phase is earlier: from 0.9, `set_phase(0.0)` winds the clock back, and a simulated climate carries
    /// on from the ground that it has. To play the time between, use [`advance_days`](Self::advance_days). A jump from the
    /// first 128th of a year to its last counts as going back over New Year, as when a client copies its server's phase.
    /// To share another cycle's weather too, take a clone of it.
    ///
    /// # Errors
    /// `phase` is not finite.
    #[doc(alias = "setPhase")]
    pub fn set_phase(&mut self, phase: f64) -> Result<()> {
        check("phase", phase, FINITE)?;
        let before = self.phase();
        self.clock = self.clock.with_phase(phase);
        let is_near =
            [before, 1.0 - self.phase()].iter().all(|&away| away > 0.0 && away < NEAR_NEW_YEAR);
        self.corrections = self.corrections.wrapping_add(is_near.into());
        Ok(())
    }

    pub(crate) fn corrections(&self) -> u32 {
        self.corrections
    }

    /// Whole years counted as the phase wrapped; negative after winding back.
    #[must_use]
    pub fn year(&self) -> i64 {
        self.clock.year()
    }

    /// Sets the year count and keeps the phase.
    pub fn set_year(&mut self, year: i64) {
        self.clock = self.clock.with_year(year);
    }

    /// The day of the year, counted from 0 at midwinter.
    #[must_use]
    pub fn day_of_year(&self) -> u32 {
        self.clock.day(self.options.days_per_year, self.shifts[0]).0
    }

    /// How much of the day has passed, from 0 up to 1: 0 is midnight and 0.5 noon.
    ///
    /// It is read from the same clock as the phase, so a day-night cycle cannot drift from the
    /// seasons. It runs on evenly across New Year, also when `days_per_year` is not whole.
    #[must_use]
    pub fn time_of_day(&self) -> f64 {
        self.clock.day(self.options.days_per_year, self.shifts[0]).1
    }

    /// Whether [`advance`](Self::advance) stands still.
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.options.paused
    }

    /// Stops or restarts [`advance`](Self::advance). Snow still eases while the clock is paused.
    pub fn set_paused(&mut self, paused: bool) {
        self.options.paused = paused;
    }

    /// Moves the clock on by a frame's time, unless it is paused. Returns the seasons and
    /// years that it crossed.
    pub fn advance(&mut self, dt: Duration) -> Crossed {
        let (dt, year) = (dt.as_secs_f64(), self.options.day_length * self.options.days_per_year);
        self.move_to(if self.is_paused() {
            self.clock
        } else {
            self.clock.after(dt, year).unwrap_or(Clock::END)
        })
    }

    /// Moves the clock by a number of days, which may be negative, paused or not. Returns the seasons
    /// and years that it crossed.
    ///
    /// # Errors
    /// `days` is not finite, or would overflow the year count.
    #[doc(alias = "advanceDays")]
    pub fn advance_days(&mut self, days: f64) -> Result<Crossed> {
        check("days", days, FINITE)?;
        let clock = self.clock.after(days, self.options.days_per_year).ok_or_else(|| {
            Error::OutOfRange {
                name: "days",
                value: days,
                expected: "few enough that the year count fits an i64".to_owned(),
            }
        })?;
        Ok(self.move_to(clock))
    }

    fn move_to(&mut self, clock: Clock) -> Crossed {
        let from = (self.year(), self.thirds() / 3);
        self.clock = clock;
        Crossed::between([from, (self.year(), self.thirds() / 3)], self.options.season_lengths)
    }

    /// Thirds of a season since the start of the winter that this year began in.
    fn thirds(&self) -> u32 {
        // Winter starts an eighth of a year before phase 0, so count in halves of thirds.
        let mut thirds = (part_of_year(self.even_phase(), 24) + 3) / 2;
        // Rounding can reach the start of a season that has no length, which is the start of the next.
        while self.options.season_lengths[thirds as usize / 3 % 4] == 0.0 {
            thirds = (thirds / 3 + 1) * 3;
        }
        thirds
    }

    /// Describes the present moment.
    #[must_use]
    pub fn evaluate(&self) -> SeasonState {
        SeasonState {
            phase: self.phase(),
            year: self.year(),
            winter: (1.0 + self.cosine()) / 2.0,
            warming: (1.0 + libm::sin(TAU * self.even_phase())) / 2.0,
            season: Season::ALL[self.thirds() as usize / 3 % 4],
            third: (self.thirds() % 3) as u8,
        }
    }

    /// A hash of the options in force and the time, for desync checks. It is the same on every
    /// platform, within one [`MODEL_VERSION`](crate::MODEL_VERSION).
    ///
    /// Each advance rounds the time a little, so it is equal only after the same calls. Peers that run at
    /// different frame rates should compare a simulated climate's checksum instead.
    #[must_use]
    pub fn checksum(&self) -> u64 {
        // The `phase` option only says where a new cycle starts, so two equal cycles may differ in it.
        let mut bytes = Vec::new();
        Self { options: self.options.with_phase(0.0), ..*self }.write(&mut bytes);
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }

    pub(crate) fn clock(&self) -> Clock {
        self.clock
    }

    /// The days of weather that had passed at the start of year 0.
    pub(crate) fn weather_shift(&self) -> f64 {
        self.shifts[1]
    }

    /// [`evaluate`](Self::evaluate) for a place that is half a year out of step.
    pub(crate) fn evaluate_opposite(&self) -> SeasonState {
        let north = self.evaluate();
        SeasonState {
            winter: 1.0 - north.winter,
            warming: 1.0 - north.warming,
            season: Season::ALL[(north.season as usize + 2) % 4],
            ..north
        }
    }

    /// 1 at midwinter and -1 at midsummer.
    pub(crate) fn cosine(&self) -> f64 {
        libm::cos(TAU * self.even_phase())
    }

    fn even_phase(&self) -> f64 {
        even_phase(self.phase(), self.options.season_lengths)
    }

    /// The days to the next midwinter or midsummer, and to the one after.
    pub(crate) fn days_to_solstices(&self) -> [f64; 2] {
        let (now, summer) = (self.phase(), midsummer(self.options.season_lengths));
        let phases = if now < summer { [summer, 1.0] } else { [1.0, 1.0 + summer] };
        phases.map(|phase| (phase - now) * self.options.days_per_year)
    }
}

/// How a climate is asked to come to the cycle's time.
#[derive(Clone, Copy, Debug)]
pub enum Advance {
    AtOnce,
    Eased { seconds: f64 },
    CatchUp { days: f64 },
    Settle,
}
