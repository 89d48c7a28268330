//! Everything that moves a climate to its next version, and what it remembers besides its cells.

use crate::edit::{Edit, Fill, Painting, Region};
use crate::map::{Placement, Revision};
use crate::model::simulation::{Rims, Weather};
use crate::model::{Model, Step};
use crate::overlay::{Influence, Influences};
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
#[derive(Debug)]
pub enum Op {
    Edit(Edit),
    Step(Box<Step>),
    /// A game's own weather, which changes no cell until the next step.
    Weather(Option<Box<Weather>>),
    /// A key, and its influence before and after.
    Influence(Box<(u64, [Option<Influence>; 2])>),
    Shelter(Box<(Region, u8)>),
    /// What the model makes of some changed terrain, the revision of the map that has it, and a simulated
    /// climate's rims.
    Terraform(Box<(Painting, Revision, Option<Rims>)>),
    /// Every plane, and all that is remembered, from another climate of the same size.
    Replace(Box<(Meta, Planes)>),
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

    /// Moves on to the version after `op`.
    pub fn note(&mut self, op: &Op) {
        match op {
            Op::Edit(edit) => self.model.note_edit(edit, &self.placement),
            Op::Step(step) => self.model.note_step(step),
            Op::Weather(weather) => {
                if let Model::Simulation(state) = &mut self.model {
                    state.weather = weather.as_deref().copied();
                }
            }
            Op::Influence(change) => self.influences.set(change.0, change.1[1]),
            Op::Shelter(_) => {}
            Op::Terraform(change) => {
                self.model.note_terraform(change.2.as_ref());
                self.map = change.1;
            }
            Op::Replace(other) => *self = Self { version: self.version, ..other.0.clone() },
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
        matches!(self, Self::Edit(Edit::Fill(Fill::Reset | Fill::Restart)))
    }

    /// About how many passes over the map it takes, and never 0.
    #[cfg(gpu)]
    pub fn work(&self) -> f64 {
        const LITTLE: f64 = 1e-4;
        match self {
            Self::Step(step) => step.work() + LITTLE,
            Self::Replace(_) => 1.0,
            _ => LITTLE,
        }
    }

    /// Whether nothing of `earlier` is left once this follows it, so that a queue need not run it.
    #[cfg(gpu)]
    pub fn overwrites(&self, earlier: &Self) -> bool {
        use crate::edit::Paint;
        let overwritten = match self {
            Self::Replace(_) => return true,
            Self::Weather(_) => return matches!(earlier, Self::Weather(_)),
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
