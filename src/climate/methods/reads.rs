//! Reads of the texture's four bytes, under either model.

use crate::base::cell::from_byte;
use crate::climate::Climate;

macro_rules! methods {
    () => {
        /// Base temperature, 0 polar to 1 equatorial. The seasons do not change it. Under the simulation it is
        /// the warmest month, as `0.12 + °C / 37`.
        fn temperature(&self, col: i32, row: i32) -> f32 {
            read(self, col, row, BASE)
        }

        /// Moisture, 0 dry to 1 wet. Under the simulation it follows the [soil's water](crate::Conditions::soil_water).
        fn moisture(&self, col: i32, row: i32) -> f32 {
            read(self, col, row, MOISTURE)
        }

        /// Snow depth, 0 bare to 1 deep.
        #[doc(alias = "snowDepth")]
        fn snow_depth(&self, col: i32, row: i32) -> f32 {
            read(self, col, row, SNOW)
        }

        /// Temperature with the season taken into account. Under the simulation it is that of the ground or
        /// water, which follows the air slowly, as `0.12 + °C / 37`.
        #[doc(alias = "effectiveTemperature")]
        fn effective_temperature(&self, col: i32, row: i32) -> f32 {
            read(self, col, row, EFFECTIVE)
        }

        /// Whether a liquid is frozen here: the effective temperature is at or below its freeze point.
        /// Never off the map, and never with no freeze point or a negative one.
        #[doc(alias = "isFrozen")]
        fn is_frozen(&self, col: i32, row: i32, freeze_point: Option<f32>) -> bool {
            let cell = self.grid().cell(col, row);
            cell.is_some_and(|cell| cell::is_frozen(cell[EFFECTIVE], freeze_point))
        }

        /// How much of a region is under snow, or frozen. It costs the region's cells.
        fn summary(&self, region: Region) -> Summary {
            let grid = self.grid();
            Summary::of(
                region
                    .runs(grid.meta.placement)
                    .flat_map(|run| &grid.planes.first.row(run.row)[run.cols])
                    .copied(),
            )
        }

        /// The same for a list of `(col, row)`, such as a province or a lake. Those off the map are left out.
        fn summary_of(&self, cells: &[(i32, i32)]) -> Summary {
            Summary::of(cells.iter().filter_map(|&(col, row)| self.grid().cell(col, row)))
        }
    };
}
pub(crate) use methods;

pub fn read(climate: &(impl Climate + ?Sized), col: i32, row: i32, channel: usize) -> f32 {
    climate.grid().cell(col, row).map_or(0.0, |cell| from_byte(cell[channel]))
}
