//! Edits and steps, from the call that makes them until they are jobs.

use std::collections::VecDeque;

use crate::edit::{Edit, Editor, Ink, Painters, Stroke};
use crate::grid::{ClimateGrid, Meta, Op, Stroker};
use crate::model::Planner;
use crate::protocol::{Budget, Cost, Job};
use crate::store::Planes;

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
    /// Whether a batch has taken only some of the jobs. The rest then go alone, so that the texture comes to a
    /// version that the mirror can take.
    is_split: bool,
    pub budget: Budget,
    /// The most quads in a job.
    quads: usize,
    work: Work,
}

/// Sums of [`Op::work`].
#[derive(Clone, Copy, Debug, Default)]
struct Work {
    /// All since the backlog was last empty.
    queued: f64,
    /// What is left of that, as operations and as jobs.
    waiting: f64,
    planned: f64,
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
            is_split: false,
            budget: Budget::new(grid.size().cells()),
            quads,
            work: Work::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.jobs.is_empty()
    }

    pub fn push(&mut self, op: Op, version: u64) {
        if self.is_empty() {
            self.work = Work::default();
        }
        while self.waiting.back().is_some_and(|(earlier, _)| op.overwrites(earlier)) {
            self.work.waiting -= self.waiting.pop_back().map_or(0.0, |(dropped, _)| dropped.work());
        }
        self.work.queued += op.work();
        self.work.waiting += op.work();
        self.waiting.push_back((op, version));
    }

    /// Forgets the first jobs, which are now in a batch.
    pub fn take_jobs(&mut self, count: usize) {
        self.work.planned *= 1.0 - count as f64 / self.jobs.len() as f64;
        self.jobs.drain(..count);
        self.is_split = !self.jobs.is_empty();
    }

    pub fn progress(&self) -> f32 {
        let Work { queued, waiting, planned } = self.work;
        if queued > 0.0 { (1.0 - (waiting + planned) / queued) as f32 } else { 0.0 }
    }

    /// Turns waiting operations into jobs, until those and `cost` together spend the budget. It plans
    /// whole operations, so the texture holds a whole version unless one is too large for any update.
    pub fn plan(&mut self, mut cost: Cost) {
        let (size, was_behind) = (self.planned.placement.size, cost != Cost::default());
        let mut painters = self.painters(self.planned.model.editor());
        cost = cost + Cost::of(&self.jobs);
        while !self.is_split && !self.budget.is_spent(cost + Cost::of_cells(painters.cells())) {
            let Some((op, version)) = self.waiting.pop_front() else { break };
            self.work.waiting -= op.work();
            self.work.planned += op.work();
            self.planned.note(&op);
            self.planned.version = version;
            self.stroker.note(&op, &self.planned);
            let first = self.jobs.len();
            match op {
                Op::Step(step) => {
                    self.jobs.extend(painters.take());
                    self.planned.model.take_step(&step);
                    let sums = |run: &_| self.stroker.sums(run, &self.planned);
                    let plan = self.planner.plan(
                        &step,
                        (&self.planned.model, &self.planned.placement, self.planes),
                        &sums,
                    );
                    self.jobs.extend(plan.into_jobs(self.quads, size.width as usize, self.planes));
                    // Planning takes the host's time even when it finds nothing to do.
                    cost = cost + Cost::of_cells(4 * size.height as usize);
                }
                Op::Replace(other) => {
                    self.jobs.extend(painters.take());
                    self.replace(&other.1);
                    painters = self.painters(self.planned.model.editor());
                }
                Op::Retune(_) => {
                    // The depth of full snow is a setting of the editor.
                    self.jobs.extend(painters.take());
                    painters = self.painters(self.planned.model.editor());
                    self.paint(&op, &mut painters);
                }
                // Edits in a row share jobs, however many there are.
                op => self.paint(&op, &mut painters),
            }
            cost = cost + Cost::of(&self.jobs[first..]);
        }
        self.jobs.extend(painters.take());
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
        let may_be_even = matches!(
            op,
            Op::Shelter(..) | Op::Ground(..) | Op::Edit(Edit::Brush(_) | Edit::Fill(_))
        );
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

    fn painters(&self, editor: Option<Editor>) -> Painters {
        let Meta { placement, model, .. } = &self.planned;
        Painters::new(placement.size, self.quads, model.overlay_plane() + 1, editor)
    }

    fn replace(&mut self, planes: &Planes) {
        let (placement, mut painters) = (self.planned.placement, self.painters(None));
        self.planner = self.planned.model.planner(&placement, planes);
        for index in 0..planes.len() {
            for row in 0..placement.size.height as usize {
                let cells = planes.row(index, row);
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
                Stroke::fill(placement.size, 0..4, Ink::Set([0; 4]))
                    .for_each(|stroke| each(lacking, stroke))
            });
        }
        self.planes = self.planes.max(planes.len());
        self.jobs.extend(painters.take());
    }

    pub fn planner_bytes(&self) -> usize {
        self.planner.bytes() + self.stroker.bytes()
    }

    /// What the operations hold is shared with `Ahead`, which counts it.
    pub fn queued_bytes(&self) -> usize {
        self.waiting.len() * size_of::<(Op, u64)>()
            + self.jobs.iter().map(Job::input_bytes).sum::<usize>()
    }
}
