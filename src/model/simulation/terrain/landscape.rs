//! What a climate knows of the ground beyond each cell.

use std::sync::Arc;

use super::far::Far;
use crate::base::error::Result;
use crate::map::{Body, HeightMap, Point, Top, relief_of};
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

/// What a landscape is made from, where it is known.
#[derive(Debug, Default)]
pub struct Beyond {
    pub margin: Option<Vec<Top<i32>>>,
    pub relief: Option<Vec<Point<i32>>>,
}

impl Landscape {
    pub fn new(world: &World, Beyond { margin, relief }: Beyond) -> Self {
        Self {
            margin: margin.map(Into::into),
            far: relief.map(|relief| Far::shared(world, relief)),
        }
    }

    pub fn relief(&self) -> Option<&[Point<i32>]> {
        self.far.as_ref().map(|far| &far.relief[..])
    }

    pub fn bytes(&self) -> usize {
        self.margin.as_deref().map_or(0, size_of_val) + self.far.as_deref().map_or(0, Far::bytes)
    }
}

impl World {
    /// What `map` knows. A tile's bare cells know nothing of the world around them.
    pub fn beyond(&self, map: &HeightMap) -> Result<Beyond> {
        if map.placement.world != self.placement.world {
            return Ok(Beyond::default());
        }
        let top = |top: &Top| Top(self.height(map, top.0), top.1);
        let point = |point: &Point| Point {
            body: Body::NAMED[point.body.code(self.smallest_sea) as usize],
            ..point.with_heights(|level| self.height(map, level))
        };
        Ok(Beyond {
            margin: map.margin().map(|tops| tops.iter().map(top).collect()),
            relief: map.relief(map.bodies()?).map(|points| points.iter().map(point).collect()),
        })
    }

    /// That of a whole map's plane of terrain. `None` for a tile.
    pub fn relief_in(&self, terrain: &Layer) -> Option<Vec<Point<i32>>> {
        let row = |row: usize| {
            let cells = terrain.row(row);
            move |col: usize| {
                let ground = Ground::on(cells[col]);
                (FIELDS.height.amount(ground.top().0), ground.body())
            }
        };
        let ours = |point: &Point| point.with_heights(|metres| FIELDS.height.number(metres.into()));
        let placement = Some(&self.placement).filter(|placement| placement.is_whole())?;
        Some(relief_of(placement.world, row).iter().map(ours).collect())
    }
}
