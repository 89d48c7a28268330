//! A climate in host memory.

mod gauges;
mod op;
mod strokes;
mod uploads;

pub use gauges::Gauges;
pub use op::{Meta, Op};
pub use strokes::Stroker;
pub use uploads::{TextureKind, Upload};

use std::fmt;
use std::sync::Arc;

use crate::base::cell::{Cell, EFFECTIVE};
use crate::base::error::Result;
use crate::base::size::{Size, zeroed};
use crate::blob::{hxcl, text};
use crate::map::{
    HeightMap, Hemisphere, MoistureOptions, Placement, Recipe, Seeded, TemperatureOptions,
};
use crate::model::simulation::{self, SimulationOptions};
use crate::model::{Model, Planner, Site, classic};
use crate::store::{Plane, Planes};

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
pub struct ClimateGrid {
    pub(crate) planes: Planes,
    pub(crate) meta: Meta,
    /// Built by the second step. The first visits every cell, which costs less than building one, and is
    /// all that a tool or a look at a clone needs.
    planner: Planner,
    /// It stops counting at 2.
    steps: u8,
    stroker: Stroker,
    pub(crate) gauges: Option<Box<Gauges>>,
    /// `None` stands for everything.
    uploads: Option<Box<uploads::Uploads>>,
}

impl Clone for ClimateGrid {
    fn clone(&self) -> Self {
        Self::from_parts(self.planes.clone(), self.meta.clone())
    }
}

impl ClimateGrid {
    /// A climate whose bytes are all 0, to be filled with
    /// [`set_temperature`](crate::Climate::set_temperature). Its rows run from pole to pole.
    ///
    /// # Errors
    /// The size is zero or past the limits, or there is no memory for it.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let size = Size::new(width, height)?;
        Ok(Self::classic(
            zeroed(size.cells())?,
            Placement::whole(size),
            classic::State::zero(Hemisphere::default()),
        ))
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
    /// own terrain alone and will not match its neighbours; `docs/classic.md`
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

    /// A climate under the simulation: real degrees, weather, and snow and ice that remember. Until the
    /// first step, which makes it typical of the cycle's date, there is no snow and nothing is frozen.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle, SimulationOptions};
    ///
    /// let slope = HeightMap::from_metres(6, 1, vec![0.0, 550.0, 1100.0, 1650.0, 2200.0, 2750.0])?;
    /// let options = SimulationOptions::default().with_cell_metres(Some(3000.0));
    /// let mut climate = ClimateGrid::simulate(&slope, &options)?;
    /// SeasonCycle::default().apply(&mut climate); // mid-April
    ///
    /// assert_eq!(climate.conditions(0, 0).unwrap().snow_cm, 0.0);
    /// assert!(climate.conditions(5, 0).unwrap().snow_cm > 100.0);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// An option is out of range, or there is no memory for the map. [`Error::Misread`](crate::Error::Misread) is for
    /// land outside -4,096 to 12,288 m, or over 9,000 m at the default level; and for [`Hemisphere::North`] or `South`.
    pub fn simulate(map: &HeightMap, options: &SimulationOptions) -> Result<Self> {
        let (state, planes) = simulation::State::simulate(map, options)?;
        Ok(Self::from_parts(planes, Meta::new(map.placement, Model::Simulation(state)))
            .known_to_fit(map))
    }

    fn from_recipe(map: &HeightMap, recipe: Recipe) -> Result<Self> {
        recipe.validate()?;
        let mut cells: Vec<Cell> = zeroed(map.placement.size.cells())?;
        recipe.fill(map, &map.placement, &mut cells);
        cells.iter_mut().for_each(|cell| cell[EFFECTIVE] = 255);
        Ok(Self::classic(cells, map.placement, classic::State::fresh(recipe)).known_to_fit(map))
    }

    fn classic(cells: Vec<Cell>, placement: Placement, state: classic::State) -> Self {
        let meta = Meta::new(placement, Model::Classic(state));
        Self::from_parts(
            Planes { first: Plane::new(placement.size, cells), layers: Vec::new() },
            meta,
        )
    }

    pub(crate) fn from_parts(planes: Planes, meta: Meta) -> Self {
        Self {
            planes,
            meta,
            planner: Planner::default(),
            steps: 0,
            stroker: Stroker::default(),
            gauges: None,
            uploads: None,
        }
    }

    pub(crate) fn known_to_fit(mut self, map: &HeightMap) -> Self {
        self.meta.map = map.revision();
        self
    }

    /// The texture's bytes, row by row, four to a cell: base temperature, moisture, snow depth and
    /// effective temperature.
    #[must_use]
    #[doc(alias = "rawData")]
    pub fn raw_data(&self) -> &[u8] {
        self.cells().as_flattened()
    }

    /// Keeps a copy of [`raw_data`](Self::raw_data) in step, such as a texture of your own. It calls `write` with an
    /// offset and the bytes that go there, for whatever may have changed since the last call. Write them in the order
    /// that they come. The first call gives the whole map.
    ///
    /// It costs far less than [`take_changes`](crate::Climate::take_changes), and leaves that alone.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid};
    ///
    /// let (mut climate, mut copy) = (ClimateGrid::new(64, 64)?, vec![0; 4 * 64 * 64]);
    /// for col in 0..3 {
    ///     climate.set_snow_depth(col, 1, 1.0);
    ///     climate.take_writes(|at, bytes| copy[at..][..bytes.len()].copy_from_slice(bytes));
    ///     assert_eq!(copy, climate.raw_data());
    /// }
    /// # Ok::<(), frostline::Error>(())
    /// ```
    pub fn take_writes(&mut self, mut write: impl FnMut(usize, &[u8])) {
        self.planes.first.take_dirty(
            #[inline(always)]
            |first, cells| write(size_of::<Cell>() * first, cells.as_flattened()),
        );
    }

    /// The seasonal bytes as hex-world's `HXCL` blob, for [`load`](crate::Climate::load).
    /// A [`Save`](crate::Save) is far smaller and loses nothing.
    #[must_use]
    pub fn serialize(&self) -> Vec<u8> {
        hxcl::write(self.cells(), self.size())
    }

    /// [`serialize`](Self::serialize), as standard padded base64.
    #[must_use]
    #[doc(alias = "toBase64")]
    pub fn to_base64(&self) -> String {
        text::encode(&self.serialize())
    }

    /// A hash for desync checks, the same on every platform. Under classic it is XXH3-64 of
    /// [`raw_data`](Self::raw_data), in every release.
    ///
    /// Under the simulation it also covers the ground, the shelter, the influences (but not their keys), the weather
    /// and the options. It is the same within one [`MODEL_VERSION`](crate::MODEL_VERSION).
    #[must_use]
    pub fn checksum(&self) -> u64 {
        let cells = self.planes.checksum(self.meta.model.overlay_plane());
        self.meta.model.simulation().map_or(cells, |state| state.checksum(cells, &self.planes))
    }

    pub(crate) fn into_replacement(self, of: &Meta) -> Result<Op> {
        of.placement.size.check_same([self.size().width, self.size().height])?;
        of.model.check_replacement(&self.meta.model)?;
        Ok(Op::Replace(Arc::new((self.meta, self.planes.clone()))))
    }

    pub(crate) fn size(&self) -> Size {
        self.meta.placement.size
    }

    /// Those of the first plane, which shaders sample.
    pub(crate) fn cells(&self) -> &[Cell] {
        self.planes.first.cells()
    }

    pub(crate) fn cell(&self, col: i32, row: i32) -> Option<Cell> {
        self.size().index(self.meta.placement.col(col), row).map(|index| self.cells()[index])
    }

    pub(crate) fn host_bytes(&self) -> usize {
        self.uploads.as_ref().map_or(0, |own| own.bytes())
            + self.planes.bytes()
            + self.planner.bytes()
            + self.stroker.bytes()
            + self.meta.model.bytes()
    }

    pub(crate) fn site(&self, col: i32, row: i32) -> Site<'_> {
        Site {
            placement: &self.meta.placement,
            planes: &self.planes,
            influences: &self.meta.influences,
            cell: (self.meta.placement.col(col), row),
        }
    }

    pub(crate) fn run(&mut self, op: Op) {
        let Self { planes, meta, planner, steps, stroker, uploads, .. } = self;
        if matches!(op, Op::Step(_)) && *steps < 2 {
            *steps += 1;
            if *steps == 2 {
                *planner = meta.model.planner(&meta.placement, planes);
            }
        }
        meta.note(&op);
        stroker.note(&op, meta);
        match op {
            Op::Step(step) => {
                meta.model.take_step(&step);
                let plan =
                    planner.plan(&step, (&meta.model, &meta.placement, planes.len()), &|run| {
                        stroker.sums(run, meta)
                    });
                uploads.iter_mut().for_each(|own| own.add_plan(&plan, meta.placement.size));
                plan.run(planes);
                planes.first.end_frame();
            }
            Op::Replace(other) => {
                // The first plane stays, because it holds the watch.
                planes.first.replace(other.1.first.clone());
                planes.layers = other.1.layers.clone();
                (*planner, *steps, *uploads) = (Planner::default(), 0, None);
            }
            op => stroker.strokes(&op, meta, planes.len(), &mut |plane, stroke| {
                planner.note(plane, &stroke);
                uploads
                    .iter_mut()
                    .for_each(|own| own.add(&meta.model, plane, stroke.row, stroke.cols.clone()));
                meta.model.paint(planes, plane, &stroke);
            }),
        }
    }
}

impl fmt::Debug for ClimateGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClimateGrid")
            .field("size", &self.size())
            .field("version", &self.meta.version)
            .finish_non_exhaustive()
    }
}
