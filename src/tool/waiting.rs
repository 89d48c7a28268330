//! Long skips that say how far they have got.

use crate::climate::Engine;
use crate::grid::Op;
use crate::season::Advance;
use crate::{ClimateGrid, SeasonCycle};

/// [`SeasonCycle::catch_up`], which gives `report` the share that is done after each step.
pub fn catch_up(seasons: &SeasonCycle, grid: &mut ClimateGrid, days: f64, report: impl Fn(f32)) {
    let steps = grid.meta.model.steps(seasons, Advance::CatchUp { days });
    let (all, mut done) = (steps.iter().map(|step| step.work()).sum::<f64>(), 0.0);
    for step in steps {
        done += step.work();
        grid.engine_run(Op::Step(Box::new(step)));
        report((done / all) as f32);
    }
}

/// [`sync`](crate::Climate::sync), which gives `report` the climate's progress as it goes.
#[cfg(all(gpu, not(target_family = "wasm")))]
pub fn sync(climate: &mut crate::ClimateData, report: impl Fn(f32)) -> crate::Result<()> {
    climate.wait_and_report(climate.engine_head().version, &report)
}
