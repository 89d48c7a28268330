//! One moment of the model, for a map of any size.

use super::options::TEMPERATURE;
use super::{Scope, SeasonOptions};
use crate::base::error::Result;
use crate::base::options::check;
use crate::map::Hemisphere;

/// Everything that decides a cell's effective temperature and target snow at one moment.
///
/// Both scopes are one formula: `effective = gain * base + bias - offset(row)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    pub gain: f64,
    pub bias: f64,
    pub polar: f64,
    pub equator: f64,
    /// 1 at the northern midwinter and -1 at midsummer.
    pub cosine: f64,
    pub opposite: bool,
    pub hemisphere: Hemisphere,
    pub snow_threshold: f64,
    pub band: f64,
}

impl Weather {
    /// The weather that gives B = 0 and A = 0 everywhere, as `new` and `reset` leave them.
    pub const ZERO: Self = Self {
        gain: 0.0,
        bias: 0.0,
        polar: 0.0,
        equator: 0.0,
        cosine: 0.0,
        opposite: false,
        hemisphere: Hemisphere::Both,
        snow_threshold: -1.0,
        band: 0.0,
    };

    /// The weather that gives B = 0 and A = 255, as `from_map` and `clear_seasonal` leave them.
    pub const CLEAR: Self = Self { bias: 1.0, ..Self::ZERO };

    pub fn new(options: &SeasonOptions, cosine: f64, hemisphere: Hemisphere) -> Self {
        let continental = Self {
            gain: 1.0,
            bias: options.temperature_anomaly,
            polar: options.polar_amplitude,
            equator: options.equator_amplitude,
            cosine,
            opposite: options.opposite_hemispheres,
            hemisphere: options.hemisphere.unwrap_or(hemisphere),
            snow_threshold: options.snow_threshold,
            band: options.band,
        };
        match options.scope {
            Scope::Continental => continental,
            Scope::Local => Self {
                gain: options.local_variation,
                bias: options.local_summer - 0.5 * options.local_variation
                    + options.temperature_anomaly,
                polar: options.local_amplitude,
                equator: options.local_amplitude,
                opposite: false,
                ..continental
            },
        }
    }

    /// Checks that a stored weather is one that valid options could give, so that no sum overflows.
    pub fn validate(&self) -> Result<()> {
        for value in [self.gain, self.polar, self.equator, self.snow_threshold] {
            check("weather", value, TEMPERATURE)?;
        }
        check("weather", self.bias + 0.5 * self.gain, -4.001..=4.001)?;
        check("weather", self.cosine, -1.0..=1.0)?;
        check("weather", self.band, 0.0..=2.0)?;
        self.hemisphere.validate()
    }

    /// How far a place follows the northern year, before it is clamped to -1 to 1.
    pub fn tilt(&self, degrees_north: f64) -> f64 {
        if self.opposite { degrees_north / 10.0 } else { 1.0 }
    }

    pub fn offset(&self, latitude: f64, degrees_north: f64) -> f64 {
        let tilt = self.tilt(degrees_north).clamp(-1.0, 1.0);
        (self.polar + (self.equator - self.polar) * latitude) * ((1.0 + self.cosine * tilt) / 2.0)
    }

    /// The effective temperature of a cell with base 0, `y` of the way down the world.
    pub fn row_term(&self, y: f64) -> f64 {
        self.bias - self.offset(self.hemisphere.latitude(y), self.hemisphere.degrees_north(y))
    }
}
