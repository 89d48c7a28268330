//! The calls by which a cycle steps a climate.

use std::time::Duration;

use super::Climate;
use crate::plan::{Edit, StepOrder};
use crate::season::{Carry, Ease, SeasonCycle};

impl SeasonCycle {
    /// Sets every cell's effective temperature and snow to what the season gives now.
    ///
    /// It works while paused, and overwrites scripted cells like any other. On the GPU it queues
    /// the step for the next `update`.
    pub fn apply(&self, climate: &mut (impl Climate + ?Sized)) {
        self.step(climate, Ease::SNAP, Carry::HALF);
    }

    /// Like [`apply`](Self::apply), but snow only moves toward its target, at the accumulation and
    /// melt rates. It takes the same time at any frame rate, and a zero `dt` moves none.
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
        self.ease(climate, dt.as_secs_f64());
    }

    pub(super) fn ease(&self, climate: &mut (impl Climate + ?Sized), seconds: f64) {
        let (ease, carry) = climate.engine_head().carry.ease(self.options(), seconds);
        self.step(climate, ease, carry);
    }

    fn step(&self, climate: &mut (impl Climate + ?Sized), ease: Ease, carry: Carry) {
        let weather = self.weather(climate.engine_head().hemisphere);
        climate.engine_run(Edit::Step(Box::new(StepOrder { weather, ease, carry })));
    }
}
