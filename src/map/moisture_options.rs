//! What moisture is generated from.

use crate::base::options::saved_options;

saved_options! {
    /// How a map's moisture follows from its terrain, for [`ClimateGrid::generate`](crate::ClimateGrid::generate).
    ///
    /// Distances are fractions of the map's longer side, so the same terrain looks alike at any
    /// resolution.
    ///
    /// ```
    /// let steppe = frostline::MoistureOptions::default().with_wind_from(90.0).with_reach(0.1);
    /// assert!(!steppe.wind_belts);
    /// ```
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(default, rename_all = "camelCase"))]
    pub struct MoistureOptions {
        /// Where the prevailing wind comes from, in degrees clockwise from the top of the map, from
        /// -360 to 360. Default 270: from the left.
        wind_from, with_wind_from: f64 = 270.0, range -360.0..=360.0, slider 0.0..=360.0;
        /// How far inland the air keeps 1/e of the sea's moisture, from 0.001 to 1000. Default 0.15.
        reach, with_reach: f64 = 0.15, range 0.001..=1000.0, slider 0.01..=1.0;
        /// How much each level of a range dries the land behind it, from 0 to 10. Default 0.2.
        rain_shadow, with_rain_shadow: f64 = 0.2, range 0.0..=10.0, slider 0.0..=1.0;
        /// Whether latitude matters as on Earth: the wind reverses in the tropics, the equator is
        /// wet and the subtropics are dry. For maps of a planet. Default false.
        wind_belts, with_wind_belts: bool = false;
        /// The most that the seed's noise adds or takes away, from 0 to 1. Default 0.06.
        moisture_jitter, with_moisture_jitter: f64 = 0.06, range 0.0..=1.0, slider 0.0..=0.3;
    }
    stored_in_order [
        wind_from, reach, rain_shadow, moisture_jitter, wind_belts,
    ]
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seeded {
    pub seed: u64,
    pub options: MoistureOptions,
}
