//! Influences and shelter, and the plane that holds their effect on each cell.
//!
//! Steps and shaders read only that plane, the *overlay*, so they cost the same however many influences
//! there are. When an influence changes, the host adds up its cells again from all that reach them. A climate
//! has no overlay until it needs one.

mod index;
mod influence;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub use index::Index;
pub use influence::Influence;

use crate::base::cell::Cell;
use crate::edit::{Ink, Region, Stroke};
use crate::map::Placement;

/// The overlay's channels: the sum of the influences in the first three, and then the shelter.
pub const INFLUENCED: Range<usize> = 0..3;
pub const SHELTER: usize = 3;

/// A climate's influences by their keys. Versions share them until one changes.
pub type Influences = Arc<BTreeMap<u64, Influence>>;

/// One cell of the overlay. `shaders/overlay.wgsl` reads the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlay {
    /// In 16ths of a °C. It has 12 bits.
    pub warmth: i32,
    /// In quarters of a mm a day. It has 12 bits.
    pub precipitation: i32,
    /// From 0 to 255.
    pub shelter: i32,
}

impl Overlay {
    const UNITS: [f64; 2] = [16.0, 4.0];

    #[inline]
    pub fn of(cell: Cell) -> Self {
        let word = i32::from_le_bytes(cell);
        Self {
            warmth: word << 20 >> 20,
            precipitation: word << 8 >> 20,
            shelter: cell[SHELTER].into(),
        }
    }

    /// What is left of an amount of snow or rain under its shelter.
    #[inline]
    pub fn let_through(self, amount: i32) -> i32 {
        (amount * (255 - self.shelter) + 127) / 255
    }
}

/// Gives `each` the strokes that make the overlay right for the cells of `region`.
pub fn repaint(
    region: Region,
    (influences, index): (&Influences, &Index),
    placement: &Placement,
    each: &mut dyn FnMut(Stroke<'_>),
) {
    let (mut sums, mut bytes, mut keys): (Vec<[i64; 2]>, Vec<u8>, _) =
        (Vec::new(), Vec::new(), Vec::new());
    for run in region.runs(*placement) {
        sums.clear();
        sums.resize(run.cols.len(), [0; 2]);
        index.find(&run, &mut keys);
        keys.iter()
            .filter_map(|key| influences.get(key))
            .for_each(|influence| influence.add_to(&mut sums, &run, placement));
        bytes.clear();
        for sum in &sums {
            let [warmth, precipitation] =
                sum.map(|sum| ((sum + 128) >> 8).clamp(-2047, 2047) as u32 & 0xfff);
            bytes.extend_from_slice(&(warmth | precipitation << 12).to_le_bytes()[INFLUENCED]);
        }
        each(Stroke { row: run.row, cols: run.cols, channels: INFLUENCED, ink: Ink::Copy(&bytes) });
    }
}
