//! Influences and shelter, and the plane that holds their effect on each cell.
//!
//! Steps and shaders read only that plane, the *overlay*, so they cost the same however many influences
//! there are. When an influence changes, the host paints the new sums of its cells. A climate
//! has no overlay until it needs one.

mod influence;
mod set;
mod sums;

use std::ops::Range;

pub use influence::Influence;
pub use set::Influences;
pub use sums::Sums;

use crate::base::cell::Cell;
use crate::base::lanes::Lanes;
use crate::base::wgsl::constants;

/// The overlay's channels: the sum of the influences in the first three, and then the shelter.
pub const INFLUENCED: Range<usize> = 0..3;
pub const SHELTER: usize = 3;

constants! {
    const UNITS with prefix "frostline_private_";

    /// The overlay's units in a °C, and in a mm a day.
    PER_CELSIUS: i32 = 16;
    PER_MM_A_DAY: i32 = 4;

    SHELTER_CHANNEL: u32 = SHELTER as u32;
    /// Classic has no layer of its own, so its overlay is the first.
    CLASSIC_LAYER: i32 = 0;
}

/// What a shader needs in order to read the overlay.
pub const WGSL: &str = const_format::concatcp!(UNITS, include_str!("../../shaders/overlay.wgsl"));

/// One cell of the overlay. `shaders/overlay.wgsl` reads the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlay<T = i32> {
    /// Each of these two has 12 bits.
    pub warmth: T,
    pub precipitation: T,
    /// From 0 to 255.
    pub shelter: T,
}

impl<L: Lanes> Overlay<L> {
    #[inline(always)]
    pub fn unpack(word: L) -> Self {
        Self {
            warmth: word << 20 >> 20,
            precipitation: word << 8 >> 20,
            shelter: (word >> 24) & 255,
        }
    }
}

impl Overlay {
    #[inline]
    pub fn of(cell: Cell) -> Self {
        Self::unpack(i32::from_le_bytes(cell))
    }

    /// What is left of an amount of snow or rain under its shelter.
    #[inline]
    pub fn let_through(self, amount: i32) -> i32 {
        (amount * (255 - self.shelter) + 127) / 255
    }
}
