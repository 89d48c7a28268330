//! The calls that only the simulation answers.

use crate::base::error::{Error, Result};
use crate::grid::Meta;
use crate::model::simulation::State;

macro_rules! methods {
    () => {
        /// The air and the ground at a cell, in real units, as of the last step that reads see. `None` off the
        /// map, and under classic.
        fn conditions(&self, col: i32, row: i32) -> Option<Conditions> {
            let grid = self.grid();
            Some(
                grid.meta
                    .model
                    .simulation()?
                    .conditions(&grid.planes, &Sample::of(&grid.site(col, row))?),
            )
        }

        /// The sun, the sky, the fog and the wind for a camera at a cell, which looks out from under any roof there. `None` off
        /// the map, and under classic.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle, SeasonOptions};
        ///
        /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(1, 1, vec![0.0])?, &Default::default())?;
        /// SeasonCycle::new(SeasonOptions::default().with_phase(0.5))?.apply(&mut climate); // midnight
        /// assert_eq!(climate.lighting(0, 0).unwrap().sun_colour, [0.0; 3]);
        /// # Ok::<(), frostline::Error>(())
        /// ```
        fn lighting(&self, col: i32, row: i32) -> Option<Lighting> {
            let grid = self.grid();
            let (state, mut sample) =
                (grid.meta.model.simulation()?, Sample::of(&grid.site(col, row))?);
            sample.cells[PLANES][SHELTER] = 0;
            Some(Lighting::new(&state.conditions(&grid.planes, &sample), state.world.cell_metres()))
        }

        /// Whether a cell is land, lake or sea. It costs one look-up. `None` off the map, and under classic.
        #[doc(alias = "is_water")]
        fn surface(&self, col: i32, row: i32) -> Option<Surface> {
            let grid = self.grid();
            grid.meta.model.simulation()?;
            Some(Ground::on(grid.planes.cell(TERRAIN, grid.site(col, row).index()?)).kind())
        }

        /// A cell's average year, and its biome. `None` off the map, and under classic.
        fn normals(&self, col: i32, row: i32) -> Option<Normals> {
            let grid = self.grid();
            let (state, sample) =
                (grid.meta.model.simulation()?, Sample::of(&grid.site(col, row))?);
            Some(state.world.normals(&sample, state.lies.at(sample.col, sample.row)))
        }

        /// The options in force; `None` under classic.
        fn simulation_options(&self) -> Option<&SimulationOptions> {
            self.engine_head().model.simulation().map(|state| &state.world.options)
        }

        /// Carries on under other options, as when a difficulty setting changes. `map` is the one that the climate is of.
        ///
        /// It keeps the ground, the time, the weather that you set, the influences and the shelter. The normal year and
        /// the sky become those of the new options. That includes a [`resurvey`](Self::resurvey), unless only the `seed`, the
        /// `storminess` or the `ticks_per_day` differ.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, Field, HeightMap, Region, SimulationOptions};
        ///
        /// let (map, easy) = (HeightMap::from_metres(8, 8, vec![900.0; 64])?, SimulationOptions::default());
        /// let mut climate = ClimateGrid::simulate(&map, &easy)?;
        /// climate.set_field_in(Field::SnowCm, Region::Disc { col: 4, row: 4, radius: 2.0 }, 80.0)?;
        ///
        /// climate.set_simulation_options(&map, easy.with_warmer_celsius(-20.0))?;
        /// assert!(climate.normals(4, 4).unwrap().celsius[6] < 0.0);
        /// assert_eq!(climate.conditions(4, 4).unwrap().snow_cm, 80.0);
        /// # Ok::<(), frostline::Error>(())
        /// ```
        ///
        /// # Errors
        /// Those of [`ClimateGrid::simulate`]; the map has another size or other heights; or the climate is classic.
        fn set_simulation_options(
            &mut self,
            map: &HeightMap,
            options: SimulationOptions,
        ) -> Result<()> {
            terraform::retune(self, map, Some(options))
        }

        /// Brings the far effects of [terraforming](Self::terraform) up to date: shade, rain shadows, long slides of snow,
        /// rivers, and which waters are seas. It keeps the ground and all that was placed, and the rest is then what a new climate of
        /// `map` would have. It takes a pass over the map. Give a tile one that is newly cut from its whole map.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, HeightMap};
        ///
        /// let mut map = HeightMap::from_metres(64, 8, vec![0.0; 512])?;
        /// let mut climate = ClimateGrid::simulate(&map, &Default::default())?;
        /// climate.terraform(&mut map, [20, 0], &HeightMap::from_metres(4, 8, vec![2500.0; 32])?)?;
        /// let before = climate.normals(50, 4).unwrap().precipitation_mm;
        ///
        /// climate.resurvey(&map)?;
        /// assert!(climate.normals(50, 4).unwrap().precipitation_mm < before / 2.0);
        /// # Ok::<(), frostline::Error>(())
        /// ```
        ///
        /// # Errors
        /// The map has another size or other heights, there is no memory for the pass, or the climate is classic.
        fn resurvey(&mut self, map: &HeightMap) -> Result<()> {
            terraform::retune(self, map, None)
        }

        /// What [`set_weather`](Self::set_weather) last set, at once on the GPU too.
        fn weather(&self) -> Option<Weather> {
            self.engine_head().model.simulation()?.script.latest()
        }

        /// Puts your own weather in place of the simulation's, over the whole map, until you set `None`. It
        /// [fades in](Weather::fade_hours) from the time of the last step, and the ground has it from each row's next tick. Set before
        /// the first step, it has lasted all year.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle, Weather};
        ///
        /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(1, 1, vec![0.0])?, &Default::default())?;
        /// let mut seasons = SeasonCycle::default();
        /// seasons.apply(&mut climate);
        ///
        /// climate.set_weather(Some(Weather::new(-10.0, 4.0)))?;
        /// seasons.advance_days(0.25)?; // of a year of eight days, so 11.4 real ones
        /// seasons.apply(&mut climate);
        /// assert_eq!(climate.conditions(0, 0).unwrap().snow_water_mm.round(), 46.0);
        /// # Ok::<(), frostline::Error>(())
        /// ```
        ///
        /// # Errors
        /// The climate is classic, or a value is out of range.
        fn set_weather(&mut self, weather: Option<Weather>) -> Result<()> {
            simulated(self.engine_head(), "set_weather")?;
            weather.iter().try_for_each(Weather::validate)?;
            self.engine_run(Op::Weather(weather.map(Arc::new)));
            Ok(())
        }
    };
}
pub(crate) use methods;

/// Refuses `call` under classic.
pub fn simulated<'a>(meta: &'a Meta, call: &'static str) -> Result<&'a State> {
    let reason = "only the simulation has it; make the climate with ClimateGrid::simulate";
    meta.model.simulation().ok_or(Error::WrongModel { call, reason })
}
