//! One influence.

use super::{PER_CELSIUS, PER_MM_A_DAY};
use crate::base::cell::smoothstep;
use crate::base::error::Result;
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
    /// A `sign` of -1 takes them off again. They are integers, so that is exact, and order does not matter.
    pub(super) fn add_to(
        &self,
        sums: &mut [[i64; 2]],
        run: &Run,
        placement: &Placement,
        sign: i64,
    ) {
        let (shape, amounts) = (self.region.shape(), [self.celsius, self.precipitation_mm_per_day]);
        let full = [0, 1].map(|at| {
            f64::from(amounts[at]).clamp(-STRONGEST, STRONGEST)
                * f64::from(256 * [PER_CELSIUS, PER_MM_A_DAY][at])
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
                *sum = [0, 1].map(|at| sum[at] + sign * (full[at] * strength) as i64);
            }
        }
    }
}
