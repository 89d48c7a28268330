//! Influences and shelter, and the plane that holds their effect on each cell.
//!
//! Steps and shaders read only that plane, the *overlay*, so they cost the same however many influences
//! there are. When an influence changes, the host paints the new sums of its cells. A climate
//! has no overlay until it needs one.

mod influence;
mod recent;
mod set;
mod sums;

use std::ops::Range;

pub use influence::Influence;
pub use recent::{PARTS, Passage, Recent};
pub use set::Influences;
pub use sums::{Sum, Sums, Total, total};

use crate::base::cell::Cell;
use crate::base::lanes::Lanes;
use crate::base::wgsl::constants;

/// The overlay's channels: the sum of the influences in the first three, and then the shelter.
pub const INFLUENCED: Range<usize> = 0..3;
pub const SHELTER: usize = 3;

constants! {
    const UNITS with prefix "frostline_private_";

    /// A [`Total`]'s units in a °C, in a mm a day, and in a full blizzard.
    PER_CELSIUS: i32 = 16;
    PER_MM_A_DAY: i32 = 4;
    PER_BLIZZARD: i32 = 31;

    SHELTER_CHANNEL: u32 = SHELTER as u32;
    /// Classic has no layer of its own, so its overlay is the first.
    CLASSIC_LAYER: i32 = 0;
}

/// What a shader needs in order to read the overlay.
pub const WGSL: &str = const_format::concatcp!(UNITS, include_str!("../../shaders/overlay.wgsl"));

/// One cell of the overlay, as classic has it. `shaders/overlay.wgsl` reads the same. The simulation has the same
/// shelter, and its own use for the other bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlay<T = i32> {
    /// It has 12 bits.
    pub warmth: T,
    /// From 0 to 255.
    pub shelter: T,
}

impl<L: Lanes> Overlay<L> {
    #[inline(always)]
    pub fn unpack(word: L) -> Self {
        Self { warmth: word << 20 >> 20, shelter: (word >> 24) & 255 }
    }
}

impl Overlay {
    pub fn word_of([warmth, ..]: Total) -> u32 {
        warmth as u32 & 0xfff
    }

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
