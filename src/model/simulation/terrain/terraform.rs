//! What changed terrain does to a simulated climate.
//!
//! It builds on the climate's own terrain plane, and not on the game's map. A map that was made again from bare
//! levels has lost its surfaces, and must not take them from the climate too.

use std::sync::Arc;

use super::heights_of;
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::edit::{Ink, Painting};
use crate::map::{Body, HeightMap, Reshaping};
use crate::model::simulation::ground::{Ground, TERRAIN};
use crate::model::simulation::{Rims, State};
use crate::store::Layer;

impl State {
    /// Refuses `map` unless it gives the climate's own heights outside `change`.
    pub fn check_map(
        &self,
        change: &Reshaping<'_>,
        map: &HeightMap,
        old: impl Fn(usize) -> Cell,
    ) -> Result<()> {
        change.check_the_rest(|at| self.fits(map, at, old(at)))
    }

    /// Whether a cell of `map` gives the height of this cell of the terrain plane.
    pub(super) fn fits(&self, map: &HeightMap, at: usize, terrain: Cell) -> bool {
        let ground = Ground::on(terrain);
        self.world.height(map, Body::from(ground.kind()).top(map.levels()[at])) == ground.height
    }

    /// The strokes, and the rims that they go with. `old` gives any cell of the terrain plane. `map` has changed.
    pub fn terraform(
        &self,
        change: &Reshaping<'_>,
        map: &HeightMap,
        (old, paint): (impl Fn(usize) -> Cell, &Layer),
    ) -> (Painting, Rims) {
        let (world, rims) = (&self.world, self.rims_after(change, map));
        let [width, height] = [map.width(), map.height()].map(|side| side as usize);
        // Water that lies below level 0 is stored with its top at 0.
        let new = change.terrain(map, |at| {
            let ground = Ground::on(old(at));
            (ground.kind().into(), ground.height < i32::from(!ground.is_land()))
        });
        let cell = |at: usize| {
            let Some(&(level, body)) = new.get(&at) else { return old(at) };
            // So at that height, only a map that has its own surfaces can tell whether the level crossed 0.
            let given = map.given_bodies().filter(|_| Ground::on(old(at)).height == 0);
            world.terrain(map, level, given.map_or(body, |bodies| bodies[at]))
        };
        let mut painting = Painting::default();
        // The rows just above and below have new slopes.
        for row in
            (change.rows.start - 1).max(0) as usize..((change.rows.end + 1) as usize).min(height)
        {
            for (cols, _) in &change.cols {
                let cells = |row: usize| {
                    cols.clone().map(|col| cell(row * width + col)).collect::<Vec<_>>()
                };
                let [above, below] = [-1, 1].map(|down: isize| {
                    match row.checked_add_signed(down).filter(|&row| row < height) {
                        Some(row) => Some(heights_of(&cells(row))),
                        None => Some(rims[usize::from(down > 0)].as_ref()?[cols.clone()].to_vec()),
                    }
                });
                let mut terrain = cells(row);
                let here = heights_of(&terrain);
                world.add_sun(row, [above.as_deref(), Some(&here), below.as_deref()], &mut terrain);
                painting.add(TERRAIN, row, cols.clone(), 0..4, Ink::Copy(terrain.as_flattened()));
                world.paint_base(
                    row,
                    cols.clone(),
                    [&terrain, &paint.row(row)[cols.clone()]],
                    &mut painting,
                );
            }
        }
        (painting, rims)
    }

    /// Beside the rows that change, they take what `map` knows, and then what the patch itself covers.
    fn rims_after(&self, change: &Reshaping<'_>, map: &HeightMap) -> Rims {
        let (mut rims, height) = (self.rims.clone(), i64::from(map.height()));
        for (side, row) in [-1, height].into_iter().enumerate() {
            let is_near = (change.rows.start - 2..change.rows.end + 2).contains(&row);
            let Some(rim) = is_near.then(|| Arc::make_mut(&mut rims)[side].as_mut()).flatten()
            else {
                continue;
            };
            if let Some(tops) = map.rim(row) {
                let cols = change.cols.iter().flat_map(|(cols, _)| cols.clone());
                cols.for_each(|col| rim[col] = self.world.height(map, tops[col]));
            }
            for (col, top) in change.tops_in(row, |col| rim[col] < 0) {
                rim[col] = self.world.height(map, top);
            }
        }
        rims
    }
}
