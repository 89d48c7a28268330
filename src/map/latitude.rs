//! How rows lie on the globe.

use std::ops::RangeInclusive;

use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};
use crate::base::options::{Checked, check};

/// Which part of the globe the rows cover.
///
/// `North` and `South` keep hex-world's meaning, which is not the compass's: they name the edge of
/// the map that the equator lies on. So only classic takes them. Use [`Range`](Self::Range) for real latitudes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum Hemisphere {
    /// Row 0 is the north pole, the middle row the equator, and the last row the south pole.
    #[default]
    Both,
    /// Row 0 is the equator and the last row is the pole: 0° to 90° north.
    North,
    /// Row 0 is the pole and the last row the equator: 90° to 0° north.
    South,
    /// The rows run evenly between two latitudes, in degrees north from -90 to 90.
    Range {
        /// The latitude of row 0.
        top: f64,
        /// The latitude just past the last row.
        bottom: f64,
    },
}

impl Hemisphere {
    pub(crate) fn validate(self) -> Result<()> {
        if let Self::Range { top, bottom } = self {
            check("top latitude", top, -90.0..=90.0)?;
            check("bottom latitude", bottom, -90.0..=90.0)?;
        }
        Ok(())
    }

    /// 0 at a pole and 1 at the equator, `y` of the way down the world.
    pub(crate) fn latitude(self, y: f64) -> f64 {
        match self {
            Self::Both if y <= 0.5 => 2.0 * y,
            Self::Both => 2.0 - 2.0 * y,
            Self::North => 1.0 - y,
            Self::South => y,
            Self::Range { .. } => 1.0 - self.degrees_north(y).abs() / 90.0,
        }
    }

    /// Degrees north of the equator, `y` of the way down the world (`row / height`).
    ///
    /// ```
    /// assert_eq!(frostline::Hemisphere::Both.degrees_north(0.25), 45.0);
    /// ```
    #[must_use]
    pub fn degrees_north(self, y: f64) -> f64 {
        let (top, bottom) = match self {
            Self::Both => (90.0, -90.0),
            Self::North => (0.0, 90.0),
            Self::South => (90.0, 0.0),
            Self::Range { top, bottom } => (top, bottom),
        };
        top + (bottom - top) * y
    }
}

impl Checked for Hemisphere {
    fn check_range(&self, _: &'static str, _: RangeInclusive<f64>) -> Result<()> {
        self.validate()
    }
}

impl Stored for Hemisphere {
    fn write(&self, to: &mut Vec<u8>) {
        match *self {
            Self::Both => to.push(0),
            Self::North => to.push(1),
            Self::South => to.push(2),
            Self::Range { top, bottom } => {
                to.push(3);
                [top, bottom].write(to);
            }
        }
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        match from.get::<u8>()? {
            0 => Ok(Self::Both),
            1 => Ok(Self::North),
            2 => Ok(Self::South),
            3 => Ok(Self::Range { top: from.get()?, bottom: from.get()? }),
            _ => Err(Error::Damaged),
        }
    }
}
