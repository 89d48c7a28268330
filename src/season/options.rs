//! The options of a year.

use std::ops::RangeInclusive;

use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};
use crate::base::options::{Checked, NOT_NEGATIVE, saved_options};
use crate::map::Hemisphere;

/// The range of every temperature option. It keeps the pass's sums inside an `i32`.
pub const TEMPERATURE: RangeInclusive<f64> = -2.0..=2.0;

/// Whether a map spans climates or is one place.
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
    Local,
}

saved_options! {
    /// The calendar and the temperatures of a [`SeasonCycle`](crate::SeasonCycle).
    ///
    /// Temperatures are on the texture's scale, 0 polar to 1 equatorial. Each option that is a
    /// temperature or an amplitude must lie from -2 to 2.
    ///
    /// ```
    /// use frostline::{Scope, SeasonCycle, SeasonOptions};
    ///
    /// let valley = SeasonOptions::default().with_scope(Scope::Local).with_days_per_year(28.0);
    /// assert_eq!(SeasonCycle::new(valley)?.day_of_year(), 7);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    pub struct SeasonOptions {
        /// The phase that a new cycle starts at: 0 is midwinter and, with equal seasons, 0.5
        /// midsummer. Default 0.25.
        phase, with_phase: f64 = 0.25;
        /// Whether a new cycle starts [paused](crate::SeasonCycle::set_paused). Default false.
        paused, with_paused: bool = false;
        /// Whether the map spans climates or is one place.
        scope, with_scope: Scope = Scope::Continental;
        /// Days in a year, from 0 (which stops the clock) to 10⁹. Default 8.
        #[doc(alias = "daysPerYear")]
        days_per_year, with_days_per_year: f64 = 8.0, range 0.0..=1e9, slider 1.0..=365.0;
        /// Seconds in a day; 0 stops [`advance`](crate::SeasonCycle::advance). Default 120.
        #[doc(alias = "dayLength")]
        day_length, with_day_length: f64 = 120.0, range NOT_NEGATIVE, slider 1.0..=600.0;
        /// How long winter, spring, summer and autumn are, in any one unit, each from 0.001 to 10⁶.
        /// Temperatures, names and labels follow them. Phase 0 stays midwinter, and midsummer is the
        /// middle of summer. Default all 1.
        season_lengths, with_season_lengths: [f64; 4] = [1.0; 4],
            range 0.001..=1e6, slider 0.1..=5.0;
        /// Added to every cell's effective temperature, for cold snaps, heat waves and ice ages.
        /// Default 0.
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
        /// Local scope: how much of a cell's base temperature shows. Default 0.1.
        #[doc(alias = "localVariation")]
        local_variation, with_local_variation: f64 = 0.1, range TEMPERATURE, slider 0.0..=1.0;
        /// The effective temperature below which snow lies. Default 0.22.
        #[doc(alias = "snowThreshold")]
        snow_threshold, with_snow_threshold: f64 = 0.22, range TEMPERATURE, slider 0.0..=1.0;
        /// How far below the threshold snow reaches full depth, from 0 to 2. Default 0.1.
        band, with_band: f64 = 0.1, range 0.0..=2.0, slider 0.0..=0.5;
        /// The most depth that eased snow gains in a second; 0 or more. Default 0.35.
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
    version_1_record [
        phase, days_per_year, day_length, polar_amplitude, equator_amplitude, local_summer,
        local_amplitude, local_variation, snow_threshold, band, accumulation_rate, melt_rate,
        season_lengths, temperature_anomaly, paused, scope, opposite_hemispheres, hemisphere,
    ]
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
