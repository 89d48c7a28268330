//! The height map, and its place in a larger world.

use std::fmt;

use super::surface::{Body, Surface};
use super::surroundings::{Cutting, Surroundings};
use crate::base::error::{Error, Result};
use crate::base::options::check;
use crate::base::size::Size;

/// Where a map lies in its world. A map that is the whole world has origin zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub size: Size,
    pub origin: [u32; 2],
    pub world: [u32; 2],
}

impl Placement {
    pub fn whole(size: Size) -> Self {
        Self { size, origin: [0, 0], world: [size.width, size.height] }
    }

    pub fn new(size: Size, origin: [u32; 2], world: [u32; 2]) -> Result<Self> {
        let axes =
            [("world width", "tile column", size.width), ("world height", "tile row", size.height)];
        for (axis, (world_name, origin_name, side)) in axes.into_iter().enumerate() {
            check(world_name, world[axis].into(), side.into()..=u32::MAX.into())?;
            check(origin_name, origin[axis].into(), 0.0..=(world[axis] - side).into())?;
        }
        Ok(Self { size, origin, world })
    }

    /// How far down the world one of this map's rows lies, from 0 to 1.
    pub fn y(&self, row: u32) -> f64 {
        (f64::from(self.origin[1]) + f64::from(row)) / f64::from(self.world[1])
    }
}

/// The elevation of each cell, in levels. Below 0 is water.
///
/// Cells are `(col, row)`, row-major, so square and hex grids both fit.
///
/// ```
/// let map = frostline::HeightMap::new(3, 2, vec![-1.0, 0.0, 4.0, -2.0, 1.0, 9.0])?;
/// assert_eq!(map.level(2, 1), Some(9.0));
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct HeightMap {
    pub(crate) placement: Placement,
    pub(super) levels: Vec<f32>,
    /// `None` while they follow from the levels.
    pub(super) bodies: Option<Vec<Body>>,
    pub(super) surroundings: Surroundings,
    pub(super) cutting: Cutting,
}

impl HeightMap {
    /// Takes `width * height` levels, row by row.
    ///
    /// # Errors
    /// The size is zero or past the limits, the length is wrong, or a level is not finite.
    pub fn new(width: u32, height: u32, levels: Vec<f32>) -> Result<Self> {
        let size = Size::new(width, height)?;
        size.check_field("elevation", &levels)?;
        Ok(Self {
            placement: Placement::whole(size),
            levels,
            bodies: None,
            surroundings: Surroundings::default(),
            cutting: Cutting::default(),
        })
    }

    /// Says what each cell is, row by row, whatever its level: for mountain lakes and dry basins. Only
    /// the simulation reads it.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, Surface};
    ///
    /// let map = HeightMap::new(2, 1, vec![4.0, -0.2])?.with_surfaces(vec![Surface::Lake, Surface::Land])?;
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

    pub(super) fn with_bodies(self, bodies: Vec<Body>) -> Result<Self> {
        let (found, expected) = (bodies.len(), self.levels.len());
        if found != expected {
            return Err(Error::WrongLength { name: "surfaces", found, expected });
        }
        Ok(Self { bodies: Some(bodies), cutting: Cutting::default(), ..self })
    }

    /// Makes this map one tile of a larger world, with its first cell at `origin` (column, row).
    ///
    /// A climate built from it has the temperature, snow and latitudes of that part of the world,
    /// byte for byte. Its `(col, row)` stay its own, starting from `(0, 0)`.
    ///
    /// The simulation also looks at what lies around a cell, which such a tile cannot know. It shares its
    /// world's weather, but takes the oceans to be far away; [`tile`](Self::tile) cuts one that knows.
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
    pub fn into_tile(mut self, origin: [u32; 2], world_size: [u32; 2]) -> Result<Self> {
        let placement = Placement::new(self.placement.size, origin, world_size)?;
        if placement != self.placement {
            (self.placement, self.surroundings, self.cutting) =
                (placement, Default::default(), Default::default());
        }
        Ok(self)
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

    /// Every level, row by row.
    #[must_use]
    pub fn levels(&self) -> &[f32] {
        &self.levels
    }

    /// One cell's level, or `None` off the map.
    #[must_use]
    pub fn level(&self, col: i32, row: i32) -> Option<f32> {
        self.placement.size.index(col, row).map(|index| self.levels[index])
    }
}

impl fmt::Debug for HeightMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeightMap").field("placement", &self.placement).finish_non_exhaustive()
    }
}
