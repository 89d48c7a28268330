//! The season at a place.

use super::Climate;
use crate::grid::Meta;
use crate::season::{SeasonCycle, SeasonState};

impl SeasonCycle {
    /// [`evaluate`](Self::evaluate) for one cell; `None` off the map. South of the equator the season is
    /// the opposite one: always under the simulation, and under classic with
    /// [`opposite_hemispheres`](crate::SeasonOptions::opposite_hemispheres). The phase and the year are the
    /// same everywhere.
    ///
    /// ```
    /// use frostline::{ClimateGrid, HeightMap, Season, SeasonCycle, SimulationOptions};
    ///
    /// let planet = ClimateGrid::simulate(&HeightMap::new(8, 4, vec![1.0; 32])?, &SimulationOptions::planet())?;
    /// let seasons = SeasonCycle::default();
    /// assert_eq!(seasons.evaluate_at(&planet, 0, 0).unwrap().season, Season::Spring);
    /// assert_eq!(seasons.evaluate_at(&planet, 0, 3).unwrap().to_string(), "Mid autumn");
    /// # Ok::<(), frostline::Error>(())
    /// ```
    #[must_use]
    #[doc(alias = "season_at")]
    pub fn evaluate_at(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
    ) -> Option<SeasonState> {
        let Meta { placement, model, .. } = climate.engine_head();
        placement.size.index(placement.col(col), row)?;
        let middle = placement.y(row as u32) + 0.5 / f64::from(placement.world[1]);
        Some(if model.tilt(self, middle) < 0.0 {
            self.evaluate_opposite()
        } else {
            self.evaluate()
        })
    }
}
