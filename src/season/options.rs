//! The options of a year.

use std::ops::RangeInclusive;

use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};
use crate::base::options::{Checked, NOT_NEGATIVE, Options, saved_options};
use crate::map::Hemisphere;

/// The range of every temperature option. It keeps the pass's sums inside an `i32`.
pub const TEMPERATURE: RangeInclusive<f64> = -2.0..=2.0;

/// The seconds in a day, by default.
pub const DAY_LENGTH: f64 = 120.0;

/// The °C from 0 to 1 on the texture's scale of temperature.
pub const SCALE_CELSIUS: f64 = 37.0;

/// Whether a classic map spans climates or is one place. The simulation ignores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[doc(alias = "SeasonScope")]
#[non_exhaustive]
pub enum Scope {
    /// Winter bites harder toward the poles, and the snow line moves across the map.
    #[default]
    Continental,
    /// The whole map has one season; base temperature only decides which cells turn first.
    ///
    /// **This flattens mountains.** Height is part of base temperature, and by default only a tenth of that counts,
    /// so a peak is as bare in spring as the valley. For a snow line, raise
    /// [`local_variation`](SeasonOptions::local_variation) toward 1. Latitude then counts too, so give the map one
    /// latitude.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, Hemisphere, Scope, SeasonCycle, SeasonOptions, TemperatureOptions};
    ///
    /// let valley_and_peak = HeightMap::new(2, 1, vec![0.0, 12.0])?;
    /// let place = TemperatureOptions::default().with_hemisphere(Hemisphere::Range { top: 47.0, bottom: 47.0 });
    /// let mut climate = ClimateGrid::from_map(&valley_and_peak, &place)?;
    /// let spring = SeasonOptions::default().with_scope(Scope::Local);
    ///
    /// SeasonCycle::new(spring)?.apply(&mut climate);
    /// assert_eq!([0, 1].map(|col| climate.snow_depth(col, 0)), [0.0, 0.0]);
    ///
    /// SeasonCycle::new(spring.with_local_variation(1.0))?.apply(&mut climate);
    /// assert_eq!([0, 1].map(|col| climate.snow_depth(col, 0)), [0.0, 1.0]);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    Local,
}

saved_options! {
    /// The calendar and the temperatures of a [`SeasonCycle`](crate::SeasonCycle).
    ///
    /// Temperatures are on the texture's scale, 0 polar to 1 equatorial. Each option that is a
    /// temperature or an amplitude must lie from -2 to 2.
    ///
    /// The simulation uses only `phase`, `paused`, `days_per_year`, `day_length`, `season_lengths` and
    /// [the anomaly](Self::with_anomaly_celsius). The other options are classic's.
    ///
    /// ```
    /// use frostline::{Scope, SeasonCycle, SeasonOptions};
    ///
    /// let valley = SeasonOptions::default().with_scope(Scope::Local).with_days_per_year(28.0);
    /// assert_eq!(SeasonCycle::new(valley)?.day_of_year(), 7);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(default, rename_all = "camelCase"))]
    pub struct SeasonOptions {
        /// The phase that a new cycle starts at: 0 is midwinter and, with equal seasons, 0.5
        /// midsummer. Default 0.25.
        phase, with_phase: f64 = 0.25;
        /// Whether a new cycle starts [paused](crate::SeasonCycle::set_paused). Default false.
        paused, with_paused: bool = false;
        /// Whether the map spans climates or is one place. [`Scope::Local`] flattens mountains by default.
        scope, with_scope: Scope = Scope::Continental;
        /// Days in a year, from 0 (which stops the clock) to 10⁹. Default 8.
        #[doc(alias = "daysPerYear")]
        days_per_year, with_days_per_year: f64 = 8.0, range 0.0..=1e9, slider 1.0..=365.0;
        /// Seconds in a day; 0 stops [`advance`](crate::SeasonCycle::advance). Default 120.
        #[doc(alias = "dayLength")]
        day_length, with_day_length: f64 = DAY_LENGTH, range NOT_NEGATIVE, slider 1.0..=600.0;
        /// How long winter, spring, summer and autumn are, in any one unit, each from 0 to 10⁶. The year
        /// passes over a season of length 0.
        ///
        /// Temperatures, names and labels follow them. Phase 0 stays midwinter, and midsummer is the
        /// middle of summer. Default all 1.
        ///
        /// These are the north's seasons. The south has the opposite season at every moment, so a long winter
        /// here is a long summer there. That holds always under the simulation, and under classic with
        /// [`opposite_hemispheres`](Self::opposite_hemispheres). For a map that lies wholly in the south, give its
        /// summer, autumn, winter and spring, in that order.
        ///
        /// ```
        /// use frostline::{ClimateGrid, HeightMap, Season, SeasonCycle, SeasonOptions, SimulationOptions};
        ///
        /// let south = SimulationOptions::default().with_latitude(-45.0);
        /// let climate = ClimateGrid::simulate(&HeightMap::new(1, 1, vec![0.0])?, &south)?;
        /// let long_winter = SeasonOptions::default().with_days_per_year(60.0).with_season_lengths([30.0, 6.0, 12.0, 12.0]);
        /// let mut seasons = SeasonCycle::new(long_winter)?;
        ///
        /// let mut summer_days = 0;
        /// for day in 0..60 {
        ///     seasons.set_phase((f64::from(day) + 0.5) / 60.0)?;
        ///     summer_days += u32::from(seasons.evaluate_at(&climate, 0, 0).unwrap().season == Season::Summer);
        /// }
        /// assert_eq!(summer_days, 30);
        /// # Ok::<(), frostline::Error>(())
        /// ```
        season_lengths, with_season_lengths: [f64; 4] = [1.0; 4],
            range 0.0..=1e6, slider 0.0..=5.0;
        /// Added to every temperature, on the texture's scale, where 1 is 37 °C. For degrees, use
        /// [`with_anomaly_celsius`](Self::with_anomaly_celsius). Default 0.
        temperature_anomaly, with_temperature_anomaly: f64 = 0.0,
            range TEMPERATURE, slider -0.5..=0.5;
        /// Continental scope: how much colder midwinter is at a pole. Default 0.55.
        #[doc(alias = "polarAmplitude")]
        polar_amplitude, with_polar_amplitude: f64 = 0.55, range TEMPERATURE, slider 0.0..=1.0;
        /// Continental scope: how much colder midwinter is at the equator. Default 0.08.
        #[doc(alias = "equatorAmplitude")]
        equator_amplitude, with_equator_amplitude: f64 = 0.08, range TEMPERATURE, slider 0.0..=1.0;
        /// Local scope: the map's temperature at midsummer. Default 0.78.
        #[doc(alias = "localSummer")]
        local_summer, with_local_summer: f64 = 0.78, range TEMPERATURE, slider 0.0..=1.0;
        /// Local scope: how much colder midwinter is. Default 0.72.
        #[doc(alias = "localAmplitude")]
        local_amplitude, with_local_amplitude: f64 = 0.72, range TEMPERATURE, slider 0.0..=1.0;
        /// Local scope: how much of a cell's base temperature shows, and so how much its height and latitude
        /// count. Default 0.1, which leaves a peak nearly as warm as a valley; see [`Scope::Local`].
        #[doc(alias = "localVariation")]
        local_variation, with_local_variation: f64 = 0.1, range TEMPERATURE, slider 0.0..=1.0;
        /// The effective temperature below which snow lies. Default 0.22.
        #[doc(alias = "snowThreshold")]
        snow_threshold, with_snow_threshold: f64 = 0.22, range TEMPERATURE, slider 0.0..=1.0;
        /// How far below the threshold snow reaches full depth, from 0 to 2. Default 0.1.
        band, with_band: f64 = 0.1, range 0.0..=2.0, slider 0.0..=0.5;
        /// The most depth that eased snow gains in a second; 0 or more. Default 0.35, which fills a cleared
        /// cell in about 3 seconds.
        #[doc(alias = "accumulationRate")]
        accumulation_rate, with_accumulation_rate: f64 = 0.35,
            range NOT_NEGATIVE, slider 0.0..=2.0;
        /// The most depth that eased snow loses in a second; 0 or more. Default 0.5.
        #[doc(alias = "meltRate")]
        melt_rate, with_melt_rate: f64 = 0.5, range NOT_NEGATIVE, slider 0.0..=2.0;
        /// Overrides the hemisphere that each climate remembers. Default none.
        hemisphere, with_hemisphere: Option<Hemisphere> = None;
        /// Gives the south its summer in the northern winter, blending within 10° of the equator.
        /// Local scope ignores it. Default false.
        opposite_hemispheres, with_opposite_hemispheres: bool = false;
    }
    stored_in_order [
        phase, days_per_year, day_length, polar_amplitude, equator_amplitude, local_summer,
        local_amplitude, local_variation, snow_threshold, band, accumulation_rate, melt_rate,
        season_lengths, temperature_anomaly, paused, scope, opposite_hemispheres, hemisphere,
    ]
}

impl SeasonOptions {
    /// Adds up to ±74 °C to every temperature, for a cold snap, a heat wave or an ice age. It is kept as
    /// [`temperature_anomaly`](Self::temperature_anomaly), so it takes the place of that.
    ///
    /// ```
    /// let cold_snap = frostline::SeasonOptions::default().with_anomaly_celsius(-2.0);
    /// assert_eq!(cold_snap.anomaly_celsius(), -2.0);
    /// ```
    #[must_use]
    pub fn with_anomaly_celsius(self, celsius: f64) -> Self {
        self.with_temperature_anomaly(celsius / SCALE_CELSIUS)
    }

    /// What is added to every temperature, in °C.
    #[must_use]
    pub fn anomaly_celsius(&self) -> f64 {
        // Rounding hides the last digit that dividing and multiplying may have changed.
        (self.temperature_anomaly * SCALE_CELSIUS * 1e9).round() / 1e9
    }

    pub(crate) fn validate(self) -> Result<()> {
        self.check_ranges().map_err(|error| match error {
            Error::OutOfRange { name: name @ "temperature_anomaly", value, expected } => {
                let celsius = self.anomaly_celsius();
                let expected =
                    format!("{expected}; as anomaly_celsius it is {celsius}, of at most ±74");
                Error::OutOfRange { name, value, expected }
            }
            other => other,
        })?;
        if self.season_lengths == [0.0; 4] {
            let expected = "above 0 for at least one season".to_owned();
            return Err(Error::OutOfRange { name: "season_lengths", value: 0.0, expected });
        }
        Ok(())
    }
}

impl Checked for Scope {}

impl Stored for Scope {
    fn write(&self, to: &mut Vec<u8>) {
        to.push(*self as u8);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        [Self::Continental, Self::Local]
            .get(usize::from(from.get::<u8>()?))
            .copied()
            .ok_or(Error::Damaged)
    }
}
