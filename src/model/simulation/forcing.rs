//! What influences do to a simulated cell, and how its word of the overlay holds that. It is the twin of
//! `shaders/forcing.wgsl`.
//!
//! From the lowest, the word has 9 bits of warmth, 10 of precipitation and 5 of blizzard, and then the shelter. To fit,
//! warmth and precipitation go in quarters only up to a *knee*, and in wider steps past it.

use super::ground::{DEGREE, celsius};
use super::sky::MM_A_DAY;
use crate::base::lanes::Lanes;
use crate::base::wgsl::constants;
use crate::overlay::{Influence, PER_BLIZZARD, PER_CELSIUS, PER_MM_A_DAY, Total};

constants! {
    pub const WGSL with prefix "frostline_private_";

    /// In quarters: 32 °C and whole degrees past it, and 64 mm a day and steps of 2 past it.
    WARMTH_KNEE: i32 = 4 * 32;
    WARMTH_STEP: i32 = 4;
    FALLING_KNEE: i32 = 4 * 64;
    FALLING_STEP: i32 = 8;
    QUARTER_DEGREE: i32 = DEGREE / 4;
    QUARTER_MM_A_DAY: i32 = MM_A_DAY / 4;
    /// The 256ths of a full blizzard for each step, in 64ths.
    BLIZZARD_STEP: i32 = 256 * 64 / PER_BLIZZARD + 1;

    /// Warmth past this is a fire's.
    KINDLING: i32 = celsius(20.0);
    /// Half a blizzard is enough to chill the air to this.
    BLIZZARD_AIR: i32 = celsius(-8.0);
    /// What a full blizzard lays in a game day, in mm of water, and adds to the wind, in metres a second.
    BLIZZARD_MM: i32 = 96;
    BLIZZARD_WIND: f32 = 18.0;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forcing<T = i32> {
    /// In the units of the sky.
    pub warmth: T,
    pub falling: T,
    /// The warmth past [`KINDLING`], in 16ths of a °C.
    pub fire: T,
    /// In 256ths of a full one.
    pub blizzard: T,
}

impl Forcing {
    /// Whether an influence is a fire or a blizzard, which come and go in game time.
    pub fn is_passing(influence: &Influence) -> bool {
        influence.blizzard > 0.0 || influence.celsius * DEGREE as f32 > KINDLING as f32
    }

    pub fn word_of([warmth, falling, blizzard]: Total) -> u32 {
        let code = |total: i32, per_unit: i32, knee: i32, step: i32| {
            let quarters = (4 * total.abs() + per_unit / 2) / per_unit;
            total.signum() * (quarters.min(knee) + ((quarters - knee).max(0) + step / 2) / step)
        };
        let warmth = code(warmth, PER_CELSIUS, WARMTH_KNEE, WARMTH_STEP);
        let falling = code(falling, PER_MM_A_DAY, FALLING_KNEE, FALLING_STEP);
        (warmth & 0x1ff | (falling & 0x3ff) << 9 | blizzard.max(0) << 19) as u32
    }
}

impl<L: Lanes> Forcing<L> {
    #[inline(always)]
    pub fn unpack(word: L) -> Self {
        let warmth = quarters(word << 23 >> 23, WARMTH_KNEE, WARMTH_STEP) * QUARTER_DEGREE;
        Self {
            warmth,
            falling: quarters(word << 13 >> 22, FALLING_KNEE, FALLING_STEP) * QUARTER_MM_A_DAY,
            fire: (warmth - KINDLING).at_least(0) >> 4,
            blizzard: (((word >> 19) & 31) * BLIZZARD_STEP) >> 6,
        }
    }

    /// The air that rain or snow falls from, where it would otherwise be `air`. Warmth is added only near the ground.
    #[inline(always)]
    pub fn aloft(&self, air: L) -> L {
        let chilled = air + self.warmth.at_most(0);
        chilled - (((chilled - BLIZZARD_AIR).at_least(0) * self.blizzard.at_most(128)) >> 7)
    }
}

#[inline(always)]
fn quarters<L: Lanes>(code: L, knee: i32, step: i32) -> L {
    code + (code - code.within(-knee, knee)) * (step - 1)
}

#[test]
fn the_word_keeps_round_amounts_and_the_limits() {
    let read = |total: Total| Forcing::unpack(Forcing::word_of(total) as i32);
    for (degrees, mm) in [(0.25, 0.25), (-18.5, 63.75), (100.0, -200.0), (-128.0, 512.0)] {
        let total = [(degrees * 16.0, 2047), (mm * 4.0, 2047), (31.0, 31)]
            .map(|(amount, most)| (amount as i32).clamp(-most, most));
        let Forcing { warmth, falling, blizzard, .. } = read(total);
        assert_eq!([warmth, falling, blizzard], [celsius(degrees), (mm * 64.0) as i32, 256]);
    }
    assert_eq!(read([0; 3]), Forcing::default());
}
