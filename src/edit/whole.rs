//! The edits that cover the whole map.

use std::ops::Range;

use super::{Ink, Paint, Stroke};
use crate::base::cell::SEASONAL;
use crate::map::Placement;

/// The same bytes in every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// No snow, and effective temperature 1.
    ClearSeasonal,
    /// Every byte 0.
    Reset,
    /// `ClearSeasonal`, for a simulated climate that also forgets its time and its weather.
    Restart,
}

impl Paint for Fill {
    fn channels(&self) -> Range<usize> {
        // A restart claims them all, so that it is never dropped from a queue.
        if *self == Self::ClearSeasonal { SEASONAL } else { 0..4 }
    }

    fn strokes(&self, Placement { size, .. }: &Placement, each: &mut dyn FnMut(Stroke<'_>)) {
        let (channels, effective) = if *self == Self::Reset { (0..4, 0) } else { (SEASONAL, 255) };
        Stroke::fill(*size, channels, [0, 0, 0, effective]).for_each(each);
    }
}

/// Snow and effective temperature for every cell, two bytes each.
#[derive(Debug)]
pub struct Load(pub Vec<u8>);

impl Paint for Load {
    fn channels(&self) -> Range<usize> {
        SEASONAL
    }

    fn strokes(&self, Placement { size, .. }: &Placement, each: &mut dyn FnMut(Stroke<'_>)) {
        for (row, bytes) in self.0.chunks(SEASONAL.len() * size.width as usize).enumerate() {
            each(Stroke {
                row,
                cols: 0..size.width as usize,
                channels: SEASONAL,
                ink: Ink::Copy(bytes),
            });
        }
    }

    fn heap_bytes(&self) -> usize {
        self.0.len()
    }
}
