//! One byte of one cell.

use std::ops::Range;

use super::{Ink, Paint, Stroke};
use crate::base::cell::to_byte;
use crate::map::Placement;

#[derive(Clone, Copy, Debug)]
pub struct Point {
    col: u16,
    row: u16,
    channel: u8,
    byte: u8,
}

impl Point {
    /// `None` off the map, and for NaN.
    pub fn new(
        placement: &Placement,
        col: i32,
        row: i32,
        channel: usize,
        value: f32,
    ) -> Option<Self> {
        let col = placement.col(col);
        placement.size.index(col, row).filter(|_| !value.is_nan())?;
        Some(Self {
            col: col as u16,
            row: row as u16,
            channel: channel as u8,
            byte: to_byte(value.into()),
        })
    }
}

impl Paint for Point {
    fn channels(&self) -> Range<usize> {
        usize::from(self.channel)..usize::from(self.channel) + 1
    }

    fn strokes(&self, _: &Placement, each: &mut dyn FnMut(Stroke<'_>)) {
        let (row, col) = (usize::from(self.row), usize::from(self.col));
        each(Stroke {
            row,
            cols: col..col + 1,
            channels: self.channels(),
            ink: Ink::Set([self.byte; 4]),
        });
    }
}
