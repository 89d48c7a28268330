//! What changed terrain does to a simulated climate.
//!
//! It builds on the climate's own terrain plane, and not on the game's map. A map that was made again from bare
//! levels has lost its surfaces, and must not take them from the climate too.

use std::sync::Arc;

use super::{Landscape, STRIP};
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::edit::{Ink, Painting};
use crate::map::{HeightMap, Reshaping, Top};
use crate::model::simulation::State;
use crate::model::simulation::ground::{Ground, TERRAIN};
use crate::store::Layer;

/// What terraforming changes besides the planes.
#[derive(Debug)]
pub struct Reshaped {
    landscape: Landscape,
    /// Each run with its row and its first column.
    lies: Vec<(usize, usize, Vec<u16>)>,
}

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
        self.world.height(map, ground.body().top(map.levels()[at])) == ground.top().0
    }

    /// The strokes, and what goes with them. `old` gives any cell of the terrain plane. `map` has changed.
    pub fn terraform(
        &self,
        change: &Reshaping<'_>,
        map: &HeightMap,
        (old, paint): (impl Fn(usize) -> Cell, &Layer),
    ) -> (Painting, Reshaped) {
        let (world, width, mut landscape) =
            (&self.world, map.width() as usize, self.landscape.clone());
        if let Some(margin) = &mut landscape.margin {
            change.in_margin(|at, new| {
                let Top(level, is_land) = new(Top(margin[at].0 as f32, margin[at].1));
                Arc::make_mut(margin)[at] = Top(world.height(map, level), is_land);
            });
        }
        // Water that lies below level 0 has its top at 0.
        let new = change.terrain(map, |at| {
            let ground = Ground::on(old(at));
            (ground.body(), ground.height < i32::from(!ground.is_land()))
        });
        let cell = |at: usize| {
            let Some(&(level, body)) = new.get(&at) else { return old(at) };
            // So at that height, only a map that has its own surfaces can tell whether the level crossed 0.
            let given = map.given_bodies().filter(|_| Ground::on(old(at)).top().0 == 0);
            world.terrain(map, level, given.map_or(body, |bodies| bodies[at]))
        };
        let (mut painting, (near, rows)) = (Painting::default(), change.near());
        let mut new_lies = Vec::new();
        let strips = rows.clone().step_by(STRIP).map(|top| top..rows.end.min(top + STRIP));
        for (rows, cols) in
            strips.flat_map(|rows| near.iter().map(move |cols| (rows.clone(), cols)))
        {
            let lies = landscape
                .lies(world, [cols.clone(), rows.clone()], |col, row| cell(row * width + col));
            for (row, lies) in rows.clone().zip(lies.chunks(cols.len())) {
                let mut terrain: Vec<Cell> =
                    cols.clone().map(|col| cell(row * width + col)).collect();
                lies.iter().zip(&mut terrain).for_each(|(given, terrain)| given.put_in(terrain));
                let lies: Vec<u16> = lies.iter().map(|given| given.lie).collect();
                painting.add(TERRAIN, row, cols.clone(), 0..4, Ink::Copy(terrain.as_flattened()));
                let words = [&terrain, &paint.row(row)[cols.clone()]];
                world.paint_warmest(row, cols.clone(), (words, &lies), &mut painting);
                new_lies.push((row, cols.start, lies));
            }
        }
        (painting, Reshaped { landscape, lies: new_lies })
    }

    pub fn note_reshaping(&mut self, Reshaped { landscape, lies }: &Reshaped) {
        self.landscape = landscape.clone();
        for (row, col, new) in lies {
            self.lies
                .rows_mut(*row..row + 1)
                .for_each(|own| own[*col..][..new.len()].copy_from_slice(new));
        }
    }
}
