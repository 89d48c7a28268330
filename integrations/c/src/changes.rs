//! Change events
//!
//! Say what to watch for, and then take the cells that have crossed any of it. A cell that crosses and comes back before
//! you look is not reported.

use engine::{CellChange, Climate as _, WATER_FREEZE_POINT, Watch};

use crate::climates::Climate;
use crate::declare::{Bool, Shows, unknown};
use crate::pointers::{Fills, Items, Out, Writes};
use crate::status::finite;

codes! {
    /// What a threshold is of.
    pub enum Watched {
        /// Whether water is frozen. Leave the value at 0.
        Frost,
        /// The depth of snow, from 0 to 1. 0 means any at all.
        SnowDepth,
        /// A river's depth in metres, as at a ford.
        RiverDepth,
        /// A river's ice.
        RiverIceCm,
        /// The water on flooded land. 0 means any at all.
        FloodCm,
    }
}

/// Something to watch for.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Threshold {
    /// What it is of.
    watched: Watched,
    /// Where it lies.
    value: f32,
}

growable! {
    /// A cell that has crossed a threshold.
    pub struct Change {
        /// Its column.
        col: i32,
        /// Its row.
        row: i32,
        /// From 0 to 1, when you last looked.
        snow_depth_before: f32,
        /// The same now.
        snow_depth: f32,
        /// Whether water would have frozen here. Land freezes too.
        froze: Bool,
        /// Whether it would have thawed.
        thawed: Bool,
        /// Whether its river has risen past a watched depth.
        river_rose: Bool,
        /// Whether it has fallen past one.
        river_fell: Bool,
        /// Whether its river's ice has grown past a watched thickness.
        river_froze: Bool,
        /// Whether that has melted past one.
        river_thawed: Bool,
        /// Whether a flood has risen past a watched depth.
        flooded: Bool,
        /// Whether it has fallen past one.
        drained: Bool,
    }
}

impl Shows<CellChange> for Change {
    fn of(change: CellChange) -> Self {
        Self {
            size: 0,
            col: change.col,
            row: change.row,
            snow_depth_before: change.before().snow_depth,
            snow_depth: change.after().snow_depth,
            froze: Bool::of(change.froze(Some(WATER_FREEZE_POINT))),
            thawed: Bool::of(change.thawed(Some(WATER_FREEZE_POINT))),
            river_rose: Bool::of(change.river_rose()),
            river_fell: Bool::of(change.river_fell()),
            river_froze: Bool::of(change.river_froze()),
            river_thawed: Bool::of(change.river_thawed()),
            flooded: Bool::of(change.flooded()),
            drained: Bool::of(change.drained()),
        }
    }
}

calls! {
    /// Watches for these from now on, in place of any others.
    fn frostline_watch(climate: Writes<Climate>, thresholds: Items<Threshold>, count: usize) {
        let thresholds = thresholds.first(count)?;
        thresholds.iter().try_for_each(|own| finite("a threshold", own.value))?;
        let with = |watch: Watch, &Threshold { watched, value }: &Threshold| match watched {
            Watched::Frost => Ok(watch.with_freeze_point(WATER_FREEZE_POINT)),
            Watched::SnowDepth => Ok(watch.with_snow_depth(value)),
            Watched::RiverDepth => Ok(watch.with_river_depth(value)),
            Watched::RiverIceCm => Ok(watch.with_river_ice_cm(value)),
            Watched::FloodCm => Ok(watch.with_flood_cm(value)),
            Watched(code) => Err(unknown("watched", code)),
        };
        climate.grid.watch(thresholds.iter().try_fold(Watch::NOTHING, with)?);
        climate.changes.clear();
    }

    /// Gives as many changes as there is room for, and says how many that was. The rest are kept, so call it until it gives 0.
    fn frostline_take_changes(climate: Writes<Climate>, changes: Fills<Change>, capacity: usize, count: Out<usize>) {
        if climate.changes.is_empty() {
            climate.changes = climate.grid.take_changes().into();
        }
        let given = capacity.min(climate.changes.len());
        changes.put_all(climate.changes.drain(..given), given);
        count.write(given);
    }
}
