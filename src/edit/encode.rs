//! Any number of strokes as one job for `shaders/paint.wgsl`.
//!
//! Shader invocations run in no order, so overlapping strokes cannot each have their own. Strokes are
//! cut into pieces at fixed columns instead. All the pieces that fall in one place make one span, whose
//! invocations paint them in the order that they were made.

use super::{Ink, Stroke};
use crate::base::area::Area;
use crate::base::size::Size;
use crate::base::wgsl::constants;
use crate::protocol::{AnyPlane, Footprint, Job, Kernel, kernel};

pub static PAINT: AnyPlane =
    [kernel!("paint", PIECE_FLAGS), kernel!("paint", PIECE_FLAGS, on a layer)];

/// The most cells in a piece: one quad for each invocation of its span.
const PIECE: usize = 4 * Area::LANES;

/// An edit of this many cells is worth dispatches of its own.
const LARGE: usize = 1 << 16;

constants! {
    pub const PIECE_FLAGS with prefix "";

    /// Where three fields of a piece's fourth word start. The verb is for an [`Editor`], and is 0 to paint.
    COPIED_CHANNELS: u32 = 16;
    FIRST_CHANNEL: u32 = 24;
    VERB: u32 = 26;
    /// It is set in that word on a span's last piece.
    LAST: u32 = 1 << 31;
}

/// A model's own kernel for the strokes on its texture and its terrain, which writes every plane before that.
#[derive(Clone, Copy, Debug)]
pub struct Editor {
    pub kernel: &'static Kernel,
    pub terrain: usize,
    /// The verb for a stroke on the terrain.
    pub reshape: u8,
    /// The kernel's first setting. Its second is how many planes it writes.
    pub setting: i32,
}

/// One for each plane. Planes do not affect each other, so each has jobs of its own, unless there is an editor.
#[derive(Debug)]
pub struct Painters(Vec<Painter>);

/// Gives a closure each stroke of an edit, with its plane.
type Strokes<'a> = &'a dyn Fn(&mut dyn FnMut(usize, Stroke<'_>));

impl Painters {
    /// Paints some planes in jobs of at most `quads` each.
    pub fn new(size: Size, quads: usize, planes: usize, editor: Option<Editor>) -> Self {
        let painter = |plane| Painter::new(plane, size, quads, editor.filter(|_| plane == 0));
        Self((0..planes).map(painter).collect())
    }

    pub fn add(&mut self, plane: usize, stroke: &Stroke<'_>) {
        match self.0[0].editor {
            Some(editor) if plane == editor.terrain => {
                self.0[0].add(stroke, u32::from(editor.reshape) << VERB)
            }
            _ => self.0[plane].add(stroke, 0),
        }
    }

    /// Like [`add`](Self::add) for each of some strokes that have `cells` in all. On a plane where they are many and
    /// have one ink, they need no cutting up: they get jobs of their own, whose spans share one piece.
    pub fn add_edit(&mut self, cells: usize, strokes: Strokes<'_>) {
        if cells < LARGE {
            return strokes(&mut |plane, stroke| self.add(plane, &stroke));
        }
        let mut seen = vec![(0, None, true); self.0.len()];
        strokes(&mut |plane, stroke| {
            let (cells, ink, is_even) = &mut seen[plane];
            *cells += stroke.cols.len();
            *is_even &= !matches!(stroke.ink, Ink::Copy(_) | Ink::TellEach(..))
                && *ink.get_or_insert(ink_of(&stroke)) == ink_of(&stroke);
        });
        let large = |(cells, ink, is_even): (usize, Option<[u32; 3]>, bool)| {
            ink.filter(|_| is_even && cells >= LARGE).map(|ink| (ink, Area::default()))
        };
        let mut large: Vec<_> = seen.into_iter().map(large).collect();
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
        self.0.iter().map(|painter| painter.cells * painter.planes()).sum()
    }

    /// The jobs for the strokes so far, in order.
    pub fn take(&mut self) -> Vec<Job> {
        self.0.iter_mut().flat_map(Painter::take).collect()
    }
}

#[derive(Debug)]
struct Painter {
    plane: usize,
    editor: Option<Editor>,
    size: Size,
    /// The most quads in a job, for each plane that it writes.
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
    fn new(plane: usize, size: Size, quads: usize, editor: Option<Editor>) -> Self {
        let quads = quads / editor.map_or(1, |editor| editor.terrain + 1);
        let room = (quads / Area::LANES).min(1 << 15);
        Self {
            plane,
            editor,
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

    /// How many its jobs write, unless they change the terrain.
    fn planes(&self) -> usize {
        self.editor.map_or(1, |editor| editor.terrain)
    }

    fn add_large(&mut self, [keep, set, how]: [u32; 3], area: Area) {
        self.end_job();
        self.cells += area.cells();
        let piece = [u32::from(u16::MAX) << 16, keep, set, how | LAST];
        let width = self.size.width as usize;
        for area in area.split(self.quads.max(Area::pitch(width)), width) {
            self.push_job(area, vec![piece], false);
        }
    }

    fn add(&mut self, stroke: &Stroke<'_>, flags: u32) {
        if let (Ink::Copy(bytes), 3) = (stroke.ink, stroke.channels.len()) {
            // The shader loads one, two or four bytes for a cell.
            let padded: Vec<u8> =
                bytes.chunks(3).flat_map(|cell| [cell[0], cell[1], cell[2], 0]).collect();
            return self.add_pieces(&Stroke { ink: Ink::Copy(&padded), ..stroke.clone() }, flags);
        }
        self.add_pieces(stroke, flags);
    }

    fn add_pieces(&mut self, stroke: &Stroke<'_>, flags: u32) {
        let (count, [keep, mut set, how]) =
            (stroke.channels.len().next_power_of_two(), ink_of(stroke));
        for (place, cols) in stroke.pieces(PIECE) {
            if self.pieces.len() == self.room {
                self.end_job();
            }
            if let Ink::Copy(bytes) | Ink::TellEach(_, bytes) = stroke.ink {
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
            self.pieces.push([
                cols.start as u32 | (cols.end as u32 - 1) << 16,
                keep,
                set,
                how | flags,
            ]);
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
        let reshape = self.editor.map(|editor| editor.reshape.into());
        let is_on_terrain =
            self.pieces.iter().any(|piece| Some((piece[3] & !LAST) >> VERB) == reshape);
        self.push_job(area, words, is_on_terrain);
        self.order.clear();
        self.pieces.clear();
        self.bytes.clear();
    }

    fn push_job(&mut self, area: Area, words: Vec<[u32; 4]>, is_on_terrain: bool) {
        let job = match self.editor {
            Some(Editor { kernel, setting, .. }) => {
                let planes = self.planes() + usize::from(is_on_terrain);
                let settings = [setting, planes as i32, 0, 0, 0, 0, 0, 0];
                Job { settings, ..Job::new(kernel, Footprint::new(0..planes, area)) }
            }
            None => Job::on_plane(&PAINT, self.plane, area),
        };
        self.done.push(Job { words, ..job });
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
        // To the shader, these paint their number over the whole of a cell.
        Ink::Tell(verb, number) => [0, number as u32, u32::from(verb) << VERB],
        Ink::TellEach(verb, _) => [0, 0, u32::from(verb) << VERB | 4 << COPIED_CHANNELS],
    };
    [keep, set, how | (stroke.channels.start as u32) << FIRST_CHANNEL]
}
