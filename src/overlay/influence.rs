//! One influence.

use super::{PER_BLIZZARD, PER_CELSIUS, PER_MM_A_DAY, Sum};
use crate::base::cell::smoothstep;
use crate::base::error::Result;
use crate::base::options::{FINITE, check};
use crate::edit::{Region, Run};
use crate::map::Placement;

/// Any more than this counts as this much, so that no number of influences can overflow a sum.
const STRONGEST: f64 = 1e5;

/// Warmth, cold, precipitation or a blizzard over a region, for [`set_influence`](crate::Climate::set_influence).
///
/// Where influences overlap they add, and the sum stops at ±128 °C, ±512 mm a day and one full blizzard. Classic has
/// only the warmth, and takes 37 °C as one unit of effective temperature.
///
/// ```
/// use frostline::{Influence, Region};
///
/// let around = |radius| Region::Disc { col: 40, row: 25, radius };
/// let campfire = Influence::campfire(around(3.0));
/// let blizzard = Influence::blizzard(around(60.0));
/// let lava = Influence::new(around(9.0)).with_celsius(1000.0).with_softness(0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Influence {
    /// Where it is. It has no effect outside.
    pub region: Region,
    /// Added to the air. It starts at 0.
    ///
    /// Cold turns rain to snow, but warmth leaves snowfall as it is. Warmth past 20 °C is a fire's, and works in game
    /// time: each degree more melts 12 mm of snow water in a game hour, however long the year is.
    pub celsius: f32,
    /// Added to the rain or snow, or taken from it. Like the sky's, the rate is for 1/365.25 of the year. It starts at 0.
    pub precipitation_mm_per_day: f32,
    /// How much of the way from its edge to its middle it takes to reach full strength, from 0 to 1. It
    /// starts at 0.5.
    pub softness: f32,
    /// From 0 to 1. A full blizzard freezes the air, adds 18 m/s to the wind, and lays 96 mm of snow water in a game
    /// day, however long the year is. It starts at 0.
    pub blizzard: f32,
}

#[cfg(feature = "serde")]
crate::base::grown::serde! {
    Influence, starting as Self::new(Region::Disc { col: 0, row: 0, radius: 0.0 }), marked on softness
    required [region, celsius, precipitation_mm_per_day, softness]
    new [blizzard]
}

impl Influence {
    /// One that does nothing yet.
    #[must_use]
    pub fn new(region: Region) -> Self {
        Self { region, celsius: 0.0, precipitation_mm_per_day: 0.0, softness: 0.5, blizzard: 0.0 }
    }

    /// A fire that adds 35 °C, and clears 40 cm of even the hardest snow within two game hours.
    #[must_use]
    pub fn campfire(region: Region) -> Self {
        Self::new(region).with_celsius(35.0)
    }

    /// A storm of frost, wind and snow, in any season. It lays 30 to 50 cm in a game day; less if the year has under
    /// 8 days, since snow then settles within hours.
    #[must_use]
    pub fn blizzard(region: Region) -> Self {
        Self::new(region).with_celsius(-5.0).with_blizzard(1.0)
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

    /// Sets [`blizzard`](field@Self::blizzard).
    #[must_use]
    pub fn with_blizzard(self, blizzard: f32) -> Self {
        Self { blizzard, ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.region.validate()?;
        check("celsius", self.celsius.into(), FINITE)?;
        check("precipitation_mm_per_day", self.precipitation_mm_per_day.into(), FINITE)?;
        check("blizzard", self.blizzard.into(), 0.0..=1.0)?;
        check("softness", self.softness.into(), 0.0..=1.0)
    }

    /// Adds it to the sums for the cells of `run`.
    /// A `sign` of -1 takes them off again. They are integers, so that is exact, and order does not matter.
    pub(crate) fn add_to(&self, sums: &mut [Sum], run: &Run, placement: &Placement, sign: i64) {
        let (shape, amounts) =
            (self.region.shape(), [self.celsius, self.precipitation_mm_per_day, self.blizzard]);
        let full = [0, 1, 2].map(|at| {
            f64::from(amounts[at]).clamp(-STRONGEST, STRONGEST)
                * f64::from(256 * [PER_CELSIUS, PER_MM_A_DAY, PER_BLIZZARD][at])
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
                *sum = [0, 1, 2].map(|at| sum[at] + sign * (full[at] * strength) as i64);
            }
        }
    }
}
