//! What players put on the map: influences, shelter and new terrain.

use crate::climate::Climate;
use crate::grid::Op;
use crate::overlay::Influence;

macro_rules! methods {
    () => {
        /// Places an influence under a key of your choice. Setting the same key again moves or changes it. It lasts
        /// until it is removed, counts from the next step, and costs by its area.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, HeightMap, Influence, Region, SeasonCycle, SeasonOptions};
        ///
        /// let mut climate = ClimateGrid::simulate(&HeightMap::new(16, 16, vec![3.0; 256])?, &Default::default())?;
        /// climate.set_influence(1, Influence::new(Region::Disc { col: 4, row: 4, radius: 3.0 }).with_celsius(30.0))?;
        /// SeasonCycle::new(SeasonOptions::default().with_phase(0.0))?.apply(&mut climate);
        /// assert_eq!([4, 9].map(|col| climate.snow_depth(col, 4)), [0.0, 1.0]);
        /// # Ok::<(), frostline::Error>(())
        /// ```
        ///
        /// # Errors
        /// One of its numbers is not finite, or its softness is out of range.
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
            if !share.is_nan() && region.runs(self.engine_head().placement).next().is_some() {
                self.engine_run(Op::Shelter(Box::new((region, to_byte(share.into())))));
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
        /// if its level crosses 0, and new water is sea if it touches the sea or the edge of a map that is no
        /// tile. The climate of the land around does not change: a new range casts no rain shadow.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, HeightMap};
        ///
        /// let mut map = HeightMap::new(32, 32, vec![0.0; 1024])?;
        /// let mut climate = ClimateGrid::simulate(&map, &Default::default())?;
        /// climate.terraform(&mut map, [10, 10], &HeightMap::new(5, 5, vec![4.0; 25])?)?;
        ///
        /// let [plain, hill] = [2, 12].map(|col| climate.normals(col, 12).unwrap().celsius[6]);
        /// assert!(hill < plain - 10.0 && map.level(12, 12) == Some(4.0));
        /// # Ok::<(), frostline::Error>(())
        /// ```
        ///
        /// # Errors
        /// `map` has another size or place; outside the rectangle it has other heights than the climate, as after an
        /// undo that left the map out ([`Error::WrongMap`]); or the climate is classic and the whole of its temperature
        /// was set by hand. Neither the map nor the climate changes then.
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
        climate.engine_run(Op::Influence(Box::new((key, [old, new]))));
    }
    old
}
