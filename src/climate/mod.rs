//! The trait that gameplay is written against, and the calls that take one.

mod apply;
mod forecast;
mod grid;
mod offset;
mod place;
mod summary;
mod terraform;

pub use forecast::Forecast;
pub use summary::Summary;

use crate::base::cell::{self, BASE, EFFECTIVE, MOISTURE, SNOW, from_byte, to_byte};
use crate::base::error::{Error, Result};
use crate::blob::{hxcl, text};
use crate::edit::{Brush, Edit, Fill, Load, Point, Rectangle, Region};
use crate::grid::{ClimateGrid, Meta, Op};
use crate::map::{HeightMap, MoistureOptions, Recipe, Surface, TemperatureOptions};
use crate::model::simulation::{
    Conditions, Normals, SimulationOptions, Spot, TERRAIN, Weather, surface_of,
};
use crate::overlay::Influence;
use crate::store::{CellChange, Watch};

/// What an engine supplies. It cannot be named outside the crate, which seals [`Climate`].
pub trait Engine {
    /// What the climate remembers as of the latest call, which may be ahead of its `grid`.
    #[doc(hidden)]
    fn engine_head(&self) -> &Meta;
    /// A cell of the model's terrain plane. What it took from the map is as of the latest call.
    #[doc(hidden)]
    fn engine_terrain(&self, index: usize) -> cell::Cell;
    #[doc(hidden)]
    fn engine_run(&mut self, op: Op);
}

/// The bytes that a climate holds, from [`Climate::memory`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// Host memory: the cells, the plan of what can change, and copies kept for snapshots.
    pub host: u64,
    /// Edits and steps that the GPU has not yet confirmed, on the host or the device.
    pub queued: u64,
    /// Device memory: the texture, and the buffers that jobs read and write.
    pub device: u64,
    /// Mappable memory for readbacks.
    pub staging: u64,
}

/// A map's climate, on the GPU (`ClimateData`) or in host memory ([`ClimateGrid`]).
///
/// Values run from 0 to 1 in steps of 1/255. Reads off the map give 0, and writes off the map do
/// nothing. On the GPU, cell reads come from the mirror, so they trail edits and steps by a frame or
/// two; [`sync`](Self::sync) closes the gap. The trait is sealed.
///
/// ```
/// use frostline::{Climate, ClimateGrid, WATER_FREEZE_POINT};
///
/// fn move_cost(climate: &impl Climate, col: i32, row: i32, water: bool) -> Option<f32> {
///     let open_water = water && !climate.is_frozen(col, row, Some(WATER_FREEZE_POINT));
///     (!open_water).then(|| 1.0 + 2.0 * climate.snow_depth(col, row))
/// }
///
/// let mut climate = ClimateGrid::new(4, 4)?;
/// climate.set_snow_depth(1, 1, 1.0);
/// assert_eq!(move_cost(&climate, 1, 1, false), Some(3.0));
/// # Ok::<(), frostline::Error>(())
/// ```
pub trait Climate: Engine {
    /// The cells that reads see: a grid itself, or the mirror of a climate on the GPU. Clone it for a
    /// snapshot, or take its [`checksum`](ClimateGrid::checksum).
    fn grid(&self) -> &ClimateGrid;

    /// The number of columns.
    fn width(&self) -> u32 {
        self.grid().size().width
    }

    /// The number of rows.
    fn height(&self) -> u32 {
        self.grid().size().height
    }

    /// Whether the east edge meets the west, so that column -1 is the last. That is so for a map made
    /// [`with_wrap`](HeightMap::with_wrap), but not for a tile that is narrower than its world.
    fn has_seam(&self) -> bool {
        self.engine_head().placement.has_seam()
    }

    /// Base temperature, 0 polar to 1 equatorial. The seasons do not change it. Under the simulation it is
    /// the warmest month, as `0.12 + °C / 37`.
    fn temperature(&self, col: i32, row: i32) -> f32 {
        read(self, col, row, BASE)
    }

    /// Moisture, 0 dry to 1 wet.
    fn moisture(&self, col: i32, row: i32) -> f32 {
        read(self, col, row, MOISTURE)
    }

    /// Snow depth, 0 bare to 1 deep.
    #[doc(alias = "snowDepth")]
    fn snow_depth(&self, col: i32, row: i32) -> f32 {
        read(self, col, row, SNOW)
    }

    /// Temperature with the season taken into account. Under the simulation it is that of the ground or
    /// water, which follows the air slowly, as `0.12 + °C / 37`.
    #[doc(alias = "effectiveTemperature")]
    fn effective_temperature(&self, col: i32, row: i32) -> f32 {
        read(self, col, row, EFFECTIVE)
    }

    /// Whether a liquid is frozen here: the effective temperature is at or below its freeze point.
    /// Never off the map, and never with no freeze point or a negative one.
    #[doc(alias = "isFrozen")]
    fn is_frozen(&self, col: i32, row: i32, freeze_point: Option<f32>) -> bool {
        let cell = self.grid().cell(col, row);
        cell.is_some_and(|cell| cell::is_frozen(cell[EFFECTIVE], freeze_point))
    }

    /// The air and the ground at a cell, in real units, as of the last step that reads see. `None` off the
    /// map, and under classic.
    fn conditions(&self, col: i32, row: i32) -> Option<Conditions> {
        let grid = self.grid();
        Some(grid.meta.model.simulation()?.conditions(Spot::of(&grid.site(col, row))?))
    }

    /// Whether a cell is land, lake or sea. It costs one look-up. `None` off the map, and under classic.
    #[doc(alias = "is_water")]
    fn surface(&self, col: i32, row: i32) -> Option<Surface> {
        let grid = self.grid();
        grid.meta.model.simulation()?;
        Some(surface_of(grid.planes[TERRAIN].cells()[grid.site(col, row).index()?]))
    }

    /// A cell's average year, and its biome. `None` off the map, and under classic.
    fn normals(&self, col: i32, row: i32) -> Option<Normals> {
        let grid = self.grid();
        Some(grid.meta.model.simulation()?.world.normals(Spot::of(&grid.site(col, row))?))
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

    /// A row's latitude, 0 at a pole to 1 at the equator; 0 off the map.
    #[doc(alias = "latitudeAt")]
    fn latitude(&self, row: i32) -> f64 {
        let Meta { placement, model, .. } = self.engine_head();
        placement
            .size
            .index(0, row)
            .map_or(0.0, |_| model.hemisphere().latitude(placement.y(row as u32)))
    }

    /// The options that rebuild base temperature from the map, or `None` once it has been set by hand.
    #[doc(alias = "temperatureOptions")]
    fn temperature_options(&self) -> Option<&TemperatureOptions> {
        intact_recipe(self, BASE).map(|recipe| &recipe.temperature)
    }

    /// The seed and options that [`ClimateGrid::generate`] made moisture from, or `None` if it did
    /// not, or moisture or the whole of temperature has since been set by hand.
    fn moisture_options(&self) -> Option<(u64, &MoistureOptions)> {
        let seeded = intact_recipe(self, MOISTURE)?.moisture.as_ref()?;
        Some((seeded.seed, &seeded.options))
    }

    /// Replaces base temperature with one value a cell, row by row, and forgets the recorded
    /// options. The hemisphere stays.
    ///
    /// # Errors
    /// The length is wrong, a value is not finite, or the climate is simulated.
    #[doc(alias = "setTemperature")]
    fn set_temperature(&mut self, values: &[f32]) -> Result<()> {
        self.set_temperature_in([0, 0], [self.width(), self.height()], values)
    }

    /// Replaces moisture with one value a cell, row by row.
    ///
    /// # Errors
    /// The length is wrong, a value is not finite, or the climate is simulated.
    #[doc(alias = "setMoisture")]
    fn set_moisture(&mut self, values: &[f32]) -> Result<()> {
        self.set_moisture_in([0, 0], [self.width(), self.height()], values)
    }

    /// Replaces base temperature in a rectangle of `size` cells from `origin` (column, row), at the
    /// cost of that rectangle. What lies off the map is left out. The seasonal values follow at the
    /// next step.
    ///
    /// # Errors
    /// `values` does not hold one finite number for each cell of the rectangle, or the climate is
    /// simulated.
    fn set_temperature_in(
        &mut self,
        origin: [i32; 2],
        size: [u32; 2],
        values: &[f32],
    ) -> Result<()> {
        write_field(self, ("temperature", BASE), origin, size, values)
    }

    /// [`set_temperature_in`](Self::set_temperature_in), for moisture.
    ///
    /// # Errors
    /// `values` does not hold one finite number for each cell of the rectangle, or the climate is
    /// simulated.
    fn set_moisture_in(&mut self, origin: [i32; 2], size: [u32; 2], values: &[f32]) -> Result<()> {
        write_field(self, ("moisture", MOISTURE), origin, size, values)
    }

    /// Sets the snow of a region, clamped to 0 to 1. NaN does nothing.
    ///
    /// Under the simulation 1 is [`full_snow_cm`](SimulationOptions::full_snow_cm), so deeper snow is cut to that.
    /// Under classic, eased steps put the season's snow back in about 3 seconds.
    fn set_snow_in(&mut self, region: Region, depth: f32) {
        let brush = Brush::set(&self.engine_head().placement, region, depth);
        edit(self, brush.map(Box::new).map(Edit::Brush));
    }

    /// Adds to the snow of a region, or takes from it, to the nearest 1/255. NaN does nothing.
    ///
    /// Under the simulation one call adds or takes at most [`full_snow_cm`](SimulationOptions::full_snow_cm), so
    /// call it again for more. Under classic, eased steps put the season's snow back in about 3 seconds.
    ///
    /// On the GPU it adds to the texture's own value, so it never races the trailing mirror.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, Region};
    ///
    /// let mut climate = ClimateGrid::new(32, 32)?;
    /// climate.set_snow_in(Region::Rect { col: 0, row: 0, width: 32, height: 32 }, 1.0);
    /// climate.add_snow_in(Region::Disc { col: 16, row: 16, radius: 3.0 }, -0.8);
    /// assert_eq!((climate.snow_depth(19, 16), climate.snow_depth(20, 16)), (0.2, 1.0));
    /// # Ok::<(), frostline::Error>(())
    /// ```
    fn add_snow_in(&mut self, region: Region, amount: f32) {
        let brush = Brush::add(&self.engine_head().placement, region, amount);
        edit(self, brush.map(Box::new).map(Edit::Brush));
    }

    /// Sets one cell's snow, clamped to 0 to 1. NaN does nothing. Classic's later steps snap or ease it
    /// back; the simulation carries on from it.
    ///
    /// Under the simulation 1 is [`full_snow_cm`](SimulationOptions::full_snow_cm), so writing back what
    /// [`snow_depth`](Self::snow_depth) gave cuts deeper snow to that. [`add_snow_in`](Self::add_snow_in) keeps it.
    #[doc(alias = "setSnowDepth")]
    fn set_snow_depth(&mut self, col: i32, row: i32, depth: f32) {
        edit(
            self,
            Point::new(&self.engine_head().placement, col, row, SNOW, depth).map(Edit::Point),
        );
    }

    /// Sets one cell's effective temperature, clamped to 0 to 1. NaN does nothing. Under classic it lasts
    /// until the next step. Under the simulation it warms or chills the ground; on water it clears the ice
    /// or, at or below [`WATER_FREEZE_POINT`](crate::WATER_FREEZE_POINT), makes 1 cm for each 1/255.
    #[doc(alias = "setEffectiveTemperature")]
    fn set_effective_temperature(&mut self, col: i32, row: i32, temperature: f32) {
        let point = Point::new(&self.engine_head().placement, col, row, EFFECTIVE, temperature);
        edit(self, point.map(Edit::Point));
    }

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
        self.engine_head().influences.get(&key).copied()
    }

    /// Every influence with its key, in the order of the keys.
    fn influences(&self) -> Vec<(u64, Influence)> {
        self.engine_head().influences.iter().map(|(&key, &influence)| (key, influence)).collect()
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

    /// How much of a region is under snow, or frozen. It costs the region's cells.
    fn summary(&self, region: Region) -> Summary {
        let grid = self.grid();
        Summary::of(
            region
                .runs(grid.meta.placement)
                .flat_map(|run| &grid.planes[0].row(run.row)[run.cols])
                .copied(),
        )
    }

    /// The same for a list of `(col, row)`, such as a province or a lake. Those off the map are left out.
    fn summary_of(&self, cells: &[(i32, i32)]) -> Summary {
        Summary::of(cells.iter().filter_map(|&(col, row)| self.grid().cell(col, row)))
    }

    /// Removes all snow and thaws everything (effective temperature 1). The base fields stay.
    #[doc(alias = "clearSeasonal")]
    fn clear_seasonal(&mut self) {
        self.engine_run(Op::Edit(Edit::Fill(Fill::ClearSeasonal)));
    }

    /// Sets every byte to 0 and forgets the recorded options, the influences and the shelter. The hemisphere
    /// stays.
    ///
    /// A simulated climate keeps its terrain, and is as it was when it was made.
    fn reset(&mut self) {
        let fill = if self.simulation_options().is_some() { Fill::Restart } else { Fill::Reset };
        self.engine_run(Op::Edit(Edit::Fill(fill)));
    }

    /// Replaces snow and effective temperature with those of an `HXCL` blob, from
    /// [`ClimateGrid::serialize`] or from hex-world. The base fields stay.
    ///
    /// # Errors
    /// The bytes are not such a blob, or it is of a newer version, for another map size, cut short
    /// or too long.
    fn load(&mut self, blob: &[u8]) -> Result<()> {
        let bytes = hxcl::read(blob, self.grid().size())?;
        self.engine_run(Op::Edit(Edit::Load(Box::new(Load(bytes)))));
        Ok(())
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

    /// The cells whose reads differ from the last call, in row order, with their values then and now.
    ///
    /// Nothing is recorded until you call [`watch`](Self::watch), or call this for the first time, which
    /// starts a watch of everything and returns nothing. After that the cost follows the changes, and
    /// none is missed however long you look away. A clone is not watched.
    ///
    /// Land freezes and thaws too, so ask for a change's [`surface`](Self::surface) if only water matters.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, WATER_FREEZE_POINT};
    ///
    /// let mut climate = ClimateGrid::new(8, 8)?; // all zero, so all frozen
    /// climate.take_changes();
    /// climate.set_effective_temperature(3, 5, 0.5);
    ///
    /// let changes = climate.take_changes();
    /// let thawed = changes.iter().filter(|change| change.thawed(Some(WATER_FREEZE_POINT)));
    /// assert!(thawed.map(|change| (change.col, change.row)).eq([(3, 5)]));
    /// # Ok::<(), frostline::Error>(())
    /// ```
    fn take_changes(&mut self) -> Vec<CellChange>;

    /// Has [`take_changes`](Self::take_changes) report only what `watch` names, from now on. Changes that
    /// have not been taken yet are forgotten.
    ///
    /// On the GPU, [`sync`](Self::sync) after the first step and before this call, or all that the step changes
    /// is reported.
    fn watch(&mut self, watch: Watch);

    /// The number of edits and steps so far. It grows when the call is made, alike on both types.
    fn version(&self) -> u64 {
        self.engine_head().version
    }

    /// Whether reads have caught up with [`version`](Self::version). A grid's always have.
    fn is_current(&self) -> bool {
        self.grid().meta.version == self.version()
    }

    /// Submits what is queued and blocks until reads have caught up. A grid has nothing to do.
    ///
    /// # Errors
    /// The device is lost, or an encoder holding an `update` is still unsubmitted.
    #[cfg(not(target_family = "wasm"))]
    fn sync(&mut self) -> Result<()>;

    /// [`sync`](Self::sync) without blocking the thread. It works on the web too, and under any executor.
    ///
    /// # Errors
    /// The device is lost, or an encoder holding an `update` is still unsubmitted.
    fn sync_async(&mut self) -> impl Future<Output = Result<()>>
    where
        Self: Sized;

    /// The memory that this climate holds now.
    fn memory(&self) -> Memory;
}

fn intact_recipe(climate: &(impl Climate + ?Sized), channel: usize) -> Option<&Recipe> {
    climate.engine_head().model.recipe().filter(|recipe| recipe.edited[channel].is_none())
}

fn read(climate: &(impl Climate + ?Sized), col: i32, row: i32, channel: usize) -> f32 {
    climate.grid().cell(col, row).map_or(0.0, |cell| from_byte(cell[channel]))
}

/// Returns what the key had before. A call that changes nothing does not count as a version.
fn change_influence(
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

/// An edit that would touch no cell is `None`, and does not count as a version.
fn edit(climate: &mut (impl Climate + ?Sized), edit: Option<Edit>) {
    if let Some(edit) = edit {
        climate.engine_run(Op::Edit(edit));
    }
}

fn write_field(
    climate: &mut (impl Climate + ?Sized),
    field: (&'static str, usize),
    origin: [i32; 2],
    size: [u32; 2],
    values: &[f32],
) -> Result<()> {
    if climate.simulation_options().is_some() {
        let call = if field.1 == BASE { "set_temperature" } else { "set_moisture" };
        let reason = "the simulation works that out from the terrain; change the map or the SimulationOptions";
        return Err(Error::WrongModel { call, reason });
    }
    let field = Rectangle::new(&climate.engine_head().placement, field, origin, size, values)?;
    edit(climate, field.map(Box::new).map(Edit::Rectangle));
    Ok(())
}
