//! A game's own weather.

use crate::base::error::Result;
use crate::base::options::{FINITE, check};

/// Weather to put in place of the simulation's, over the whole map, with
/// [`set_weather`](crate::Climate::set_weather).
///
/// ```
/// let blizzard = frostline::Weather::new(-12.0, 40.0).with_wind(22.0).with_wind_from(0.0);
/// assert_eq!(blizzard.cloud, 1.0);
/// ```
// Formats such as postcard store these fields by position, so they are fixed. A later field must be `serde(skip)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Weather {
    /// The day's mean on flat ground at level 0, from -100 to 100. Height, slope, the time of day and
    /// [`temperature_anomaly`](crate::SeasonOptions::temperature_anomaly) still count.
    pub celsius: f32,
    /// Rain or snow, as water, at every height; from 0 to 1000. The day is a real one, 1/365.25 of the
    /// year, however many days the game's year has.
    pub precipitation_mm_per_day: f32,
    /// From 0, clear, to 1, overcast. It starts at 1 if anything falls, and at 0 if not.
    pub cloud: f32,
    /// In metres a second, from 0 to 200. It starts at 0.
    pub wind: f32,
    /// Where the wind comes from, in degrees clockwise from the top of the map. It starts at 270.
    pub wind_from: f32,
}

impl Weather {
    /// Still air at this temperature, with this much rain or snow.
    #[must_use]
    pub fn new(celsius: f32, precipitation_mm_per_day: f32) -> Self {
        let cloud = f32::from(precipitation_mm_per_day > 0.0);
        Self { celsius, precipitation_mm_per_day, cloud, wind: 0.0, wind_from: 270.0 }
    }

    /// Sets [`cloud`](Self::cloud).
    #[must_use]
    pub fn with_cloud(self, cloud: f32) -> Self {
        Self { cloud, ..self }
    }

    /// Sets [`wind`](Self::wind).
    #[must_use]
    pub fn with_wind(self, wind: f32) -> Self {
        Self { wind, ..self }
    }

    /// Sets [`wind_from`](Self::wind_from).
    #[must_use]
    pub fn with_wind_from(self, wind_from: f32) -> Self {
        Self { wind_from, ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        check("celsius", self.celsius.into(), -100.0..=100.0)?;
        check("precipitation_mm_per_day", self.precipitation_mm_per_day.into(), 0.0..=1000.0)?;
        check("cloud", self.cloud.into(), 0.0..=1.0)?;
        check("wind", self.wind.into(), 0.0..=200.0)?;
        check("wind_from", self.wind_from.into(), FINITE)
    }

    /// The wind's speed toward higher columns and toward higher rows.
    pub(crate) fn velocity(&self) -> [f32; 2] {
        let (sin, cos) = libm::sincosf((self.wind_from % 360.0).to_radians());
        [-sin * self.wind, cos * self.wind]
    }
}
