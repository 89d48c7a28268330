//! [`ClimateGrid`] as a [`Climate`].

use super::{Climate, Engine, Memory};
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::grid::{ClimateGrid, Gauges, Meta, Op};
use crate::store::{CellChange, Watch};

impl Engine for ClimateGrid {
    fn engine_head(&self) -> &Meta {
        &self.meta
    }

    fn engine_paint(&self) -> &crate::store::Layer {
        &self.planes.layers[crate::model::simulation::ground::PAINT - 1]
    }

    fn engine_terrain(&self, index: usize) -> Cell {
        self.planes.cell(self.meta.model.terrain_plane(), index)
    }

    fn engine_run(&mut self, op: Op) {
        self.run(op);
    }
}

impl Climate for ClimateGrid {
    fn grid(&self) -> &ClimateGrid {
        self
    }

    #[cfg(not(target_family = "wasm"))]
    fn sync(&mut self) -> Result<()> {
        Ok(())
    }

    async fn sync_async(&mut self) -> Result<()> {
        Ok(())
    }

    fn take_changes(&mut self) -> Vec<CellChange> {
        let mut changes = self.planes.first.take_changes(self.meta.model.first_temperature_byte());
        if let Some(mut gauges) = self.gauges.take() {
            gauges.add_to(&mut changes, self);
            self.gauges = Some(gauges);
        }
        changes
    }

    fn watch(&mut self, watch: Watch) {
        self.planes.first.watch(watch);
        self.gauges = Gauges::new(watch, self);
    }

    fn memory(&self) -> Memory {
        Memory { host: self.host_bytes() as u64, ..Memory::default() }
    }
}
