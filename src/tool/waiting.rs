//! Long skips that say how far they have got.

use crate::climate::Engine;
use crate::grid::Op;
use crate::season::Advance;
use crate::{ClimateGrid, SeasonCycle};

/// [`SeasonCycle::catch_up`], which gives `report` the share that is done after each step.
pub fn catch_up(seasons: &SeasonCycle, grid: &mut ClimateGrid, days: f64, report: impl Fn(f32)) {
    let (ops, _) = grid.meta.steps(seasons, Advance::CatchUp { days });
    let (all, mut done) = (ops.iter().map(Op::work).sum::<f64>(), 0.0);
    for op in ops {
        done += op.work();
        grid.engine_run(op);
        report((done / all) as f32);
    }
}

/// [`sync`](crate::Climate::sync), which gives `report` the climate's progress as it goes.
#[cfg(all(gpu, not(target_family = "wasm")))]
pub fn sync(climate: &mut crate::ClimateData, report: impl Fn(f32)) -> crate::Result<()> {
    climate.wait_and_report(climate.engine_head().version, &report)
}
