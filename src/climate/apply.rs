//! The calls by which a cycle steps a climate.

use std::time::Duration;

use super::Climate;
use crate::base::error::Result;
use crate::base::options::{NOT_NEGATIVE, check};
use crate::grid::Op;
use crate::season::{Advance, SeasonCycle};

impl SeasonCycle {
    /// Sets every cell's effective temperature and snow to what the season gives now.
    ///
    /// It works while paused. Under classic it overwrites edited cells like any other, whatever the accumulation
    /// and melt rates are. On the GPU it queues the step for the next `update`.
    ///
    /// Under the simulation this, [`apply_eased`](Self::apply_eased) and [`catch_up`](Self::catch_up) all
    /// bring the ground up to the cycle's time:
    ///
    /// | the clock has moved | the ground |
    /// |---|---|
    /// | forward, by up to 512 ticks | gets exactly the bytes that playing every frame would give |
    /// | further | plays at most the last year, in at most 512 coarser ticks |
    /// | backward by a tick or more, or this is the first step | becomes typical of that date (as after a year of average days), and earlier edits of snow and ice are lost |
    pub fn apply(&self, climate: &mut (impl Climate + ?Sized)) {
        self.step(climate, Advance::AtOnce);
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
    /// **Under classic, a [`day_length`](crate::SeasonOptions::day_length) of 0 makes this call
    /// [`apply`](Self::apply)**, which wipes edited snow even if both rates are 0. In a turn-based game, keep a day
    /// length above 0, and pause the cycle or never call [`advance`](Self::advance). The simulation keeps its edits
    /// at any day length.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, SeasonCycle, SeasonOptions};
    ///
    /// let still = SeasonOptions::default().with_accumulation_rate(0.0).with_melt_rate(0.0);
    /// let mut polar = ClimateGrid::new(1, 1)?;
    /// polar.set_snow_depth(0, 0, 0.2);
    ///
    /// SeasonCycle::new(still.with_paused(true))?.catch_up(&mut polar, 1.0)?;
    /// assert_eq!(polar.snow_depth(0, 0), 0.2);
    ///
    /// SeasonCycle::new(still.with_day_length(0.0))?.catch_up(&mut polar, 1.0)?;
    /// assert_eq!(polar.snow_depth(0, 0), 1.0);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// `days` is negative or not finite.
    #[doc(alias = "skip")]
    pub fn catch_up(&self, climate: &mut (impl Climate + ?Sized), days: f64) -> Result<()> {
        check("days", days, NOT_NEGATIVE)?;
        self.step(climate, Advance::CatchUp { days });
        Ok(())
    }

    fn step(&self, climate: &mut (impl Climate + ?Sized), advance: Advance) {
        for step in climate.engine_head().model.steps(self, advance) {
            climate.engine_run(Op::Step(Box::new(step)));
        }
    }
}
