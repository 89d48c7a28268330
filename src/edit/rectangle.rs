//! New values for one channel of a rectangle.

use std::ops::Range;

use super::{Ink, Paint, Region, Run, Stroke};
use crate::base::cell::to_byte;
use crate::base::error::Result;
use crate::base::size::{Size, zeroed};
use crate::map::Placement;

#[derive(Debug)]
pub struct Rectangle {
    pub channel: usize,
    pub region: Region,
    /// One for each of its cells on the map, run by run.
    pub bytes: Vec<u8>,
}

impl Rectangle {
    /// From `values`, a rectangle of `extent` at `origin`. `None` if none of it is on the map.
    pub fn new(
        placement: &Placement,
        (name, channel): (&'static str, usize),
        [col, row]: [i32; 2],
        [width, height]: [u32; 2],
        values: &[f32],
    ) -> Result<Option<Self>> {
        Size { width, height }.check_field(name, values)?;
        let region = Region::Rect { col, row, width, height };
        let mut bytes: Vec<u8> = zeroed(region.cells(*placement))?;
        let values = region.runs(*placement).flat_map(|run| &values[run.within([col, row], width)]);
        values.enumerate().for_each(|(at, &value)| bytes[at] = to_byte(value.into()));
        Ok((!bytes.is_empty()).then_some(Self { channel, region, bytes }))
    }
}

impl Paint for Rectangle {
    fn channels(&self) -> Range<usize> {
        self.channel..self.channel + 1
    }

    fn strokes(&self, placement: &Placement, each: &mut dyn FnMut(Stroke<'_>)) {
        let mut rest = self.bytes.as_slice();
        for Run { row, cols, .. } in self.region.runs(*placement) {
            let bytes;
            (bytes, rest) = rest.split_at(cols.len());
            each(Stroke { row, cols, channels: self.channels(), ink: Ink::Copy(bytes) });
        }
    }

    fn heap_bytes(&self) -> usize {
        self.bytes.len()
    }
}
