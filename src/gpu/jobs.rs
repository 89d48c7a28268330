//! Edits and steps as dispatches with their input.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};

use super::kernels::{BrushJob, CellsJob, CommitJob, GatherJob, Kernel, PatchJob, StepJob};
use crate::base::cell::Cell;
use crate::base::size::Size;
use crate::plan::{Brush, CellWrite, Pick, Picks, Rect};
use crate::season::{Ease, Step};

/// Where `words` starts in a job's input, after its struct, at the largest alignment that a device
/// may ask of a storage binding.
const fn words_at<T>() -> usize {
    size_of::<T>().next_multiple_of(256)
}

/// The most bytes before `words` in any job.
pub const LARGEST_STRUCT: usize = words_at::<StepJob>();

/// As in `step_dense.wgsl`.
const STRIP: u32 = 512;
const LANES: u32 = 8;

/// One dispatch. Its input starts with a `Header`, which is filled in when it is uploaded.
#[derive(Debug)]
pub struct Job {
    pub kernel: Kernel,
    pub invocations: u32,
    pub input: Vec<u8>,
    pub words_at: u64,
}

impl Job {
    fn new<T: Pod>(kernel: Kernel, invocations: usize, job: &T, words: &[&[u8]]) -> Self {
        // A binding cannot be empty, and holds whole words.
        let len = words.iter().map(|part| part.len()).sum::<usize>().max(1).next_multiple_of(4);
        let start = words_at::<T>();
        let mut input = Vec::with_capacity(start + len);
        input.extend_from_slice(bytes_of(job));
        input.resize(start, 0);
        words.iter().for_each(|part| input.extend_from_slice(part));
        input.resize(start + len, 0);
        Self { kernel, invocations: invocations as u32, input, words_at: start as u64 }
    }

    pub fn gather(size: Size, picks: &[Pick]) -> Self {
        let job = GatherJob { width: size.width, ..GatherJob::zeroed() };
        Self::new(Kernel::Gather, 2 * picks.len(), &job, &[cast_slice(picks)])
    }

    pub fn brush(brush: &Brush) -> Self {
        let (left, right) = brush.rows().fold((usize::MAX, 0), |(left, right), (_, cols)| {
            (left.min(cols.start), right.max(cols.end))
        });
        let job = BrushJob {
            col: left as u32,
            row: brush.top,
            width: (right - left) as u32,
            keep: brush.keep.into(),
            add: brush.add.into(),
            ..BrushJob::zeroed()
        };
        Self::new(
            Kernel::Brush,
            (right - left) * brush.spans.len(),
            &job,
            &[cast_slice(&brush.spans)],
        )
    }

    pub fn commit(token: u32, batch: u64) -> Self {
        Self::new(
            Kernel::Commit,
            1,
            &CommitJob { token, batch: batch as u32, ..CommitJob::zeroed() },
            &[],
        )
    }
}

/// Makes jobs for one map, splitting them to fit the device's bindings.
#[derive(Clone, Copy, Debug)]
pub struct JobMaker {
    size: Size,
    /// The most bytes in one job's `words`.
    room: usize,
}

impl JobMaker {
    pub fn new(size: Size, largest_binding: usize) -> Self {
        Self { size, room: (largest_binding - LARGEST_STRUCT).min(16 << 20) }
    }

    pub fn step(self, step: &Step, ease: Ease, picks: &Picks) -> Job {
        let Size { width, height } = self.size;
        let job = StepJob {
            width,
            height,
            gain: step.gain,
            bare: step.curve.bare,
            deep: step.curve.deep,
            shift: step.curve.shift,
            up: ease.up.into(),
            down: ease.down.into(),
            table: step.curve.table,
            ..StepJob::zeroed()
        };
        let words: [&[u8]; 3] =
            [cast_slice(&step.rows), cast_slice(&picks.residues), cast_slice(&picks.segments)];
        let fits = words.iter().map(|part| part.len()).sum::<usize>() <= self.room;
        // A listed cell can cost half as much again as one in a plain sweep.
        if fits && 3 * picks.segments.len() <= 2 * self.size.segments() {
            Job::new(Kernel::StepSparse, picks.segments.len(), &job, &words)
        } else {
            Job::new(
                Kernel::StepDense,
                (width.div_ceil(STRIP) * height * LANES) as usize,
                &job,
                &words[..1],
            )
        }
    }

    /// Invocations run in no order, so writes to one cell are merged here, the later winning.
    pub fn cells(self, mut writes: Vec<CellWrite>) -> Vec<Job> {
        let place = |write: &CellWrite| u32::from(write.row) << 16 | u32::from(write.col);
        writes.sort_by_key(place);
        let merge = |writes: &[CellWrite]| {
            let (mut keep, mut set) = ([255; 4], [0; 4]);
            for write in writes {
                (keep[usize::from(write.channel)], set[usize::from(write.channel)]) =
                    (0, write.value);
            }
            [place(&writes[0]), u32::from_le_bytes(keep), u32::from_le_bytes(set)]
        };
        let cells: Vec<[u32; 3]> =
            writes.chunk_by(|a, b| place(a) == place(b)).map(merge).collect();
        let job = |cells: &[[u32; 3]]| {
            Job::new(Kernel::Cells, cells.len(), &CellsJob::zeroed(), &[cast_slice(cells)])
        };
        cells.chunks(self.room / size_of::<[u32; 3]>()).map(job).collect()
    }

    pub fn patch(self, rect: &Rect, channels: Range<usize>, bytes: &[u8]) -> Vec<Job> {
        let row_bytes = rect.cols.len() * channels.len();
        let rows = self.room / row_bytes;
        let job = |(row, bytes): (usize, &[u8])| {
            let job = PatchJob {
                col: rect.cols.start as u32,
                row: row as u32,
                width: rect.cols.len() as u32,
                first_channel: channels.start as u32,
                channels: channels.len() as u32,
                keep: all_but(channels.clone()),
                ..PatchJob::zeroed()
            };
            Job::new(Kernel::Patch, bytes.len() / channels.len(), &job, &[bytes])
        };
        rect.rows.clone().step_by(rows).zip(bytes.chunks(rows * row_bytes)).map(job).collect()
    }

    pub fn fill(self, channels: Range<usize>, cell: Cell) -> Job {
        let job = PatchJob {
            width: self.size.width,
            keep: all_but(channels),
            fill: u32::from_le_bytes(cell),
            ..PatchJob::zeroed()
        };
        Job::new(Kernel::Patch, self.size.cells(), &job, &[])
    }
}

fn all_but(channels: Range<usize>) -> u32 {
    u32::from_le_bytes(std::array::from_fn(
        |channel| if channels.contains(&channel) { 0 } else { 255 },
    ))
}
