//! Base temperature, from latitude, elevation and noise.

use super::noise::NoiseRows;
use super::{HeightMap, Hemisphere, Placement};
use crate::base::cell::{BASE, Cell, to_byte};
use crate::base::error::Result;
use crate::base::options::{FINITE, NOT_NEGATIVE, Options, check, saved_options};
use crate::base::parallel::for_each_chunk;

saved_options! {
    /// How a map's base temperature follows from its terrain.
    ///
    /// ```
    /// use frostline::{Hemisphere, TemperatureOptions};
    ///
    /// let alps = TemperatureOptions::default()
    ///     .with_hemisphere(Hemisphere::Range { top: 48.0, bottom: 45.0 })
    ///     .with_elevation_max(9.0);
    /// assert_eq!(alps.temperature_jitter, 0.1);
    /// ```
    #[doc(alias = "TemperatureModelOptions")]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(default, rename_all = "camelCase"))]
    pub struct TemperatureOptions {
        /// Sea-level temperature at a pole. Default 0.
        #[doc(alias = "lowTemperature")]
        low_temperature, with_low_temperature: f64 = 0.0, slider -0.5..=1.0;
        /// Sea-level temperature at the equator. Default 1.
        #[doc(alias = "highTemperature")]
        high_temperature, with_high_temperature: f64 = 1.0, slider 0.0..=1.5;
        /// Which part of the globe the rows cover. The climate remembers it for the seasons.
        hemisphere, with_hemisphere: Hemisphere = Hemisphere::Both;
        /// The most that noise adds or takes away; 0 or more. Default 0.1.
        #[doc(alias = "temperatureJitter")]
        temperature_jitter, with_temperature_jitter: f64 = 0.1,
            range NOT_NEGATIVE, slider 0.0..=0.3;
        /// Which of four noise patterns to use, 0 to 3. Default 0.
        #[doc(alias = "jitterChannel")]
        jitter_channel, with_jitter_channel: u8 = 0, range 0.0..=3.0, slider 0.0..=3.0;
        /// The level of the highest peaks; 0 or more. Temperature reaches 0 one level above it.
        /// Default 12.
        #[doc(alias = "elevationMax")]
        elevation_max, with_elevation_max: f64 = 12.0, range NOT_NEGATIVE;
    }
    stored_in_order [
        low_temperature, high_temperature, temperature_jitter, elevation_max, jitter_channel,
        hemisphere,
    ]
}

impl TemperatureOptions {
    pub(crate) fn validate(&self) -> Result<()> {
        self.check_ranges()?;
        let span = self.high_temperature - self.low_temperature;
        check("high_temperature - low_temperature", span, FINITE)
    }
}

/// Rows for one thread at a time. Ten rows share a row of noise, so few of those are worked out twice.
const BAND: usize = 100;

/// Writes the base temperature of every cell, with the map placed at `placement`. `options` must be valid.
pub fn fill_temperature(
    map: &HeightMap,
    placement: &Placement,
    options: &TemperatureOptions,
    cells: &mut [Cell],
) {
    let width = map.width() as usize;
    let TemperatureOptions { low_temperature: low, high_temperature: high, .. } = *options;
    let (summit, jitter) = (options.elevation_max + 1.0, options.temperature_jitter);
    for_each_chunk(cells, BAND * width, placement.size.cells(), |band, cells| {
        let mut noise = NoiseRows::new(placement, options.jitter_channel);
        for (row, cells) in (band * BAND..).zip(cells.chunks_mut(width)) {
            let at_sea = low + (high - low) * options.hemisphere.latitude(placement.y(row as u32));
            let levels = &map.levels()[row * width..][..width];
            let noise = noise.row(placement.origin[1] + row as u32);
            for ((cell, level), noise) in cells.iter_mut().zip(levels).zip(noise) {
                let t = at_sea * (1.0 - f64::from(level.max(0.0)) / summit);
                let t = t + (2.0 * noise - 1.0) * jitter;
                // hex-world keeps its field in an f32 array, and the bytes must match.
                cell[BASE] = to_byte(f64::from(t as f32));
            }
        }
    });
}
