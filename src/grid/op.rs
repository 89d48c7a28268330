//! Everything that moves a climate to its next version, and what it remembers besides its cells.

use std::sync::Arc;

use crate::edit::{Edit, Fill, Painting, Region};
use crate::map::{Placement, Revision};
use crate::model::simulation::Weather;
use crate::model::{Model, Step};
use crate::overlay::{Influence, Influences};
use crate::store::Plane;

#[derive(Clone, Debug, PartialEq)]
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
    /// What the model makes of some changed terrain, and the revision of the map that has it.
    Terraform(Box<(Painting, Revision)>),
    /// Every plane, and all that is remembered, from another climate of the same size.
    Replace(Box<(Meta, Vec<Plane>)>),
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
            Op::Influence(change) => {
                let (influences, (key, [_, new])) = (Arc::make_mut(&mut self.influences), **change);
                match new {
                    Some(new) => influences.insert(key, new),
                    None => influences.remove(&key),
                };
            }
            Op::Shelter(_) => {}
            Op::Terraform(change) => {
                self.model.note_terraform();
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
