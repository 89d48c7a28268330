//! The calls by which a cycle steps a climate.

use std::time::Duration;

use super::Climate;
use crate::base::error::Result;
use crate::base::options::{NOT_NEGATIVE, check};
use crate::season::{Advance, SeasonCycle};

/// What a step did, from [`SeasonCycle::apply`] or [`catch_up`](SeasonCycle::catch_up).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stepped {
    /// Whether the climate has exactly the bytes that stepping it on every frame would give. If not, it has nearly
    /// those, and so has every other climate of its size that takes the same step.
    pub is_exact: bool,
}

impl SeasonCycle {
    /// Brings a climate to the cycle's time. It works while paused. On the GPU it queues the step for the next `update`.
    ///
    /// Under classic it sets every cell's effective temperature and snow to what the season gives now, edited or not.
    ///
    /// Under the simulation this, [`apply_eased`](Self::apply_eased) and [`catch_up`](Self::catch_up) all
    /// play the time since the last step:
    ///
    /// | the clock has moved | the ground |
    /// |---|---|
    /// | forward, by up to a year on a map of up to 512² cells, or by up to 512 ticks on any | gets exactly the bytes that playing every frame would give |
    /// | further | plays that time in longer ticks, and the result says so |
    /// | backward | stays as it is, and plays on from the new date |
    /// | or this is the first step | becomes [typical](Self::settle) of the date, and then gets the edits made so far |
    ///
    /// ```
    /// use frostline::{ClimateGrid, HeightMap, SeasonCycle};
    ///
    /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(4, 4, vec![900.0; 16])?, &Default::default())?;
    /// let mut seasons = SeasonCycle::default();
    /// seasons.apply(&mut climate);
    /// for (days, is_exact) in [(8.0, true), (800.0, false)] {
    ///     seasons.advance_days(days)?;
    ///     assert_eq!(seasons.apply(&mut climate).is_exact, is_exact);
    /// }
    /// # Ok::<(), frostline::Error>(())
    /// ```
    pub fn apply(&self, climate: &mut (impl Climate + ?Sized)) -> Stepped {
        self.step(climate, Advance::AtOnce)
    }

    /// Makes the ground *typical* of the date: what a year of average days would leave on bare ground. That takes the
    /// place of all snow, ice, mud and edits. Influences and shelter stay, and all but blizzards count for that year, as does
    /// weather that you have set. Under classic it is [`apply`](Self::apply).
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle, SeasonOptions};
    ///
    /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(1, 1, vec![900.0])?, &Default::default())?;
    /// let mut seasons = SeasonCycle::new(SeasonOptions::default().with_phase(0.5))?;
    /// seasons.apply(&mut climate);
    ///
    /// seasons.set_phase(0.0)?; // a flashback to January
    /// seasons.settle(&mut climate);
    /// assert!(climate.conditions(0, 0).unwrap().snow_cm > 10.0);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    pub fn settle(&self, climate: &mut (impl Climate + ?Sized)) {
        self.step(climate, Advance::Settle);
    }

    /// Like [`apply`](Self::apply), but snow only moves toward its target, at the accumulation and
    /// melt rates. It takes the same time at any frame rate, and a zero `dt` moves none.
    ///
    /// Edited snow moves back too, within about 3 seconds at the default rates. Easing is classic's: the simulation
    /// ignores `dt` and the rates, and follows the cycle's clock.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, SeasonCycle};
    ///
    /// let mut polar = ClimateGrid::new(1, 1)?;
    /// for _ in 0..1000 {
    ///     SeasonCycle::default().apply_eased(&mut polar, std::time::Duration::from_millis(1));
    /// }
    /// assert!((polar.snow_depth(0, 0) - 0.35).abs() < 1.0 / 255.0);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    pub fn apply_eased(&self, climate: &mut (impl Climate + ?Sized), dt: Duration) {
        self.step(climate, Advance::Eased { seconds: dt.as_secs_f64() });
    }

    /// Eases a climate through the last `days`, which the clock has already passed: a night's sleep,
    /// or the century that a tile was unloaded.
    ///
    /// It takes at most 4098 steps, and far fewer at the default rates. If filling and melting
    /// together take at most a year, the result is within 4/255 of playing it through under the present
    /// options. Slower snow gets only the last eight years.
    ///
    /// A simulated climate knows how long it has waited, so there `days` counts only for the first step,
    /// which starts from what was typical `days` ago. That lets a tile loaded late match its neighbours.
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
    /// Under classic, a day with a [`day_length`](crate::SeasonOptions::day_length) of 0 eases snow as one of the default
    /// length does.
    ///
    /// # Errors
    /// `days` is negative or not finite.
    #[doc(alias = "skip")]
    pub fn catch_up(&self, climate: &mut (impl Climate + ?Sized), days: f64) -> Result<Stepped> {
        check("days", days, NOT_NEGATIVE)?;
        Ok(self.step(climate, Advance::CatchUp { days }))
    }

    fn step(&self, climate: &mut (impl Climate + ?Sized), advance: Advance) -> Stepped {
        let (ops, is_exact) = climate.engine_head().steps(self, advance);
        ops.into_iter().for_each(|op| climate.engine_run(op));
        Stepped { is_exact }
    }
}
