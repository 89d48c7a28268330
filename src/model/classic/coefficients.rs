//! One moment of the model, for a map of any size.

use crate::base::error::Result;
use crate::base::options::check;
use crate::map::Hemisphere;
use crate::season::{Scope, SeasonCycle, TEMPERATURE};

/// Everything that decides a cell's effective temperature and target snow at one moment.
///
/// Both scopes are one formula: `effective = gain * base + bias - offset(row)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coefficients {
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

/// How the year bears on one latitude.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    /// How much colder its midwinter is than its midsummer.
    amplitude: f64,
    /// 1 where it follows the northern year, and -1 where it has the opposite one.
    tilt: f64,
}

impl Coefficients {
    /// Those that give B = 0 and A = 0 everywhere, as `new` and `reset` leave them.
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

    /// Those that give B = 0 and A = 255, as `from_map` and `clear_seasonal` leave them.
    pub const CLEAR: Self = Self { bias: 1.0, ..Self::ZERO };

    /// Those of the cycle's present moment, for a climate that remembers `hemisphere`.
    pub fn new(seasons: &SeasonCycle, hemisphere: Hemisphere) -> Self {
        let (options, cosine) = (seasons.options(), seasons.cosine());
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

    /// Checks that stored coefficients are ones that valid options could give, so that no sum overflows.
    pub fn validate(&self) -> Result<()> {
        for value in [self.gain, self.polar, self.equator, self.snow_threshold] {
            check("coefficient", value, TEMPERATURE)?;
        }
        check("coefficient", self.bias + 0.5 * self.gain, -4.001..=4.001)?;
        check("coefficient", self.cosine, -1.0..=1.0)?;
        check("coefficient", self.band, 0.0..=2.0)?;
        self.hemisphere.validate()
    }

    /// How far a place follows the northern year, before it is clamped to -1 to 1.
    pub fn tilt(&self, degrees_north: f64) -> f64 {
        if self.opposite { degrees_north / 10.0 } else { 1.0 }
    }

    /// `latitude` runs from 0 at a pole to 1 at the equator.
    pub fn zone(&self, latitude: f64, degrees_north: f64) -> Zone {
        Zone {
            amplitude: self.polar + (self.equator - self.polar) * latitude,
            tilt: self.tilt(degrees_north).clamp(-1.0, 1.0),
        }
    }

    /// The zone `y` of the way down the world.
    pub fn zone_at(&self, y: f64) -> Zone {
        self.zone(self.hemisphere.latitude(y), self.hemisphere.degrees_north(y))
    }

    pub fn has_the_zones_of(&self, other: &Self) -> bool {
        (self.polar, self.equator, self.opposite, self.hemisphere)
            == (other.polar, other.equator, other.opposite, other.hemisphere)
    }

    /// How much colder a zone is now than at its midsummer.
    #[inline]
    pub fn offset(&self, zone: Zone) -> f64 {
        zone.amplitude * ((1.0 + self.cosine * zone.tilt) / 2.0)
    }

    /// The effective temperature of a cell with base 0.
    #[inline]
    pub fn term(&self, zone: Zone) -> f64 {
        self.bias - self.offset(zone)
    }
}
