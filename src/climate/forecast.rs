//! What a cell will be like, and when.

use std::ops::Range;

use super::Climate;
use super::methods::simulated::simulated;
use crate::base::cell::{from_byte, is_frozen};
use crate::base::error::Result;
use crate::base::options::check;
use crate::model::simulation::ground::Sample;
use crate::model::simulation::{Conditions, River, Totals};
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
    /// Under the simulation, that is also what playing through gives, as far ahead as that step is [exact](crate::Stepped).
    ///
    /// On the GPU it starts from the mirror, so an edit counts once the mirror has it. `None` off the map, or for days that `advance_days` refuses.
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
        let bytes =
            climate.grid().meta.model.forecast(&climate.grid().site(col, row), self, days)?;
        let [snow_depth, effective_temperature] = bytes.map(from_byte);
        Some(Forecast { snow_depth, effective_temperature })
    }

    /// The days until the [`forecast`](Self::forecast) first has a liquid frozen at a cell: 0 if it
    /// has now, and `None` if it does not in the coming year, or off the map.
    #[must_use]
    pub fn days_until_frozen(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
        freeze_point: Option<f32>,
    ) -> Option<f64> {
        let frozen = |effective: u8| is_frozen(effective, freeze_point);
        climate.grid().meta.model.days_until(&climate.grid().site(col, row), self, &frozen)
    }

    /// The days until the [`forecast`](Self::forecast) first has a liquid open at a cell: 0 if it has
    /// now, and `None` if it does not in the coming year, or off the map.
    #[must_use]
    pub fn days_until_thawed(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
        freeze_point: Option<f32>,
    ) -> Option<f64> {
        let open = |effective: u8| !is_frozen(effective, freeze_point);
        climate.grid().meta.model.days_until(&climate.grid().site(col, row), self, &open)
    }

    /// The [`conditions`](Climate::conditions) that go with a [`forecast`](Self::forecast). `None` under
    /// classic too.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle};
    ///
    /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(1, 1, vec![1100.0])?, &Default::default())?;
    /// let mut seasons = SeasonCycle::default();
    /// seasons.apply(&mut climate);
    /// let promised = seasons.forecast_conditions(&climate, 0, 0, 5.5);
    ///
    /// seasons.advance_days(5.5)?;
    /// seasons.apply(&mut climate);
    /// assert_eq!(climate.conditions(0, 0), promised);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    #[must_use]
    pub fn forecast_conditions(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
        days: f64,
    ) -> Option<Conditions> {
        let grid = climate.grid();
        let (then, sample) =
            grid.meta.model.simulation()?.forecast(&grid.site(col, row), self, days, true)?;
        Some(then.conditions(&grid.planes, &sample))
    }

    /// The [`river`](Climate::river) that goes with a [`forecast`](Self::forecast). `None` where there is no river too.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle};
    ///
    /// let valley = (0..32 * 32).map(|at| 900.0 - (at / 32) as f32 + 9.0 * ((at % 32) as f32 - 9.0).abs());
    /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(32, 32, valley.collect())?, &Default::default())?;
    /// let mut seasons = SeasonCycle::default();
    /// seasons.apply(&mut climate);
    /// let promised = seasons.forecast_river(&climate, 9, 30, 2.5).unwrap();
    ///
    /// seasons.advance_days(2.5)?;
    /// seasons.apply(&mut climate);
    /// assert_eq!(climate.river(9, 30), Some(promised));
    /// # Ok::<(), frostline::Error>(())
    /// ```
    #[must_use]
    pub fn forecast_river(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
        days: f64,
    ) -> Option<River> {
        let grid = climate.grid();
        climate.river(col, row)?;
        let (then, sample) =
            grid.meta.model.simulation()?.forecast(&grid.site(col, row), self, days, true)?;
        then.rivers.at([sample.col, sample.row], &sample.ground())
    }

    /// A cell's weather over a span of game days, counted from now: `-7.0..0.0` is the last week, and `0.0..1.0` the coming
    /// day. It takes time in proportion to the span, and needs no step.
    ///
    /// The days have the weather that you had set at the time, as far back as your last 1,024 changes. The options, the
    /// cell's influences and its shelter count as they are now, but fires and blizzards count only for the days to come.
    ///
    /// ```
    /// use frostline::{ClimateGrid, HeightMap, SeasonCycle, SeasonOptions};
    ///
    /// let farm = ClimateGrid::simulate(&HeightMap::from_metres(1, 1, vec![200.0])?, &Default::default())?;
    /// let seasons = SeasonCycle::new(SeasonOptions::default().with_days_per_year(112.0).with_phase(0.5))?;
    /// let last_week = seasons.totals(&farm, 0, 0, -7.0..0.0)?;
    /// assert!(last_week.frost_days == 0 && last_week.growing_degree_days > 50.0);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// The climate is classic; the cell is off the map; or the span is empty, is over 40,000 days long, or starts more than
    /// 10⁹ days away.
    pub fn totals(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
        days: Range<f64>,
    ) -> Result<Totals> {
        let grid = climate.grid();
        let state = simulated(&grid.meta, "totals")?;
        check("the first day", days.start, -1e9..=1e9)?;
        check("the span in days", days.end - days.start, 1e-6..=4e4)?;
        check("row", row.into(), 0.0..=f64::from(grid.height() - 1))?;
        let expected = || format!("from 0 to {}", grid.width() - 1);
        let off_the_map =
            || crate::Error::OutOfRange { name: "col", value: col.into(), expected: expected() };
        Ok(state.totals(
            (&grid.planes, &grid.meta.influences),
            &Sample::of(&grid.site(col, row)).ok_or_else(off_the_map)?,
            self,
            days,
        ))
    }

    /// The days until a lake or sea first has ice of at least `cm`: 0 if it has now, and `None` if it does not in
    /// the coming year, off the map, or under classic.
    ///
    /// Like the other `days_until_` calls under the simulation, it plays every tick. So a skip to the answer reaches
    /// it only roughly if that step is not [exact](crate::Stepped).
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle, Surface};
    ///
    /// let tarn = HeightMap::from_metres(1, 1, vec![1100.0])?.with_surfaces(vec![Surface::Lake])?;
    /// let mut climate = ClimateGrid::simulate(&tarn, &Default::default())?;
    /// let mut seasons = SeasonCycle::default();
    /// seasons.set_phase(0.6)?;
    /// seasons.apply(&mut climate);
    ///
    /// seasons.advance_days(seasons.days_until_ice(&climate, 0, 0, 20.0).unwrap())?;
    /// seasons.apply(&mut climate);
    /// assert!(climate.conditions(0, 0).unwrap().ice_cm >= 20.0);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    #[must_use]
    pub fn days_until_ice(
        &self,
        climate: &(impl Climate + ?Sized),
        col: i32,
        row: i32,
        cm: f32,
    ) -> Option<f64> {
        let grid = climate.grid();
        climate.surface(col, row).filter(|&surface| surface != crate::Surface::Land)?;
        let is_thick = |_: u8, ice: f32| ice > 0.0 && ice >= cm;
        grid.meta.model.simulation()?.days_until(&grid.site(col, row), self, &is_thick)
    }
}
