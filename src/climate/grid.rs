//! [`ClimateGrid`] as a [`Climate`].

use super::{Climate, Engine, Memory};
use crate::base::error::Result;
use crate::grid::{CellChange, ClimateGrid};
use crate::plan::{Edit, Meta};

impl Engine for ClimateGrid {
    fn engine_head(&self) -> &Meta {
        &self.meta
    }

    fn engine_run(&mut self, edit: Edit) {
        self.run(edit);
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
        self.changes()
    }

    fn memory(&self) -> Memory {
        Memory { host: self.host_bytes() as u64, ..Memory::default() }
    }
}
