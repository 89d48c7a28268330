//! What players put on the map: influences, shelter and new terrain.

use std::sync::Arc;

use crate::climate::Climate;
use crate::grid::Op;
use crate::overlay::Influence;

macro_rules! methods {
    () => {
        /// Places an influence under a key of your choice. Setting the same key again moves or changes it. It lasts
        /// until it is removed, and costs by its area. Under the simulation each cell gets it for just the time that it
        /// was covered, from the time of the last step.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, HeightMap, Influence, Region, SeasonCycle, SeasonOptions};
        ///
        /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(16, 16, vec![1650.0; 256])?, &Default::default())?;
        /// climate.set_influence(1, Influence::campfire(Region::Disc { col: 4, row: 4, radius: 3.0 }))?;
        /// SeasonCycle::new(SeasonOptions::default().with_phase(0.0))?.apply(&mut climate);
        /// assert_eq!([4, 9].map(|col| climate.snow_depth(col, 4)), [0.0, 1.0]);
        /// # Ok::<(), frostline::Error>(())
        /// ```
        ///
        /// # Errors
        /// One of its numbers is not finite, or its softness or blizzard is out of range.
        fn set_influence(&mut self, key: u64, influence: Influence) -> Result<()> {
            influence.validate()?;
            change_influence(self, key, Some(influence));
            Ok(())
        }

        /// Takes an influence away, and returns it if there was one. The snow and ice that it made or melted stay.
        fn remove_influence(&mut self, key: u64) -> Option<Influence> {
            change_influence(self, key, None)
        }

        /// The influence that was last set under a key, at once on the GPU too.
        fn influence(&self, key: u64) -> Option<Influence> {
            self.engine_head().influences.get(key).copied()
        }

        /// Every influence with its key, in the order of the keys.
        fn influences(&self) -> Vec<(u64, Influence)> {
            self.engine_head().influences.all()
        }

        /// Keeps a share of snow and rain off a region, from the next step: 1 for a roof, less for trees, and 0 for
        /// open sky again. It is clamped to 0 to 1, and NaN does nothing.
        ///
        /// Under the simulation, snow that already lies there stays until it melts or you clear it. Under classic
        /// it eases away. So put up the roofs that a game starts with before the first step.
        fn set_shelter_in(&mut self, region: Region, share: f32) {
            if !share.is_nan() {
                let numbers = Numbers::Set(to_byte(share.into()).into());
                fields::shelter(self, Amounts { region, numbers }, 0);
            }
        }

        /// The share of snow and rain that is kept off a cell. On the GPU it trails, like any read of a cell.
        fn shelter(&self, col: i32, row: i32) -> f32 {
            let grid = self.grid();
            from_byte(grid.site(col, row).overlay(grid.meta.model.overlay_plane()).shelter as u8)
        }

        /// Gives a rectangle from `origin` (column, row) the levels of `patch`, and its surfaces if it has any, in
        /// both `map` and this climate. It costs that rectangle. `map` must be the one that the climate is of, and
        /// is what a [`Save`](crate::Save) then needs. A map that the climate has not met, such as one made again from
        /// your own heights, costs one pass over it to check that.
        ///
        /// Snow and ice stay, and follow from the next step. Without surfaces in `patch`, a cell changes its own only
        /// if its level crosses 0, and new water is sea if it touches the sea or the edge of the world. Slopes,
        /// slides, drifts and shores within 8 cells change at once. What is further off waits for [`resurvey`](Self::resurvey).
        ///
        /// The patch may be in metres or in levels, whichever the map is in. Give one that lies within 8 cells of a tile's
        /// border to each tile, whole, at its place in that tile's own columns and rows.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, HeightMap};
        ///
        /// let mut map = HeightMap::from_metres(32, 32, vec![0.0; 1024])?;
        /// let mut climate = ClimateGrid::simulate(&map, &Default::default())?;
        /// climate.terraform(&mut map, [10, 10], &HeightMap::from_metres(5, 5, vec![2200.0; 25])?)?;
        ///
        /// let [plain, hill] = [2, 12].map(|col| climate.normals(col, 12).unwrap().celsius[6]);
        /// assert!(hill < plain - 10.0 && map.level(12, 12) == Some(2200.0));
        /// # Ok::<(), frostline::Error>(())
        /// ```
        ///
        /// # Errors
        /// `map` has another size or place; outside the rectangle it has other heights than the climate, as after an
        /// undo that left the map out ([`WrongMap`](crate::Error::WrongMap)); or the climate is classic and the whole of its temperature
        /// was set by hand; or the patch is higher than [`ClimateGrid::simulate`] allows. Neither the map nor the climate changes then.
        fn terraform(
            &mut self,
            map: &mut HeightMap,
            origin: [i32; 2],
            patch: &HeightMap,
        ) -> Result<()> {
            terraform::terraform(self, map, origin, patch)
        }
    };
}
pub(crate) use methods;

/// Returns what the key had before. A call that changes nothing does not count as a version.
pub fn change_influence(
    climate: &mut (impl Climate + ?Sized),
    key: u64,
    new: Option<Influence>,
) -> Option<Influence> {
    let old = climate.influence(key);
    if old != new {
        climate.engine_run(Op::Influence(Arc::new((key, [old, new]))));
    }
    old
}
