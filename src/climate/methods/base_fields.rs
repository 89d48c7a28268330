//! Classic's base temperature and moisture, set by hand.

use std::sync::Arc;

use super::edits::edit;
use crate::base::cell::BASE;
use crate::base::error::{Error, Result};
use crate::climate::Climate;
use crate::edit::{Edit, Rectangle};
use crate::map::Recipe;

macro_rules! methods {
    () => {
        /// The options that rebuild base temperature from the map, or `None` once it has been set by hand.
        #[doc(alias = "temperatureOptions")]
        fn temperature_options(&self) -> Option<&TemperatureOptions> {
            intact_recipe(self, BASE).map(|recipe| &recipe.temperature)
        }

        /// The seed and options that [`ClimateGrid::generate`] made moisture from, or `None` if it did
        /// not, or moisture or the whole of temperature has since been set by hand.
        fn moisture_options(&self) -> Option<(u64, &MoistureOptions)> {
            let seeded = intact_recipe(self, MOISTURE)?.moisture.as_ref()?;
            Some((seeded.seed, &seeded.options))
        }

        /// Replaces base temperature with one value a cell, row by row, and forgets the recorded
        /// options. The hemisphere stays.
        ///
        /// # Errors
        /// The length is wrong, a value is not finite, or the climate is simulated.
        #[doc(alias = "setTemperature")]
        fn set_temperature(&mut self, values: &[f32]) -> Result<()> {
            self.set_temperature_in([0, 0], [self.width(), self.height()], values)
        }

        /// Replaces moisture with one value a cell, row by row.
        ///
        /// # Errors
        /// The length is wrong, a value is not finite, or the climate is simulated.
        #[doc(alias = "setMoisture")]
        fn set_moisture(&mut self, values: &[f32]) -> Result<()> {
            self.set_moisture_in([0, 0], [self.width(), self.height()], values)
        }

        /// Replaces base temperature in a rectangle of `size` cells from `origin` (column, row), at the
        /// cost of that rectangle. What lies off the map is left out. The seasonal values follow at the
        /// next step.
        ///
        /// # Errors
        /// `values` does not hold one finite number for each cell of the rectangle, or the climate is
        /// simulated.
        fn set_temperature_in(
            &mut self,
            origin: [i32; 2],
            size: [u32; 2],
            values: &[f32],
        ) -> Result<()> {
            write_base(self, ("temperature", BASE), origin, size, values)
        }

        /// [`set_temperature_in`](Self::set_temperature_in), for moisture.
        ///
        /// # Errors
        /// `values` does not hold one finite number for each cell of the rectangle, or the climate is
        /// simulated.
        fn set_moisture_in(
            &mut self,
            origin: [i32; 2],
            size: [u32; 2],
            values: &[f32],
        ) -> Result<()> {
            write_base(self, ("moisture", MOISTURE), origin, size, values)
        }
    };
}
pub(crate) use methods;

pub fn intact_recipe(climate: &(impl Climate + ?Sized), channel: usize) -> Option<&Recipe> {
    climate.engine_head().model.recipe().filter(|recipe| recipe.edited[channel].is_none())
}

pub fn write_base(
    climate: &mut (impl Climate + ?Sized),
    field: (&'static str, usize),
    origin: [i32; 2],
    size: [u32; 2],
    values: &[f32],
) -> Result<()> {
    if climate.simulation_options().is_some() {
        let call = if field.1 == BASE { "set_temperature" } else { "set_moisture" };
        let reason = "the simulation works that out from the terrain; use terraform or set_simulation_options";
        return Err(Error::WrongModel { call, reason });
    }
    let field = Rectangle::new(&climate.engine_head().placement, field, origin, size, values)?;
    edit(climate, field.map(Arc::new).map(Edit::Rectangle));
    Ok(())
}
