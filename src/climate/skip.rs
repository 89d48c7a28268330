//! Bringing a climate through a long time in a bounded number of steps.

use super::Climate;
use crate::base::error::Result;
use crate::base::options::{NOT_NEGATIVE, check};
use crate::season::SeasonCycle;

/// The most steps in each of a skip's two even stretches. Twice this is the most in all.
const MOST_STEPS: f64 = 2048.0;

/// How much is played for snow too slow to forget its past within two years.
const MOST_YEARS: f64 = 8.0;

/// Some of the past, to be played in equal steps.
struct Stretch {
    /// Its start and its end, in days ago.
    from: f64,
    to: f64,
    steps: f64,
}

impl Stretch {
    fn new(from: f64, to: f64, steps_a_day: f64) -> Self {
        Self { from, to, steps: ((from - to) * steps_a_day).ceil().max(1.0) }
    }
}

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
        for Stretch { from, to, steps } in self.stretches(played, fill.min(melt), fill.max(melt)) {
            let stride = (from - to) / steps;
            for step in 0..steps as u32 {
                self.days_ago(from - (f64::from(step) + 0.5) * stride)
                    .ease(climate, stride * options.day_length);
            }
        }
        // Each step took the temperature of its middle, so one more sets that of the present.
        self.ease(climate, 0.0);
        Ok(())
    }

    /// Cuts the last `played` days into steps in which snow, or its target, moves about one byte.
    /// `fast` and `slow` are the days that snow takes to move all the way, at each of its two rates.
    fn stretches(&self, played: f64, fast: f64, slow: f64) -> Vec<Stretch> {
        let (ending, bytes_a_day) =
            (played.min(2.0 * fast), (255.0 / fast).min(self.fastest_target()));
        let even = [(played, ending), (ending, 0.0)].into_iter().filter(|(from, to)| from > to);
        let even: Vec<Stretch> =
            even.map(|(from, to)| Stretch::new(from, to, bytes_a_day)).collect();
        if even.iter().all(|stretch| stretch.steps <= MOST_STEPS) {
            return even;
        }

        // That is too many steps, but few of them matter. Snow that moves at the fast rate soon reaches
        // its target and so forgets any error, unless the target turns back or the skip ends first.
        // So steps are short only near a solstice, and near the skip's start and end.
        let year = self.options().days_per_year;
        let near = fast.max(year * 1e-12);
        let solstices = (0..=MOST_YEARS as u32 + 1).flat_map(|years| {
            self.days_to_solstices().map(|ahead| f64::from(years) * year - ahead)
        });
        let moments: Vec<f64> = solstices.chain([played, 0.0]).collect();
        let mut cuts: Vec<f64> = moments
            .iter()
            .flat_map(|at| [at + near, at - near])
            .map(|at| at.clamp(0.0, played))
            .collect();
        cuts.sort_by(|a, b| b.total_cmp(a));
        cuts.dedup();
        let stretch = |cuts: &[f64]| {
            let is_near = moments.iter().any(|at| (at - cuts[0].midpoint(cuts[1])).abs() < near);
            Stretch::new(cuts[0], cuts[1], 255.0 / if is_near { near } else { slow.max(near) })
        };
        let mut stretches: Vec<Stretch> = cuts.windows(2).map(stretch).collect();

        // Only snow that takes over a year to fill and melt can still need more steps than allowed.
        let wanted: f64 = stretches.iter().map(|stretch| stretch.steps).sum();
        let share = ((2.0 * MOST_STEPS - stretches.len() as f64) / wanted).min(1.0);
        stretches.iter_mut().for_each(|stretch| stretch.steps = (stretch.steps * share).ceil());
        stretches
    }

    fn days_ago(&self, days: f64) -> Self {
        let mut then = self.clone();
        // Only the phase matters, and from year 0 a few years back cannot overflow.
        then.set_year(0);
        then.advance_days(-days).ok();
        then
    }
}
