//! A climate in host memory, and the CPU twin of each pass.

mod brush;
mod changes;
mod patch;
mod step;

pub use changes::{CellChange, CellValues};

use std::fmt;
use std::sync::Arc;

use changes::Journal;

use crate::base::cell::{Cell, EFFECTIVE};
use crate::base::error::Result;
use crate::base::size::{Size, zeroed};
use crate::blob::{hxcl, text};
use crate::map::{HeightMap, MoistureOptions, Recipe, Seeded, TemperatureOptions, Window};
use crate::plan::{Edit, Meta, Planner};
use crate::season::Weather;

/// A climate in host memory: a server's engine, the GPU's twin, and the type of its mirror.
///
/// It gives the same bytes as a `ClimateData` given the same calls, and needs no wgpu. Reads and
/// edits come from the [`Climate`](crate::Climate) trait. A clone is a cheap snapshot: the bytes
/// are shared until one side writes.
///
/// ```
/// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle, TemperatureOptions};
///
/// let map = HeightMap::new(16, 16, vec![1.0; 256])?;
/// let mut climate = ClimateGrid::from_map(&map, &TemperatureOptions::default())?;
/// let before = climate.clone();
///
/// SeasonCycle::default().apply(&mut climate);
/// assert_eq!(climate.snow_depth(8, 0), 1.0);
/// assert_eq!(before.snow_depth(8, 0), 0.0);
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone)]
pub struct ClimateGrid {
    pub(crate) cells: Arc<Vec<Cell>>,
    pub(crate) meta: Meta,
    /// Built by the first step, so that mirrors and snapshots do without one.
    planner: Option<Arc<Planner>>,
    pub(crate) journal: Journal,
}

impl ClimateGrid {
    /// A climate whose bytes are all 0, to be filled with
    /// [`set_temperature`](crate::Climate::set_temperature). Its rows run from pole to pole.
    ///
    /// # Errors
    /// The size is zero or past the limits, or there is no memory for it.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let size = Size::new(width, height)?;
        Ok(Self::from_parts(Arc::new(zeroed(size.cells())?), Meta::new(Window::whole(size))))
    }

    /// Computes base temperature from the terrain. Until the first step there is no snow and
    /// nothing is frozen. Moisture is 0.
    ///
    /// # Errors
    /// An option is out of range, or there is no memory for the map.
    #[doc(alias = "fromMap", alias = "computeTemperature")]
    pub fn from_map(map: &HeightMap, options: &TemperatureOptions) -> Result<Self> {
        Self::from_recipe(map, Recipe { temperature: *options, moisture: None, edited: [None; 2] })
    }

    /// Computes both base fields from the terrain and a seed, and records what reproduces them.
    ///
    /// The seed varies the moisture and chooses the temperature's `jitter_channel` (`seed % 4`),
    /// whatever the options say. Moisture depends on the land upwind, so a tile gets it from its
    /// own terrain alone and will not match its neighbours; `docs/model.md`
    /// shows how to give tiles seamless moisture.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap};
    ///
    /// let coast = (0..64 * 64).map(|at| if at % 64 < 8 { -1.0 } else { 1.0 });
    /// let map = HeightMap::new(64, 64, coast.collect())?;
    /// let climate = ClimateGrid::generate(&map, 7, &Default::default(), &Default::default())?;
    /// assert_eq!(climate.moisture(0, 12), 1.0);
    /// assert!(climate.moisture(12, 12) > climate.moisture(60, 12));
    /// assert_eq!(climate.temperature_options().unwrap().jitter_channel, 3);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// An option is out of range, or there is no memory for the map.
    pub fn generate(
        map: &HeightMap,
        seed: u64,
        temperature: &TemperatureOptions,
        moisture: &MoistureOptions,
    ) -> Result<Self> {
        let temperature = temperature.with_jitter_channel((seed % 4) as u8);
        Self::from_recipe(
            map,
            Recipe {
                temperature,
                moisture: Some(Seeded { seed, options: *moisture }),
                edited: [None; 2],
            },
        )
    }

    fn from_recipe(map: &HeightMap, recipe: Recipe) -> Result<Self> {
        recipe.validate()?;
        let mut cells: Vec<Cell> = zeroed(map.window.size.cells())?;
        recipe.fill(map, &map.window, &mut cells);
        cells.iter_mut().for_each(|cell| cell[EFFECTIVE] = 255);
        let meta = Meta {
            hemisphere: recipe.temperature.hemisphere,
            recipe: Some(recipe),
            weather: Weather::CLEAR,
            ..Meta::new(map.window)
        };
        Ok(Self::from_parts(Arc::new(cells), meta))
    }

    pub(crate) fn from_parts(cells: Arc<Vec<Cell>>, meta: Meta) -> Self {
        Self { cells, meta, planner: None, journal: Journal::default() }
    }

    /// The texture's bytes, row by row, four to a cell: base temperature, moisture, snow depth and
    /// effective temperature.
    #[must_use]
    #[doc(alias = "rawData")]
    pub fn raw_data(&self) -> &[u8] {
        self.cells.as_flattened()
    }

    /// The seasonal bytes as hex-world's `HXCL` blob, for [`load`](crate::Climate::load).
    /// A [`Save`](crate::Save) is far smaller and loses nothing.
    #[must_use]
    pub fn serialize(&self) -> Vec<u8> {
        hxcl::write(&self.cells, self.size())
    }

    /// [`serialize`](Self::serialize), as standard padded base64.
    #[must_use]
    #[doc(alias = "toBase64")]
    pub fn to_base64(&self) -> String {
        text::encode(&self.serialize())
    }

    /// A hash of [`raw_data`](Self::raw_data) for desync checks. It is XXH3-64, the same on every
    /// platform and in every release.
    #[must_use]
    pub fn checksum(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.raw_data())
    }

    /// Becomes `grid` in all but the version, which grows as with any edit. It is the twin of
    /// `ClimateData::replace`.
    ///
    /// # Errors
    /// `grid` has another size.
    pub fn replace(&mut self, grid: ClimateGrid) -> Result<()> {
        self.run(grid.into_replacement(self.size())?);
        Ok(())
    }

    pub(crate) fn into_replacement(self, size: Size) -> Result<Edit> {
        size.check_same([self.size().width, self.size().height])?;
        Ok(Edit::Replace(self.cells, Box::new(self.meta)))
    }

    pub(crate) fn size(&self) -> Size {
        self.meta.window.size
    }

    pub(crate) fn cell(&self, col: i32, row: i32) -> Option<Cell> {
        self.size().index(col, row).map(|index| self.cells[index])
    }

    pub(crate) fn changes(&mut self) -> Vec<CellChange> {
        self.journal.take(&self.cells, self.meta.window.size)
    }

    pub(crate) fn host_bytes(&self) -> usize {
        self.raw_data().len()
            + self.journal.bytes()
            + self.planner.as_ref().map_or(0, |planner| planner.bytes())
    }

    pub(crate) fn run(&mut self, edit: Edit) {
        if self.planner.is_none() && matches!(edit, Edit::Step(_)) {
            self.planner = Some(Arc::new(Planner::new(&self.cells, &self.meta)));
        }
        let planner = self.planner.as_mut().map(Arc::make_mut);
        let planned = planner.map(|planner| (planner.plan(&edit), planner.last()));
        self.meta.note(&edit);

        let size = self.meta.window.size;
        let picks = planned.as_ref().map_or(&[][..], |(picks, _)| &picks.segments);
        self.journal.note(&self.cells, size, edit.reach(size, picks));
        match edit {
            Edit::Step(order) => {
                // A step that changes nothing must not part the bytes from their snapshots.
                if let Some((picks, step)) = planned.filter(|(picks, _)| !picks.segments.is_empty())
                {
                    step::step(unshare(&mut self.cells), size, step, order.ease, &picks);
                }
            }
            Edit::Cell(write) => {
                let index = usize::from(write.row) * size.width as usize + usize::from(write.col);
                unshare(&mut self.cells)[index][usize::from(write.channel)] = write.value;
            }
            Edit::Patch(patch) => patch::patch(unshare(&mut self.cells), size, &patch),
            Edit::Brush(brush) => brush::brush(unshare(&mut self.cells), size, &brush),
            Edit::ClearSeasonal => {
                unshare(&mut self.cells)
                    .iter_mut()
                    .for_each(|cell| *cell = [cell[0], cell[1], 0, 255]);
            }
            Edit::Reset => unshare(&mut self.cells).fill([0; 4]),
            Edit::Replace(cells, _) => self.cells = cells,
        }
    }
}

fn unshare(cells: &mut Arc<Vec<Cell>>) -> &mut [Cell] {
    Arc::make_mut(cells).as_mut_slice()
}

impl fmt::Debug for ClimateGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClimateGrid")
            .field("size", &self.size())
            .field("version", &self.meta.version)
            .finish_non_exhaustive()
    }
}
