//! A change, as the game sees it.

use crate::base::cell::{self, BASE, Cell, EFFECTIVE, MOISTURE, SNOW, from_byte};

/// The four values of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellValues {
    /// Base temperature.
    pub temperature: f32,
    /// Moisture.
    pub moisture: f32,
    /// Snow depth.
    pub snow_depth: f32,
    /// Temperature with the season taken into account.
    pub effective_temperature: f32,
}

/// One cell that differs from when the game last looked, from
/// [`take_changes`](crate::Climate::take_changes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellChange {
    /// The cell's column.
    pub col: i32,
    /// The cell's row.
    pub row: i32,
    pub(crate) before: Cell,
    pub(crate) after: Cell,
    /// Which way its river's depth, its river's ice and its flood have crossed a threshold, if they have.
    pub(crate) water: [i8; 3],
}

impl CellChange {
    /// Its values when the game last looked. Under a [`Watch`](crate::Watch) of thresholds they may be
    /// from later, but they lie on the same side of each threshold as they did then.
    #[must_use]
    pub fn before(&self) -> CellValues {
        values(self.before)
    }

    /// Its values now.
    #[must_use]
    pub fn after(&self) -> CellValues {
        values(self.after)
    }

    /// Whether a liquid with this freeze point was open and is now frozen.
    #[must_use]
    pub fn froze(&self, freeze_point: Option<f32>) -> bool {
        self.frozen(freeze_point) == [false, true]
    }

    /// Whether a liquid with this freeze point was frozen and is now open.
    #[must_use]
    pub fn thawed(&self, freeze_point: Option<f32>) -> bool {
        self.frozen(freeze_point) == [true, false]
    }

    /// Whether its river has risen past a [watched depth](crate::Watch::with_river_depth).
    #[must_use]
    pub fn river_rose(&self) -> bool {
        self.water[0] > 0
    }

    /// Whether its river has fallen below one.
    #[must_use]
    pub fn river_fell(&self) -> bool {
        self.water[0] < 0
    }

    /// Whether its river's ice has grown past a [watched thickness](crate::Watch::with_river_ice_cm).
    #[must_use]
    pub fn river_froze(&self) -> bool {
        self.water[1] > 0
    }

    /// Whether that ice has thinned below one.
    #[must_use]
    pub fn river_thawed(&self) -> bool {
        self.water[1] < 0
    }

    /// Whether a flood on it has risen past a [watched depth](crate::Watch::with_flood_cm).
    #[must_use]
    pub fn flooded(&self) -> bool {
        self.water[2] > 0
    }

    /// Whether that flood has fallen below one.
    #[must_use]
    pub fn drained(&self) -> bool {
        self.water[2] < 0
    }

    fn frozen(&self, freeze_point: Option<f32>) -> [bool; 2] {
        [self.before, self.after].map(|cell| cell::is_frozen(cell[EFFECTIVE], freeze_point))
    }
}

fn values(cell: Cell) -> CellValues {
    let [temperature, moisture, snow_depth, effective_temperature] =
        [BASE, MOISTURE, SNOW, EFFECTIVE].map(|channel| from_byte(cell[channel]));
    CellValues { temperature, moisture, snow_depth, effective_temperature }
}
