//! What the planner knows of one row: which cells have which base byte, and which may lag their goal.
//!
//! Cells lag for two reasons, kept apart because their shapes differ. Slow snow lags by class, so the row
//! keeps a gap for each such class. Edits make cells lag by place, so it also keeps a gap for each
//! *segment* of 32 columns. Every cell lies within its class's gap or within its segment's.

use std::ops::Range;

use super::ease::Ease;
use super::gap::Gap;
use super::index::Index;
use crate::base::byte_set::ByteSet;
use crate::base::cell::{BASE, Cell, EFFECTIVE, SNOW};
use crate::edit::{Ink, Stroke};

pub const SEGMENT: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
struct Segment {
    /// Its lowest and highest base byte.
    bases: [u8; 2],
    gap: Gap,
    /// Whether the step being planned can change it.
    due: bool,
}

#[derive(Debug)]
pub struct Row {
    pub index: Index,
    /// The classes whose gap is open, by base byte.
    lagging: Vec<(u8, Gap)>,
    segments: Box<[Segment]>,
    /// Whether any segment is open or due.
    edited: bool,
    /// Base bytes that edits have changed. The next step sorts them, once for any number of edits.
    unsorted: Option<Box<[u8]>>,
}

fn bounds(bytes: impl Iterator<Item = u8>) -> [u8; 2] {
    bytes.fold([255, 0], |[low, high], byte| [low.min(byte), high.max(byte)])
}

impl Row {
    /// `goal` is that of a base byte under the last step, here and in every method.
    pub fn new(cells: &[Cell], goal: impl Fn(u8) -> [u8; 2]) -> Self {
        let bases: Vec<u8> = cells.iter().map(|cell| cell[BASE]).collect();
        let segment =
            |bases: &[u8]| Segment { bases: bounds(bases.iter().copied()), ..Segment::default() };
        let (index, segments) = (Index::new(&bases), bases.chunks(SEGMENT).map(segment).collect());
        let mut row = Self { index, lagging: Vec::new(), segments, edited: false, unsorted: None };
        row.measure(|col| [cells[col][SNOW], cells[col][EFFECTIVE]], usize::MAX, goal);
        row
    }

    /// Sets every gap from the `seasonal` bytes of up to `samples` cells of each class.
    fn measure(
        &mut self,
        seasonal: impl Fn(usize) -> [u8; 2],
        samples: usize,
        goal: impl Fn(u8) -> [u8; 2],
    ) {
        self.sort();
        let class = |base: u8| {
            let (goal, cols) = (goal(base), self.index.class(base).cols().iter().take(samples));
            let off = cols.map(|&col| seasonal(col.into())).filter(|&cell| cell != goal);
            off.map(|cell| Gap::between(cell, goal)).reduce(Gap::union).map(|gap| (base, gap))
        };
        self.lagging = self.index.bases.iter().filter_map(class).collect();
        self.segments.iter_mut().for_each(|segment| segment.gap = Gap::CLOSED);
    }

    pub fn note(&mut self, stroke: &Stroke<'_>, width: usize, goal: impl Fn(u8) -> [u8; 2]) {
        let [base, snow, effective] =
            [BASE, SNOW, EFFECTIVE].map(|channel| stroke.channels.contains(&channel));
        if !(base || snow || effective) {
            return;
        }
        // A stroke that sets every seasonal byte of the row tells exactly where its cells stand.
        if snow && effective && stroke.cols.len() == width {
            if base {
                let mut cells = vec![[0; 4]; width];
                stroke.paint(&mut cells);
                *self = Self::new(&cells, goal);
                return;
            }
            let samples = if matches!(stroke.ink, Ink::Set(_)) { 1 } else { width };
            return self.measure(
                |col| [SNOW, EFFECTIVE].map(|channel| stroke.painted(col, channel, 0)),
                samples,
                goal,
            );
        }
        // A target only ever moves one way with the base byte, so a segment's lowest and highest bound it.
        let targets =
            |segment: &Segment| bounds(segment.bases.into_iter().map(|base| goal(base)[0]));
        let slowest = self.lagging.iter().fold(Gap::CLOSED, |all, &(_, gap)| all.union(gap));
        let mut bases = base.then(|| self.unsorted.get_or_insert_with(|| self.index.to_row()));
        for (at, cols) in stroke.pieces(SEGMENT) {
            let segment = &mut self.segments[at];
            let ([low, high], gap) = (targets(segment), segment.gap.union(slowest));
            let before = [low.saturating_sub(gap.rise), high.saturating_add(gap.fall)];
            let [least, most] = match stroke.ink {
                Ink::Copy(_) if snow => {
                    bounds(cols.clone().map(|col| stroke.painted(col, SNOW, 0)))
                }
                _ => before.map(|old| stroke.painted(cols.start, SNOW, old)),
            };
            if let Some(bases) = &mut bases {
                cols.for_each(|col| bases[col] = stroke.painted(col, BASE, bases[col]));
                segment.bases = bounds(bases[at * SEGMENT..].iter().take(SEGMENT).copied());
            }
            let mut opened = Gap { stale: base || effective, ..Gap::CLOSED };
            if base || snow {
                let [low, high] = targets(segment);
                (opened.rise, opened.fall) = (high.saturating_sub(least), most.saturating_sub(low));
            }
            segment.gap = segment.gap.union(opened);
        }
        self.edited = true;
    }

    /// Notes that the cells of a segment may be anywhere.
    pub fn open(&mut self, segment: usize) {
        (self.segments[segment].gap, self.edited) = (Gap::WIDEST, true);
    }

    pub fn sort(&mut self) {
        if let Some(bases) = self.unsorted.take() {
            self.index = Index::new(&bases);
        }
    }

    /// Its lowest and highest base byte if every cell holds its goal, and otherwise `None`.
    #[inline]
    pub fn settled_bases(&self) -> Option<[u8; 2]> {
        (self.lagging.is_empty() && !self.edited).then_some(self.index.bounds)
    }

    /// Notes that every cell now holds its goal, and returns the [`settled_bases`](Self::settled_bases).
    pub fn settle(&mut self) -> [u8; 2] {
        if std::mem::take(&mut self.edited) {
            self.segments
                .iter_mut()
                .for_each(|segment| (segment.gap, segment.due) = (Gap::CLOSED, false));
        }
        self.lagging = Vec::new();
        self.index.bounds
    }

    /// Follows one step, and returns the classes that it can change. `moved` has every base byte whose
    /// goal it moves, and `goals` gives a base byte's goal before and after.
    #[inline]
    pub fn step(
        &mut self,
        moved: ByteSet,
        goals: impl Fn(u8) -> [[u8; 2]; 2],
        ease: Ease,
    ) -> ByteSet {
        let lagged = std::mem::take(&mut self.lagging);
        let bases = (moved | lagged.iter().map(|&(base, _)| base).collect()) & self.index.bases;
        let mut lagged = lagged.into_iter().filter(|&(base, _)| bases.contains(base)).peekable();
        // The furthest that any goal moves, and the lowest and highest base byte whose goal does.
        let (mut due, mut furthest, mut among) = (ByteSet::EMPTY, Gap::CLOSED, [255, 0]);
        for base in bases.iter() {
            let [old, new] = goals(base);
            let moved = Gap::between(old, new);
            if moved != Gap::CLOSED {
                (furthest, among) = (furthest.union(moved), [among[0].min(base), base]);
            }
            let mut gap = lagged
                .next_if(|&(its, _)| its == base)
                .map_or(moved, |(_, gap)| gap.widened(moved));
            if gap.close(ease) {
                due.insert(base);
            }
            if gap != Gap::CLOSED {
                self.lagging.push((base, gap));
            }
        }
        if std::mem::take(&mut self.edited) {
            for segment in &mut self.segments {
                if segment.gap != Gap::CLOSED
                    && segment.bases[0] <= among[1]
                    && segment.bases[1] >= among[0]
                {
                    segment.gap = segment.gap.widened(furthest);
                }
                segment.due = segment.gap.close(ease);
                self.edited |= segment.due | (segment.gap != Gap::CLOSED);
            }
        }
        due
    }

    /// Whether the last [`step`](Self::step) may have left any segment due.
    pub fn is_edited(&self) -> bool {
        self.edited
    }

    pub fn is_due(&self, segment: usize) -> bool {
        self.segments[segment].due
    }

    /// Each run of neighbouring segments that the last step can change.
    pub fn due_segments(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        self.segments.chunk_by(|a, b| a.due == b.due).filter_map(move |run| {
            end += run.len();
            run[0].due.then_some(end - run.len()..end)
        })
    }

    pub fn bytes(&self) -> usize {
        let unsorted = self.unsorted.as_deref().map_or(0, size_of_val);
        size_of::<Self>()
            + self.index.bytes()
            + size_of_val(&*self.segments)
            + size_of_val(&*self.lagging)
            + unsorted
    }
}
