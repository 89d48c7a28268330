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
    let Meta { placement, model, .. } = climate.engine_head();
    placement.check_map(map)?;
    if let Model::Classic(state) = model {
        state.recipe_to_terraform()?;
    }
    let change = Reshaping::new(*placement, origin, patch);
    if change.runs.is_empty() {
        return Ok(());
    }
    change.apply(map)?;
    let strokes = match model {
        Model::Classic(state) => state.terraform(placement, map, &change.runs)?,
        Model::Simulation(state) => {
            state.world.terraform(&change, map, |index| climate.engine_terrain(index))
        }
    };
    climate.engine_run(Op::Terraform(Box::new(strokes)));
    Ok(())
}
