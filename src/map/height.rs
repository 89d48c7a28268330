//! The height map, and its place in a larger world.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::surface::{Body, Surface};
use super::surroundings::{Derived, Surroundings};
use crate::base::error::{Error, Result};
use crate::base::options::check;
use crate::base::size::Size;

/// Where a map lies in its world. A map that is the whole world has origin zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub size: Size,
    pub origin: [u32; 2],
    pub world: [u32; 2],
    /// Whether the world's east edge meets its west edge.
    pub wraps: bool,
}

impl Placement {
    pub fn whole(size: Size) -> Self {
        Self { size, origin: [0, 0], world: [size.width, size.height], wraps: false }
    }

    pub fn new(size: Size, origin: [u32; 2], world: [u32; 2]) -> Result<Self> {
        let axes =
            [("world width", "tile column", size.width), ("world height", "tile row", size.height)];
        for (axis, (world_name, origin_name, side)) in axes.into_iter().enumerate() {
            check(world_name, world[axis].into(), side.into()..=u32::MAX.into())?;
            check(origin_name, origin[axis].into(), 0.0..=(world[axis] - side).into())?;
        }
        Ok(Self { size, origin, world, wraps: false })
    }

    pub fn is_whole(&self) -> bool {
        self.world == [self.size.width, self.size.height]
    }

    /// Checks that `map` can be the one that lies here. A tile's own cells will do without their place.
    pub fn check_map(&self, map: &HeightMap) -> Result<()> {
        let its = map.placement;
        its.size.check_same([self.size.width, self.size.height])?;
        if its.is_whole() || (its.origin, its.world) == (self.origin, self.world) {
            Ok(())
        } else {
            Err(Error::WrongMap)
        }
    }

    /// Whether this map's own side edges meet. Those of a tile meet its neighbours instead.
    pub fn has_seam(&self) -> bool {
        self.wraps && self.size.width == self.world[0]
    }

    /// The column that `col` stands for: on the map, if it has a seam.
    #[inline]
    pub fn col(&self, col: i32) -> i32 {
        if self.has_seam() { col.rem_euclid(self.size.width as i32) } else { col }
    }

    /// The parts of some columns that lie on the map: one at most, or two across a seam. Each comes with what
    /// to add to its columns to get those asked for. If they go all the way round, the middle ones are taken.
    pub fn runs(&self, cols: Range<i64>) -> impl Iterator<Item = (Range<usize>, i64)> + use<> {
        let (width, has_seam) = (i64::from(self.size.width), self.has_seam());
        let spare = if has_seam { (cols.end - cols.start - width).max(0) } else { 0 };
        let (start, end) = (cols.start + spare / 2, cols.end - (spare - spare / 2));
        let shift = if has_seam { start.div_euclid(width) * width } else { 0 };
        [shift + width, shift].into_iter().skip(usize::from(!has_seam)).filter_map(move |shift| {
            let [start, end] = [start, end].map(|col| (col - shift).clamp(0, width) as usize);
            (start < end).then_some((start..end, shift))
        })
    }

    /// The world's column and row for those of this map, unless that is past an edge of the world.
    pub fn in_world(&self, cell: [i64; 2]) -> Option<[u32; 2]> {
        let [col, row] = [0, 1].map(|axis| cell[axis] + i64::from(self.origin[axis]));
        let col = if self.wraps { col.rem_euclid(self.world[0].into()) } else { col };
        let cell = [u32::try_from(col).ok()?, u32::try_from(row).ok()?];
        (cell[0] < self.world[0] && cell[1] < self.world[1]).then_some(cell)
    }

    /// How far down the world one of this map's rows lies, from 0 to 1.
    pub fn y(&self, row: u32) -> f64 {
        (f64::from(self.origin[1]) + f64::from(row)) / f64::from(self.world[1])
    }
}

/// The default height of a level. It puts classic's default `elevation_max` at the height of the Himalayas,
/// so that only real mountains are cold enough for lasting snow.
pub const METRES_A_LEVEL: f64 = 550.0;

/// The elevation of each cell. Below 0 is water.
///
/// Give heights in metres to [`from_metres`](Self::from_metres). [`new`](Self::new) takes *levels*, the steps of
/// a hex-world map. Cells are `(col, row)`, row-major, so square and hex grids both fit.
///
/// ```
/// let map = frostline::HeightMap::from_metres(3, 2, vec![-20.0, 0.0, 450.0, -35.0, 80.0, 1900.0])?;
/// assert_eq!(map.level(2, 1), Some(1900.0));
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct HeightMap {
    pub(crate) placement: Placement,
    pub(super) levels: Vec<f32>,
    /// What release 0.2 read from the same file, if that differs.
    pub(super) earlier: Option<Vec<f32>>,
    pub(super) is_in_metres: bool,
    /// `None` while they follow from the levels.
    pub(super) bodies: Option<Vec<Body>>,
    pub(super) surroundings: Surroundings,
    pub(super) derived: Derived,
}

impl HeightMap {
    /// Takes `width * height` heights above the sea, row by row. The simulation takes them as they are, whatever its
    /// [`level_metres`](crate::SimulationOptions::level_metres). Classic takes 550 m as one level.
    ///
    /// # Errors
    /// The size is zero or past the limits, the length is wrong, or a height is not finite.
    pub fn from_metres(width: u32, height: u32, metres: Vec<f32>) -> Result<Self> {
        Ok(Self { is_in_metres: true, ..Self::new(width, height, metres)? })
    }

    /// Takes `width * height` levels, row by row. To the simulation, a level is
    /// [`level_metres`](crate::SimulationOptions::level_metres) high.
    ///
    /// # Errors
    /// The size is zero or past the limits, the length is wrong, or a level is not finite.
    pub fn new(width: u32, height: u32, levels: Vec<f32>) -> Result<Self> {
        let size = Size::new(width, height)?;
        size.check_field("elevation", &levels)?;
        Ok(Self {
            placement: Placement::whole(size),
            levels,
            earlier: None,
            is_in_metres: false,
            bodies: None,
            surroundings: Surroundings::default(),
            derived: Derived::default(),
        })
    }

    /// Says what each cell is, row by row, whatever its level: for mountain lakes and dry basins. Only
    /// the simulation reads it.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, Surface};
    ///
    /// let map = HeightMap::from_metres(2, 1, vec![2200.0, -80.0])?.with_surfaces(vec![Surface::Lake, Surface::Land])?;
    /// let climate = ClimateGrid::simulate(&map, &Default::default())?;
    /// assert_eq!(climate.normals(0, 0).unwrap().surface, Surface::Lake);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// The length is wrong.
    pub fn with_surfaces(self, surfaces: Vec<Surface>) -> Result<Self> {
        self.with_bodies(surfaces.into_iter().map(Body::from).collect())
    }

    /// Makes some cells the water of a river, whatever their levels, and keeps every other cell's surface. It takes one
    /// `bool` for each cell, row by row. Only the simulation reads it.
    ///
    /// Rivers are found from the heights with no such call. Use it to say where one must run, or for one that is as wide
    /// as a cell or more. Its cells are [fresh water](Surface::Lake) that freezes early, unless it falls steeply.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap};
    ///
    /// let plain = HeightMap::from_metres(32, 32, vec![90.0; 1024])?;
    /// let map = plain.with_rivers((0..1024).map(|at| at / 32 == 20).collect())?;
    /// assert!(ClimateGrid::simulate(&map, &Default::default())?.river(16, 20).is_some());
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// The length is wrong.
    pub fn with_rivers(self, is_river: Vec<bool>) -> Result<Self> {
        self.placement.size.check_len("rivers", is_river.len())?;
        let body = |(&body, is_river): (&Body, bool)| if is_river { Body::RIVER } else { body };
        let bodies = self.bodies()?.iter().zip(is_river).map(body).collect();
        self.with_bodies(bodies)
    }

    /// Its surfaces, if they do not follow from its levels.
    pub(crate) fn given_bodies(&self) -> Option<&[Body]> {
        self.bodies.as_deref()
    }

    pub(crate) fn with_bodies(self, bodies: Vec<Body>) -> Result<Self> {
        self.placement.size.check_len("surfaces", bodies.len())?;
        Ok(Self { bodies: Some(bodies), derived: Derived::default(), ..self })
    }

    /// Makes this map one tile of a larger world, with its first cell at `origin` (column, row).
    ///
    /// A climate built from it has the temperature, snow and latitudes of that part of the world,
    /// byte for byte. Its `(col, row)` stay its own, starting from `(0, 0)`.
    ///
    /// The simulation also looks at what lies around a cell, which such a tile cannot know. It shares its
    /// world's weather, but takes the oceans and the mountains to be far away; [`tile`](Self::tile) cuts one that knows.
    /// Its hills' effects fade out at its edges. To keep them, make it 8 cells larger on every side and cut out its middle.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, TemperatureOptions};
    ///
    /// let tile = HeightMap::new(64, 64, vec![1.0; 64 * 64])?.into_tile([0, 32_768], [65_536; 2])?;
    /// let climate = ClimateGrid::from_map(&tile, &TemperatureOptions::default())?;
    /// assert_eq!(climate.latitude(0), 1.0); // the world's equator
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// The tile reaches outside the world.
    #[doc(alias = "window", alias = "chunk")]
    pub fn into_tile(self, origin: [u32; 2], world_size: [u32; 2]) -> Result<Self> {
        let placement = Placement {
            wraps: self.wraps(),
            ..Placement::new(self.placement.size, origin, world_size)?
        };
        Ok(if placement == self.placement { self } else { self.placed_at(placement) })
    }

    /// Gives it a place of its own size. What it knows of its surroundings stays, unless it moves.
    pub(crate) fn placed_at(self, placement: Placement) -> Self {
        let stays =
            (self.placement.origin, self.placement.world) == (placement.origin, placement.world);
        let surroundings = if stays { self.surroundings } else { Surroundings::default() };
        Self { placement, surroundings, derived: Derived::default(), ..self }
    }

    /// Joins the east edge of its world to the west edge, as on a globe or a cylinder.
    ///
    /// Noise, moisture and weather then continue across the seam, and so do reads, edits, regions and
    /// influences: column -1 is the last column. A tile's own edges stay edges.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, Region};
    ///
    /// let map = HeightMap::new(32, 16, vec![1.0; 512])?.with_wrap(true);
    /// let mut climate = ClimateGrid::from_map(&map, &Default::default())?;
    /// climate.set_snow_in(Region::Disc { col: 0, row: 8, radius: 2.0 }, 1.0);
    /// assert_eq!([30, -2].map(|col| climate.snow_depth(col, 8)), [1.0; 2]);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    #[must_use]
    pub fn with_wrap(mut self, wraps: bool) -> Self {
        (self.placement.wraps, self.derived) = (wraps, Derived::default());
        self
    }

    /// Whether its world [wraps](Self::with_wrap) from east to west.
    #[must_use]
    pub fn wraps(&self) -> bool {
        self.placement.wraps
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> u32 {
        self.placement.size.width
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> u32 {
        self.placement.size.height
    }

    /// Whether it was made [`from_metres`](Self::from_metres), so that its levels are metres.
    #[must_use]
    pub fn is_in_metres(&self) -> bool {
        self.is_in_metres
    }

    /// The height of 1 in its numbers, where a level is `level_metres` high.
    pub(crate) fn unit_metres(&self, level_metres: f64) -> f64 {
        if self.is_in_metres { 1.0 } else { level_metres }
    }

    /// The same cells in metres, or in levels that are `level_metres` high.
    pub(crate) fn in_unit(&self, is_in_metres: bool, level_metres: f64) -> Cow<'_, Self> {
        if is_in_metres == self.is_in_metres {
            return Cow::Borrowed(self);
        }
        let convert = |&level: &f32| {
            let level = f64::from(level);
            let new =
                if is_in_metres { level * level_metres } else { level / level_metres.max(1e-9) };
            (new as f32).clamp(f32::MIN, f32::MAX)
        };
        Cow::Owned(Self {
            placement: self.placement,
            levels: self.levels.iter().map(convert).collect(),
            earlier: None,
            is_in_metres,
            bodies: self.bodies.clone(),
            surroundings: Surroundings::default(),
            derived: Derived::default(),
        })
    }

    /// Every level, row by row. Those of a map [from metres](Self::from_metres) are its metres.
    #[must_use]
    pub fn levels(&self) -> &[f32] {
        &self.levels
    }

    /// One cell of [`levels`](Self::levels), or `None` off the map.
    #[must_use]
    pub fn level(&self, col: i32, row: i32) -> Option<f32> {
        self.placement.size.index(self.placement.col(col), row).map(|index| self.levels[index])
    }
}

impl fmt::Debug for HeightMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeightMap").field("placement", &self.placement).finish_non_exhaustive()
    }
}
