//! Changing the terrain of a map and of its climate together.

use super::Climate;
use crate::base::error::Result;
use crate::grid::{Meta, Op};
use crate::map::{HeightMap, Reshaping};
use crate::model::Model;

pub fn terraform(
    climate: &mut (impl Climate + ?Sized),
    map: &mut HeightMap,
    origin: [i32; 2],
    patch: &HeightMap,
) -> Result<()> {
    let Meta { placement, model, map: known, .. } = climate.engine_head();
    placement.check_map(map)?;
    if let Model::Classic(state) = model {
        state.recipe_to_terraform()?;
    }
    let change = Reshaping::new(*placement, origin, patch);
    if change.runs.is_empty() {
        return Ok(());
    }
    let old = |index| climate.engine_terrain(index);
    // With a map that differs elsewhere, neither it nor the climate's own would restore a later save.
    if !change.follows(*known, map) {
        match model {
            Model::Classic(state) => state.check_map(&change, map, old)?,
            Model::Simulation(state) => state.check_map(&change, map, old)?,
        }
    }
    change.apply(map)?;
    let (strokes, rims) = match model {
        Model::Classic(state) => (state.terraform(placement, map, &change.runs)?, None),
        Model::Simulation(state) => {
            let (strokes, rims) = state.terraform(&change, map, old);
            (strokes, Some(rims))
        }
    };
    climate.engine_run(Op::Terraform(Box::new((strokes, map.revision(), rims))));
    Ok(())
}
