//! Everything that can be done to a climate, as data that has passed its checks.

use std::ops::Range;
use std::sync::Arc;

use super::{Meta, Pick, SEGMENT};
use crate::base::cell::{Cell, SNOW};
use crate::base::size::Size;
use crate::season::{Carry, Ease, Weather};

/// One edit or step. The large kinds are boxed, because a frame may queue thousands of cells.
#[derive(Debug)]
pub enum Edit {
    Cell(CellWrite),
    Step(Box<StepOrder>),
    Patch(Box<Patch>),
    Brush(Box<Brush>),
    /// B = 0 and A = 255 everywhere.
    ClearSeasonal,
    /// Every byte 0.
    Reset,
    /// Every byte, and all that is remembered, from another climate of the same size.
    Replace(Arc<Vec<Cell>>, Box<Meta>),
}

impl Edit {
    /// The segments and channels that it can change. `picks` are the planner's, for a step.
    pub fn reach<'a>(&'a self, size: Size, picks: &'a [Pick]) -> impl Iterator<Item = Pick> + 'a {
        let (mut cell, mut rect, mut brush) = (None, None, None);
        match self {
            Self::Step(_) => {}
            Self::Cell(write) => cell = Some(write.pick()),
            Self::Patch(patch) => rect = Some(patch.rect.pieces(patch.channel_bits())),
            Self::Brush(stroke) => brush = Some(stroke.pieces()),
            Self::ClearSeasonal => rect = Some(Rect::whole(size).pieces(0b1100)),
            Self::Reset | Self::Replace(..) => rect = Some(Rect::whole(size).pieces(0b1111)),
        }
        let pieces = rect.into_iter().flatten().chain(brush.into_iter().flatten());
        picks.iter().copied().chain(cell).chain(pieces.map(|(pick, _)| pick))
    }

    /// Whether nothing of `earlier` is left once this follows it, so that it need not run.
    #[cfg(gpu)]
    pub fn overwrites(&self, earlier: &Self) -> bool {
        let seasonal =
            matches!(earlier, Self::Cell(_) | Self::Step(_) | Self::Brush(_) | Self::ClearSeasonal);
        match self {
            Self::Step(order) => seasonal && order.ease == Ease::SNAP,
            Self::ClearSeasonal => seasonal,
            Self::Replace(..) => true,
            _ => false,
        }
    }
}

/// One seasonal byte of one cell on the map.
#[derive(Clone, Copy, Debug)]
pub struct CellWrite {
    pub col: u16,
    pub row: u16,
    pub channel: u8,
    pub value: u8,
}

impl CellWrite {
    pub fn pick(self) -> Pick {
        Pick::new(self.row.into(), usize::from(self.col) / SEGMENT, 1 << self.channel)
    }
}

#[derive(Debug)]
pub struct StepOrder {
    pub weather: Weather,
    pub ease: Ease,
    /// What the climate carries once this step is taken.
    pub carry: Carry,
}

/// New bytes for some neighbouring channels of a rectangle, row by row.
#[derive(Debug)]
pub struct Patch {
    pub rect: Rect,
    pub channels: Range<usize>,
    pub bytes: Vec<u8>,
}

impl Patch {
    /// The bytes of the cells in `columns` of one row, both given in the map's coordinates.
    pub fn bytes_of(&self, row: usize, columns: Range<usize>) -> &[u8] {
        let Rect { cols, rows } = &self.rect;
        let first = (row - rows.start) * cols.len() + columns.start - cols.start;
        &self.bytes[first * self.channels.len()..][..columns.len() * self.channels.len()]
    }

    pub fn channel_bits(&self) -> u8 {
        self.channels.clone().map(|channel| 1 << channel).sum()
    }
}

/// Snow set or added over one span of columns in each of some rows.
#[derive(Debug)]
pub struct Brush {
    pub top: u32,
    /// Each row's first column and its end. Some may be empty, but not all.
    pub spans: Vec<[u32; 2]>,
    pub keep: bool,
    pub add: i16,
}

impl Brush {
    pub fn paint(&self, snow: u8) -> u8 {
        (i16::from(snow) * i16::from(self.keep) + self.add).clamp(0, 255) as u8
    }

    pub fn rows(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let rows = (self.top as usize..)
            .zip(self.spans.iter().map(|&[start, end]| start as usize..end as usize));
        rows.filter(|(_, cols)| !cols.is_empty())
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Pick, Range<usize>)> {
        self.rows().flat_map(|(row, cols)| pieces_of_row(row, cols, 1 << SNOW))
    }
}

/// A rectangle of at least one cell, all on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rect {
    pub cols: Range<usize>,
    pub rows: Range<usize>,
}

impl Rect {
    pub fn whole(size: Size) -> Self {
        Self { cols: 0..size.width as usize, rows: 0..size.height as usize }
    }

    /// Each segment that it touches, with the columns that it covers there.
    pub fn pieces(&self, channels: u8) -> impl Iterator<Item = (Pick, Range<usize>)> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| pieces_of_row(row, cols.clone(), channels))
    }
}

fn pieces_of_row(
    row: usize,
    cols: Range<usize>,
    channels: u8,
) -> impl Iterator<Item = (Pick, Range<usize>)> {
    (cols.start / SEGMENT..cols.end.div_ceil(SEGMENT)).map(move |segment| {
        let covered = cols.start.max(segment * SEGMENT)..cols.end.min((segment + 1) * SEGMENT);
        (Pick::new(row, segment, channels), covered)
    })
}
