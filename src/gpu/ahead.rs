//! A climate's terrain as of the latest call, which terraforming needs and the mirror may trail.

use std::collections::HashMap;

use crate::base::cell::Cell;
use crate::grid::{ClimateGrid, Meta, Op};
use crate::store::Planes;

/// The changes of terrain that the mirror does not have yet.
#[derive(Debug, Default)]
pub struct Ahead {
    /// Those of a replacement, if there was one.
    replaced: Option<Planes>,
    cells: HashMap<usize, Cell>,
    /// The version that has them all.
    version: u64,
}

impl Ahead {
    /// `head` has noted `op`.
    pub fn note(&mut self, op: &Op, head: &Meta) {
        let terrain = head.model.terrain_plane();
        match op {
            Op::Replace(other) => {
                *self = Self { replaced: Some(other.1.clone()), ..Self::default() }
            }
            Op::Terraform(change) => change.0.strokes(&mut |plane, stroke| {
                let first = stroke.row * head.placement.size.width as usize;
                let cell = |col: usize| {
                    (first + col, std::array::from_fn(|channel| stroke.painted(col, channel, 0)))
                };
                if plane == terrain && stroke.channels.start == 0 {
                    self.cells.extend(stroke.cols.clone().map(cell));
                }
            }),
            _ => return,
        }
        self.version = head.version;
    }

    pub fn cell(&self, index: usize, mirror: &ClimateGrid) -> Cell {
        let planes = self.replaced.as_ref().unwrap_or(&mirror.planes);
        let old = || planes.cell(mirror.meta.model.terrain_plane(), index);
        self.cells.get(&index).copied().unwrap_or_else(old)
    }

    pub fn forget_what_is_in(&mut self, mirror: &ClimateGrid) {
        if self.version > 0 && mirror.meta.version >= self.version {
            *self = Self::default();
        }
    }
}
