//! Classic's scripted year, which uses every kernel and both ways of reading back.

use std::time::Duration;

use frostline::tool::failure::Result;
use frostline::{Climate, ClimateGrid, HeightMap, Region, Scope, SeasonCycle, SeasonOptions};

use super::{SIZE, Script};

const FRAMES: u32 = 480;

pub fn script(map: &HeightMap) -> Result<Script> {
    let start = ClimateGrid::from_map(map, &Default::default())?;
    Ok(Script { label: "", start, frames: FRAMES, play })
}

fn play(frame: u32, climate: &mut dyn Climate, start: &ClimateGrid) -> Result {
    if frame == 400 {
        climate.replace(start.clone())?;
    }
    let options = SeasonOptions::default()
        .with_phase(f64::from(frame / 4 * 4) / f64::from(FRAMES))
        .with_opposite_hemispheres(frame >= 240)
        .with_scope(if (120..160).contains(&frame) { Scope::Local } else { Scope::Continental });
    // The clock jumps on every fourth frame and creeps in between, so that some steps change most of
    // the map and others very little.
    let mut seasons = SeasonCycle::new(options)?;
    seasons.advance(Duration::from_millis(20) * (frame % 4));
    let ramp = |period: u32| {
        (0..SIZE[0] * SIZE[1]).map(|at| (at % period) as f32 / period as f32).collect::<Vec<f32>>()
    };
    match frame {
        60 => climate.set_moisture(&ramp(251))?,
        200 => climate.clear_seasonal(),
        300 => climate.set_temperature(&ramp(4099))?,
        390 => climate.reset(),
        _ => {}
    }
    let (col, row) = ((frame * 97 % SIZE[0]) as i32, (frame * 31 % SIZE[1]) as i32);
    climate.set_snow_depth(col, row, (frame % 256) as f32 / 255.0);
    match frame % 7 {
        0 => climate
            .add_snow_in(Region::Disc { col, row, radius: 20.5 }, 0.3 - (frame % 3) as f32 * 0.25),
        1 => climate.set_temperature_in([row, col - 150], [333, 2], &ramp(97)[..666])?,
        _ => {}
    }
    match frame % 16 {
        0 => _ = seasons.apply(climate),
        turn => seasons.apply_eased(climate, Duration::from_millis(25) * turn),
    }
    climate.set_effective_temperature(row, col, 0.1);
    Ok(())
}
