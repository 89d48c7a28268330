//! The one operation that every edit is made of. [`Stroke::paint`] is the twin of `shaders/paint.wgsl`.

use std::ops::Range;

use crate::base::cell::Cell;
use crate::base::size::Size;
use crate::map::Placement;

/// A kind of edit.
#[cfg_attr(not(gpu), allow(dead_code, reason = "only the GPU's queue asks for more than strokes"))]
pub trait Paint {
    /// The channels that it writes.
    fn channels(&self) -> Range<usize>;

    /// Gives `each` its strokes on the first plane, from the top row down. None is empty, and no two overlap.
    fn strokes(&self, placement: &Placement, each: &mut dyn FnMut(Stroke<'_>));

    /// The memory that it holds while it waits in a queue.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// One change to some neighbouring channels of some neighbouring cells.
#[derive(Clone, Debug)]
pub struct Stroke<'a> {
    pub row: usize,
    pub cols: Range<usize>,
    pub channels: Range<usize>,
    pub ink: Ink<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Ink<'a> {
    /// The channels take their bytes from this cell.
    Set(Cell),
    /// The one channel gains this, and stops at 0 and 255.
    Add(i16),
    /// A byte for each channel of each cell.
    Copy(&'a [u8]),
    /// Not for painting: a verb of the model's own, with one number for all the cells, or four bytes for each.
    Tell(u8, i32),
    TellEach(u8, &'a [u8]),
}

impl<'a> Stroke<'a> {
    /// The strokes that give some channels of every cell the same ink.
    pub fn fill(size: Size, channels: Range<usize>, ink: Ink<'a>) -> impl Iterator<Item = Self> {
        let cols = 0..size.width as usize;
        (0..size.height as usize).map(move |row| Self {
            row,
            cols: cols.clone(),
            channels: channels.clone(),
            ink,
        })
    }

    /// Changes `cells`, which are those of its columns.
    pub fn paint(&self, cells: &mut [Cell]) {
        let count = self.channels.len();
        for (offset, channel) in self.channels.clone().enumerate() {
            let old = cells.iter_mut().map(|cell| &mut cell[channel]);
            match self.ink {
                Ink::Set(cell) => old.for_each(|byte| *byte = cell[channel]),
                Ink::Add(amount) => old.for_each(|byte| *byte = add(*byte, amount)),
                Ink::Tell(..) | Ink::TellEach(..) => {}
                Ink::Copy(bytes) => {
                    old.zip(bytes.chunks_exact(count)).for_each(|(byte, new)| *byte = new[offset])
                }
            }
        }
    }

    /// What it leaves in `channel` at `col`, where that held `old`.
    #[inline]
    pub fn painted(&self, col: usize, channel: usize, old: u8) -> u8 {
        match self.ink {
            _ if !self.channels.contains(&channel) => old,
            Ink::Set(cell) => cell[channel],
            Ink::Add(amount) => add(old, amount),
            Ink::Tell(..) | Ink::TellEach(..) => old,
            Ink::Copy(bytes) => {
                bytes[(col - self.cols.start) * self.channels.len() + channel - self.channels.start]
            }
        }
    }

    /// Cuts it at every multiple of `len` columns, giving each piece's number and columns.
    pub fn pieces(
        &self,
        len: usize,
    ) -> impl ExactSizeIterator<Item = (usize, Range<usize>)> + use<> {
        let Range { start, end } = self.cols;
        (start / len..end.div_ceil(len))
            .map(move |at| (at, start.max(at * len)..end.min((at + 1) * len)))
    }
}

#[inline]
fn add(byte: u8, amount: i16) -> u8 {
    (i16::from(byte) + amount).clamp(0, 255) as u8
}
