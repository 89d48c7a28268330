//! What a cell will be like, and when.

use super::Climate;
use crate::base::cell::{self, BASE, from_byte};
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
        let [snow_depth, effective_temperature] =
            self.goal_in(climate, col, row, days)?.map(from_byte);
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
        self.days_until(|days| {
            self.goal_in(climate, col, row, days)
                .is_some_and(|goal| cell::is_frozen(goal[1], freeze_point))
        })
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
        self.days_until(|days| {
            self.goal_in(climate, col, row, days)
                .is_some_and(|goal| !cell::is_frozen(goal[1], freeze_point))
        })
    }

    fn goal_in(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
        days: f64,
    ) -> Option<[u8; 2]> {
        let (grid, mut then) = (climate.grid(), self.clone());
        let base = grid.cell(col, row)?[BASE];
        then.advance_days(days).ok()?;
        Some(then.weather(grid.meta.hemisphere).goal(grid.meta.window.y(row as u32), base))
    }

    /// Temperature moves one way between solstices, so if `holds` ever does, it does at one of the
    /// next two, and turns true just once on the way there.
    fn days_until(&self, holds: impl Fn(f64) -> bool) -> Option<f64> {
        let [first, second] = self.days_to_solstices();
        let (mut not_yet, mut by) =
            [(0.0, 0.0), (0.0, first), (first, second)].into_iter().find(|&(_, by)| holds(by))?;
        for _ in 0..64 {
            let middle = f64::midpoint(not_yet, by);
            if holds(middle) { by = middle } else { not_yet = middle }
        }
        Some(by)
    }
}
