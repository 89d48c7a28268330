//! Edits and steps, from the call that makes them until the GPU confirms them.

use std::collections::VecDeque;

use super::dirty::Dirty;
use super::jobs::{Job, JobMaker};
use super::surface::{Dispatch, Surface};
use crate::base::cell::SNOW;
use crate::grid::ClimateGrid;
use crate::plan::{CellWrite, Edit, Meta, Planner, Rect, StepOrder};

/// What one update takes on before it leaves the rest to the next: jobs, bytes of input, and
/// invocations. No frame comes near; they keep a huge backlog from exhausting memory or tripping
/// the driver's watchdog.
const BUDGET: Load = Load { jobs: 4096, bytes: 256 << 20, invocations: 1 << 27 };

#[derive(Debug, Default)]
struct Load {
    jobs: usize,
    bytes: usize,
    invocations: u64,
}

impl Load {
    fn add(&mut self, bytes: usize, invocations: u32) {
        self.jobs += 1;
        self.bytes += bytes;
        self.invocations += u64::from(invocations);
    }

    fn is_full(&self) -> bool {
        self.jobs >= BUDGET.jobs
            || self.bytes >= BUDGET.bytes
            || self.invocations >= BUDGET.invocations
    }
}

/// Jobs are numbered from 1, so `confirmed <= recorded <= planned()` are also counts.
#[derive(Debug)]
pub struct Backlog {
    /// Edits not yet planned, each with the version that it makes. They are far smaller than jobs.
    waiting: VecDeque<(Edit, u64)>,
    planner: Planner,
    maker: JobMaker,
    /// The climate as of the last edit planned.
    pub meta: Meta,
    /// Every job after `confirmed`: first those that have been recorded at least once, then the rest.
    uploaded: VecDeque<Dispatch>,
    jobs: Vec<Job>,
    pub confirmed: u64,
    pub recorded: u64,
}

impl Backlog {
    pub fn new(grid: &ClimateGrid, largest_binding: usize) -> Self {
        Self {
            waiting: VecDeque::new(),
            planner: Planner::new(&grid.cells, &grid.meta),
            maker: JobMaker::new(grid.size(), largest_binding),
            meta: grid.meta,
            uploaded: VecDeque::new(),
            jobs: Vec::new(),
            confirmed: 0,
            recorded: 0,
        }
    }

    pub fn planned(&self) -> u64 {
        self.confirmed + (self.uploaded.len() + self.jobs.len()) as u64
    }

    pub fn has_unrecorded(&self) -> bool {
        !self.waiting.is_empty() || self.recorded < self.planned()
    }

    pub fn push(&mut self, edit: Edit, version: u64, dirty: &mut Dirty) {
        let idle = !self.has_unrecorded();
        let is_step = matches!(edit, Edit::Step(_));
        while self.waiting.back().is_some_and(|(earlier, _)| edit.overwrites(earlier)) {
            self.waiting.pop_back();
        }
        self.waiting.push_back((edit, version));
        // Planning a lone step at once shows whether it needs the GPU at all.
        if idle && is_step {
            self.plan(dirty);
        }
    }

    /// Turns waiting edits into jobs, as far as the budget goes.
    pub fn plan(&mut self, dirty: &mut Dirty) {
        let mut load = Load::default();
        let again = self.uploaded.range((self.recorded - self.confirmed) as usize..);
        again.for_each(|job| load.add(job.input.size() as usize, job.invocations));
        self.jobs.iter().for_each(|job| load.add(job.input.len(), job.invocations));
        let mut writes: Vec<CellWrite> = Vec::new();
        while !load.is_full() {
            let Some((edit, version)) = self.waiting.pop_front() else { break };
            let picks = self.planner.plan(&edit);
            self.meta.note(&edit);
            self.meta.version = version;

            let size = self.meta.window.size;
            dirty.add(edit.reach(size, &picks.segments));
            let jobs = match &edit {
                Edit::Cell(write) => {
                    writes.push(*write);
                    if matches!(self.waiting.front(), Some((Edit::Cell(_), _))) {
                        continue;
                    }
                    self.maker.cells(std::mem::take(&mut writes))
                }
                Edit::Step(_) if picks.segments.is_empty() => continue,
                Edit::Step(order) => vec![self.maker.step(self.planner.last(), order.ease, &picks)],
                Edit::Patch(patch) => {
                    self.maker.patch(&patch.rect, patch.channels.clone(), &patch.bytes)
                }
                Edit::Brush(brush) => vec![Job::brush(brush)],
                Edit::ClearSeasonal => vec![self.maker.fill(SNOW..4, [0, 0, 0, 255])],
                Edit::Reset => vec![self.maker.fill(0..4, [0; 4])],
                Edit::Replace(cells, _) => {
                    self.maker.patch(&Rect::whole(size), 0..4, cells.as_flattened())
                }
            };
            jobs.iter().for_each(|job| load.add(job.input.len(), job.invocations));
            self.jobs.extend(jobs);
        }
        if self.waiting.is_empty() {
            self.waiting.shrink_to(1 << 14);
        }
    }

    /// The last job recorded, and the jobs that follow it, which then count as recorded.
    pub fn take_unrecorded(&mut self, surface: &mut Surface) -> (u64, Vec<&Dispatch>) {
        for job in self.jobs.drain(..) {
            let number = self.confirmed + self.uploaded.len() as u64 + 1;
            self.uploaded.push_back(surface.upload(job, number, None));
        }
        let batch = self.recorded;
        self.recorded = self.planned();
        (batch, self.uploaded.range((batch - self.confirmed) as usize..).collect())
    }

    /// Takes in a stamp: the low 32 bits of the last job that took effect.
    pub fn confirm(&mut self, applied: u32) {
        let count = applied.wrapping_sub(self.confirmed as u32) as usize;
        // A stamp from an encoder that was submitted late can lie behind what is already known.
        if count <= self.uploaded.len() {
            self.uploaded.drain(..count);
            self.confirmed += count as u64;
            self.recorded = self.recorded.max(self.confirmed);
        }
    }

    /// Has every unconfirmed job recorded again. The GPU skips those that it has already run.
    pub fn rewind(&mut self) {
        self.recorded = self.confirmed;
    }

    pub fn planner_bytes(&self) -> usize {
        self.planner.bytes()
    }

    pub fn queued_bytes(&self) -> usize {
        let boxed = |(edit, _): &(Edit, u64)| match edit {
            Edit::Step(_) => size_of::<StepOrder>(),
            Edit::Patch(patch) => patch.bytes.len(),
            Edit::Brush(brush) => size_of_val(brush.spans.as_slice()),
            Edit::Replace(cells, _) => cells.as_flattened().len(),
            Edit::Cell(_) | Edit::ClearSeasonal | Edit::Reset => 0,
        };
        self.waiting.len() * size_of::<(Edit, u64)>()
            + self.waiting.iter().map(boxed).sum::<usize>()
            + self.uploaded.iter().map(|job| job.input.size() as usize).sum::<usize>()
            + self.jobs.iter().map(|job| job.input.len()).sum::<usize>()
    }
}
