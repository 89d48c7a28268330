//! What one tick does to the soil, the mud and the plants of dry land. It is the twin of `shaders/ground_land.wgsl`.
//!
//! `rule.rs` says what a *rate* and a *pace* are. Any share is in 256ths.

use super::plants::{FALLING, IN_LEAF};
use super::rule::{in_days, water_mm_per_day};
use super::{DEGREE, FIELDS, FULL_SOIL, Ground, LIE, Overhead, Tick, celsius};
use crate::base::lanes::{Lanes, Mask};
use crate::base::wgsl::{constants, nearest};
use crate::model::simulation::calendar::DAY;

/// The rate for each unit of temperature, in 4096ths, at which plants pass a stage in so many degree-days.
const fn stage_in_degree_days(degree_days: f64) -> i32 {
    nearest(16.0 * 4096.0 / degree_days / DEGREE as f64)
}

/// The mm that full soil loses in a day, for each degree and each mm that the sun above the air could dry. It is Oudin's
/// evaporation, times a number that was fitted to rivers.
const DRIED: f64 = 0.01 * 1.55;

/// That sun, at the equator; how much less it is on average beyond the tropics; and how much more in midsummer.
const SUN_MM: [f64; 3] = [14.7, 4.2, 6.5];

const fn drying(sun_mm: f64) -> i32 {
    nearest(4096.0 * DRIED * sun_mm)
}

constants! {
    #[cfg(gpu)]
    pub const WGSL with prefix "";

    /// How fast land follows the air.
    LAND_PACE: i32 = in_days(10.0);
    /// Snow keeps the air from the ground. This is the share that each unit of depth takes, in 1024ths, which would be
    /// all of it at 35 cm; and the share that gets through any snow.
    BLANKET: i32 = 256 * 1024 / (35 * FIELDS.depth.per_unit);
    THROUGH_SNOW: i32 = 40;
    /// Ground that is this cold is frozen hard, and lets in this much less water.
    FROZEN_HARD: i32 = celsius(4.0);
    SEALED: i32 = 192;

    /// [`SUN_MM`], as what full soil loses for each degree, in 4096ths of a mm a day.
    DRYING_AT_EQUATOR: i32 = drying(SUN_MM[0]);
    DRYING_BEYOND_TROPICS: i32 = drying(SUN_MM[1]);
    DRYING_IN_SUMMER: i32 = drying(SUN_MM[2]);
    /// Soil dries by the degrees above the first, up to so many.
    DRIES_ABOVE: i32 = celsius(-5.0);
    MOST_DRYING: i32 = celsius(60.0);
    /// The share of its drying that each unit of a cell's `damp` takes off.
    PER_DAMP: i32 = 256 / LIE.damp.per_unit;
    /// Turns the soil's water into the share of it that is full.
    PER_SOIL: i32 = 256 * 256 / FULL_SOIL + 1;
    /// No more rain and melt than this counts in a tick, so that the soil's sums cannot overflow.
    MOST_SOAKING: i32 = 4096 * 256;
    /// A year on bare ground starts with so much in the soil.
    FIRST_SOIL: i32 = FULL_SOIL / 2;

    /// The wetness for each unit of the rate of rain and melt. On damp soil, 8 mm a day makes deep mud.
    MUD: i32 = 256 * (FIELDS.wetness.per_unit + 1) / water_mm_per_day(8.0);
    /// The share of that which the driest soil has.
    MUD_ON_DRY_SOIL: i32 = 112;
    /// Soil that is fuller than this is muddy with no rain, by so much for each share more, unless it freezes or has a roof.
    SODDEN: i32 = 210;
    MUD_PER_SODDEN: i32 = 4;
    SOAKING_PACE: i32 = in_days(1.0);
    /// Mud dries at this pace at 0 °C. It dries in 2 days at 20 °C, and freezes hard in 1 at -4 °C.
    DRYING_PACE: i32 = in_days(10.0);
    DRYING_PER_DEGREE: i32 = (in_days(2.0) - DRYING_PACE) / 20;
    FREEZING_PER_DEGREE: i32 = (in_days(1.0) - DRYING_PACE) / 4;
    /// Wetness changes no faster than this over a tick of a real day, or mud would come and go row by row.
    STEADY_PACE: i32 = in_days(6.4);
    REAL_DAY: i32 = DAY;

    /// Plants come into leaf by the degree-days that they feel above this, and age by those below it.
    GROWING: i32 = celsius(8.0);
    OPENING: i32 = stage_in_degree_days(5.5);
    AGEING: i32 = stage_in_degree_days(2.4);
    /// Once leaves have begun to fall, they go on as if it were this much colder, and take about a month.
    STILL_FALLING: i32 = celsius(6.0);
}

/// The °C that plants add to the air in the north, from the cosine and sine of the phase. They go by the length of the day
/// too, so they are bolder in spring than in an autumn that is as warm.
pub fn budding([cos, sin]: [f32; 2]) -> f32 {
    12.8 * sin - 7.3 * cos
}

/// What full soil loses for each degree, in 4096ths of a mm a day. `sun` and `tilt` are as for a [`Tick`].
pub fn drying_sun(sun: i32, tilt: i32) -> i32 {
    DRYING_AT_EQUATOR
        + ((sun * DRYING_IN_SUMMER - ((tilt * tilt) >> 8) * DRYING_BEYOND_TROPICS) >> 8)
}

/// About what soil holds where each year has this mean and this precipitation, once it loses as much as it takes in.
#[inline]
pub fn usual_soil(celsius: f32, mm: f32, tilt: f32) -> i32 {
    let sun = SUN_MM[0] as f32 - SUN_MM[1] as f32 * tilt * tilt;
    let dried = 365.25 * DRIED as f32 * sun * (celsius + 6.0).max(2.0);
    (FULL_SOIL as f32 * mm / (dried * dried + 0.15 * dried * mm + mm * mm).sqrt()) as i32
}

impl Tick {
    /// It takes the rate of rain and melt and their amount, and returns as much of that as runs off.
    #[inline(always)]
    pub(super) fn land<L: Lanes>(
        &self,
        ground: &mut Ground<L>,
        overhead: &Overhead<L>,
        [soaking, reaching]: [L; 2],
    ) -> L {
        let (air, is_land) = (overhead.air, ground.is_land());
        let bare = ((ground.depth * BLANKET) >> 10).short_of(256).at_least(0);
        let through = (air * bare.at_least(THROUGH_SNOW)) >> 8;
        let heat = ground.heat + self.closing(through - ground.heat, LAND_PACE);

        // The fuller soil is, the less it takes in and the more it loses. Those two are in 4096ths of a mm.
        let (fill, frost) =
            ((ground.soil * PER_SOIL) >> 8, heat.short_of(0).within(0, FROZEN_HARD) >> 2);
        let room = ((fill * fill * fill) >> 16).short_of(256);
        let takes = room - ((room * frost * SEALED) >> 16);
        let reaching = reaching.at_most(MOST_SOAKING);
        let gained = (reaching * takes) >> 4;
        let bared = (fill * bare * (overhead.lie.damp * PER_DAMP).short_of(256)) >> 16;
        let drying = ((air - DRIES_ABOVE).within(0, MOST_DRYING) * self.drying_sun) >> 12;
        let lost = (((drying * bared) >> 8) * self.length) >> (4 + self.finer);
        // A long tick of heavy rain would overshoot.
        let most = (ground.soil + (FULL_SOIL + 1)) >> 1;
        let soil = (ground.soil + ((gained - lost + self.dither) >> 12)).within(0, most);

        if self.has_mud {
            let muddy = ((soaking * MUD) >> 8).at_most(FIELDS.wetness.most());
            let muddy = (muddy * (fill + frost + MUD_ON_DRY_SOIL).at_most(256)) >> 8;
            let sodden = (heat | air)
                .is_below(0)
                .choose(0, ((fill - SODDEN) * MUD_PER_SODDEN * overhead.open) >> 8);
            let gap = muddy.at_least(sodden) - ground.wetness;
            let firming =
                ((air * DRYING_PER_DEGREE).at_least(air * -FREEZING_PER_DEGREE) >> 8) + DRYING_PACE;
            let pace = gap.is_below(1).choose(firming, SOAKING_PACE).at_most(self.fastest_mud);
            ground.wetness = ground.wetness + self.closing(gap, pace);
        }

        // Water's other fields are put right afterward.
        ground.heat = is_land.choose(heat, ground.heat);
        (ground.soil, ground.stage) = (soil, self.next_stage(ground.stage, air));
        reaching - (gained >> 4)
    }

    #[inline(always)]
    fn next_stage<L: Lanes>(&self, stage: L, air: L) -> L {
        let (felt, is_spring) = (air + (self.budding - GROWING), stage.is_below(IN_LEAF));
        let chill = stage.is_below(FALLING).choose(felt.short_of(0), STILL_FALLING);
        let next = stage + self.amount(is_spring.choose(felt * OPENING, chill * AGEING) >> 12);
        let of_autumn = next.is_below(256).choose(next.at_least(IN_LEAF), 0);
        is_spring.choose(next.within(0, IN_LEAF), of_autumn)
    }
}
