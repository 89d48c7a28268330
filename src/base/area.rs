//! A list of cells, in the form that planners make, shaders read and readbacks follow.
//!
//! Shaders take cells four at a time, a *quad*, and write one record of four new cells for each. An
//! area's records are those of its points, in order, and then those of its spans.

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

#[cfg(gpu)]
impl Area {
    /// The shader invocations that share one span, as in `common.wgsl`.
    pub const LANES: usize = 8;

    pub fn quads(&self) -> usize {
        self.points.len() + self.span_quads
    }

    pub fn invocations(&self) -> usize {
        self.points.len() + Self::LANES * self.spans.len()
    }

    /// The record that holds the first cells of `span`.
    pub fn record_of(&self, span: &Span) -> usize {
        self.points.len() + span.quads_before as usize
    }

    /// The cells of all of `areas`, in row order.
    pub fn union<'a>(areas: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        areas.for_each(|area| all.append(area));
        all.points.sort_by_key(Points::row);
        all.spans.sort_by_key(Span::row);
        let mut quads = 0;
        for span in &mut all.spans {
            (span.quads_before, quads) = (quads, quads + span.len.div_ceil(4));
        }
        all
    }

    /// Cuts it into areas of at most `most` quads and `most` invocations each.
    pub fn split(self, most: usize) -> Vec<Self> {
        if self.quads().max(self.invocations()) <= most {
            return Vec::from_iter((self.cells > 0).then_some(self));
        }
        let of_points = |points: &[Points]| {
            let cells = points.iter().map(|points| points.cols().len()).sum();
            Self { points: points.to_vec(), cells, ..Self::default() }
        };
        let (mut parts, mut last): (Vec<Self>, _) =
            (self.points.chunks(most).map(of_points).collect(), Self::default());
        for span in &self.spans {
            if last.quads() + span.cols().len().div_ceil(4) > most
                || last.invocations() + Self::LANES > most
            {
                parts.push(std::mem::take(&mut last));
            }
            last.add_span(span.row(), span.cols(), span.tag);
        }
        parts.extend(Some(last).filter(|last| last.cells > 0));
        parts
    }
}
