//! Everything that moves a climate to its next version, and what it remembers besides its cells.

use crate::edit::Edit;
use crate::map::Placement;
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
    /// Every plane, and all that is remembered, from another climate of the same size.
    Replace(Box<(Meta, Vec<Plane>)>),
}

impl Meta {
    /// Moves on to the version after `op`.
    pub fn note(&mut self, op: &Op) {
        match op {
            Op::Edit(edit) => self.model.note_edit(edit, &self.placement),
            Op::Step(step) => self.model.note_step(step),
            Op::Replace(other) => *self = Self { version: self.version, ..other.0.clone() },
        }
        self.version += 1;
    }
}
