//! The trait that gameplay is written against, and the calls that take one.

mod apply;
mod fields;
mod forecast;
mod grid;
mod methods;
mod offset;
mod place;
mod summary;
mod terraform;

use std::sync::Arc;

pub use apply::Stepped;
pub use forecast::Forecast;
use methods::base_fields::{intact_recipe, write_base};
use methods::edits;
use methods::reads::read;
use methods::simulated::simulated;
use methods::world::change_influence;
pub use summary::Summary;

use crate::base::cell::{self, BASE, EFFECTIVE, MOISTURE, SNOW, from_byte, to_byte};
use crate::base::error::Result;
use crate::base::options::{FINITE, check};
use crate::blob::{hxcl, text};
use crate::edit::{Amounts, Fill, Numbers, Region};
use crate::grid::{ClimateGrid, Meta, Op};
use crate::map::{HeightMap, MoistureOptions, Surface, TemperatureOptions};
use crate::model::simulation::ground::{Ground, PLANES, Sample, TERRAIN};
use crate::model::simulation::{
    Conditions, Field, Lighting, Normals, River, SimulationOptions, Weather,
};
use crate::overlay::{Influence, SHELTER};
use crate::store::{CellChange, Watch};

/// What an engine supplies. It cannot be named outside the crate, which seals [`Climate`].
pub trait Engine {
    /// What the climate remembers as of the latest call, which may be ahead of its `grid`.
    #[doc(hidden)]
    fn engine_head(&self) -> &Meta;
    /// A cell of the model's terrain plane. What it took from the map is as of the latest call.
    #[doc(hidden)]
    fn engine_terrain(&self, index: usize) -> cell::Cell;

    /// A simulated climate's plane of paint, as of the latest operation.
    fn engine_paint(&self) -> &crate::store::Layer;
    #[doc(hidden)]
    fn engine_run(&mut self, op: Op);
}

/// The bytes that a climate holds, from [`Climate::memory`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// Host memory: the cells, the plan of what can change, and copies kept for snapshots.
    pub host: u64,
    /// Edits and steps that the mirror has not yet reached, on the host or the device.
    pub queued: u64,
    /// Device memory: the texture, and the buffers that jobs read and write.
    pub device: u64,
    /// Mappable memory for readbacks.
    pub staging: u64,
}

/// A map's climate, on the GPU (`ClimateData`) or in host memory ([`ClimateGrid`]).
///
/// The texture's values run from 0 to 1 in steps of 1/255, and a [`Field`] is in real units. Reads off the map give 0, and writes off the map do
/// nothing. On the GPU, cell reads come from the mirror, so they trail edits and steps by a frame or
/// two; [`sync`](Self::sync) closes the gap. The trait is sealed.
///
/// ```
/// use frostline::{Climate, ClimateGrid, WATER_FREEZE_POINT};
///
/// fn move_cost(climate: &impl Climate, col: i32, row: i32, water: bool) -> Option<f32> {
///     let open_water = water && !climate.is_frozen(col, row, Some(WATER_FREEZE_POINT));
///     (!open_water).then(|| 1.0 + 2.0 * climate.snow_depth(col, row))
/// }
///
/// let mut climate = ClimateGrid::new(4, 4)?;
/// climate.set_snow_depth(1, 1, 1.0);
/// assert_eq!(move_cost(&climate, 1, 1, false), Some(3.0));
/// # Ok::<(), frostline::Error>(())
/// ```
pub trait Climate: Engine {
    /// The cells that reads see: a grid itself, or the mirror of a climate on the GPU. Clone it for a
    /// snapshot, or take its [`checksum`](ClimateGrid::checksum).
    fn grid(&self) -> &ClimateGrid;

    /// The number of columns.
    fn width(&self) -> u32 {
        self.grid().size().width
    }

    /// The number of rows.
    fn height(&self) -> u32 {
        self.grid().size().height
    }

    /// Whether the east edge meets the west, so that column -1 is the last. That is so for a map made
    /// [`with_wrap`](HeightMap::with_wrap), but not for a tile that is narrower than its world.
    fn has_seam(&self) -> bool {
        self.engine_head().placement.has_seam()
    }

    /// A row's latitude, 0 at a pole to 1 at the equator; 0 off the map.
    #[doc(alias = "latitudeAt")]
    fn latitude(&self, row: i32) -> f64 {
        let Meta { placement, model, .. } = self.engine_head();
        placement
            .size
            .index(0, row)
            .map_or(0.0, |_| model.hemisphere().latitude(placement.y(row as u32)))
    }

    methods::reads::methods!();
    methods::simulated::methods!();
    methods::rivers::methods!();
    methods::base_fields::methods!();
    methods::edits::methods!();
    methods::fields::methods!();
    methods::world::methods!();
    methods::whole::methods!();

    /// The cells whose reads differ from the last call, in row order, with their values then and now.
    ///
    /// [`watch`](Self::watch) says which changes count. Without one, they are water's freezing and thawing, and snow's
    /// coming and going; and the first call gives every cell that has gained snow or frost since the map was bare.
    /// The cost follows the changes, and none is missed however long you look away. A clone has no watch.
    ///
    /// Land freezes and thaws too, so ask for a change's [`surface`](Self::surface) if only water matters.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, WATER_FREEZE_POINT};
    ///
    /// let mut climate = ClimateGrid::new(8, 8)?; // all zero, so all frozen
    /// climate.set_effective_temperature(3, 5, 0.5);
    ///
    /// let changes = climate.take_changes();
    /// let thawed = changes.iter().filter(|change| change.thawed(Some(WATER_FREEZE_POINT)));
    /// assert!(thawed.map(|change| (change.col, change.row)).eq([(3, 5)]));
    /// # Ok::<(), frostline::Error>(())
    /// ```
    fn take_changes(&mut self) -> Vec<CellChange>;

    /// Has [`take_changes`](Self::take_changes) report only what `watch` names, from now on. Changes that
    /// have not been taken yet are forgotten.
    ///
    /// Changes are those that reads see. So on the GPU they include those of calls that the mirror has yet to reach.
    fn watch(&mut self, watch: Watch);

    /// The number of edits and steps so far. It grows when the call is made, alike on both types.
    fn version(&self) -> u64 {
        self.engine_head().version
    }

    /// Whether reads have caught up with [`version`](Self::version). A grid's always have.
    fn is_current(&self) -> bool {
        self.grid().meta.version == self.version()
    }

    /// Submits what is queued and blocks until reads have caught up. A grid has nothing to do.
    ///
    /// # Errors
    /// The device is lost, or an encoder holding an `update` is still unsubmitted.
    #[cfg(not(target_family = "wasm"))]
    fn sync(&mut self) -> Result<()>;

    /// [`sync`](Self::sync) without blocking the thread. It works on the web too, and under any executor.
    ///
    /// # Errors
    /// The device is lost, or an encoder holding an `update` is still unsubmitted.
    fn sync_async(&mut self) -> impl Future<Output = Result<()>>
    where
        Self: Sized;

    /// The memory that this climate holds now.
    fn memory(&self) -> Memory;
}
