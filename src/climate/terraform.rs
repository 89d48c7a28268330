//! The calls that take a climate's map: new terrain for both, and new options.

use std::sync::Arc;

use super::Climate;
use super::methods::simulated::simulated;
use crate::base::error::Result;
use crate::grid::{Meta, Op};
use crate::map::{HeightMap, METRES_A_LEVEL, Reshaping};
use crate::model::Model;
use crate::model::simulation::SimulationOptions;

pub fn terraform(
    climate: &mut (impl Climate + ?Sized),
    map: &mut HeightMap,
    origin: [i32; 2],
    patch: &HeightMap,
) -> Result<()> {
    let Meta { placement, model, map: known, .. } = climate.engine_head();
    placement.check_map(map)?;
    let level_metres = match model {
        Model::Classic(state) => state.recipe_to_terraform().map(|_| METRES_A_LEVEL)?,
        Model::Simulation(state) => {
            state.world.options.check_heights(patch)?;
            state.world.options.level_metres
        }
    };
    let patch = patch.in_unit(map.is_in_metres(), level_metres);
    let change = Reshaping::new(*placement, origin, &patch);
    let (cols, rows) = change.near();
    if change.runs.is_empty() && (placement.is_whole() || cols.is_empty() || rows.is_empty()) {
        return Ok(());
    }
    let old = |index| climate.engine_terrain(index);
    // With a map that differs elsewhere, neither it nor the climate's own would restore a later save.
    if !change.follows(*known, map) {
        let check = |map: &HeightMap| match model {
            Model::Classic(state) => state.check_map(&change, map, old),
            Model::Simulation(state) => state.check_map(&change, map, old),
        };
        if let Err(error) = check(map) {
            *map = map.earlier().filter(|earlier| check(earlier).is_ok()).ok_or(error)?;
        }
    }
    change.apply(map)?;
    let (strokes, reshaped) = match model {
        Model::Classic(state) => (state.terraform(placement, map, &change.runs)?, None),
        Model::Simulation(state) => {
            let (strokes, reshaped) = state.terraform(&change, map, (old, climate.engine_paint()));
            (strokes, Some(reshaped))
        }
    };
    climate.engine_run(Op::Terraform(Arc::new((strokes, map.revision(), reshaped))));
    Ok(())
}

/// With no `options`, it is a fresh survey.
pub fn retune(
    climate: &mut (impl Climate + ?Sized),
    map: &HeightMap,
    options: Option<SimulationOptions>,
) -> Result<()> {
    let Meta { placement, map: known, .. } = climate.engine_head();
    let call = if options.is_some() { "set_simulation_options" } else { "resurvey" };
    let state = simulated(climate.engine_head(), call)?;
    placement.check_map(map)?;
    let retuning = map.or_earlier(|map| {
        let ground = (|index| climate.engine_terrain(index), climate.engine_paint());
        Ok((state.retuning((map, map.revision() == *known), options, ground)?, map.revision()))
    })?;
    if options != Some(state.world.options) {
        climate.engine_run(Op::Retune(Arc::new(retuning)));
    }
    Ok(())
}
