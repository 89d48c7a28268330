//! What one tick does to one cell, in integers. It is the twin of `shaders/ground_rule.wgsl`. `land.rs` has the
//! part for soil and plants.
//!
//! A *rate* is in 16ths of its field's unit for each real day. A *pace* is the share of a gap that closes in a
//! real day, in 4096ths. Any other share is in 256ths. Each shift takes off the bits of one of those.

use super::land::{REAL_DAY, SOAKING_PACE, STEADY_PACE, drying_sun};
use super::lie::GATHERS_BITS;
use super::{
    DEGREE, FIELDS, FIRM, Ground, HARD, ICE_CM, LAKE_RESPONSE, LIE, Lie, SALT_WATER, celsius,
};
use crate::base::lanes::{Lanes, Mask, Operand};
use crate::base::wgsl::{constants, nearest};
use crate::model::simulation::calendar::{DAY, HOUR};
use crate::model::simulation::forcing::BLIZZARD_MM;
use crate::overlay::PARTS;

const fn water_mm(mm: f64) -> i32 {
    nearest(mm * FIELDS.water.per_unit as f64)
}

pub const fn water_mm_per_day(mm: f64) -> i32 {
    water_mm(16.0 * mm)
}

/// The rate of melt for each unit of temperature, in 64ths.
const fn melt_mm_per_degree_day(mm: f64) -> i32 {
    water_mm_per_day(64.0 * mm / DEGREE as f64)
}

const fn ice_cm_per_day(cm: f64) -> i32 {
    nearest(16.0 * cm * ICE_CM as f64)
}

/// The pace of something that would close its gap in this time.
pub const fn in_days(days: f64) -> i32 {
    nearest(4096.0 / days)
}

/// The depth for each unit of water, in 16ths, of snow that is this many times as deep as its water.
pub const fn times_its_water(times: f64) -> i32 {
    nearest(16.0 * times * FIELDS.depth.per_unit as f64 / (10 * FIELDS.water.per_unit) as f64)
}

/// How many times as deep as its water snow is as it falls.
pub const FRESH_TIMES: f64 = 8.0;

constants! {
    #[cfg(gpu)]
    pub const WGSL with prefix "";

    /// Half of what falls is snow at this temperature.
    HALF_SNOW: i32 = celsius(0.37);
    /// Even a real day's air strays this far either side of its mean, as far as snow can tell.
    LEAST_SPREAD: i32 = celsius(2.0);
    /// The rate of snow water for each unit of the sky's precipitation.
    RATE_PER_FALLING: i32 = water_mm_per_day(1.0) / crate::model::simulation::sky::MM_A_DAY;
    /// No rate counts for more, so that the longest tick cannot overflow.
    FASTEST: i32 = water_mm_per_day(1792.0);

    /// Snow melts by degree-days. The midsummer sun adds this to them, and the midwinter sun takes as much.
    SUN_DEGREES: i32 = celsius(2.6);
    /// What a degree-day melts on average, and how much more in midsummer.
    MELT: i32 = melt_mm_per_degree_day(1.5);
    SUMMER_MELT: i32 = melt_mm_per_degree_day(0.95);
    /// With less water than this, patches of dark ground show, and a degree-day melts up to this much more.
    THIN: i32 = water_mm(64.0);
    THIN_MELT: i32 = melt_mm_per_degree_day(5.0);
    /// What each unit of a slope's `sun` adds to the degrees, besides its warmer air; and to the melt of each, in 4096ths.
    SLOPE_DEGREES: i32 = celsius(1.9 / LIE.sun.per_unit as f64);
    SLOPE_MELT: i32 = nearest(4096.0 * 0.32 / LIE.sun.per_unit as f64);

    /// Snow as it falls, as it melts away or a blizzard packs it, and once it has settled.
    FRESH: i32 = times_its_water(FRESH_TIMES);
    MELTING: i32 = times_its_water(5.0);
    SETTLED: i32 = times_its_water(2.25);
    SETTLING_PACE: i32 = in_days(20.0);

    /// How fast the sea follows the air.
    SEA_PACE: i32 = in_days(90.0);

    /// A degree-day of frost adds 2.3 cm of ice, divided by the ice's thickness in cm plus `ICE_SKIN`.
    FREEZING: i32 = nearest(ice_cm_per_day(2.3) as f64 * ICE_CM as f64 / DEGREE as f64);
    ICE_SKIN: i32 = 8 * ICE_CM;
    /// Wind and currents pile the sea's ice up, so it grows this many 64ths as fast. In a frost so deep that every
    /// crack freezes over, each further degree adds so many more.
    PILED: i32 = 86;
    CRACKS_FREEZE: i32 = celsius(19.0);
    PILED_PER_DEGREE: i32 = 40;
    /// Snow shields the water as well as three times its depth of ice. This is that for each unit of depth, in 16ths.
    SNOW_SHIELD: i32 = 3 * 16 * ICE_CM / FIELDS.depth.per_unit;
    /// The snow water that each unit of ice floats, in 256ths. Ice is a twelfth lighter than water.
    FLOATED: i32 = water_mm(256.0 * 10.0 / 12.0 / ICE_CM as f64);
    /// A tick's own frost shields the water too, as a 16th of a cm does for each degree-day. Frost times the tick's
    /// length, without these bits, is that thickness.
    OWN_SHIELD_BITS: u32 = (DEGREE * DAY / (ICE_CM / 16)).ilog2();
    /// Deeper frost adds no more. That keeps the division exact in floats, which SIMD needs.
    DEEPEST_FROST: i32 = celsius(100.0);
    /// What each degree of thaw melts of a lake's ice, and of the sea's.
    LAKE_THAW: i32 = ice_cm_per_day(0.24);
    SEA_THAW: i32 = ice_cm_per_day(1.2);
    /// What the sun melts of a lake's ice for each unit that its strength is above `WEAKEST_SUN`. That fades to
    /// nothing in `SUNLESS_FROST`.
    LAKE_SUN: i32 = ice_cm_per_day(1.77);
    WEAKEST_SUN: i32 = nearest(256.0 * -0.5);
    SUNLESS_FROST: i32 = celsius(8.0);
    /// Each unit of a river's swiftness keeps off so much frost, and leaves its water a little above freezing.
    STIRRED: i32 = celsius(7.0);
    JUST_OPEN: i32 = celsius(0.5);
    /// What the sea melts from below.
    SEA_BELOW: i32 = ice_cm_per_day(0.6);

    /// The snow water that a fire melts in a game hour for each 16th of a degree, which is 12 mm for each degree.
    BURNING: i32 = water_mm(12.0) / 16;
    /// That water, without these bits, is the ice that it melts. Most of a fire's heat rises, and ice is dense.
    BURNT_ICE_BITS: u32 = 3;
    /// A blizzard's strength times a tick's hours, without these bits, is the snow water that it lays.
    BLOWN_BITS: u32 = (256 * HOUR * 24 / water_mm(BLIZZARD_MM as f64)).ilog2();
    /// Those of the share of a tick that a [`part`](Tick::part) takes.
    PART_BITS: u32 = PARTS.ilog2();
}

/// What a cell is under for one tick.
#[derive(Clone, Copy, Debug)]
pub struct Overhead<L> {
    /// The air at the ground, and that which its rain or snow falls from.
    pub air: L,
    pub aloft: L,
    /// In the sky's units.
    pub falling: L,
    /// Its fire and its blizzard, as in `Forcing`, unless both are 0.
    pub fire_and_blizzard: Option<[L; 2]>,
    pub lie: Lie<L>,
    /// The share of it that has no shelter.
    pub open: L,
}

/// One tick, as it is for one row.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    /// In 256ths of a real day, with `finer` more bits.
    pub(super) length: i32,
    pub(super) finer: u32,
    /// The same in game time, in units of which [`HOUR`] make an hour.
    hours: i32,
    /// From 0 to 4095, and spread evenly over the ticks. It decides which way amounts round, so that those
    /// too small for one tick still add up.
    pub dither: i32,
    /// From -256 in the local midwinter to 256 in midsummer.
    sun: i32,
    /// How far the air strays either side of its mean within the tick, and 2¹⁹ divided by that.
    spread: i32,
    per_spread: i32,
    /// The extra melt for each unit of water short of `THIN`, in 4096ths. A tick with a wide spread has less: it
    /// stands for snowy spells and thaws, not for an even dusting.
    thin_melt: i32,
    pub(super) fastest_mud: i32,
    /// `false` is only a short cut, for a tick whose mud the next one will wholly replace.
    pub has_mud: bool,
    /// As [`drying_sun`] gives it.
    pub(super) drying_sun: i32,
    /// What the time of year adds to the warmth that plants feel.
    pub(super) budding: i32,
    /// What the sun melts of a lake's ice for each unit of temperature above `SUNLESS_FROST`, in 256ths.
    lake_sun: i32,
    /// The least and the greatest temperature that a game's own weather allows.
    pub limits: [i32; 2],
    /// How much of the extra rain of high ground falls, and how much rain shadows count, in 32nds.
    pub uplift: [i32; 2],
}

impl Tick {
    /// The words for every row: the length, dither and second uplift, the northern sun with the first and the limits,
    /// the spread in the north and the south with the northern budding, and the spread at the equator with the hours.
    pub fn words(
        [length, hours]: [i32; 2],
        dither: u32,
        [sun, budding]: [f32; 2],
        (limits, uplift): ([f32; 2], [f32; 2]),
        [north, south, equator]: [u32; 3],
    ) -> [u32; 4] {
        let [least, most] = limits.map(|celsius| u32::from(celsius.round() as i8 as u8));
        [
            length as u32 | dither << 16 | ((uplift[1] * 8.0 + 0.5) as u32) << 28,
            ((sun * 256.0) as i32 as u32) << 22
                | ((uplift[0] * 32.0 + 0.5) as u32) << 16
                | most << 8
                | least,
            north | south << 12 | ((budding * 8.0) as i32 as u32) << 24,
            equator | (hours as u32) << 12,
        ]
    }

    /// `tilt` is how far the row follows the northern year, from -256 to 256.
    pub fn new(words: [u32; 4], tilt: i32) -> Self {
        let (polar, equator) = (
            if tilt < 0 { words[2] >> 12 } else { words[2] } as i32 & 0xfff,
            (words[3] & 0xfff) as i32,
        );
        let spread = equator + (((polar - equator) * tilt.abs()) >> 8);
        let (length, sun) = ((words[0] & 0xffff) as i32, ((words[1] as i32 >> 22) * tilt) >> 8);
        Self {
            length,
            finer: 0,
            hours: (words[3] >> 12) as i32,
            dither: (words[0] >> 16 & 0xfff) as i32,
            sun,
            spread,
            per_spread: (1 << 19) / spread,
            thin_melt: (THIN_MELT << 12) / THIN * LEAST_SPREAD / spread,
            fastest_mud: (STEADY_PACE * REAL_DAY / (1 + length)).clamp(STEADY_PACE, SOAKING_PACE),
            has_mud: true,
            drying_sun: drying_sun(sun, tilt),
            budding: ((words[2] as i32 >> 24) * tilt) >> 3,
            lake_sun: (sun - WEAKEST_SUN).max(0) * LAKE_SUN / SUNLESS_FROST,
            limits: [0, 8].map(|shift| i32::from((words[1] >> shift) as i8) * DEGREE),
            uplift: [words[1] >> 16 & 63, 4 * (words[0] >> 28)].map(|share| share as i32),
        }
    }

    /// Its real days, unless it is a part.
    pub fn days(&self) -> f32 {
        self.length as f32 / DAY as f32
    }

    /// Some [`PARTS`] of it. All of them come to exactly what it does.
    pub fn part(&self, parts: i32) -> Self {
        let finer = PART_BITS.saturating_sub((self.length | 1).ilog2());
        let length = (self.length * parts) >> (PART_BITS - finer);
        Self { length, finer, hours: (self.hours * parts) >> PART_BITS, ..*self }
    }

    /// What a rate comes to.
    #[inline(always)]
    pub(super) fn amount<L: Lanes>(&self, rate: L) -> L {
        (rate.within(-FASTEST, FASTEST) * self.length + (self.dither << self.finer))
            >> (12 + self.finer)
    }

    /// How much of a gap closes.
    #[inline(always)]
    pub(super) fn closing<L: Lanes>(&self, gap: L, pace: impl Operand<L>) -> L {
        self.amount((gap * pace.spread(gap.simd())) >> 8).within(gap.at_most(0), gap.at_least(0))
    }

    /// What a rate of water comes to, in 16ths of its unit. It is not rounded by the dither, so it can go into an
    /// amount that is.
    #[inline(always)]
    fn finely<L: Lanes>(&self, rate: L) -> L {
        (rate.at_most(FASTEST) * self.length) >> (8 + self.finer)
    }

    /// The share of the tick for which the air is above 0 if its mean is `degrees`.
    #[inline(always)]
    fn share_above<L: Lanes>(&self, degrees: L) -> L {
        (((degrees + self.spread) * self.per_spread) >> 12).within(0, 256)
    }

    /// Returns the water that runs off land, in 256ths of a mm.
    ///
    /// Each test of `any` here is only a short cut: the code that it skips would change nothing.
    #[inline(always)]
    pub fn take<L: Lanes>(&self, ground: &mut Ground<L>, overhead: &Overhead<L>) -> L {
        let air = overhead.air;
        let [burnt, blown] = match overhead.fire_and_blizzard {
            Some([fire, blizzard]) => [
                ((fire * self.hours + self.dither) >> 12) * BURNING,
                (blizzard * self.hours + (self.dither << (BLOWN_BITS - 12))) >> BLOWN_BITS,
            ],
            None => [L::splat(air.simd(), 0); 2],
        };
        let soaking = self.snow(ground, overhead, [burnt, blown]);
        let mut shed = soaking[1];
        if ground.is_land().any() {
            shed = self.land(ground, overhead, soaking);
        }
        if (!ground.is_land()).any() {
            self.water(ground, (air - ground.freezing(), &overhead.lie), burnt);
        }
        shed
    }

    /// Returns the rate of rain and melt, and what that comes to [`finely`](Self::finely).
    #[inline(always)]
    fn snow<L: Lanes>(
        &self,
        ground: &mut Ground<L>,
        overhead: &Overhead<L>,
        [burnt, blown]: [L; 2],
    ) -> [L; 2] {
        let (air, falling) = (overhead.air, overhead.falling * RATE_PER_FALLING);
        let snowing = (falling * self.share_above(overhead.aloft.short_of(HALF_SNOW))) >> 8;
        if !(!(snowing | blown | ground.water | ground.depth).is(0)).any() {
            return [falling, self.finely(falling)];
        }
        let Lie { sun, gathers, .. } = overhead.lie;
        let gathers = ground.is_land().choose(gathers, 0);
        let gathering = snowing + ((snowing * gathers) >> GATHERS_BITS);
        let fallen = self.amount(gathering);
        let blown = blown + ((blown * gathers) >> GATHERS_BITS);
        let water = ground.water + fallen + blown;

        // The mean of the degrees above 0, for air that is spread evenly about what the snow feels.
        let felt = air + sun * SLOPE_DEGREES + ((self.sun * SUN_DEGREES) >> 8);
        let thawing = self.share_above(felt);
        let degrees =
            ((((thawing * thawing) >> 4) * self.spread) >> 12) + (felt - self.spread).at_least(0);
        let on_flat = ((water.short_of(THIN).at_least(0) * self.thin_melt) >> 12)
            + (MELT + ((self.sun * SUMMER_MELT) >> 8));
        let on_slope = (on_flat * (sun * SLOPE_MELT + 4096)) >> 12;
        let melting = (degrees * on_slope) >> 6;
        let meltwater = self.finely(melting).at_most((ground.water << 4) + self.finely(gathering));
        let melting = water.is(0).choose(0, melting);
        let melted = (self.amount(melting) + burnt).at_most(water);
        ground.water = (water - melted).at_most(FIELDS.water.most());

        let settled = (ground.water * SETTLED + 15) >> 4;
        // Trampled snow is denser than any that has settled, and stays so until new snow makes up the difference.
        let packed =
            ground.depth + (((fallen + blown) * SETTLED + 15) >> 4) - ((melted * FIRM) >> 4);
        let least = packed.within((ground.water * HARD + 15) >> 4, settled);
        let depth = ground.depth + ((fallen * FRESH) >> 4) - (((melted - blown) * MELTING) >> 4);
        let loose = depth.within(settled, 2 * FIELDS.depth.most());
        let depth = depth + self.closing(settled - loose, SETTLING_PACE);
        ground.depth =
            depth.within(least, (ground.water * FRESH) >> 4).at_most(FIELDS.depth.most());
        [falling - snowing + melting, self.finely(falling - snowing) + meltwater]
    }

    /// `air` is counted from the freezing point.
    #[inline(always)]
    fn water<L: Lanes>(&self, ground: &mut Ground<L>, (air, lie): (L, &Lie<L>), burnt: L) {
        let air = air.at_least((air + lie.damp * STIRRED).at_most(JUST_OPEN));
        let (is_sea, had_ice, most) =
            (ground.surface.is(SALT_WATER), ground.heat.is_below(0), FIELDS.heat.most());
        let response = lie.gathers + LAKE_RESPONSE;
        let following =
            self.closing(air - ground.heat, is_sea.choose(SEA_PACE, (response * response) >> 3));
        let mut heat = had_ice.choose(ground.heat, (ground.heat + following).within(-most, most));
        let has_ice = heat.is_below(0) & !ground.is_land();
        if has_ice.any() {
            // Ice and snow shield the water below them. That includes half of what a long tick adds.
            let frost = air.short_of(0).within(0, DEEPEST_FROST);
            let shield = ground.heat.at_most(0).short_of(ICE_SKIN)
                + ((ground.depth * SNOW_SHIELD) >> 4)
                + ((frost * self.length) >> (OWN_SHIELD_BITS + self.finer));
            let piled = (((frost - CRACKS_FREEZE).at_least(0) * PILED_PER_DEGREE) >> 8) + PILED;
            let growing = ((frost * FREEZING).over(shield) * is_sea.choose(piled, 64)) >> 6;
            let sunlit = (air + SUNLESS_FROST).within(0, SUNLESS_FROST) * self.lake_sun;
            let thawing = is_sea.choose(
                ((air.at_least(0) * SEA_THAW) >> 8) + SEA_BELOW,
                (air.at_least(0) * LAKE_THAW + sunlit) >> 8,
            );
            let thinned = self.amount(thawing - growing) + (burnt >> BURNT_ICE_BITS);
            // However fast a pond cools, its first ice grows no faster than any other.
            let of_new = heat.at_least(thinned);
            heat = has_ice.choose(had_ice.choose(heat + thinned, of_new).within(-most, 0), heat);

            // Snow that the ice cannot float is flooded, and the newest goes first.
            let floated = (heat.short_of(0) * FLOATED) >> 8;
            let flooded = has_ice.choose((ground.water - floated).at_least(0), 0);
            ground.water = ground.water - flooded;
            let settled = ((ground.water * SETTLED + 15) >> 4).at_most(ground.depth);
            ground.depth = (ground.depth - ((flooded * FRESH) >> 4)).at_least(settled);
        }
        ground.heat = ground.is_land().choose(ground.heat, heat);
        ground.sink();
    }
}
