//! One influence.

use super::Overlay;
use crate::base::bytes::{Reader, Stored};
use crate::base::cell::smoothstep;
use crate::base::error::{Error, Result};
use crate::base::options::{FINITE, check};
use crate::edit::{Region, Run};
use crate::map::Placement;

/// Any more than this counts as this much, so that no number of influences can overflow a sum.
const STRONGEST: f64 = 1e5;

/// Warmth, cold or precipitation over a region, for [`set_influence`](crate::Climate::set_influence): a
/// campfire, lava, a frost spell, a storm.
///
/// Where influences overlap they add, and the sum stops at ±128 °C and ±512 mm a day. Classic takes 37 °C as
/// one unit of effective temperature, and ignores precipitation.
///
/// ```
/// use frostline::{Influence, Region};
///
/// let around = |radius| Region::Disc { col: 40, row: 25, radius };
/// let campfire = Influence::new(around(3.0)).with_celsius(30.0);
/// let lava = Influence::new(around(9.0)).with_celsius(1000.0).with_softness(0.0);
/// let blizzard = Influence::new(around(60.0)).with_celsius(-15.0).with_precipitation_mm_per_day(40.0);
/// ```
// Formats such as postcard store these fields by position, so they are fixed. A later field must be `serde(skip)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Influence {
    /// Where it is. It has no effect outside.
    pub region: Region,
    /// Added to the air. It starts at 0.
    pub celsius: f32,
    /// Added to the rain or snow, or taken from it; the day is a real one. It starts at 0.
    pub precipitation_mm_per_day: f32,
    /// How much of the way from its edge to its middle it takes to reach full strength, from 0 to 1. It
    /// starts at 0.5.
    pub softness: f32,
}

impl Influence {
    /// One that does nothing yet.
    #[must_use]
    pub fn new(region: Region) -> Self {
        Self { region, celsius: 0.0, precipitation_mm_per_day: 0.0, softness: 0.5 }
    }

    /// Sets [`celsius`](Self::celsius).
    #[must_use]
    pub fn with_celsius(self, celsius: f32) -> Self {
        Self { celsius, ..self }
    }

    /// Sets [`precipitation_mm_per_day`](Self::precipitation_mm_per_day).
    #[must_use]
    pub fn with_precipitation_mm_per_day(self, precipitation_mm_per_day: f32) -> Self {
        Self { precipitation_mm_per_day, ..self }
    }

    /// Sets [`softness`](Self::softness).
    #[must_use]
    pub fn with_softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        match self.region {
            Region::Rect { .. } => {}
            Region::Disc { radius, .. } | Region::HexDisc { radius, .. } => {
                check("radius", radius.into(), FINITE)?
            }
            Region::Path { width, .. } | Region::HexPath { width, .. } => {
                check("width", width.into(), FINITE)?
            }
        }
        check("celsius", self.celsius.into(), FINITE)?;
        check("precipitation_mm_per_day", self.precipitation_mm_per_day.into(), FINITE)?;
        check("softness", self.softness.into(), 0.0..=1.0)
    }

    /// Adds its warmth and precipitation to the sums for the cells of `run`, in 256ths of the overlay's units.
    /// They are integers, so the order of the influences does not matter.
    pub(super) fn add_to(&self, sums: &mut [[i64; 2]], run: &Run, placement: &Placement) {
        let (shape, amounts) = (self.region.shape(), [self.celsius, self.precipitation_mm_per_day]);
        let full = [0, 1].map(|at| {
            f64::from(amounts[at]).clamp(-STRONGEST, STRONGEST) * Overlay::UNITS[at] * 256.0
        });
        if !shape.rows(placement).contains(&run.row) {
            return;
        }
        for own in shape.runs_in(run.row, placement) {
            for col in own.cols.start.max(run.cols.start)..own.cols.end.min(run.cols.end) {
                let (depth, softness) =
                    (shape.depth(col as i64 + own.shift, run.row as i64), f64::from(self.softness));
                let strength = if depth >= softness { 1.0 } else { smoothstep(depth / softness) };
                let sum = &mut sums[col - run.cols.start];
                *sum = [0, 1].map(|at| sum[at] + (full[at] * strength) as i64);
            }
        }
    }
}

/// As a save holds it: the kind of region, five numbers for that, and then the amounts.
impl Stored for Influence {
    fn write(&self, to: &mut Vec<u8>) {
        let (kind, [a, b], [c, d], size): (u8, _, _, _) = match self.region {
            Region::Rect { col, row, width, height } => {
                (0, [col, row], [width as i32, height as i32], 0.0)
            }
            Region::Disc { col, row, radius } => (1, [col, row], [0; 2], radius),
            Region::HexDisc { col, row, radius } => (2, [col, row], [0; 2], radius),
            Region::Path { from, to, width } => (3, from, to, width),
            Region::HexPath { from, to, width } => (4, from, to, width),
        };
        (kind, [a, b, c, d].map(|number| number as u32)).write(to);
        [size, self.celsius, self.precipitation_mm_per_day, self.softness].write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (kind, numbers): (u8, [u32; 4]) = from.get()?;
        let ([col, row, c, d], [size, celsius, precipitation_mm_per_day, softness]) =
            (numbers.map(|number| number as i32), from.get()?);
        let region = match kind {
            0 => Region::Rect { col, row, width: c as u32, height: d as u32 },
            1 => Region::Disc { col, row, radius: size },
            2 => Region::HexDisc { col, row, radius: size },
            3 => Region::Path { from: [col, row], to: [c, d], width: size },
            4 => Region::HexPath { from: [col, row], to: [c, d], width: size },
            _ => return Err(Error::Damaged),
        };
        let influence = Self { region, celsius, precipitation_mm_per_day, softness };
        influence.validate().map(|()| influence)
    }
}
