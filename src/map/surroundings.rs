//! What the simulation needs to know of a map besides its levels, and of the world around a tile.

use std::sync::{Arc, OnceLock};

use super::field::Field;
use super::surface::{Body, find_bodies};
use super::{HeightMap, Placement, Point, Revision, Surface, Top, relief_of};
use crate::base::error::Result;
use crate::base::size::{Size, zeroed};
use crate::edit::Run;

/// A whole world, averaged down: for each cell, the share that is not sea, and its mean level with the sea as 0.
pub type Survey = Vec<[f32; 2]>;

/// The most cells along a survey's longer side. On the Earth, each is 2° across.
pub const SURVEY_SIDE: u32 = 180;

/// The width and height of a grid over `world` that has at most `side` cells along its longer side.
pub fn coarse_size(world: [u32; 2], side: u32) -> [u32; 2] {
    let longer = u64::from(world[0].max(world[1]));
    world.map(|cells| (u64::from(cells) * longer.min(side.into())).div_ceil(longer) as u32)
}

/// What a tile remembers of the map that it was cut from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surroundings {
    pub margin: Option<Vec<Top>>,
    pub survey: Option<Survey>,
    pub relief: Option<Arc<[Point]>>,
}

/// What takes a pass over a whole map, kept so that each further tile or patch costs only its own cells.
#[derive(Clone, Default)]
pub struct Derived {
    pub(super) bodies: OnceLock<Vec<Body>>,
    pub(super) survey: OnceLock<Option<Survey>>,
    pub(super) relief: OnceLock<Arc<[Point]>>,
    pub(super) revision: Revision,
    /// The revision before, and the only cells in which it can differ.
    pub(super) previous: Option<(Revision, Vec<Run>)>,
}

/// It holds nothing that the rest of the map does not give.
impl PartialEq for Derived {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl HeightMap {
    /// Cuts out a rectangle of `size` cells from `origin` (column, row), as a tile of this map's world.
    ///
    /// Unlike one from [`into_tile`](Self::into_tile), it remembers what lies around it: the hills beyond
    /// its edges, which of its waters are seas, and where the oceans are. So under the simulation it
    /// has the very bytes of that part of the whole. The first call looks over the whole map, and later
    /// ones cost only their tile, until the map is [terraformed](crate::Climate::terraform). A tile that is cut
    /// after that takes the new oceans and ranges into account, where the climates made before it do not.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, HeightMap, SimulationOptions};
    ///
    /// let world = HeightMap::new(64, 32, (0..2048).map(|at| (at % 23) as f32 - 9.0).collect())?;
    /// let whole = ClimateGrid::simulate(&world, &SimulationOptions::planet())?;
    /// let part = ClimateGrid::simulate(&world.tile([40, 8], [16, 16])?, &SimulationOptions::planet())?;
    /// assert_eq!(part.normals(0, 0), whole.normals(40, 8));
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// The rectangle is empty or reaches off the map, or there is no memory for it.
    pub fn tile(&self, origin: [u32; 2], size: [u32; 2]) -> Result<Self> {
        let size = Size::new(size[0], size[1])?;
        Placement::new(size, origin, [self.width(), self.height()])?;
        let bodies = self.bodies()?;
        let survey = self.derived.survey.get_or_init(|| self.survey(bodies));
        let (left, top, width) = (origin[0] as usize, origin[1] as usize, size.width as usize);
        let (mut levels, mut own) = (zeroed(size.cells())?, zeroed(size.cells())?);
        for (row, (levels, own)) in (top..).zip(levels.chunks_mut(width).zip(own.chunks_mut(width)))
        {
            let first = row * self.width() as usize + left;
            levels.copy_from_slice(&self.levels()[first..][..width]);
            own.copy_from_slice(&bodies[first..][..width]);
        }
        let origin = [0, 1].map(|axis| self.placement.origin[axis] + origin[axis]);
        let placement = Placement { size, origin, ..self.placement };
        let around = |[col, row]: [i64; 2]| self.top(bodies, [col + left as i64, row + top as i64]);
        let margin = (!placement.is_whole()).then(|| placement.margin().map(around).collect());
        Ok(Self {
            placement,
            levels,
            earlier: self.earlier.as_ref().map(|all| {
                let rows = all.chunks(self.width() as usize).skip(top).take(size.height as usize);
                rows.flat_map(|row| &row[left..][..width]).copied().collect()
            }),
            is_in_metres: self.is_in_metres,
            bodies: Some(own),
            surroundings: Surroundings {
                margin,
                survey: survey.clone(),
                relief: self.relief(bodies),
            },
            derived: Derived::default(),
        })
    }

    pub(crate) fn revision(&self) -> Revision {
        self.derived.revision
    }

    pub(crate) fn bodies(&self) -> Result<&[Body]> {
        if let Some(bodies) = self.bodies.as_ref().or(self.derived.bodies.get()) {
            return Ok(bodies);
        }
        let found = find_bodies(&self.placement, self.levels())?;
        Ok(self.derived.bodies.get_or_init(|| found))
    }

    /// That of a cell on the map, or in its margin.
    pub(super) fn top(&self, bodies: &[Body], cell: [i64; 2]) -> Top {
        self.placement.look_up(cell, self.margin(), |col, row| {
            let at = row * self.width() as usize + col;
            Top::of(self.levels[at], bodies[at])
        })
    }

    /// `None` unless it is a tile that knows it.
    pub(crate) fn margin(&self) -> Option<&[Top]> {
        self.surroundings.margin.as_deref()
    }

    /// That of its whole world, if that is known.
    pub(crate) fn relief(&self, bodies: &[Body]) -> Option<Arc<[Point]>> {
        if !self.placement.is_whole() {
            return self.surroundings.relief.clone();
        }
        let width = self.width() as usize;
        let row = |row: usize| {
            let (levels, bodies) =
                (&self.levels[row * width..][..width], &bodies[row * width..][..width]);
            move |col: usize| (bodies[col].top(levels[col]), bodies[col])
        };
        // Other threads may help to work it out, so that is not done while they could be waiting for it.
        if self.derived.relief.get().is_none() {
            _ = self.derived.relief.set(relief_of(self.placement.world, row).into());
        }
        self.derived.relief.get().cloned()
    }

    /// Whether a tile's survey shows mostly sea at a cell of its world.
    pub(super) fn is_sea_around(&self, placement: &Placement, cell: [i64; 2]) -> bool {
        let (Some(survey), Some(cell)) = (&self.surroundings.survey, placement.in_world(cell))
        else {
            return false;
        };
        let size = coarse_size(placement.world, SURVEY_SIDE).map(u64::from);
        let [col, row] = [0, 1]
            .map(|axis| u64::from(cell[axis]) * size[axis] / u64::from(placement.world[axis]));
        survey.get((row * size[0] + col) as usize).is_some_and(|[land, _]| *land < 0.5)
    }

    /// The world that it lies in, if that is known.
    pub(crate) fn survey(&self, bodies: &[Body]) -> Option<Survey> {
        if !self.placement.is_whole() {
            return self.surroundings.survey.clone();
        }
        let (side, levels) = (SURVEY_SIDE as usize, self.levels());
        // Enclosed water that covers a thousandth of its world tempers the air, whether it is salt or fresh.
        let large = Body::enclosed((levels.len() / 1000).max(16) as u32);
        let land =
            Field::mean_of(self, side, |at| f32::from(bodies[at].surface(large) != Surface::Sea));
        let heights = Field::mean_of(self, side, |at| levels[at].max(0.0));
        let pairs = land.values.iter().zip(&heights.values);
        Some(pairs.map(|(&land, &level)| [land as f32, level as f32]).collect())
    }
}
