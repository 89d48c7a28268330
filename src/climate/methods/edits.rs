//! Edits of snow and effective temperature.

use crate::climate::Climate;
use crate::edit::Edit;
use crate::grid::Op;

macro_rules! methods {
    () => {
        /// Sets the snow of a region, clamped to 0 to 1. NaN does nothing.
        ///
        /// Under the simulation 1 is [`full_snow_cm`](SimulationOptions::full_snow_cm), so deeper snow is cut to that.
        /// Under classic, eased steps put the season's snow back in about 3 seconds.
        fn set_snow_in(&mut self, region: Region, depth: f32) {
            let brush = Brush::set(&self.engine_head().placement, region, depth);
            edit(self, brush.map(Box::new).map(Edit::Brush));
        }

        /// Adds to the snow of a region, or takes from it, to the nearest 1/255. NaN does nothing.
        ///
        /// Under the simulation one call adds or takes at most [`full_snow_cm`](SimulationOptions::full_snow_cm), so
        /// call it again for more. Under classic, eased steps put the season's snow back in about 3 seconds.
        ///
        /// On the GPU it adds to the texture's own value, so it never races the trailing mirror.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, Region};
        ///
        /// let mut climate = ClimateGrid::new(32, 32)?;
        /// climate.set_snow_in(Region::Rect { col: 0, row: 0, width: 32, height: 32 }, 1.0);
        /// climate.add_snow_in(Region::Disc { col: 16, row: 16, radius: 3.0 }, -0.8);
        /// assert_eq!((climate.snow_depth(19, 16), climate.snow_depth(20, 16)), (0.2, 1.0));
        /// # Ok::<(), frostline::Error>(())
        /// ```
        fn add_snow_in(&mut self, region: Region, amount: f32) {
            let brush = Brush::add(&self.engine_head().placement, region, amount);
            edit(self, brush.map(Box::new).map(Edit::Brush));
        }

        /// Sets one cell's snow, clamped to 0 to 1. NaN does nothing. Classic's later steps snap or ease it
        /// back; the simulation carries on from it.
        ///
        /// Under the simulation 1 is [`full_snow_cm`](SimulationOptions::full_snow_cm), so writing back what
        /// [`snow_depth`](Self::snow_depth) gave cuts deeper snow to that. [`add_snow_in`](Self::add_snow_in) keeps it.
        #[doc(alias = "setSnowDepth")]
        fn set_snow_depth(&mut self, col: i32, row: i32, depth: f32) {
            edit(
                self,
                Point::new(&self.engine_head().placement, col, row, SNOW, depth).map(Edit::Point),
            );
        }

        /// Sets one cell's effective temperature, clamped to 0 to 1. NaN does nothing. Under classic it lasts
        /// until the next step. Under the simulation it warms or chills the ground; on water it clears the ice
        /// or, at or below [`WATER_FREEZE_POINT`](crate::WATER_FREEZE_POINT), makes 1 cm for each 1/255.
        #[doc(alias = "setEffectiveTemperature")]
        fn set_effective_temperature(&mut self, col: i32, row: i32, temperature: f32) {
            let point = Point::new(&self.engine_head().placement, col, row, EFFECTIVE, temperature);
            edit(self, point.map(Edit::Point));
        }
    };
}
pub(crate) use methods;

/// An edit that would touch no cell is `None`, and does not count as a version.
pub fn edit(climate: &mut (impl Climate + ?Sized), edit: Option<Edit>) {
    if let Some(edit) = edit {
        climate.engine_run(Op::Edit(edit));
    }
}
