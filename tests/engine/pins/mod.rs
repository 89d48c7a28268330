//! The checksums of seeded games. Classic's never change, and the simulation's change only with `MODEL_VERSION`.

mod classic;
mod world;

use frostline::{Hemisphere, Scope, SeasonOptions};
use xxhash_rust::xxh3::xxh3_64;

/// A generator of its own, because an update of the tests' usual one could change its sequence.
struct Dice(u64);

impl Dice {
    fn below(&mut self, end: u32) -> u32 {
        self.0 = xxh3_64(&self.0.to_le_bytes());
        (self.0 % u64::from(end)) as u32
    }

    fn unit(&mut self) -> f64 {
        f64::from(self.below(1000)) / 1000.0
    }

    fn hemisphere(&mut self) -> Hemisphere {
        let range = Hemisphere::Range { top: 90.0 * self.unit(), bottom: -90.0 * self.unit() };
        [Hemisphere::Both, Hemisphere::North, Hemisphere::South, range][self.below(4) as usize]
    }

    fn season_options(&mut self) -> SeasonOptions {
        SeasonOptions::default()
            .with_phase(self.unit())
            .with_scope([Scope::Continental, Scope::Local][self.below(3) as usize / 2])
            .with_days_per_year(4.0 + 20.0 * self.unit())
            .with_day_length(30.0 + 100.0 * self.unit())
            .with_season_lengths([(); 4].map(|()| 0.5 + self.unit()))
            .with_temperature_anomaly(0.2 * self.unit() - 0.1)
            .with_polar_amplitude(self.unit())
            .with_equator_amplitude(0.2 * self.unit())
            .with_local_summer(0.5 + 0.4 * self.unit())
            .with_local_amplitude(self.unit())
            .with_local_variation(0.5 * self.unit())
            .with_snow_threshold(0.4 * self.unit())
            .with_band(0.3 * self.unit())
            .with_accumulation_rate(0.2 + 0.3 * self.unit())
            .with_melt_rate(0.2 + 0.3 * self.unit())
            .with_hemisphere((self.below(3) == 0).then(|| self.hemisphere()))
            .with_opposite_hemispheres(self.below(2) == 0)
    }
}
