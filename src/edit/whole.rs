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
}

impl Paint for Fill {
    fn channels(&self) -> Range<usize> {
        if *self == Self::ClearSeasonal { SEASONAL } else { 0..4 }
    }

    fn strokes(&self, Placement { size, .. }: &Placement, each: &mut dyn FnMut(Stroke<'_>)) {
        let ink = match self {
            Self::ClearSeasonal => Ink::Set([0, 0, 0, 255]),
            Self::Reset => Ink::Set([0; 4]),
        };
        Stroke::fill(*size, self.channels(), ink).for_each(each);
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
