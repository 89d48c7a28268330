//! Bringing a climate through a long time in a bounded number of steps.

use super::Climate;
use crate::base::error::Result;
use crate::base::options::{NOT_NEGATIVE, check};
use crate::season::SeasonCycle;

/// The most steps in each of a skip's two stretches.
const MOST_STEPS: f64 = 2048.0;

/// How much is played for snow too slow to forget its past within two years.
const MOST_YEARS: f64 = 8.0;

/// How far snow, or its target, may move in one step, in bytes.
const STRIDE: f64 = 1.0;

impl SeasonCycle {
    /// Eases a climate through the last `days`, which the clock has already passed: a night's sleep,
    /// or the century that a tile was unloaded.
    ///
    /// It takes at most 4098 steps, and far fewer at the default rates. If filling and melting
    /// together take at most a year, the result is within 4/255 of playing it through under the present
    /// options. Slower snow gets only the last eight years. With a `day_length` of 0 it is [`apply`](Self::apply).
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle, SeasonOptions};
    ///
    /// let mut climate = ClimateGrid::from_map(&HeightMap::new(1, 16, vec![0.0; 16])?, &Default::default())?;
    /// let mut seasons = SeasonCycle::new(SeasonOptions::default().with_phase(0.0))?;
    /// seasons.apply(&mut climate);
    /// assert_eq!(climate.snow_depth(0, 3), 1.0);
    ///
    /// seasons.advance_days(804.0)?; // a hundred years and a half
    /// seasons.catch_up(&mut climate, 804.0)?;
    /// assert_eq!(climate.snow_depth(0, 3), 0.0);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// `days` is negative or not finite.
    #[doc(alias = "skip")]
    pub fn catch_up(&self, climate: &mut (impl Climate + ?Sized), days: f64) -> Result<()> {
        check("days", days, NOT_NEGATIVE)?;
        let options = self.options();
        if options.day_length == 0.0 {
            self.apply(climate);
            return Ok(());
        }
        if options.days_per_year == 0.0 {
            self.ease(climate, days * options.day_length);
            return Ok(());
        }
        // Snow forgets where it started once it has had time to fill and to melt, on each side of a solstice.
        let [fill, melt] = [options.accumulation_rate, options.melt_rate]
            .map(|rate| 1.0 / (rate * options.day_length).abs());
        let memory = 2.0 * (fill + melt);
        let forgets = fill + melt <= options.days_per_year;
        let played = days.min(if forgets { memory } else { MOST_YEARS * options.days_per_year });
        if forgets && played == memory {
            self.days_ago(played).apply(climate);
        }
        // The faster rate needs fine steps only at the end, since its errors are soon forgotten.
        let fastest = fill.min(melt);
        let ending = played.min(2.0 * fastest);
        let bytes_a_day = (255.0 / fastest).min(self.fastest_target());
        for (from, to) in
            [(played, ending), (ending, 0.0)].into_iter().filter(|(from, to)| from > to)
        {
            let steps = ((from - to) * bytes_a_day / STRIDE).ceil().clamp(1.0, MOST_STEPS);
            let stride = (from - to) / steps;
            for step in 0..steps as u32 {
                self.days_ago(from - (f64::from(step) + 0.5) * stride)
                    .ease(climate, stride * options.day_length);
            }
        }
        // Those steps took the weather of their middles.
        self.ease(climate, 0.0);
        Ok(())
    }

    fn days_ago(&self, days: f64) -> Self {
        let mut then = self.clone();
        // Only the phase matters, and from year 0 a few years back cannot overflow.
        then.set_year(0);
        then.advance_days(-days).ok();
        then
    }
}
