//! Segments: the short runs of a row that are stepped and read back as one.

use std::ops::Range;

use crate::base::cell::Cell;
use crate::base::parallel::for_each_chunk;
use crate::base::size::Size;

/// Cells in a segment. Longer ones drag more unchanged cells along; shorter ones are more to plan.
pub const SEGMENT: usize = 32;

impl Size {
    pub fn segments_per_row(self) -> usize {
        (self.width as usize).div_ceil(SEGMENT)
    }

    pub fn segments(self) -> usize {
        self.segments_per_row() * self.height as usize
    }
}

/// A segment and some of its channels: 16 bits of row, 12 of segment within the row, and one for
/// each channel. `unpack_pick` in the shaders reads the same layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Pick(u32);

impl Pick {
    pub fn new(row: usize, segment: usize, channels: u8) -> Self {
        Self((row as u32) << 16 | (segment as u32) << 4 | u32::from(channels))
    }

    pub fn row(self) -> usize {
        (self.0 >> 16) as usize
    }

    pub fn segment(self) -> usize {
        (self.0 >> 4 & 0xfff) as usize
    }

    pub fn channels(self) -> u8 {
        (self.0 & 0xf) as u8
    }

    #[cfg(gpu)]
    pub fn with_channels(self, channels: u8) -> Self {
        Self(self.0 & !0xf | u32::from(channels))
    }

    /// The segment's number among all of the map's.
    pub fn index(self, size: Size) -> usize {
        self.row() * size.segments_per_row() + self.segment()
    }

    pub fn columns(self, size: Size) -> Range<usize> {
        let first = self.segment() * SEGMENT;
        first..(first + SEGMENT).min(size.width as usize)
    }

    /// The row-major indices of its cells.
    pub fn cells(self, size: Size) -> Range<usize> {
        let (start, columns) = (self.row() * size.width as usize, self.columns(size));
        start + columns.start..start + columns.end
    }
}

/// Rows for one thread at a time.
const BAND: usize = 32;

/// Calls `work` with the cells of each row that has picks, and where those lie in `picks`, which
/// must be in row order.
pub fn for_each_picked_row(
    cells: &mut [Cell],
    size: Size,
    picks: &[Pick],
    work: impl Fn(&mut [Cell], Range<usize>) + Sync,
) {
    let width = size.width as usize;
    for_each_chunk(cells, BAND * width, picks.len() * SEGMENT, |band, cells| {
        let mut first = picks.partition_point(|pick| pick.row() < band * BAND);
        for (row, cells) in (band * BAND..).zip(cells.chunks_mut(width)) {
            let count = picks[first..].iter().take_while(|pick| pick.row() == row).count();
            if count > 0 {
                work(cells, first..first + count);
            }
            first += count;
        }
    });
}
