//! Any number of strokes as one job for `shaders/paint.wgsl`.
//!
//! Shader invocations run in no order, so overlapping strokes cannot each have their own. Strokes are
//! cut into pieces at fixed columns instead. All the pieces that fall in one place make one span, whose
//! invocations paint them in the order that they were made.

use super::{Ink, Stroke};
use crate::base::area::Area;
use crate::protocol::{Footprint, Job, Kernel, kernel};

pub static PAINT: Kernel = kernel!("paint");

/// The most cells in a piece: one quad for each invocation of its span.
const PIECE: usize = 4 * Area::LANES;

/// The flag on a span's last piece, and where the other fields of a piece's fourth word start.
const LAST: u32 = 1 << 31;
const FIRST_CHANNEL: u32 = 24;
const COPIED_CHANNELS: u32 = 16;

#[derive(Debug)]
pub struct Painter {
    plane: usize,
    /// The most pieces in a job. It also keeps the shader's loop short of the 65,535 turns at which Mesa
    /// silently ends it.
    room: usize,
    /// For each piece, its row and place in the row, and then its index in `pieces`.
    order: Vec<u64>,
    pieces: Vec<[u32; 4]>,
    /// The bytes of strokes that copy.
    bytes: Vec<u8>,
    done: Vec<Job>,
}

impl Painter {
    /// Paints on `plane`, in jobs of at most `quads` each.
    pub fn new(plane: usize, quads: usize) -> Self {
        let room = (quads / Area::LANES).min(1 << 15);
        Self {
            plane,
            room,
            order: Vec::new(),
            pieces: Vec::new(),
            bytes: Vec::new(),
            done: Vec::new(),
        }
    }

    pub fn add(&mut self, stroke: &Stroke<'_>) {
        let mask = u32::from_le_bytes(std::array::from_fn(|channel| {
            if stroke.channels.contains(&channel) { 255 } else { 0 }
        }));
        let count = stroke.channels.len();
        if self.pieces.len() + stroke.pieces(PIECE).len() > self.room {
            self.end_job();
        }
        for (place, cols) in stroke.pieces(PIECE) {
            let [keep, set, how] = match stroke.ink {
                Ink::Set(cell) => [!mask, u32::from_le_bytes(cell) & mask, 0],
                Ink::Add(amount) => [!0, 0, u32::from(amount as u16)],
                Ink::Copy(bytes) => {
                    // Laid out by quads, so that one load gives the shader a quad's bytes. A short last quad
                    // repeats its last cell, as its columns may.
                    let at = self.bytes.len().next_multiple_of(4 * count);
                    let own =
                        &bytes[(cols.start - stroke.cols.start) * count..][..cols.len() * count];
                    self.bytes.resize(at + cols.start % 4 * count, 0);
                    self.bytes.extend_from_slice(own);
                    (cols.end..cols.end.next_multiple_of(4))
                        .for_each(|_| self.bytes.extend_from_slice(&own[own.len() - count..]));
                    [!mask, at as u32, (count as u32) << COPIED_CHANNELS]
                }
            };
            self.order
                .push((stroke.row as u64) << 48 | (place as u64) << 32 | self.pieces.len() as u64);
            let ends = cols.start as u32 | (cols.end as u32 - 1) << 16;
            self.pieces.push([
                ends,
                keep,
                set,
                how | (stroke.channels.start as u32) << FIRST_CHANNEL,
            ]);
        }
    }

    /// The most cells that the strokes so far can cover.
    pub fn cells(&self) -> usize {
        (self.done.len() * self.room + self.pieces.len()) * PIECE
    }

    /// The jobs for the strokes so far, in order.
    pub fn take(&mut self) -> Vec<Job> {
        if !self.pieces.is_empty() {
            self.end_job();
        }
        std::mem::take(&mut self.done)
    }

    fn end_job(&mut self) {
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
        self.done.push(Job {
            words,
            ..Job::new(&PAINT, Footprint::new(self.plane..self.plane + 1, area))
        });
        self.order.clear();
        self.pieces.clear();
        self.bytes.clear();
    }
}
