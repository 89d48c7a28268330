//! Everything that moves a climate to its next version, and what it remembers besides its cells.

use std::sync::Arc;

use crate::edit::{Amounts, Edit, Fill, Painting};
use crate::map::{Placement, Revision};
use crate::model::simulation::ground::GroundEdit;
use crate::model::simulation::ground::edits::RESTART;
use crate::model::simulation::{Reshaped, Retuning, Weather};
use crate::model::{Model, Step};
use crate::overlay::{Influence, Influences};
use crate::season::{Advance, SeasonCycle};
use crate::store::Planes;

#[derive(Clone, Debug)]
pub struct Meta {
    pub version: u64,
    pub placement: Placement,
    pub model: Model,
    pub influences: Influences,
    /// That of the last map that it was known to fit, so that a save of it would restore with that map.
    pub map: Revision,
}

/// Both engines take the same operations. The CPU runs each at once, and the GPU queues it.
#[derive(Clone, Debug)]
pub enum Op {
    /// Classic's edits, and the simulation's. The number is the call, for `Repeats::note`.
    Edit(Edit),
    Ground(Arc<GroundEdit>, u32),
    Shelter(Arc<Amounts>, u32),
    Step(Arc<Step>),
    /// A game's own weather, which changes no cell until the next step.
    Weather(Option<Arc<Weather>>),
    /// A cell of the world, and the m³ a second that come in there: now, and as a rule.
    Inflow([u16; 2], [f32; 2]),
    /// A key, and its influence before and after.
    Influence(Arc<(u64, [Option<Influence>; 2])>),
    /// What the model makes of some changed terrain, the revision of the map that has it, and what else it
    /// changes of a simulated climate.
    Terraform(Arc<(Painting, Revision, Option<Reshaped>)>),
    /// What painting a simulated climate's warmth or rain comes to, and the call.
    Paint(Arc<Painting>, u32),
    /// New options or a fresh survey for the simulation, and the revision of the map that they were given with.
    Retune(Arc<(Retuning, Revision)>),
    /// Every plane, and all that is remembered, from another climate of the same size.
    Replace(Arc<(Meta, Planes)>),
}

impl Meta {
    /// That of a new climate.
    pub fn new(placement: Placement, model: Model) -> Self {
        Self {
            version: 0,
            placement,
            model,
            influences: Influences::default(),
            map: Revision::default(),
        }
    }

    /// What brings it to the cycle's time, and whether that gives what playing every frame would.
    pub fn steps(&self, seasons: &SeasonCycle, advance: Advance) -> (Vec<Op>, bool) {
        let (steps, is_exact) = self.model.steps(seasons, advance, &self.influences);
        let state = self.model.simulation().filter(|_| !matches!(advance, Advance::Settle));
        let edits = state.iter().flat_map(|state| state.early_edits.iter());
        let steps = steps.into_iter().map(Arc::new).map(Op::Step);
        (steps.chain(edits.map(|edit| Op::Ground(edit.clone(), 0))).collect(), is_exact)
    }

    /// Moves on to the version after `op`.
    pub fn note(&mut self, op: &Op) {
        match (op, &mut self.model) {
            (Op::Edit(edit), Model::Classic(state)) => state.note_edit(edit, &self.placement),
            (Op::Ground(edit, call), Model::Simulation(state)) => {
                state.repeats.note(*call);
                state.note_edit(edit);
            }
            (Op::Shelter(_, call) | Op::Paint(_, call), Model::Simulation(state)) => {
                state.repeats.note(*call)
            }
            (Op::Step(step), model) => model.note_step(step, &self.influences),
            (Op::Weather(weather), Model::Simulation(state)) => {
                state.note_weather(weather.as_deref().copied())
            }
            (Op::Inflow(cell, flow), Model::Simulation(state)) => state.note_inflow(*cell, *flow),
            (Op::Influence(change), _) => self.influences.set(change.0, change.1[1]),
            (Op::Terraform(change), model) => {
                model.note_terraform(change.2.as_ref());
                self.map = change.1;
            }
            (Op::Retune(change), Model::Simulation(state)) => {
                state.note_retuning(&change.0);
                self.map = change.1;
            }
            (Op::Replace(other), _) => *self = Self { version: self.version, ..other.0.clone() },
            _ => {}
        }
        if op.is_reset() {
            self.influences = Influences::default();
        }
        self.version += 1;
    }
}

impl Op {
    /// Whether it takes away every influence and all shelter.
    pub fn is_reset(&self) -> bool {
        matches!(self, Self::Edit(Edit::Fill(Fill::Reset)))
            || matches!(self, Self::Ground(edit, _) if edit.verb == RESTART)
    }

    /// About how many passes over the map it takes, and never 0.
    #[cfg(any(gpu, feature = "internal-tools"))]
    pub fn work(&self) -> f64 {
        const LITTLE: f64 = 1e-4;
        match self {
            Self::Step(step) => step.work() + LITTLE,
            Self::Replace(_) | Self::Retune(_) => 1.0,
            _ => LITTLE,
        }
    }

    /// The memory that it holds while it waits in a queue.
    #[cfg(gpu)]
    pub fn bytes(&self) -> usize {
        use crate::edit::Paint;
        let of_amounts =
            |amounts: &Amounts| size_of::<GroundEdit>() + size_of_val(amounts.listed());
        size_of::<(Self, u64)>()
            + match self {
                Self::Edit(edit) => edit.heap_bytes(),
                Self::Ground(edit, _) => of_amounts(&edit.amounts),
                Self::Shelter(amounts, _) => of_amounts(amounts),
                Self::Step(step) => step.bytes(),
                Self::Weather(_) => size_of::<Weather>(),
                Self::Inflow(..) => 0,
                Self::Influence(change) => size_of_val(&**change),
                Self::Terraform(change) => change.0.heap_bytes(),
                Self::Paint(painting, _) => painting.heap_bytes(),
                Self::Retune(change) => change.0.planes.as_ref().map_or(0, Planes::bytes),
                Self::Replace(other) => other.1.bytes(),
            }
    }

    /// Whether nothing of `earlier` is left once this follows it, so that a queue need not run it.
    #[cfg(gpu)]
    pub fn overwrites(&self, earlier: &Self) -> bool {
        use crate::edit::Paint;
        let overwritten = match self {
            Self::Replace(_) => return true,
            Self::Step(step) => step.overwrites(),
            Self::Edit(clear @ Edit::Fill(Fill::ClearSeasonal)) => clear.channels(),
            _ => return false,
        };
        let mut written = match earlier {
            Self::Step(step) => step.writes(),
            Self::Edit(edit) => edit.channels(),
            _ => return false,
        };
        written.all(|channel| overwritten.contains(&channel))
    }
}
