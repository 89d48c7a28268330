//! An area as work for a shader: where its records lie, and how it is cut to fit a job.

use std::ops::Range;

use super::{Area, Points, Span};

impl Area {
    /// The shader invocations that share one span, as in `common.wgsl`.
    pub const LANES: usize = 8;

    /// The quads that a whole row takes in a [`Slab`].
    pub fn pitch(width: usize) -> usize {
        width.div_ceil(4).next_multiple_of(Slab::ALIGNMENT)
    }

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

    /// Cuts it into areas of at most `most` quads and `most` invocations each. Many whole rows in a row, on a
    /// map `width` wide, become areas of their own that are [`Slab`]s.
    pub fn split(self, most: usize, width: usize) -> Vec<Self> {
        let is_whole_row =
            |spans: &[Span]| spans.iter().map(|span| span.cols().len()).sum::<usize>() == width;
        if self.quads().max(self.invocations()) <= most
            && 4 * self.span_quads < 2 * Slab::FEWEST_CELLS
        {
            return Vec::from_iter((self.cells > 0).then_some(self));
        }
        let of_points = |points: &[Points]| {
            let cells = points.iter().map(|points| points.cols().len()).sum();
            Self { points: points.to_vec(), cells, ..Self::default() }
        };
        let mut parts: Vec<Self> = self.points.chunks(most).map(of_points).collect();
        let rows: Vec<&[Span]> = self.spans.chunk_by(|a, b| a.row == b.row).collect();
        let mut loose = Self::default();
        for run in
            rows.chunk_by(|a, b| a[0].row() + 1 == b[0].row() && is_whole_row(a) && is_whole_row(b))
        {
            let pitch = Self::pitch(width);
            // On a narrow map the padding would be most of a slab.
            if run.len() * width >= Slab::FEWEST_CELLS && width >= 256 && is_whole_row(run[0]) {
                parts.extend(run.chunks(most / pitch).map(|rows| Self::padded(rows, pitch)));
                continue;
            }
            for span in run.iter().copied().flatten() {
                if loose.quads() + span.cols().len().div_ceil(4) > most
                    || loose.invocations() + Self::LANES > most
                {
                    parts.push(std::mem::take(&mut loose));
                }
                loose.add_span(span.row(), span.cols(), span.tag);
            }
        }
        parts.extend(Some(loose).filter(|loose| loose.cells > 0));
        parts
    }

    fn padded(rows: &[&[Span]], pitch: usize) -> Self {
        let mut area = Self::default();
        for (count, spans) in (1..).zip(rows) {
            spans.iter().for_each(|span| area.add_span(span.row(), span.cols(), span.tag));
            area.span_quads = area.span_quads.max(count * pitch);
        }
        area
    }

    /// Its records as an image, if it is many whole rows of a map `width` wide and they are laid out so.
    pub fn slab(&self, width: usize) -> Option<Slab> {
        let (top, height) = (self.spans.first()?.row(), self.cells / width);
        if !self.points.is_empty()
            || self.cells < Slab::FEWEST_CELLS
            || self.cells != height * width
        {
            return None;
        }
        let (pitch, mut next) = (self.span_quads / height, 0);
        let is_in_place = |span: &Span| {
            let (row, col) = (next / width, next % width);
            next += span.cols().len();
            (span.row(), span.cols().start, 4 * span.quads_before as usize)
                == (top + row, col, 4 * row * pitch + col)
        };
        (pitch % Slab::ALIGNMENT == 0 && self.spans.iter().all(is_in_place))
            .then_some(Slab { rows: top..top + height, pitch })
    }
}

/// Whole rows whose records a plain copy can put in a texture, which is far faster than a shader on a
/// software adapter.
#[derive(Clone, Debug)]
pub struct Slab {
    pub rows: Range<usize>,
    /// The records from one row's start to the next.
    pub pitch: usize,
}

impl Slab {
    /// A copy's rows must start a multiple of 256 bytes apart.
    const ALIGNMENT: usize = 16;
    /// With fewer, the copy saves less than it costs to end the compute pass for it.
    const FEWEST_CELLS: usize = 1 << 15;
}
