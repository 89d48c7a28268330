//! What changed terrain does to a classic climate's base fields.

use super::State;
use crate::base::cell::{BASE, Cell, MOISTURE};
use crate::base::error::{Error, Result};
use crate::base::size::{Size, zeroed};
use crate::edit::{Ink, Painting, Run};
use crate::map::{Blocks, HeightMap, Placement, Recipe, Reshaping};

/// By how much the wettest land's byte falls short of water's.
const WETTEST_LAND_BELOW: i16 = 5;

impl State {
    pub fn recipe_to_terraform(&self) -> Result<&Recipe> {
        let reason = "its temperature was set by hand, and does not follow from a map; use set_temperature_in";
        self.recipe.as_ref().ok_or(Error::WrongModel { call: "terraform", reason })
    }

    /// Refuses `map` unless it gives the climate's own base temperatures outside `change`.
    pub fn check_map(
        &self,
        change: &Reshaping<'_>,
        map: &HeightMap,
        old: impl Fn(usize) -> Cell,
    ) -> Result<()> {
        let (recipe, size) = (self.recipe_to_terraform()?, change.placement.size);
        let mut cells: Vec<Cell> = zeroed(size.cells())?;
        Recipe { moisture: None, ..*recipe }.fill(map, &change.placement, &mut cells);
        // A save holds the blocks that were set by hand, so any map will do there.
        let edited = recipe.edited[BASE].unwrap_or_default();
        edited.cells(size).flatten().for_each(|at| cells[at] = old(at));
        change.check_the_rest(|at| cells[at][BASE] == old(at)[BASE])
    }

    /// The strokes for `runs`, which are the rows of a rectangle, or of two across a seam. `map` has changed.
    pub fn terraform(
        &self,
        placement: &Placement,
        map: &HeightMap,
        runs: &[Run],
    ) -> Result<Painting> {
        let (recipe, mut painting) = (self.recipe_to_terraform()?, Painting::default());
        let levels_of =
            |run: &Run| &map.levels()[run.row * map.width() as usize..][run.cols.clone()];
        for first in runs.iter().take_while(|run| run.row == runs[0].row) {
            let side: Vec<&Run> = runs.iter().filter(|run| run.cols == first.cols).collect();
            let size = Size::new(first.cols.len() as u32, side.len() as u32)?;
            let origin = [
                placement.origin[0] + first.cols.start as u32,
                placement.origin[1] + first.row as u32,
            ];
            let make = if map.is_in_metres() { HeightMap::from_metres } else { HeightMap::new };
            let part = make(
                size.width,
                size.height,
                side.iter().flat_map(|run| levels_of(run)).copied().collect(),
            )?;
            let mut cells: Vec<Cell> = zeroed(size.cells())?;
            Recipe { moisture: None, ..*recipe }.fill(
                &part,
                &Placement { size, origin, ..*placement },
                &mut cells,
            );
            for (run, cells) in side.iter().zip(cells.chunks(first.cols.len())) {
                let bases: Vec<u8> = cells.iter().map(|cell| cell[BASE]).collect();
                painting.add(0, run.row, run.cols.clone(), BASE..BASE + 1, Ink::Copy(&bases));
            }
        }
        for run in runs.iter().filter(|_| recipe.moisture.is_some()) {
            let mut start = run.cols.start;
            for stretch in levels_of(run).chunk_by(|a, b| (*a < 0.0) == (*b < 0.0)) {
                // Adding stops at 255. So going up and down again leaves land as it was, and makes what was
                // water the wettest land.
                let inks = match stretch[0] < 0.0 {
                    true => &[Ink::Set([255; 4])][..],
                    false => &[Ink::Add(WETTEST_LAND_BELOW), Ink::Add(-WETTEST_LAND_BELOW)],
                };
                let cols = start..start + stretch.len();
                inks.iter().for_each(|&ink| {
                    painting.add(0, run.row, cols.clone(), MOISTURE..MOISTURE + 1, ink)
                });
                start = cols.end;
            }
        }
        Ok(painting)
    }

    /// Moisture depends on all the land upwind, so the map no longer gives any of it.
    pub fn note_terraform(&mut self) {
        if let Some(recipe) = self.recipe.as_mut().filter(|recipe| recipe.moisture.is_some()) {
            recipe.edited[MOISTURE] = Some(Blocks::ALL);
        }
    }
}
