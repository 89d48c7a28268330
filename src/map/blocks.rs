//! A coarse note of which parts of a map were edited.

use std::ops::Range;

use crate::base::bytes::{Reader, Stored};
use crate::base::error::Result;
use crate::base::size::Size;

const ACROSS: usize = 32;

/// A map cut into 32×32 blocks, whatever its size, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blocks {
    rows: [u32; ACROSS],
}

impl Stored for Blocks {
    fn write(&self, to: &mut Vec<u8>) {
        self.rows.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get().map(|rows| Self { rows })
    }
}

fn block_size(size: Size) -> [usize; 2] {
    [size.width, size.height].map(|side| (side as usize).div_ceil(ACROSS))
}

impl Blocks {
    pub const ALL: Self = Self { rows: [u32::MAX; ACROSS] };

    /// Adds the blocks that a rectangle on the map touches.
    pub fn add(&mut self, size: Size, cols: &Range<usize>, rows: &Range<usize>) {
        let [wide, tall] = block_size(size);
        let bits: u32 = (cols.start / wide..cols.end.div_ceil(wide)).map(|block| 1 << block).sum();
        self.rows[rows.start / tall..rows.end.div_ceil(tall)]
            .iter_mut()
            .for_each(|row| *row |= bits);
    }

    /// The indices of the cells in these blocks, as runs in row-major order.
    pub fn cells(self, size: Size) -> impl Iterator<Item = Range<usize>> {
        let ([wide, tall], width) = (block_size(size), size.width as usize);
        (0..size.height as usize).flat_map(move |row| {
            let blocks = (0..width.div_ceil(wide))
                .filter(move |block| self.rows[row / tall] >> block & 1 == 1);
            blocks.map(move |block| {
                row * width + block * wide..row * width + (block * wide + wide).min(width)
            })
        })
    }
}
