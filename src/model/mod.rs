//! The boundary between a climate's rules and the machinery that runs them.
//!
//! A model owns its planes, its integer rule, the plan of a step, its forecast, what a save can leave out,
//! and which queued steps may be dropped. Each type here has a variant for each model, and only
//! passes calls on. Only the code that makes a climate, or reads or writes its save, names a variant.

pub mod classic;

use std::ops::Range;

use crate::base::cell::SEASONAL;
use crate::base::error::Result;
use crate::edit::{Edit, Stroke};
use crate::map::{HeightMap, Hemisphere, Placement, Recipe};
#[cfg(gpu)]
use crate::protocol::{Job, Kernel};
use crate::season::{Advance, SeasonCycle};
use crate::store::Plane;

/// Every model's compute shaders.
#[cfg(gpu)]
pub static KERNELS: [&Kernel; 1] = [&classic::STEP];

/// What a model remembers of one climate, besides its planes.
#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    Classic(classic::State),
}

/// One step, with all that it needs from the cycle, so that it can wait in a queue.
#[derive(Debug)]
pub enum Step {
    Classic(classic::Step),
}

/// Works out which cells each step can change. It follows the edits, and never reads a cell again.
#[derive(Debug)]
pub enum Planner {
    Classic(classic::Planner),
}

/// A step and the cells that it can change, ready for either engine.
#[derive(Debug)]
pub enum Plan {
    Classic(classic::Plan),
}

impl Model {
    pub fn hemisphere(&self) -> Hemisphere {
        let Self::Classic(state) = self;
        state.hemisphere
    }

    /// What rebuilds base fields from the map, while it still does.
    pub fn recipe(&self) -> Option<&Recipe> {
        let Self::Classic(state) = self;
        state.recipe.as_ref()
    }

    /// The steps that bring a climate to the cycle's time.
    pub fn steps(&self, seasons: &SeasonCycle, advance: Advance) -> Vec<Step> {
        let Self::Classic(state) = self;
        state.steps(seasons, advance).into_iter().map(Step::Classic).collect()
    }

    pub fn note_step(&mut self, step: &Step) {
        let (Self::Classic(state), Step::Classic(step)) = (self, step);
        state.note_step(step);
    }

    pub fn note_edit(&mut self, edit: &Edit, placement: &Placement) {
        let Self::Classic(state) = self;
        state.note_edit(edit, placement.size);
    }

    pub fn planner(&self, placement: &Placement, planes: &[Plane]) -> Planner {
        let Self::Classic(state) = self;
        Planner::Classic(classic::Planner::new(&state.coefficients, placement, &planes[0]))
    }

    /// A cell's snow and effective temperature once the cycle has moved on by `days`. `None` off the
    /// map, or for days that the cycle refuses.
    pub fn forecast(&self, site: &Site<'_>, seasons: &SeasonCycle, days: f64) -> Option<[u8; 2]> {
        let Self::Classic(state) = self;
        state.forecast(site.placement, &site.planes[0], site.cell, seasons, days)
    }

    /// The first days at which `holds` accepts the forecast, which must depend only on how warm it is.
    pub fn days_until(
        &self,
        site: &Site<'_>,
        seasons: &SeasonCycle,
        holds: impl Fn([u8; 2]) -> bool,
    ) -> Option<f64> {
        let Self::Classic(_) = self;
        classic::days_until(seasons, |days| self.forecast(site, seasons, days).is_some_and(&holds))
    }

    /// What a save must hold of the planes, because the model cannot predict it.
    pub fn pack(&self, placement: &Placement, planes: &[Plane]) -> Result<Vec<Vec<u8>>> {
        let Self::Classic(state) = self;
        state.pack(placement, planes[0].cells())
    }

    /// The planes again. The map must be given if there is a [`recipe`](Self::recipe).
    pub fn unpack(
        &self,
        placement: &Placement,
        map: Option<&HeightMap>,
        packed: &[Vec<u8>],
    ) -> Result<Vec<Plane>> {
        let Self::Classic(state) = self;
        Ok(vec![Plane::new(placement.size, state.unpack(placement, map, packed)?)])
    }
}

/// One cell of a climate, which may be off its map.
#[derive(Debug)]
pub struct Site<'a> {
    pub placement: &'a Placement,
    pub planes: &'a [Plane],
    pub cell: (i32, i32),
}

impl Step {
    /// The channels of the first plane that it sets whatever they held, and whatever came before.
    /// Queued work that touches only those may be dropped.
    pub fn overwrites(&self) -> Range<usize> {
        let Self::Classic(step) = self;
        step.overwrites()
    }

    /// The channels of the first plane that it can write. A step that leaves state elsewhere gives all
    /// four, so that it is never dropped.
    pub fn writes(&self) -> Range<usize> {
        let Self::Classic(_) = self;
        SEASONAL
    }

    /// A plan that needs no planner, because it visits every cell.
    pub fn sweep(&self, placement: &Placement) -> Plan {
        let Self::Classic(step) = self;
        Plan::Classic(classic::Plan::sweep(step, placement))
    }
}

impl Planner {
    /// Takes account of a stroke on the first plane.
    pub fn note(&mut self, stroke: &Stroke<'_>) {
        let Self::Classic(planner) = self;
        planner.note(stroke);
    }

    pub fn plan(&mut self, step: &Step) -> Plan {
        let (Self::Classic(planner), Step::Classic(step)) = (self, step);
        Plan::Classic(planner.plan(step))
    }

    pub fn bytes(&self) -> usize {
        let Self::Classic(planner) = self;
        planner.bytes()
    }
}

impl Plan {
    /// Takes the step on the CPU.
    pub fn run(&self, planes: &mut [Plane]) {
        let Self::Classic(plan) = self;
        plan.run(&mut planes[0]);
    }

    /// The step as jobs of at most `quads` each on a map `width` wide, or as none if it changes nothing.
    #[cfg(gpu)]
    pub fn into_jobs(self, quads: usize, width: usize) -> Vec<Job> {
        let Self::Classic(plan) = self;
        plan.into_jobs(quads, width)
    }
}
