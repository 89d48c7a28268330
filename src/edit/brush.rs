//! Snow set or added over a region.

use std::ops::Range;

use super::{Ink, Paint, Region, Run, Stroke};
use crate::base::cell::{SNOW, to_byte};
use crate::map::Placement;

#[derive(Debug)]
pub struct Brush {
    region: Region,
    ink: Ink<'static>,
}

impl Brush {
    /// `None` for NaN, or if no cell of the region is on the map.
    pub fn set(placement: &Placement, region: Region, depth: f32) -> Option<Self> {
        Self::new(placement, region, Ink::Set([to_byte(depth.into()); 4]))
            .filter(|_| !depth.is_nan())
    }

    /// `None` in the same cases as [`set`](Self::set).
    pub fn add(placement: &Placement, region: Region, amount: f32) -> Option<Self> {
        let bytes = i16::from(to_byte(amount.abs().into())) * if amount < 0.0 { -1 } else { 1 };
        Self::new(placement, region, Ink::Add(bytes)).filter(|_| !amount.is_nan())
    }

    fn new(placement: &Placement, region: Region, ink: Ink<'static>) -> Option<Self> {
        region.runs(*placement).next().map(|_| Self { region, ink })
    }
}

impl Paint for Brush {
    fn channels(&self) -> Range<usize> {
        SNOW..SNOW + 1
    }

    fn strokes(&self, placement: &Placement, each: &mut dyn FnMut(Stroke<'_>)) {
        // Adding nothing still counts as a version, but needs no work.
        if !matches!(self.ink, Ink::Add(0)) {
            for Run { row, cols, .. } in self.region.runs(*placement) {
                each(Stroke { row, cols, channels: self.channels(), ink: self.ink });
            }
        }
    }

    fn heap_bytes(&self) -> usize {
        size_of::<Self>()
    }
}
