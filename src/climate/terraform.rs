//! Changing the terrain of a map and of its climate together.

use super::Climate;
use crate::base::error::Result;
use crate::edit::{Region, Run};
use crate::grid::{Meta, Op};
use crate::map::HeightMap;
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
    let region = Region::Rect {
        col: origin[0],
        row: origin[1],
        width: patch.width(),
        height: patch.height(),
    };
    let runs: Vec<Run> = region.runs(*placement).collect();
    if runs.is_empty() {
        return Ok(());
    }
    map.reshape(&runs, origin, patch, model.simulation().is_some())?;
    let strokes = match model {
        Model::Classic(state) => state.terraform(placement, map, &runs)?,
        Model::Simulation(state) => state.world.terraform(map, &runs)?,
    };
    climate.engine_run(Op::Terraform(Box::new(strokes)));
    Ok(())
}
