//! The calls that only the simulation answers.

macro_rules! methods {
    () => {
        /// The air and the ground at a cell, in real units, as of the last step that reads see. `None` off the
        /// map, and under classic.
        fn conditions(&self, col: i32, row: i32) -> Option<Conditions> {
            let grid = self.grid();
            Some(grid.meta.model.simulation()?.conditions(&Sample::of(&grid.site(col, row))?))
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
            Some(grid.meta.model.simulation()?.world.normals(&Sample::of(&grid.site(col, row))?))
        }

        /// The options that it was simulated with; `None` under classic.
        fn simulation_options(&self) -> Option<&SimulationOptions> {
            self.engine_head().model.simulation().map(|state| &state.world.options)
        }

        /// What [`set_weather`](Self::set_weather) last set, at once on the GPU too.
        fn weather(&self) -> Option<Weather> {
            self.engine_head().model.simulation()?.weather
        }

        /// Puts your own weather in place of the simulation's, over the whole map, until you set `None`. The
        /// air has it as soon as reads see this call, and the ground from each row's next tick. Step before you change it, or the time
        /// since the last step has the new weather too.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle, Weather};
        ///
        /// let mut climate = ClimateGrid::simulate(&HeightMap::new(1, 1, vec![0.0])?, &Default::default())?;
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
            if self.simulation_options().is_none() {
                let reason = "classic has no weather; make the climate with ClimateGrid::simulate";
                return Err(Error::WrongModel { call: "set_weather", reason });
            }
            weather.iter().try_for_each(Weather::validate)?;
            self.engine_run(Op::Weather(weather.map(Box::new)));
            Ok(())
        }
    };
}
pub(crate) use methods;
