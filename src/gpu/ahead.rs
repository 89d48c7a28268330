//! The calls that the mirror has not reached. With those, the host can always carry on without the device.

use std::collections::{HashMap, VecDeque};

use crate::base::cell::Cell;
use crate::grid::{ClimateGrid, Meta, Op};
use crate::model::simulation::ground::PAINT;
use crate::store::{Layer, Planes};

/// A climate that reads back only on request asks by itself once it holds this many steps, so that neither its memory
/// nor a recovery grows without end. That is over four minutes of frames.
const MOST_STEPS: usize = 1 << 14;

/// It also asks once its calls take twice the memory of its cells, and at least this much.
const LEAST_BYTES: usize = 16 << 20;

#[derive(Debug, Default)]
pub struct Ahead {
    /// Each with the version that it makes.
    calls: VecDeque<(Op, u64)>,
    steps: usize,
    pub bytes: usize,
    terrain: Terrain,
}

/// What those calls have changed of the terrain and the paint, which the next such call needs at once.
#[derive(Debug, Default)]
struct Terrain {
    /// The last whole new set, if there was one.
    planes: Option<Planes>,
    cells: HashMap<usize, Cell>,
    paint: Option<Layer>,
    /// The version that has them all.
    version: u64,
}

impl Ahead {
    /// `head` has noted `op`.
    pub fn note(&mut self, op: &Op, head: &Meta, mirror: &ClimateGrid) {
        while let Some((earlier, _)) =
            self.calls.back().filter(|(earlier, _)| op.overwrites(earlier))
        {
            self.forget(&earlier.clone());
            self.calls.pop_back();
        }
        (self.steps, self.bytes) =
            (self.steps + usize::from(matches!(op, Op::Step(_))), self.bytes + op.bytes());
        self.calls.push_back((op.clone(), head.version));
        let painting = match op {
            Op::Paint(painting, _) => Some(&**painting),
            Op::Terraform(change) => Some(&change.0),
            _ => None,
        };
        if let Some(painting) = painting.filter(|_| head.model.simulation().is_some()) {
            let mut paint = self.terrain.paint.take().unwrap_or_else(|| self.paint(mirror).clone());
            painting.strokes(&mut |plane, stroke| {
                if plane == PAINT {
                    stroke.paint(&mut paint.row_mut(stroke.row)[stroke.cols.clone()]);
                }
            });
            (self.terrain.paint, self.terrain.version) = (Some(paint), head.version);
        }
        self.terrain.note(op, head);
    }

    pub fn calls(&self) -> impl Iterator<Item = (Op, u64)> {
        self.calls.iter().cloned()
    }

    pub fn is_too_far_from(&self, mirror: &ClimateGrid) -> bool {
        let cells = size_of::<Cell>() * mirror.planes.len() * mirror.size().cells();
        self.steps > MOST_STEPS || self.bytes > LEAST_BYTES.max(2 * cells)
    }

    /// One of the model's terrain plane.
    pub fn cell(&self, index: usize, mirror: &ClimateGrid) -> Cell {
        let planes = self.terrain.planes.as_ref().unwrap_or(&mirror.planes);
        let old = || planes.cell(mirror.meta.model.terrain_plane(), index);
        self.terrain.cells.get(&index).copied().unwrap_or_else(old)
    }

    pub fn paint<'a>(&'a self, mirror: &'a ClimateGrid) -> &'a Layer {
        let planes = self.terrain.planes.as_ref().unwrap_or(&mirror.planes);
        self.terrain.paint.as_ref().unwrap_or(&planes.layers[PAINT - 1])
    }

    pub fn forget_what_is_in(&mut self, mirror: &ClimateGrid) {
        while self.calls.front().is_some_and(|&(_, version)| version <= mirror.meta.version) {
            self.calls.pop_front().into_iter().for_each(|(op, _)| self.forget(&op));
        }
        if self.calls.is_empty() {
            self.calls.shrink_to(1 << 14);
        }
        if (1..=mirror.meta.version).contains(&self.terrain.version) {
            self.terrain = Terrain::default();
        }
    }

    fn forget(&mut self, op: &Op) {
        self.steps -= usize::from(matches!(op, Op::Step(_)));
        self.bytes -= op.bytes();
    }
}

impl Terrain {
    fn note(&mut self, op: &Op, head: &Meta) {
        let terrain = head.model.terrain_plane();
        match op {
            Op::Replace(other) => *self = Self { planes: Some(other.1.clone()), ..Self::default() },
            Op::Retune(change) if change.0.planes.is_some() => {
                *self = Self { planes: change.0.planes.clone(), ..Self::default() }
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
}
