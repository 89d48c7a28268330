//! Everything that moves a climate to its next version, and what it remembers besides its cells.

use crate::edit::Edit;
use crate::map::Placement;
use crate::model::simulation::Weather;
use crate::model::{Model, Step};
use crate::store::Plane;

#[derive(Clone, Debug, PartialEq)]
pub struct Meta {
    pub version: u64,
    pub placement: Placement,
    pub model: Model,
}

/// Both engines take the same operations. The CPU runs each at once, and the GPU queues it.
#[derive(Debug)]
pub enum Op {
    Edit(Edit),
    Step(Box<Step>),
    /// A game's own weather, which changes no cell until the next step.
    Weather(Option<Box<Weather>>),
    /// Every plane, and all that is remembered, from another climate of the same size.
    Replace(Box<(Meta, Vec<Plane>)>),
}

impl Meta {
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
            Op::Replace(other) => *self = Self { version: self.version, ..other.0.clone() },
        }
        self.version += 1;
    }
}

#[cfg(gpu)]
impl Op {
    /// Whether nothing of `earlier` is left once this follows it, so that a queue need not run it.
    pub fn overwrites(&self, earlier: &Self) -> bool {
        use crate::edit::{Fill, Paint};
        let overwritten = match self {
            Self::Replace(_) => return true,
            Self::Step(step) => step.overwrites(),
            Self::Edit(clear @ Edit::Fill(Fill::ClearSeasonal)) => clear.channels(),
            Self::Weather(_) => return matches!(earlier, Self::Weather(_)),
            Self::Edit(_) => return false,
        };
        let mut written = match earlier {
            Self::Replace(_) | Self::Weather(_) => return false,
            Self::Step(step) => step.writes(),
            Self::Edit(edit) => edit.channels(),
        };
        written.all(|channel| overwritten.contains(&channel))
    }
}
