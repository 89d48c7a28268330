//! What the lie of the land gives a cell's ticks. No material needs it, so it is kept out of the planes, in half the room.

use super::{DEGREE, StoredField};
use crate::base::lanes::Lanes;
use crate::base::wgsl::constants;

#[derive(Clone, Copy, Debug, Default)]
pub struct Lie<T = i32> {
    /// A year's direct sunlight over that of open, flat ground, less 1.
    pub sun: T,
    /// On land, what sliding and drifting add to the 1 that multiplies its snowfall. On fresh water, what its depth adds
    /// to [`LAKE_RESPONSE`](super::LAKE_RESPONSE).
    pub gathers: T,
    /// On land, how much more slowly it dries than level ground does. On a river, how swift it is.
    pub damp: T,
}

pub const LIE: Lie<StoredField> =
    Lie { sun: field(32, 0..6, -32), gathers: field(32, 6..13, -32), damp: field(7, 13..16, -2) };

const fn field(per_unit: i32, bits: std::ops::Range<u32>, least: i32) -> StoredField {
    let mask = (1 << (bits.end - bits.start)) - 1;
    StoredField { name: "", per_unit, plane: 0, shift: bits.start, mask, least }
}

constants! {
    #[cfg(gpu)]
    const CONSTANTS with prefix "";

    /// How much warmer a slope is for each unit of its `sun`. Twice the sunlight is worth 1 °C.
    WARMER_PER_SUN: i32 = DEGREE / LIE.sun.per_unit;
    /// `gathers` has so many bits of fraction.
    GATHERS_BITS: u32 = LIE.gathers.per_unit.ilog2();
}

#[cfg(gpu)]
macro_rules! unpacking {
    ($($field:ident),*) => {
        const_format::concatcp!(
            "struct Lie {\n", $("    ", stringify!($field), ": i32,\n",)* "}\n",
            "fn unpack_lie(word: i32) -> Lie {\n    return Lie(",
            $("(((word >> ", LIE.$field.shift, "u) - (", LIE.$field.least, ")) & ", LIE.$field.mask, ") + (", LIE.$field.least, "), ",)*
            ");\n}\n",
        )
    };
}

#[cfg(gpu)]
pub const WGSL: &str = const_format::concatcp!(CONSTANTS, unpacking!(sun, gathers, damp));

impl<L: Lanes> Lie<L> {
    #[inline(always)]
    pub fn unpack(word: L) -> Self {
        Self {
            sun: LIE.sun.unpack(word),
            gathers: LIE.gathers.unpack(word),
            damp: LIE.damp.unpack(word),
        }
    }

    /// What the sun on its slope adds to a day's mean.
    #[inline(always)]
    pub fn sun_heat(&self) -> L {
        self.sun * WARMER_PER_SUN
    }
}

impl Lie {
    #[inline(always)]
    pub fn pack(self) -> u16 {
        (LIE.sun.pack(self.sun) | LIE.gathers.pack(self.gathers) | LIE.damp.pack(self.damp)) as u16
    }
}
