//! The calls that change every cell at once.

macro_rules! methods {
    () => {
        /// Removes all snow and thaws everything. Under classic, effective temperature becomes 1, and the base
        /// fields stay.
        #[doc(alias = "clearSeasonal")]
        fn clear_seasonal(&mut self) {
            edits::fill(self, Fill::ClearSeasonal);
        }

        /// Sets every byte to 0 and forgets the recorded options, the influences and the shelter. The hemisphere
        /// stays.
        ///
        /// A simulated climate keeps its terrain, and is as it was when it was made.
        fn reset(&mut self) {
            edits::fill(self, Fill::Reset);
        }

        /// Replaces snow and effective temperature with those of an `HXCL` blob, from
        /// [`ClimateGrid::serialize`] or from hex-world. The base fields stay.
        ///
        /// # Errors
        /// The bytes are not such a blob, or it is of a newer version, for another map size, cut short
        /// or too long.
        fn load(&mut self, blob: &[u8]) -> Result<()> {
            edits::load(self, hxcl::read(blob, self.grid().size())?)
        }

        /// [`load`](Self::load) from base64: standard or URL-safe, padded or not, wrapped or not.
        ///
        /// # Errors
        /// Those of `load`, or the text is not base64.
        #[doc(alias = "loadBase64")]
        fn load_base64(&mut self, text: &str) -> Result<()> {
            self.load(&text::decode(text)?)
        }

        /// Becomes `grid`, as a quick-load or an undo does. It counts as one edit, so the
        /// [`version`](Self::version) grows by one and is not `grid`'s.
        ///
        /// # Errors
        /// `grid` has another size or another model, or is simulated in a world of another size.
        fn replace(&mut self, grid: ClimateGrid) -> Result<()> {
            self.engine_run(grid.into_replacement(self.engine_head())?);
            Ok(())
        }
    };
}
pub(crate) use methods;
