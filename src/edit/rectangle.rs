//! New values for one channel of a rectangle.

use std::ops::Range;

use super::region::clip_run;
use super::{Ink, Paint, Stroke};
use crate::base::cell::to_byte;
use crate::base::error::Result;
use crate::base::size::{Size, zeroed};

#[derive(Debug)]
pub struct Rectangle {
    pub channel: usize,
    pub cols: Range<usize>,
    pub rows: Range<usize>,
    bytes: Vec<u8>,
}

impl Rectangle {
    /// From `values`, a rectangle of `extent` at `origin`. `None` if none of it is on the map.
    pub fn new(
        size: Size,
        (name, channel): (&'static str, usize),
        origin: [i32; 2],
        extent: [u32; 2],
        values: &[f32],
    ) -> Result<Option<Self>> {
        let [width, height] = extent;
        Size { width, height }.check_field(name, values)?;
        let (cols, rows) =
            (clip_run(origin[0], width, size.width), clip_run(origin[1], height, size.height));
        if cols.is_empty() || rows.is_empty() {
            return Ok(None);
        }
        let [skip_cols, skip_rows] = origin.map(|start| start.min(0).unsigned_abs() as usize);
        let mut bytes: Vec<u8> = zeroed(cols.len() * rows.len())?;
        for (bytes, values) in
            bytes.chunks_mut(cols.len()).zip(values.chunks(width as usize).skip(skip_rows))
        {
            bytes
                .iter_mut()
                .zip(&values[skip_cols..])
                .for_each(|(byte, &value)| *byte = to_byte(value.into()));
        }
        Ok(Some(Self { channel, cols, rows, bytes }))
    }
}

impl Paint for Rectangle {
    fn channels(&self) -> Range<usize> {
        self.channel..self.channel + 1
    }

    fn strokes(&self, _: Size, each: &mut dyn FnMut(Stroke<'_>)) {
        for (row, bytes) in self.rows.clone().zip(self.bytes.chunks(self.cols.len())) {
            each(Stroke {
                row,
                cols: self.cols.clone(),
                channels: self.channels(),
                ink: Ink::Copy(bytes),
            });
        }
    }

    fn heap_bytes(&self) -> usize {
        self.bytes.len()
    }
}
