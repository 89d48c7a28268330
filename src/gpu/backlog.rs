//! Edits and steps, from the call that makes them until they are jobs.

use std::collections::VecDeque;

use crate::edit::{Edit, Ink, Paint, Painters, Stroke};
use crate::grid::{ClimateGrid, Meta, Op, Stroker};
use crate::model::{Planner, Step};
use crate::protocol::{Budget, Cost, Job};
use crate::store::Plane;

#[derive(Debug)]
pub struct Backlog {
    /// Operations not yet planned, each with the version that it makes. They are far smaller than jobs.
    waiting: VecDeque<(Op, u64)>,
    planner: Planner,
    stroker: Stroker,
    /// How many planes have been used. It grows by one when the overlay first is.
    planes: usize,
    /// The climate as of the last operation planned.
    pub planned: Meta,
    /// Planned, and not yet in a batch.
    pub jobs: Vec<Job>,
    pub budget: Budget,
    /// The most quads in a job.
    quads: usize,
}

impl Backlog {
    pub fn new(grid: &ClimateGrid, quads: usize) -> Self {
        Self {
            waiting: VecDeque::new(),
            planner: grid.meta.model.planner(&grid.meta.placement, &grid.planes),
            stroker: Stroker::default(),
            planes: grid.planes.len(),
            planned: grid.meta.clone(),
            jobs: Vec::new(),
            budget: Budget::new(grid.size().cells()),
            quads,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.jobs.is_empty()
    }

    pub fn push(&mut self, op: Op, version: u64) {
        while self.waiting.back().is_some_and(|(earlier, _)| op.overwrites(earlier)) {
            self.waiting.pop_back();
        }
        self.waiting.push_back((op, version));
    }

    /// Turns waiting operations into jobs, until those and `cost` together spend the budget. An operation
    /// is never split between updates, so the texture always holds a whole version.
    pub fn plan(&mut self, mut cost: Cost) {
        let (size, was_behind) = (self.planned.placement.size, cost != Cost::default());
        let mut painters = Painters::new(size, self.quads);
        cost = cost + Cost::of(&self.jobs);
        while !self.budget.is_spent(cost + Cost::of_cells(painters.cells())) {
            let Some((op, version)) = self.waiting.pop_front() else { break };
            self.planned.note(&op);
            self.planned.version = version;
            self.stroker.note(&op, &self.planned);
            let first = self.jobs.len();
            match op {
                Op::Step(step) => {
                    self.finish(&mut painters);
                    let plan = self.planner.plan(&step, &self.planned.placement, self.planes);
                    self.jobs.extend(plan.into_jobs(self.quads, size.width as usize));
                    // Planning takes the host's time even when it finds nothing to do.
                    cost = cost + Cost::of_cells(4 * size.height as usize);
                }
                Op::Replace(other) => {
                    self.finish(&mut painters);
                    self.replace(&other.1, &mut painters);
                }
                // Edits in a row share jobs, however many there are.
                op => self.paint(&op, &mut painters),
            }
            cost = cost + Cost::of(&self.jobs[first..]);
        }
        self.finish(&mut painters);
        // While the host drops its encoders, the backlog grows through no fault of the budget.
        if !was_behind {
            self.budget.note_left(self.waiting.len());
        }
        if self.waiting.is_empty() {
            self.waiting.shrink_to(1 << 14);
        }
    }

    fn paint(&mut self, op: &Op, painters: &mut Painters) {
        // Only these can be large and of one ink, which is worth a second look at their strokes.
        let may_be_even = matches!(op, Op::Shelter(_) | Op::Edit(Edit::Brush(_) | Edit::Fill(_)));
        let (planes, mut cells) = (self.planes, 0);
        self.stroker.strokes(op, &self.planned, planes, &mut |plane, stroke| {
            self.planner.note(plane, &stroke);
            (self.planes, cells) = (self.planes.max(plane + 1), cells + stroke.cols.len());
            if !may_be_even {
                painters.add(plane, &stroke);
            }
        });
        if may_be_even {
            painters.add_edit(cells, &|each| self.stroker.strokes(op, &self.planned, planes, each));
        }
    }

    /// Turns the strokes so far into jobs.
    fn finish(&mut self, painters: &mut Painters) {
        let painted = painters.take();
        let mending = |job: &Job| {
            Some(self.planned.model.mender(job.footprint.planes.start)?.mending(&job.footprint))
        };
        let mended: Vec<Job> = painted.iter().filter_map(mending).collect();
        self.jobs.extend(painted.into_iter().chain(mended));
    }

    fn replace(&mut self, planes: &[Plane], painters: &mut Painters) {
        let placement = self.planned.placement;
        self.planner = self.planned.model.planner(&placement, planes);
        for (index, plane) in planes.iter().enumerate() {
            for row in 0..placement.size.height as usize {
                let cells = plane.row(row);
                painters.add(
                    index,
                    &Stroke {
                        row,
                        cols: 0..cells.len(),
                        channels: 0..4,
                        ink: Ink::Copy(cells.as_flattened()),
                    },
                );
            }
        }
        for lacking in planes.len()..self.planes {
            painters.add_edit(placement.size.cells(), &|each| {
                Stroke::fill(placement.size, 0..4, [0; 4]).for_each(|stroke| each(lacking, stroke))
            });
        }
        self.planes = self.planes.max(planes.len());
        self.jobs.extend(painters.take());
    }

    pub fn planner_bytes(&self) -> usize {
        self.planner.bytes() + self.stroker.bytes()
    }

    pub fn queued_bytes(&self) -> usize {
        let held = |(op, _): &(Op, u64)| match op {
            Op::Edit(edit) => edit.heap_bytes(),
            Op::Terraform(change) => change.0.heap_bytes(),
            Op::Replace(other) => other.1.iter().map(Plane::bytes).sum(),
            Op::Step(_) | Op::Weather(_) | Op::Influence(_) | Op::Shelter(_) => size_of::<Step>(),
        };
        self.waiting.len() * size_of::<(Op, u64)>()
            + self.waiting.iter().map(held).sum::<usize>()
            + self.jobs.iter().map(Job::input_bytes).sum::<usize>()
    }
}
