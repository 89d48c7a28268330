//! The clock
//!
//! One clock can drive any number of climates. Moving it changes none of them until `frostline_apply`.

use std::time::Duration;

use engine::SeasonCycle;

use crate::declare::{Bool, Shows};
use crate::options::SeasonOptions;
use crate::pointers::{Fills, Frees, In, New, OrNull, Out, Reads, Writes};
use crate::status::{Failure, Result, Status};

handles! {
    /// The year's clock.
    pub struct Seasons(SeasonCycle);
}

mirror! {
    /// A quarter of the year.
    pub enum Season { Winter, Spring, Summer, Autumn }
}

growable! {
    /// The time of year.
    pub struct Date {
        /// The season.
        season: Season,
        /// Whole years counted.
        year: i64,
        /// How much of the year has passed since midwinter, from 0 up to 1. The north's is in mid-January.
        phase: f64,
        /// 1 at midwinter, and 0 at midsummer.
        winter: f64,
        /// 1 at mid-spring, and 0 at mid-autumn.
        warming: f64,
        /// The share of the day since midnight.
        time_of_day: f64,
        /// From 0.
        day_of_year: u32,
        /// Whether the clock stands still.
        is_paused: Bool,
    }
}

impl Shows<(&SeasonCycle, engine::SeasonState)> for Date {
    fn of(
        (seasons, engine::SeasonState { season, year, phase, winter, warming, .. }): (
            &SeasonCycle,
            engine::SeasonState,
        ),
    ) -> Self {
        let (time_of_day, day_of_year, is_paused) =
            (seasons.time_of_day(), seasons.day_of_year(), Bool::of(seasons.is_paused()));
        Self {
            size: 0,
            season: Season::of(season),
            year,
            phase,
            winter,
            warming,
            time_of_day,
            day_of_year,
            is_paused,
        }
    }
}

mirror! {
    /// What the clock has just gone past.
    pub struct Crossed { years: i64, seasons: i64 }
}

pub fn duration(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| {
        Failure(Status::OutOfRange, format!("seconds is {seconds:?}, but must be from 0 to 1e19"))
    })
}

calls! {
    /// Makes a clock. `options` may be NULL.
    fn frostline_seasons_new(options: OrNull<In<SeasonOptions>>, seasons: New<Seasons>) {
        seasons.put(SeasonCycle::new(options.unwrap_or_default())?);
    }

    /// Makes another with the same time and options.
    fn frostline_seasons_clone(seasons: Reads<Seasons>, copy: New<Seasons>) {
        copy.put(seasons.clone());
    }

    /// Moves it on by a frame's time, unless it is paused. `crossed` may be NULL.
    fn frostline_advance(seasons: Writes<Seasons>, seconds: f64, crossed: OrNull<Fills<Crossed>>) {
        let past = seasons.advance(duration(seconds)?);
        crossed.into_iter().for_each(|crossed| crossed.put(past));
    }

    /// Moves it by some game days, paused or not: for a night's sleep, or a turn. `crossed` may be NULL.
    fn frostline_advance_days(seasons: Writes<Seasons>, days: f64, crossed: OrNull<Fills<Crossed>>) {
        let past = seasons.advance_days(days)?;
        crossed.into_iter().for_each(|crossed| crossed.put(past));
    }

    /// Sets the time within the year.
    fn frostline_set_phase(seasons: Writes<Seasons>, phase: f64) {
        seasons.set_phase(phase)?;
    }

    /// Sets the count of years.
    fn frostline_set_year(seasons: Writes<Seasons>, year: i64) {
        seasons.set_year(year);
    }

    /// Stops or restarts `frostline_advance`.
    fn frostline_set_paused(seasons: Writes<Seasons>, paused: Bool) {
        seasons.set_paused(paused);
    }

    /// Gives the date in the north.
    fn frostline_date(seasons: Reads<Seasons>, date: Fills<Date>) {
        date.put((&*seasons, seasons.evaluate()));
    }

    /// Gives its options.
    fn frostline_season_options(seasons: Reads<Seasons>, options: Fills<SeasonOptions>) {
        options.put(*seasons.options());
    }

    /// Changes them, and keeps the time.
    fn frostline_set_season_options(seasons: Writes<Seasons>, options: In<SeasonOptions>) {
        seasons.set_options(options)?;
    }

    /// Gives a hash of its time and options, for peers to compare.
    fn frostline_seasons_checksum(seasons: Reads<Seasons>, checksum: Out<u64>) {
        checksum.write(seasons.checksum());
    }
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn frostline_seasons_free(seasons: Frees<Seasons>) {
    seasons.free();
}
