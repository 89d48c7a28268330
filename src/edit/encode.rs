//! Any number of strokes as one job for `shaders/paint.wgsl`.
//!
//! Shader invocations run in no order, so overlapping strokes cannot each have their own. Strokes are
//! cut into pieces at fixed columns instead. All the pieces that fall in one place make one span, whose
//! invocations paint them in the order that they were made.

use super::{Ink, Stroke};
use crate::base::area::Area;
use crate::base::size::Size;
use crate::protocol::{AnyPlane, Job, kernel};

pub static PAINT: AnyPlane = [kernel!("paint"), kernel!("paint" on a layer)];

/// The most cells in a piece: one quad for each invocation of its span.
const PIECE: usize = 4 * Area::LANES;

/// An edit of this many cells is worth dispatches of its own.
const LARGE: usize = 1 << 16;

/// The flag on a span's last piece, and where the other fields of a piece's fourth word start.
const LAST: u32 = 1 << 31;
const SHOVEL: u32 = 1 << 26;
const FIRST_CHANNEL: u32 = 24;
const COPIED_CHANNELS: u32 = 16;

/// The most planes that a climate has.
const PLANES: usize = 5;

/// Planes do not affect each other, so each has jobs of its own.
#[derive(Debug)]
pub struct Painters([Painter; PLANES]);

/// Gives a closure each stroke of an edit, with its plane.
type Strokes<'a> = &'a dyn Fn(&mut dyn FnMut(usize, Stroke<'_>));

impl Painters {
    /// Paints in jobs of at most `quads` each.
    pub fn new(size: Size, quads: usize) -> Self {
        Self(std::array::from_fn(|plane| Painter::new(plane, size, quads)))
    }

    pub fn add(&mut self, plane: usize, stroke: &Stroke<'_>) {
        self.0[plane].add(stroke);
    }

    /// Like [`add`](Self::add) for each of some strokes that have `cells` in all. On a plane where they are many and
    /// have one ink, they need no cutting up: they get jobs of their own, whose spans share one piece.
    pub fn add_edit(&mut self, cells: usize, strokes: Strokes<'_>) {
        if cells < LARGE {
            return strokes(&mut |plane, stroke| self.add(plane, &stroke));
        }
        let mut seen = [(0, None, true); PLANES];
        strokes(&mut |plane, stroke| {
            let (cells, ink, is_even) = &mut seen[plane];
            *cells += stroke.cols.len();
            *is_even &= !matches!(stroke.ink, Ink::Copy(_))
                && *ink.get_or_insert(ink_of(&stroke)) == ink_of(&stroke);
        });
        let mut large = seen.map(|(cells, ink, is_even)| {
            ink.filter(|_| is_even && cells >= LARGE).map(|ink| (ink, Area::default()))
        });
        strokes(&mut |plane, stroke| match &mut large[plane] {
            Some((_, area)) => area.add_span(stroke.row, stroke.cols, 0),
            None => self.add(plane, &stroke),
        });
        for (painter, large) in self.0.iter_mut().zip(large) {
            large.into_iter().for_each(|(ink, area)| painter.add_large(ink, area));
        }
    }

    /// The most cells that the strokes so far can cover.
    pub fn cells(&self) -> usize {
        self.0.iter().map(|painter| painter.cells).sum()
    }

    /// The jobs for the strokes so far, in order.
    pub fn take(&mut self) -> Vec<Job> {
        self.0.iter_mut().flat_map(Painter::take).collect()
    }
}

#[derive(Debug)]
struct Painter {
    plane: usize,
    size: Size,
    quads: usize,
    /// The most pieces in a job. It also keeps the shader's loop short of the 65,535 turns at which Mesa
    /// silently ends it.
    room: usize,
    /// For each piece, its row and place in the row, and then its index in `pieces`.
    order: Vec<u64>,
    pieces: Vec<[u32; 4]>,
    /// The bytes of strokes that copy.
    bytes: Vec<u8>,
    done: Vec<Job>,
    /// The most cells that `done` and `pieces` can cover.
    cells: usize,
}

impl Painter {
    fn new(plane: usize, size: Size, quads: usize) -> Self {
        let room = (quads / Area::LANES).min(1 << 15);
        Self {
            plane,
            size,
            quads,
            room,
            cells: 0,
            order: Vec::new(),
            pieces: Vec::new(),
            bytes: Vec::new(),
            done: Vec::new(),
        }
    }

    fn add_large(&mut self, [keep, set, how]: [u32; 3], area: Area) {
        self.end_job();
        self.cells += area.cells();
        let piece = [u32::from(u16::MAX) << 16, keep, set, how | LAST];
        area.split(self.quads, self.size.width as usize)
            .into_iter()
            .for_each(|area| self.push_job(area, vec![piece]));
    }

    fn add(&mut self, stroke: &Stroke<'_>) {
        if let (Ink::Copy(bytes), 3) = (stroke.ink, stroke.channels.len()) {
            // The shader loads one, two or four bytes for a cell.
            let padded: Vec<u8> =
                bytes.chunks(3).flat_map(|cell| [cell[0], cell[1], cell[2], 0]).collect();
            return self.add_pieces(&Stroke { ink: Ink::Copy(&padded), ..stroke.clone() });
        }
        self.add_pieces(stroke);
    }

    fn add_pieces(&mut self, stroke: &Stroke<'_>) {
        if self.pieces.len() + stroke.pieces(PIECE).len() > self.room {
            self.end_job();
        }
        let (count, [keep, mut set, how]) =
            (stroke.channels.len().next_power_of_two(), ink_of(stroke));
        for (place, cols) in stroke.pieces(PIECE) {
            if let Ink::Copy(bytes) = stroke.ink {
                // Laid out by quads, so that one load gives the shader a quad's bytes. A short last quad
                // repeats its last cell, as its columns may.
                let at = self.bytes.len().next_multiple_of(4 * count);
                let own = &bytes[(cols.start - stroke.cols.start) * count..][..cols.len() * count];
                self.bytes.resize(at + cols.start % 4 * count, 0);
                self.bytes.extend_from_slice(own);
                (cols.end..cols.end.next_multiple_of(4))
                    .for_each(|_| self.bytes.extend_from_slice(&own[own.len() - count..]));
                set = at as u32;
            }
            self.order
                .push((stroke.row as u64) << 48 | (place as u64) << 32 | self.pieces.len() as u64);
            self.pieces.push([cols.start as u32 | (cols.end as u32 - 1) << 16, keep, set, how]);
            self.cells += PIECE;
        }
    }

    fn take(&mut self) -> Vec<Job> {
        self.end_job();
        self.cells = 0;
        std::mem::take(&mut self.done)
    }

    fn end_job(&mut self) {
        if self.pieces.is_empty() {
            return;
        }
        self.order.sort_unstable();
        let mut words: Vec<[u32; 4]> = vec![[0; 4]; self.bytes.len().div_ceil(16)];
        bytemuck::cast_slice_mut(&mut words)[..self.bytes.len()].copy_from_slice(&self.bytes);
        words.reserve_exact(self.pieces.len());
        let mut area = Area::default();
        for here in self.order.chunk_by(|a, b| a >> 32 == b >> 32) {
            let first = words.len();
            words.extend(here.iter().map(|&key| self.pieces[key as u32 as usize]));
            let (left, right) =
                words[first..].iter().fold((u32::MAX, 0), |(left, right), piece| {
                    (left.min(piece[0] & 0xffff), right.max(piece[0] >> 16))
                });
            words[first + here.len() - 1][3] |= LAST;
            area.add_span(
                (here[0] >> 48) as usize,
                left as usize / 4 * 4..right as usize + 1,
                first as u32,
            );
        }
        self.push_job(area, words);
        self.order.clear();
        self.pieces.clear();
        self.bytes.clear();
    }

    fn push_job(&mut self, area: Area, words: Vec<[u32; 4]>) {
        self.done.push(Job { words, ..Job::on_plane(&PAINT, self.plane, area) });
    }
}

/// The last three words of a stroke's pieces, but for where a copy's bytes start.
fn ink_of(stroke: &Stroke<'_>) -> [u32; 3] {
    let mask = u32::from_le_bytes(std::array::from_fn(|channel| {
        if stroke.channels.contains(&channel) { 255 } else { 0 }
    }));
    let [keep, set, how] = match stroke.ink {
        Ink::Set(cell) => [!mask, u32::from_le_bytes(cell) & mask, 0],
        Ink::Add(amount) => [!0, 0, u32::from(amount as u16)],
        Ink::Copy(_) => {
            [!mask, 0, (stroke.channels.len().next_power_of_two() as u32) << COPIED_CHANNELS]
        }
        Ink::Shovel(depth) => [!0, 0, SHOVEL | u32::from(depth as u16)],
    };
    [keep, set, how | (stroke.channels.start as u32) << FIRST_CHANNEL]
}
