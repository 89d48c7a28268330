//! Edits and steps, from the call that makes them until they are jobs.

use std::collections::VecDeque;

use crate::edit::{Ink, Paint, Painter, Stroke};
use crate::grid::{ClimateGrid, Meta, Op};
use crate::model::{Planner, Step};
use crate::protocol::{Budget, Cost, Job};
use crate::store::Plane;

#[derive(Debug)]
pub struct Backlog {
    /// Operations not yet planned, each with the version that it makes. They are far smaller than jobs.
    waiting: VecDeque<(Op, u64)>,
    planner: Planner,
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
        let mut painter = Painter::new(0, size, self.quads);
        cost = cost + Cost::of(&self.jobs);
        while !self.budget.is_spent(cost + Cost::of_cells(painter.cells())) {
            let Some((op, version)) = self.waiting.pop_front() else { break };
            self.planned.note(&op);
            self.planned.version = version;
            let first = self.jobs.len();
            match op {
                // Edits in a row share jobs, however many there are.
                Op::Edit(edit) => {
                    edit.strokes(size, &mut |stroke| self.planner.note(&stroke));
                    painter.add_edit(&edit);
                }
                Op::Step(step) => {
                    self.jobs.extend(painter.take());
                    self.jobs.extend(
                        self.planner
                            .plan(&step, &self.planned.placement)
                            .into_jobs(self.quads, size.width as usize),
                    );
                    // Planning takes the host's time even when it finds nothing to do.
                    cost = cost + Cost::of_cells(4 * size.height as usize);
                }
                Op::Weather(_) => {}
                Op::Replace(other) => {
                    self.jobs.extend(painter.take());
                    self.replace(&other.1);
                }
            }
            cost = cost + Cost::of(&self.jobs[first..]);
        }
        self.jobs.extend(painter.take());
        // While the host drops its encoders, the backlog grows through no fault of the budget.
        if !was_behind {
            self.budget.note_left(self.waiting.len());
        }
        if self.waiting.is_empty() {
            self.waiting.shrink_to(1 << 14);
        }
    }

    fn replace(&mut self, planes: &[Plane]) {
        self.planner = self.planned.model.planner(&self.planned.placement, planes);
        for (index, plane) in planes.iter().enumerate() {
            let mut painter = Painter::new(index, self.planned.placement.size, self.quads);
            for row in 0..self.planned.placement.size.height as usize {
                let cells = plane.row(row);
                painter.add(&Stroke {
                    row,
                    cols: 0..cells.len(),
                    channels: 0..4,
                    ink: Ink::Copy(cells.as_flattened()),
                });
            }
            self.jobs.extend(painter.take());
        }
    }

    pub fn planner_bytes(&self) -> usize {
        self.planner.bytes()
    }

    pub fn queued_bytes(&self) -> usize {
        let held = |(op, _): &(Op, u64)| match op {
            Op::Edit(edit) => edit.heap_bytes(),
            Op::Step(_) | Op::Weather(_) => size_of::<Step>(),
            Op::Replace(other) => other.1.iter().map(Plane::bytes).sum(),
        };
        self.waiting.len() * size_of::<(Op, u64)>()
            + self.waiting.iter().map(held).sum::<usize>()
            + self.jobs.iter().map(Job::input_bytes).sum::<usize>()
    }
}
