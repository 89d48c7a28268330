//! What changed terrain does to a simulated climate.
//!
//! It builds on the climate's own terrain plane, and not on the game's map. A map that was made again from bare
//! levels has lost its surfaces, and must not take them from the climate too.

use super::ground::{FROZEN, TERRAIN};
use super::terrain::{body_of, height_of};
use super::world::World;
use crate::base::cell::{Cell, EFFECTIVE};
use crate::base::error::Result;
use crate::edit::{Ink, Painting, Run};
use crate::map::{Body, HeightMap, Reshaping};

impl World {
    /// Refuses `map` unless it gives the climate's own heights outside `change`.
    pub fn check_map(
        &self,
        change: &Reshaping<'_>,
        map: &HeightMap,
        old: impl Fn(usize) -> Cell,
    ) -> Result<()> {
        change.check_the_rest(|at| {
            let cell = old(at);
            self.height(body_of(cell).top(map.levels()[at])) == height_of(cell)
        })
    }

    /// `old` gives any cell of the terrain plane. `map` is asked only for what lies just outside a tile.
    pub fn terraform(
        &self,
        change: &Reshaping<'_>,
        map: &HeightMap,
        old: impl Fn(usize) -> Cell,
    ) -> Painting {
        let ([width, height], shore) =
            ([map.width(), map.height()].map(|side| side as usize), self.height(0.0));
        let new = change.terrain(|at| {
            // Water that lies below level 0 is stored with its top at 0.
            let (body, top) = (body_of(old(at)), height_of(old(at)));
            (body, top < shore + i32::from(body != Body::Land))
        });
        let cell = |at: usize| {
            new.get(&at).map_or_else(
                || (height_of(old(at)), body_of(old(at))),
                |&(level, body)| (self.height(body.top(level)), body),
            )
        };
        let (mut painting, top, bottom) =
            (Painting::default(), change.runs[0].row, change.runs[change.runs.len() - 1].row);
        // The rows just above and below have new slopes.
        for row in top.saturating_sub(1)..(bottom + 2).min(height) {
            for Run { cols, .. } in change.runs.iter().take_while(|run| run.row == top) {
                let heights = [-1, 0, 1].map(|down| {
                    match row.checked_add_signed(down).filter(|&row| row < height) {
                        Some(row) => Some(
                            cols.clone().map(|col| cell(row * width + col).0).collect::<Vec<_>>(),
                        ),
                        None => map.rim(down as i64).map(|rim| {
                            rim[cols.clone()].iter().map(|&top| self.height(top)).collect()
                        }),
                    }
                });
                let bodies: Vec<Body> = cols.clone().map(|col| cell(row * width + col).1).collect();
                let [mut terrain, mut first] = [(); 2].map(|()| vec![[0; 4]; cols.len()]);
                self.fill_terrain_from(
                    row,
                    heights.each_ref().map(Option::as_deref),
                    &bodies,
                    &mut terrain,
                );
                self.fill_first(row, cols.clone(), &terrain, &mut first);
                let base: Vec<u8> = first.iter().flat_map(|cell| [cell[0], cell[1]]).collect();
                painting.add(TERRAIN, row, cols.clone(), 0..4, Ink::Copy(terrain.as_flattened()));
                painting.add(0, row, cols.clone(), 0..2, Ink::Copy(&base));

                // New water starts open. Otherwise the frost in the ground would be read as ice.
                let is_flooded: Vec<bool> = cols
                    .clone()
                    .zip(bodies)
                    .map(|(col, body)| {
                        body != Body::Land && body_of(old(row * width + col)) == Body::Land
                    })
                    .collect();
                let mut end = cols.start;
                for stretch in is_flooded.chunk_by(bool::eq) {
                    end += stretch.len();
                    if stretch[0] {
                        painting.add(
                            0,
                            row,
                            end - stretch.len()..end,
                            EFFECTIVE..4,
                            Ink::Set([FROZEN as u8 + 1; 4]),
                        );
                    }
                }
            }
        }
        painting
    }
}
