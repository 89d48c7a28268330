//! What a climate knows of the ground beyond each cell.

use std::sync::Arc;

use super::far::Far;
use crate::base::error::Result;
use crate::map::{HeightMap, Top, relief_of};
use crate::model::simulation::World;
use crate::model::simulation::ground::{FIELDS, Ground};
use crate::store::Layer;

/// Its heights are in the units of a cell's.
#[derive(Clone, Debug, Default)]
pub struct Landscape {
    /// A tile's, if it is known. Terraforming keeps it up to date.
    pub margin: Option<Arc<[Top<i32>]>>,
    /// As of when the world was last surveyed. `None` for a tile that knows nothing of its world.
    pub far: Option<Arc<Far>>,
}

/// A margin and a relief, where they are known.
pub type Tops = [Option<Vec<Top<i32>>>; 2];

impl Landscape {
    pub fn new(world: &World, [margin, relief]: Tops) -> Self {
        Self {
            margin: margin.map(Into::into),
            far: relief.map(|relief| Far::shared(world, relief)),
        }
    }

    pub fn tops(&self) -> [Option<&[Top<i32>]>; 2] {
        [self.margin.as_deref(), self.far.as_ref().map(|far| &far.relief[..])]
    }

    /// Whether the two have the very same relief, and the very same margin.
    #[cfg(gpu)]
    pub fn is_shared_with(&self, other: &Self) -> [bool; 2] {
        [1, 0].map(|at| self.tops()[at].map(<[_]>::as_ptr) == other.tops()[at].map(<[_]>::as_ptr))
    }

    pub fn bytes(&self) -> usize {
        self.margin.as_deref().map_or(0, size_of_val) + self.far.as_deref().map_or(0, Far::bytes)
    }
}

impl World {
    /// What `map` knows. A tile's bare cells know nothing of the world around them.
    pub fn tops_of(&self, map: &HeightMap) -> Result<Tops> {
        if map.placement.world != self.placement.world {
            return Ok([None, None]);
        }
        let ours =
            |tops: &[Top]| tops.iter().map(|top| Top(self.height(map, top.0), top.1)).collect();
        Ok([map.margin().map(ours), map.relief(map.bodies()?).as_deref().map(ours)])
    }

    /// That of a whole map's plane of terrain. `None` for a tile.
    pub fn relief_in(&self, terrain: &Layer) -> Option<Vec<Top<i32>>> {
        let row = |row: usize| {
            let tops = terrain.row(row).iter().map(|&cell| Ground::on(cell).top());
            tops.map(|top| Top(FIELDS.height.amount(top.0), top.1))
        };
        let ours = |top: Top| Top(FIELDS.height.number(top.0.into()), top.1);
        let placement = Some(&self.placement).filter(|placement| placement.is_whole())?;
        Some(relief_of(placement.world, row).into_iter().map(ours).collect())
    }
}
