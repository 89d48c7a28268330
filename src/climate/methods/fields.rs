//! Reads and edits in real units.

macro_rules! methods {
    () => {
        /// Fills `values` with one field of a rectangle of `size` cells from `origin` (column, row), row by row.
        /// Each is what [`conditions`](Self::conditions) gives, or 0 off the map. For a field that can be written, and for those of
        /// leaves and floods, that is far faster.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, Field, HeightMap, Region};
        ///
        /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(8, 8, vec![900.0; 64])?, &Default::default())?;
        /// climate.write_field(Field::SnowCm, [2, 5], [3, 1], &[10.0, 140.0, 600.0])?;
        /// climate.add_field_in(Field::SnowCm, Region::Disc { col: 3, row: 5, radius: 1.0 }, -45.5)?;
        ///
        /// let mut snow = [0.0; 3];
        /// climate.read_field(Field::SnowCm, [2, 5], [3, 1], &mut snow)?;
        /// assert_eq!(snow, [0.0, 94.5, 554.5]);
        /// # Ok::<(), frostline::Error>(())
        /// ```
        ///
        /// # Errors
        /// `values` does not have one place for each cell of the rectangle, or the model does not have the field.
        fn read_field(
            &self,
            field: Field,
            origin: [i32; 2],
            size: [u32; 2],
            values: &mut [f32],
        ) -> Result<()> {
            fields::read(self.grid(), field, (origin, size), values)
        }

        /// Gives each cell of such a rectangle its own value. What lies off the map is left out. Writing what a cell
        /// already reads changes nothing. Like any edit, what is written before the first step stands in place of the
        /// typical ground, zeroes included.
        ///
        /// # Errors
        /// `values` does not hold one number for each cell, or one is outside the [`Field`]'s range; the field cannot
        /// be written; or the model does not have it.
        fn write_field(
            &mut self,
            field: Field,
            origin: [i32; 2],
            size: [u32; 2],
            values: &[f32],
        ) -> Result<()> {
            fields::write(self, field, (origin, size), values)
        }

        /// Gives every cell of a region the same value.
        ///
        /// # Errors
        /// The value is outside the [`Field`]'s range, or the region's size is not finite; the field cannot be
        /// written; or the model does not have it.
        fn set_field_in(&mut self, field: Field, region: Region, value: f32) -> Result<()> {
            fields::set(self, field, region, value)
        }

        /// Adds to every cell of a region, or takes from it, as far as the [`Field`]'s range goes. Under the simulation, amounts too small
        /// for a cell to hold still add up. On the GPU it adds to the cell's own value, and not to the mirror's.
        ///
        /// # Errors
        /// The amount or the region's size is not finite; the field cannot be written; or the model does not have it.
        fn add_field_in(&mut self, field: Field, region: Region, amount: f32) -> Result<()> {
            check(field.name(), amount.into(), FINITE)?;
            region.validate()?;
            fields::add(self, field, region, amount.into())
        }
    };
}
pub(crate) use methods;
