//! A list of cells, in the form that planners make, shaders read and readbacks follow.
//!
//! Shaders take cells four at a time, a *quad*, and write one record of four new cells for each. An
//! area's records are those of its points, in order, and then those of its spans.

#[cfg(gpu)]
mod records;

#[cfg(gpu)]
pub use records::Slab;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::size::Size;

/// The most cells in a span, which bounds the loop of a shader invocation.
const LONGEST_SPAN: usize = 512;

/// Up to four cells anywhere in one row. `common.wgsl` reads the same layout.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Points {
    count: u16,
    row: u16,
    /// With fewer than four cells, the last is repeated.
    cols: [u16; 4],
    /// A value for the kernel, which means nothing here.
    pub tag: u32,
}

impl Points {
    pub fn row(&self) -> usize {
        self.row.into()
    }

    /// Four columns, even if some repeat.
    pub fn padded_cols(&self) -> [u16; 4] {
        self.cols
    }

    pub fn cols(&self) -> &[u16] {
        &self.cols[..usize::from(self.count)]
    }
}

/// Neighbouring cells of one row. `common.wgsl` reads the same layout.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    col: u16,
    row: u16,
    len: u32,
    /// The quads in all the spans before it.
    quads_before: u32,
    pub tag: u32,
}

impl Span {
    pub fn row(&self) -> usize {
        self.row.into()
    }

    pub fn cols(&self) -> Range<usize> {
        usize::from(self.col)..usize::from(self.col) + self.len as usize
    }
}

/// Scattered points and unbroken spans. Whoever fills it adds each kind in row order.
#[derive(Clone, Debug, Default)]
pub struct Area {
    points: Vec<Points>,
    spans: Vec<Span>,
    span_quads: usize,
    cells: usize,
}

/// The part of an area that lies in one row.
#[derive(Clone, Copy, Debug)]
pub struct AreaRow<'a> {
    pub row: usize,
    pub points: &'a [Points],
    pub spans: &'a [Span],
    /// The record of the first of `points`.
    pub first_record: usize,
}

impl AreaRow<'_> {
    pub fn for_each_col(&self, mut visit: impl FnMut(usize)) {
        self.points.iter().flat_map(Points::cols).for_each(|&col| visit(col.into()));
        self.spans.iter().flat_map(Span::cols).for_each(visit);
    }
}

impl Area {
    pub fn whole(size: Size, tag_of_row: impl Fn(usize) -> u32) -> Self {
        let mut area = Self::default();
        (0..size.height as usize)
            .for_each(|row| area.add_span(row, 0..size.width as usize, tag_of_row(row)));
        area
    }

    pub fn with_room_for(points: usize) -> Self {
        Self { points: Vec::with_capacity(points), ..Self::default() }
    }

    pub fn add_span(&mut self, row: usize, cols: Range<usize>, tag: u32) {
        for col in cols.clone().step_by(LONGEST_SPAN) {
            let (len, quads_before) = (LONGEST_SPAN.min(cols.end - col), self.span_quads as u32);
            self.spans.push(Span {
                col: col as u16,
                row: row as u16,
                len: len as u32,
                quads_before,
                tag,
            });
            self.span_quads += len.div_ceil(4);
        }
        self.cells += cols.len();
    }

    pub fn add_points(&mut self, row: usize, cols: &[u16], tag: u32) {
        let (row, (full, rest)) = (row as u16, cols.as_chunks());
        self.points.extend(full.iter().map(|&cols| Points { count: 4, row, cols, tag }));
        if let Some(last) = rest.len().checked_sub(1) {
            let cols = std::array::from_fn(|at| rest[at.min(last)]);
            self.points.push(Points { count: rest.len() as u16, row, cols, tag });
        }
        self.cells += cols.len();
    }

    /// Adds all of `other`, which may leave the rows out of order.
    pub fn append(&mut self, other: &Self) {
        let before = self.span_quads as u32;
        self.points.extend_from_slice(&other.points);
        self.spans.extend(
            other
                .spans
                .iter()
                .map(|&span| Span { quads_before: before + span.quads_before, ..span }),
        );
        self.span_quads += other.span_quads;
        self.cells += other.cells;
    }

    pub fn points(&self) -> &[Points] {
        &self.points
    }

    pub fn points_in(&self, rows: Range<usize>) -> &[Points] {
        let [start, end] = [rows.start, rows.end]
            .map(|row| self.points.partition_point(|points| points.row() < row));
        &self.points[start..end]
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// How many cells it lists. One that is listed twice counts twice.
    pub fn cells(&self) -> usize {
        self.cells
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.points()) + size_of_val(self.spans())
    }

    /// Each row of `rows` that has any of it.
    pub fn rows(&self, rows: Range<usize>) -> impl Iterator<Item = AreaRow<'_>> {
        let mut first_record = self.points.partition_point(|points| points.row() < rows.start);
        let mut points = &self.points[first_record..];
        let mut spans = &self.spans[self.spans.partition_point(|span| span.row() < rows.start)..];
        std::iter::from_fn(move || {
            let firsts = [points.first().map(Points::row), spans.first().map(Span::row)];
            let row = firsts.into_iter().flatten().min().filter(|&row| row < rows.end)?;
            let here = AreaRow {
                row,
                points: points
                    .split_off(..points.iter().take_while(|points| points.row() == row).count())?,
                spans: spans
                    .split_off(..spans.iter().take_while(|span| span.row() == row).count())?,
                first_record,
            };
            first_record += here.points.len();
            Some(here)
        })
    }
}
