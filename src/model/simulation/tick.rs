//! What one tick does to one cell, in integers. It is the twin of `shaders/simulation_tick.wgsl`.
//!
//! Temperatures are in 256ths of a °C. A *rate* is in 16ths of its quantity's unit for each real day, and a
//! *pace* is the share of a gap that closes in a day, in 4096ths.

use super::ground::Ground;
use crate::map::Surface;

/// Half of what falls is snow at 0.3 °C.
const HALF_SNOW: i32 = 77;

/// Snow melts by degree-days. The midsummer sun adds 2.35 °C to them, and the midwinter sun takes as much.
const SUN_DEGREES: i32 = 602;

/// The mm that a degree-day melts, in 64ths: on average, and more in midsummer.
const MELT: i32 = 101;
const SUMMER_MELT: i32 = 67;

/// Under 64 mm of water, patches of dark ground show, and a degree-day melts up to 4 mm more. A
/// tick with a wide spread has less of that: it stands for snowy spells and thaws, not for an even dusting.
const THIN: i32 = 1024;

/// The paces of the ground (10 days), a lake (28), the sea (90), and snow that settles (20).
const GROUND_PACE: i32 = 410;
const LAKE_PACE: i32 = 144;
const SEA_PACE: i32 = 46;
const SETTLING_PACE: i32 = 205;

/// The ground soaks in about a day. It dries in 10 days at 0 °C, and dries or freezes hard in 2 at 20 °C
/// either side.
const SOAKING_PACE: i32 = 4096;
const DRYING_PACE: i32 = 410;

/// A degree-day of frost adds 2.3 cm of ice, divided by its thickness plus 8 cm.
const FREEZING: i32 = 589;
const ICE_SKIN: i32 = 512;

/// The rates at which ice melts: for each degree of thaw, a lake's in the sun, and the sea's from below.
const LAKE_THAW: i32 = 246;
const SEA_THAW: i32 = 717;
const LAKE_SUN: i32 = 1812;
const SEA_BELOW: i32 = 614;

/// One tick, as it is for one row.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    /// In 256ths of a real day.
    length: i32,
    /// From 0 to 4095, and spread evenly over the ticks. It decides which way amounts round, so that those
    /// too small for one tick still add up.
    dither: i32,
    /// From -256 in the local midwinter to 256 in midsummer.
    sun: i32,
    /// How far the air strays either side of its mean within the tick, and 2¹⁹ divided by that.
    spread: i32,
    per_spread: i32,
    /// The fastest pace of wetness. It keeps mud from coming or going in one tick, row after row.
    soaking_pace: i32,
}

impl Tick {
    /// The words for every row: the length and dither, the northern sun, the spread in the north and the
    /// south, and the spread at the equator.
    pub fn words(
        length: i32,
        dither: u32,
        sun: f32,
        [north, south, equator]: [u32; 3],
    ) -> [u32; 4] {
        [length as u32 | dither << 16, (sun * 256.0) as i32 as u32, north | south << 16, equator]
    }

    /// `tilt` is how far the row follows the northern year, from -256 to 256.
    #[inline]
    pub fn new(words: [u32; 4], tilt: i32) -> Self {
        let (polar, equator) =
            (if tilt < 0 { words[2] >> 16 } else { words[2] & 0xffff } as i32, words[3] as i32);
        let spread = equator + (((polar - equator) * tilt.abs()) >> 8);
        Self {
            length: (words[0] & 0xffff) as i32,
            dither: (words[0] >> 16) as i32,
            sun: (words[1] as i32 * tilt) >> 8,
            spread,
            per_spread: (1 << 19) / spread,
            soaking_pace: (160_000 / (1 + (words[0] & 0xffff) as i32)).clamp(640, SOAKING_PACE),
        }
    }

    /// What a rate comes to.
    #[inline]
    fn over(&self, rate: i32) -> i32 {
        (rate.clamp(-0x7_0000, 0x7_0000) * self.length + self.dither) >> 12
    }

    /// How much of a gap closes.
    #[inline]
    fn closing(&self, gap: i32, pace: i32) -> i32 {
        self.over((gap * pace) >> 8).max(gap.min(0)).min(gap.max(0))
    }

    /// The share of the tick for which the air is above 0 if its mean is `degrees`, out of 256.
    #[inline]
    fn share_above(&self, degrees: i32) -> i32 {
        (((degrees + self.spread) * self.per_spread) >> 12).clamp(0, 256)
    }

    /// `air` is the cell's own, and `falling` is in 64ths of a mm a day.
    #[inline]
    pub fn take(&self, ground: &mut Ground, air: i32, falling: i32) {
        let soaking = self.snow(ground, air, falling);
        if ground.surface == Surface::Land as i32 {
            self.land(ground, air, soaking);
        } else {
            self.water(ground, air - ground.freezing());
        }
    }

    /// Returns the rate of rain and melt.
    #[inline]
    fn snow(&self, ground: &mut Ground, air: i32, falling: i32) -> i32 {
        let snowing = (falling * self.share_above(HALF_SNOW - air)) >> 6;
        if snowing | ground.water | ground.depth == 0 {
            // Only a short cut: the rest would give the same.
            return 4 * falling;
        }
        let fallen = self.over(snowing);
        let water = ground.water + fallen;

        let felt = air + ((self.sun * SUN_DEGREES) >> 8);
        let thawing = self.share_above(felt);
        let degrees =
            ((((thawing * thawing) >> 4) * self.spread) >> 12) + (felt - self.spread).max(0);
        let flat = MELT
            + ((self.sun * SUMMER_MELT) >> 8)
            + (((THIN - water).max(0) * self.per_spread) >> 12);
        // A slope that faces the sun melts up to half as fast again.
        let melting =
            if water > 0 { (degrees * ((flat * (256 + ground.sun)) >> 8)) >> 6 } else { 0 };
        let melted = self.over(melting).min(water);
        ground.water = (water - melted).min(0xffff);

        // Snow falls 8 times as deep as its water, and settles toward 2.25 times. Its units are 4 times as large.
        let (settled, depth) =
            ((9 * ground.water + 15) >> 4, ground.depth + 2 * fallen - ((5 * melted) >> 2));
        let depth = depth + self.closing(settled - depth.min(0x1_ffff), SETTLING_PACE);
        ground.depth = depth.max(settled).min(2 * ground.water).min(0xffff);
        4 * falling - snowing + melting
    }

    #[inline]
    fn land(&self, ground: &mut Ground, air: i32, soaking: i32) {
        ground.heat += self.closing(air - ground.heat, GROUND_PACE);
        // 8 mm a day is enough for deep mud.
        let gap = (soaking >> 3).min(255) - ground.wetness;
        let pace = if gap > 0 { SOAKING_PACE } else { DRYING_PACE + ((air.abs() * 5) >> 4) };
        ground.wetness += self.closing(gap, pace.min(self.soaking_pace));
    }

    /// `air` is counted from the freezing point.
    #[inline]
    fn water(&self, ground: &mut Ground, air: i32) {
        let is_sea = ground.surface == Surface::Sea as i32;
        let was_open = ground.heat >= 0;
        if was_open {
            let pace = if is_sea { SEA_PACE } else { LAKE_PACE };
            ground.heat =
                (ground.heat + self.closing(air - ground.heat, pace)).clamp(-0x7fff, 0x7fff);
        }
        if ground.heat < 0 {
            // Ice shields the water below it. That includes half of what a long tick adds.
            let frost = (-air).max(0);
            let growing =
                frost * FREEZING / (ICE_SKIN - ground.heat + ((frost * self.length) >> 14));
            let sunlight = ((self.sun + 128).max(0) * (air + 2048).clamp(0, 2048)) >> 11;
            let thawing = if is_sea {
                ((air.max(0) * SEA_THAW) >> 8) + SEA_BELOW
            } else {
                (air.max(0) * LAKE_THAW + sunlight * LAKE_SUN) >> 8
            };
            if !was_open {
                ground.heat = (ground.heat + self.over(thawing - growing)).clamp(-0x7fff, 0);
            } else if thawing >= growing {
                // Ice that could not last would come and go on every other tick.
                ground.heat = 0;
            }
        }
        if ground.heat >= 0 {
            (ground.water, ground.depth) = (0, 0);
        }
    }
}

/// The share of what falls that is snow, for a day's mean temperature. The step has the same in integers.
pub fn snow_share(celsius: f32) -> f32 {
    ((2.3 - celsius) / 4.0).clamp(0.0, 1.0)
}
