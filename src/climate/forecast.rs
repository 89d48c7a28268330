//! What a cell will be like, and when.

use super::Climate;
use crate::base::cell::{from_byte, is_frozen};
use crate::model::Site;
use crate::season::SeasonCycle;

/// What [`SeasonCycle::apply`] will write to a cell on some day.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The snow depth, which eased snow moves toward.
    pub snow_depth: f32,
    /// The effective temperature.
    pub effective_temperature: f32,
}

impl SeasonCycle {
    /// Exactly what [`apply`](Self::apply) will write to a cell after
    /// [`advance_days(days)`](Self::advance_days), under the present options. It does no GPU work.
    ///
    /// On the GPU it takes base temperature from the mirror, so an edit of that counts once the mirror
    /// has it. `None` off the map, or for days that `advance_days` refuses.
    ///
    /// ```
    /// use frostline::{ClimateGrid, HeightMap, SeasonCycle, WATER_FREEZE_POINT};
    ///
    /// let climate = ClimateGrid::from_map(&HeightMap::new(1, 16, vec![0.0; 16])?, &Default::default())?;
    /// let seasons = SeasonCycle::default(); // mid-spring, of a year of eight days
    /// assert_eq!(seasons.forecast(&climate, 0, 3, 6.0).unwrap().snow_depth, 1.0);
    ///
    /// let water = Some(WATER_FREEZE_POINT);
    /// assert!(seasons.days_until_frozen(&climate, 0, 3, water).unwrap() < 6.0);
    /// assert_eq!(seasons.days_until_frozen(&climate, 0, 8, water), None); // the equator
    /// # Ok::<(), frostline::Error>(())
    /// ```
    #[must_use]
    pub fn forecast(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
        days: f64,
    ) -> Option<Forecast> {
        let bytes = climate.grid().meta.model.forecast(&site(climate, col, row), self, days)?;
        let [snow_depth, effective_temperature] = bytes.map(from_byte);
        Some(Forecast { snow_depth, effective_temperature })
    }

    /// The days until the [`forecast`](Self::forecast) first has a liquid frozen at a cell: 0 if it
    /// has now, and `None` for never or off the map.
    #[must_use]
    pub fn days_until_frozen(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
        freeze_point: Option<f32>,
    ) -> Option<f64> {
        let frozen = |[_, effective]: [u8; 2]| is_frozen(effective, freeze_point);
        climate.grid().meta.model.days_until(&site(climate, col, row), self, frozen)
    }

    /// The days until the [`forecast`](Self::forecast) first has a liquid open at a cell: 0 if it has
    /// now, and `None` for never or off the map.
    #[must_use]
    pub fn days_until_thawed(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
        freeze_point: Option<f32>,
    ) -> Option<f64> {
        let open = |[_, effective]: [u8; 2]| !is_frozen(effective, freeze_point);
        climate.grid().meta.model.days_until(&site(climate, col, row), self, open)
    }
}

fn site(climate: &(impl Climate + ?Sized), col: i32, row: i32) -> Site<'_> {
    let grid = climate.grid();
    Site { placement: &grid.meta.placement, planes: &grid.planes, cell: (col, row) }
}
