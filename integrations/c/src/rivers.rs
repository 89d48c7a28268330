//! Rivers
//!
//! They come from the terrain, with no set-up. A flood's depth is in the conditions.

use engine::Climate as _;

use crate::climates::Climate;
use crate::declare::{Bool, Shows};
use crate::pointers::{Fills, OrNull, Out, Reads, Writes};
use crate::status::some;

/// The cell that a river flows to next.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Downstream {
    /// Its column, which on a tile may be off the map.
    col: i32,
    /// Its row.
    row: i32,
    /// False where the river leaves the world.
    exists: Bool,
}

impl Shows<Option<(i32, i32)>> for Downstream {
    fn of(cell: Option<(i32, i32)>) -> Self {
        let (col, row) = cell.unwrap_or_default();
        Self { col, row, exists: Bool::of(cell.is_some()) }
    }
}

mirror! {
    /// A river where it runs through one cell. Its lengths are in metres, and its flows in m³ for each real second.
    pub struct River {
        col: i32, row: i32, flow: f32, usual_flow: f32, catchment_km2: f32, width: f32, depth: f32, speed: f32, ice_cm: f32,
        /// Where it goes.
        downstream: Downstream,
    }
}

calls! {
    /// Gives a cell's river.
    fn frostline_river(climate: Reads<Climate>, col: i32, row: i32, river: Fills<River>) {
        river.put(some(climate.grid.river(col, row), "the cell has no river")?);
    }

    /// Gives how many cells have a river, and as many of them as there is room for. To ask only how many, pass NULL.
    fn frostline_rivers(climate: Reads<Climate>, rivers: OrNull<Fills<River>>, capacity: usize, count: Out<usize>) {
        let all = some(climate.grid.rivers(), "the climate is classic")?;
        count.write(all.len());
        if let Some(rivers) = rivers {
            rivers.put_all(all, capacity);
        }
    }

    /// Lets a river in at a cell, with its flow now and as a rule. To send a flood down it, raise the first. Two zeroes take it away.
    fn frostline_set_inflow(climate: Writes<Climate>, col: i32, row: i32, flow: f32, usual_flow: f32) {
        climate.grid.set_inflow(col, row, flow, usual_flow)?;
    }
}
