//! What changed terrain does to a simulated climate.
//!
//! It builds on the climate's own terrain plane, and not on the game's map. A map that was made again from bare
//! levels has lost its surfaces, and must not take them from the climate too.

use std::sync::Arc;

use super::heights_of;
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::edit::{Ink, Painting, Run};
use crate::map::{Body, HeightMap, Reshaping};
use crate::model::simulation::ground::{Ground, TERRAIN};
use crate::model::simulation::{Rims, State};

impl State {
    /// Refuses `map` unless it gives the climate's own heights outside `change`.
    pub fn check_map(
        &self,
        change: &Reshaping<'_>,
        map: &HeightMap,
        old: impl Fn(usize) -> Cell,
    ) -> Result<()> {
        change.check_the_rest(|at| {
            let ground = Ground::on(old(at));
            self.world.height(Body::from(ground.kind()).top(map.levels()[at])) == ground.height
        })
    }

    /// The strokes, and the rims that they go with. `old` gives any cell of the terrain plane, and `map` is
    /// asked only for what lies just outside a tile.
    pub fn terraform(
        &self,
        change: &Reshaping<'_>,
        map: &HeightMap,
        old: impl Fn(usize) -> Cell,
    ) -> (Painting, Rims) {
        let (world, mut rims) = (&self.world, self.rims.clone());
        let [width, height] = [map.width(), map.height()].map(|side| side as usize);
        let new = change.terrain(|at| {
            // Water that lies below level 0 is stored with its top at 0.
            let ground = Ground::on(old(at));
            (ground.kind().into(), ground.height < i32::from(!ground.is_land()))
        });
        let cell = |at: usize| {
            new.get(&at).map_or_else(|| old(at), |&(level, body)| world.terrain(level, body))
        };
        let (mut painting, top, bottom) =
            (Painting::default(), change.runs[0].row, change.runs[change.runs.len() - 1].row);
        // The rows just above and below have new slopes.
        for row in top.saturating_sub(1)..(bottom + 2).min(height) {
            for Run { cols, .. } in change.runs.iter().take_while(|run| run.row == top) {
                let cells = |row: usize| {
                    cols.clone().map(|col| cell(row * width + col)).collect::<Vec<_>>()
                };
                let [above, below] = [-1, 1].map(|down: isize| {
                    if let Some(row) = row.checked_add_signed(down).filter(|&row| row < height) {
                        return Some(heights_of(&cells(row)));
                    }
                    let rim = Arc::make_mut(&mut rims)[usize::from(down > 0)].as_mut()?;
                    if let Some(tops) = map.rim(down as i64) {
                        cols.clone().for_each(|col| rim[col] = world.height(tops[col]));
                    }
                    Some(rim[cols.clone()].to_vec())
                });
                let (mut terrain, mut texels) = (cells(row), vec![[0; 4]; cols.len()]);
                let here = heights_of(&terrain);
                world.add_sun(row, [above.as_deref(), Some(&here), below.as_deref()], &mut terrain);
                world.fill_base(row, cols.clone(), &terrain, &mut texels);
                let base: Vec<u8> = texels.iter().flat_map(|cell| [cell[0], cell[1]]).collect();
                painting.add(TERRAIN, row, cols.clone(), 0..4, Ink::Copy(terrain.as_flattened()));
                painting.add(0, row, cols.clone(), 0..2, Ink::Copy(&base));
            }
        }
        (painting, rims)
    }
}
