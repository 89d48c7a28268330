//! The boundary between a climate's rules and the machinery that runs them.
//!
//! A model owns its planes, its integer rule, the plan of a step, its forecast, and which queued steps
//! may be dropped. Each type here has a variant for each model, and only
//! passes calls on. Only the code that makes a climate, reads or writes its save, or offers a call that
//! one model lacks, names a variant.

pub mod classic;
pub mod simulation;

use std::ops::Range;

use simulation::ground;

use crate::base::cell::SEASONAL;
use crate::base::error::{Error, Result};
#[cfg(gpu)]
use crate::edit::Editor;
use crate::edit::{Run, Stroke};
use crate::map::{Hemisphere, Placement, Recipe};
use crate::overlay::{Influences, Overlay, Sum, Total};
#[cfg(gpu)]
use crate::protocol::{Job, Kernel};
use crate::season::{Advance, SeasonCycle};
use crate::store::Planes;

/// What a model remembers of one climate, besides its planes.
#[derive(Clone, Debug)]
pub enum Model {
    Classic(classic::State),
    Simulation(simulation::State),
}

/// One step, with all that it needs from the cycle, so that it can wait in a queue.
#[derive(Debug)]
pub enum Step {
    Classic(classic::Step),
    Simulation(Box<simulation::Step>),
}

/// Works out which cells each step can change. It follows the edits, and never reads a cell again.
/// The simulation has none, since its steps name their rows.
#[derive(Debug, Default)]
pub struct Planner(Option<Box<classic::Planner>>);

/// A step and the cells that it can change, ready for either engine.
#[derive(Debug)]
pub enum Plan<'a> {
    Classic(classic::Plan),
    Simulation(&'a simulation::Step, &'a simulation::Lies, Vec<simulation::Dosed>),
}

impl Model {
    pub fn simulation(&self) -> Option<&simulation::State> {
        match self {
            Self::Classic(_) => None,
            Self::Simulation(state) => Some(state),
        }
    }

    pub fn hemisphere(&self) -> Hemisphere {
        match self {
            Self::Classic(state) => state.hemisphere,
            Self::Simulation(state) => state.world.options.hemisphere,
        }
    }

    /// What rebuilds base fields from the map, while it still does.
    pub fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Classic(state) => state.recipe.as_ref(),
            Self::Simulation(_) => None,
        }
    }

    /// The plane that holds influences and shelter, once there are any. It comes after the model's own.
    pub fn overlay_plane(&self) -> usize {
        self.simulation().map_or(1 + crate::overlay::CLASSIC_LAYER as usize, |_| ground::PLANES)
    }

    /// The plane that holds what it took from the map's levels, from the first channel on.
    pub fn terrain_plane(&self) -> usize {
        self.simulation().map_or(0, |_| ground::TERRAIN)
    }

    pub fn needs_map(&self) -> bool {
        self.recipe().is_some() || self.simulation().is_some()
    }

    /// How far a row follows the northern year, `y` of the way down the world. It is 1 or more in the north
    /// and -1 or less in the south, if that has seasons of its own.
    pub fn tilt(&self, seasons: &SeasonCycle, y: f64) -> f64 {
        match self {
            Self::Classic(state) => {
                let rule = classic::Coefficients::new(seasons, state.hemisphere);
                rule.tilt(rule.hemisphere.degrees_north(y))
            }
            Self::Simulation(_) => self.hemisphere().degrees_north(y) / 10.0,
        }
    }

    /// The effective temperature below which it snows.
    pub fn snow_threshold(&self, seasons: &SeasonCycle) -> f32 {
        match self {
            Self::Classic(_) => seasons.options().snow_threshold as f32,
            Self::Simulation(_) => ground::SNOWS_BELOW,
        }
    }

    /// Refuses `other` as a replacement unless it fits the same textures.
    pub fn check_replacement(&self, other: &Self) -> Result<()> {
        let worlds = [self, other].map(|model| Some(model.simulation()?.world.placement.world));
        let reason = match worlds {
            [ours, its] if ours == its => return Ok(()),
            [Some(_), Some(_)] => {
                "the grid is part of a world of another size; make a new climate from it"
            }
            _ => "one is classic and the other simulated; make a new climate from the grid",
        };
        Err(Error::WrongModel { call: "replace", reason })
    }

    /// The steps that bring a climate to the cycle's time, and whether they give what playing every frame would.
    pub fn steps(
        &self,
        seasons: &SeasonCycle,
        advance: Advance,
        influences: &Influences,
    ) -> (Vec<Step>, bool) {
        match self {
            Self::Classic(state) => (
                state.steps(seasons, advance).into_iter().map(Step::Classic).collect(),
                !matches!(advance, Advance::CatchUp { .. }),
            ),
            Self::Simulation(state) => {
                let (steps, is_exact) = state.steps(seasons, advance, influences);
                (steps.into_iter().map(Box::new).map(Step::Simulation).collect(), is_exact)
            }
        }
    }

    pub fn note_step(&mut self, step: &Step, influences: &Influences) {
        match (self, step) {
            (Self::Classic(state), Step::Classic(step)) => state.note_step(step),
            (Self::Simulation(state), Step::Simulation(step)) => state.note_step(step, influences),
            _ => unreachable!("a climate makes its own steps, and never changes its model"),
        }
    }

    /// Does the part of a step that is the host's on either engine. A climate that only hands its calls on need not.
    pub fn take_step(&mut self, step: &Step) {
        if let (Self::Simulation(state), Step::Simulation(step)) = (self, step) {
            state.rivers.take(step);
        }
    }

    /// What makes a cell's word of the overlay from the influences there.
    pub fn overlay_word(&self) -> fn(Total) -> u32 {
        self.simulation().map_or(Overlay::word_of, |_| simulation::Forcing::word_of)
    }

    /// The effective temperature byte from which a climate that has never been watched counts its changes.
    pub fn first_temperature_byte(&self) -> u8 {
        // One with no map began as all zero. Any other began with nothing frozen.
        if self.needs_map() { u8::MAX } else { 0 }
    }

    pub fn note_terraform(&mut self, reshaped: Option<&simulation::Reshaped>) {
        match self {
            Self::Classic(state) => state.note_terraform(),
            Self::Simulation(state) => {
                reshaped.into_iter().for_each(|new| state.note_reshaping(new))
            }
        }
    }

    /// Makes a stroke on the CPU.
    pub fn paint(&self, planes: &mut Planes, plane: usize, stroke: &Stroke<'_>) {
        match self {
            Self::Simulation(state) if [0, ground::TERRAIN].contains(&plane) => {
                ground::edits::paint(planes, plane, stroke, state.world.gauge())
            }
            _ => planes
                .write_span(plane, stroke.row, stroke.cols.clone(), |cells| stroke.paint(cells)),
        }
    }

    /// What does the same on the GPU, if plain painting does not.
    #[cfg(gpu)]
    pub fn editor(&self) -> Option<Editor> {
        let setting = self.simulation()?.world.gauge().full;
        Some(Editor {
            kernel: &ground::edits::EDIT,
            terrain: ground::TERRAIN,
            reshape: ground::edits::RESHAPE as u8,
            setting,
        })
    }

    pub fn planner(&self, placement: &Placement, planes: &Planes) -> Planner {
        let Self::Classic(state) = self else { return Planner::default() };
        Planner(Some(Box::new(classic::Planner::new(&state.coefficients, placement, planes))))
    }

    /// The kernels that it needs besides those of every climate, with or without planes after the first.
    #[cfg(gpu)]
    pub fn kernels(&self, has_layers: bool) -> Vec<&'static Kernel> {
        let [paint, read] = [&crate::edit::PAINT[1], &crate::protocol::READ[1]];
        match self {
            Self::Classic(_) if !has_layers => vec![&classic::STEP],
            Self::Classic(_) => vec![&classic::STEP_UNDER_OVERLAY, paint, read],
            Self::Simulation(_) => {
                simulation::STEP.iter().chain([&ground::edits::EDIT, paint, read]).collect()
            }
        }
    }

    /// The host memory that it holds, besides the planes.
    pub fn bytes(&self) -> usize {
        self.simulation().map_or(0, |state| {
            state.world.bytes()
                + state.landscape.bytes()
                + state.lies.bytes()
                + state.rivers.bytes()
        })
    }

    /// A cell's snow and effective temperature once the cycle has moved on by `days`. `None` off the
    /// map, or for days that the cycle refuses.
    pub fn forecast(&self, site: &Site<'_>, seasons: &SeasonCycle, days: f64) -> Option<[u8; 2]> {
        match self {
            Self::Classic(state) => state.forecast(site, seasons, days),
            Self::Simulation(state) => {
                let [_, _, snow, effective] =
                    state.forecast(site, seasons, days, false)?.1.cells[0];
                Some([snow, effective])
            }
        }
    }

    /// The first days at which `holds` accepts the effective temperature.
    pub fn days_until(
        &self,
        site: &Site<'_>,
        seasons: &SeasonCycle,
        holds: &dyn Fn(u8) -> bool,
    ) -> Option<f64> {
        match self {
            Self::Classic(_) => classic::days_until(seasons, |days| {
                self.forecast(site, seasons, days).is_some_and(|[_, effective]| holds(effective))
            }),
            Self::Simulation(state) => {
                state.days_until(site, seasons, &|effective, _| holds(effective))
            }
        }
    }
}

/// One cell of a climate, which may be off its map.
#[derive(Debug)]
pub struct Site<'a> {
    pub placement: &'a Placement,
    pub planes: &'a Planes,
    pub influences: &'a Influences,
    pub cell: (i32, i32),
}

impl Site<'_> {
    pub fn index(&self) -> Option<usize> {
        self.placement.size.index(self.cell.0, self.cell.1)
    }

    /// What the overlay holds for it, if that is plane `plane`.
    pub fn overlay(&self, plane: usize) -> Overlay {
        let (col, row) = (self.cell.0 as usize, self.cell.1 as usize);
        let cell = self.index().and(self.planes.layer(plane)).map(|layer| layer.row(row)[col]);
        Overlay::of(cell.unwrap_or_default())
    }
}

#[cfg_attr(not(gpu), allow(dead_code, reason = "only the GPU has a queue"))]
impl Step {
    pub fn needs_sums(&self) -> bool {
        matches!(self, Self::Simulation(step) if step.has_doses())
    }

    /// The memory that it holds while it waits.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Classic(_) => size_of::<Self>(),
            Self::Simulation(step) => size_of::<Self>() + step.bytes(),
        }
    }

    /// About how many passes over the map it takes.
    pub fn work(&self) -> f64 {
        match self {
            Self::Classic(_) => 1.0,
            Self::Simulation(step) => step.work(),
        }
    }

    /// The channels of the first plane that it sets whatever they held, and whatever came before.
    /// Queued work that touches only those may be dropped.
    pub fn overwrites(&self) -> Range<usize> {
        match self {
            Self::Classic(step) => step.overwrites(),
            Self::Simulation(_) => 0..0,
        }
    }

    /// The channels of the first plane that it can write. A step that leaves state elsewhere gives all
    /// four, so that it is never dropped.
    pub fn writes(&self) -> Range<usize> {
        match self {
            Self::Classic(_) => SEASONAL,
            Self::Simulation(_) => 0..4,
        }
    }
}

impl Planner {
    pub fn note(&mut self, plane: usize, stroke: &Stroke<'_>) {
        match &mut self.0 {
            Some(planner) if plane == 0 => planner.note(stroke),
            Some(planner) => planner.note_overlay(stroke),
            None => {}
        }
    }

    /// The default planner knows nothing, so its classic plans visit every cell.
    /// `sums` gives those of the influences at any cells, if the step [needs them](Step::needs_sums).
    pub fn plan<'a>(
        &mut self,
        step: &'a Step,
        (model, placement, planes): (&'a Model, &Placement, usize),
        sums: &dyn Fn(&Run) -> Vec<Sum>,
    ) -> Plan<'a> {
        match (step, &mut self.0) {
            (Step::Classic(step), Some(planner)) => Plan::Classic(planner.plan(step)),
            (Step::Classic(step), None) => {
                Plan::Classic(classic::Plan::sweep(step, placement, planes > 1))
            }
            (Step::Simulation(step), _) => {
                let state = model.simulation().expect("a climate makes its own steps");
                Plan::Simulation(step, &state.lies, step.doses(sums))
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |planner| planner.bytes())
    }
}

impl Plan<'_> {
    /// Takes the step on the CPU.
    pub fn run(&self, planes: &mut Planes) {
        match self {
            Self::Classic(plan) => plan.run(planes),
            Self::Simulation(step, lies, dosed) => step.run(planes, lies, dosed),
        }
    }

    /// The step as jobs of at most `quads` each, or as none if it changes nothing. The climate has `planes`.
    #[cfg(gpu)]
    pub fn into_jobs(self, quads: usize, width: usize, planes: usize) -> Vec<Job> {
        match self {
            Self::Classic(plan) => plan.into_jobs(quads, width),
            Self::Simulation(step, lies, dosed) => step.jobs(quads, planes, lies, &dosed),
        }
    }
}
