//! What acts on a cell from afar, worked out on the world's relief.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::drainage::Land;
use super::sheet::Sheet;
use super::streams::Streams;
use super::{snowfall, sunshine};
use crate::map::{Placement, Point, relief_size};
use crate::model::simulation::ground::FIELDS;
use crate::model::simulation::{SimulationOptions, World};

/// The highest crest upwind multiplies the rain by e to this power. Its shadow sinks by so many metres in a metre, but by
/// no more than so many from one point to the next, or a planet would have none.
const SHADOW: [f32; 3] = [-1.1, 0.007, 1000.0];

/// The same for a crest downwind, which lifts the air.
const LIFT: [f32; 3] = [0.5, 0.012, 400.0];

/// A crest that is so many metres higher has half that power. Air flows round one that is much lower.
const HALF_CREST: f32 = 1200.0;

/// The cosine and sine of the angle by which winds stray either side of the prevailing one.
const STRAYING: [f32; 2] = [0.94, 0.34];

/// Where the westerlies give way to the trade winds, and less than so many metres a second prevail, shadows fade.
const STEADY: f32 = 1.5;

/// Falling rain drifts about this many metres.
const RAIN_DRIFT: f32 = 500.0;

/// A place is a crest or a hollow by how it lies among the ground within these many metres.
const AROUND: [f32; 3] = [100.0, 400.0, 1600.0];

/// What one place gets from afar.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Afar {
    /// What multiplies its snowfall, and all that falls.
    pub snow: f32,
    pub rain: f32,
    /// As [`sunshine::hidden`] gives it.
    pub hidden_sun: [f32; 3],
    pub metres_to_land: f32,
    /// Its own height when the world was surveyed.
    pub metres: f32,
    /// As in a cell's `Lie`.
    pub damp: f32,
}

impl Afar {
    /// For a world of which nothing is known.
    pub const NOTHING: Self = Self {
        snow: 1.0,
        rain: 1.0,
        hidden_sun: [0.0; 3],
        metres_to_land: 0.0,
        metres: 0.0,
        damp: 0.0,
    };

    #[inline]
    pub fn mix(self, other: Self, weight: f32) -> Self {
        let [own, other] = [self, other].map(bytemuck::cast::<_, [f32; 8]>);
        bytemuck::cast::<[f32; 8], _>(std::array::from_fn(|at| {
            own[at] + (other[at] - own[at]) * weight
        }))
    }
}

pub struct Far {
    /// All that the rest follows from.
    pub relief: Vec<Point<i32>>,
    made_for: (SimulationOptions, [u32; 2], bool),
    pub size: [usize; 2],
    /// From one point to the next.
    pub metres: f32,
    /// As they are with no inflow.
    pub streams: Streams,
    pub points: Vec<Afar>,
    /// Each point's height, and that of the ground around it, in 65,535ths of the way from the lowest to the highest.
    pub heights: Vec<[u16; 2]>,
    pub lowest: f32,
    pub highest: f32,
}

impl Far {
    /// It is worked out only once for all the tiles of a world.
    pub fn shared(world: &World, relief: Vec<Point<i32>>) -> Arc<Self> {
        static IN_USE: Mutex<Vec<Weak<Far>>> = Mutex::new(Vec::new());
        if world.placement.is_whole() {
            return Arc::new(Self::new(world, relief));
        }
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|far| far.strong_count() > 0);
        let is_same = |far: &Arc<Self>| far.made_for == Self::key(world) && far.relief == relief;
        in_use.iter().filter_map(Weak::upgrade).find(is_same).unwrap_or_else(|| {
            let far = Arc::new(Self::new(world, relief));
            in_use.push(Arc::downgrade(&far));
            far
        })
    }

    fn key(world: &World) -> (SimulationOptions, [u32; 2], bool) {
        (world.options, world.placement.world, world.wraps())
    }

    fn new(world: &World, relief: Vec<Point<i32>>) -> Self {
        let (cells, size @ [width, height]) =
            (world.placement.world, relief_size(world.placement.world));
        let axis = usize::from(cells[1] > cells[0]);
        let heights = Sheet {
            width,
            wraps: world.wraps(),
            metres: world.cell_metres() * cells[axis] as f32 / size[axis] as f32,
            values: relief.iter().map(|point| FIELDS.height.amount(point.mean.0)).collect(),
        };
        let degrees: Vec<f64> =
            (0..height).map(|row| world.degrees_at((row as f64 + 0.5) / height as f64)).collect();

        let snow = snowfall::after_long_slides(&heights);
        let (rain, hidden) =
            (rain(world, &heights, &degrees), sunshine::hidden(world, &heights, &degrees));
        let to_land =
            heights.cells_to_land(relief.iter().map(|point| point.mean.1), heights.longer_side());
        let land = Land { points: &relief, size, wraps: world.wraps() };
        let streams = Streams::new(world, land, heights.metres, &[]);
        let damp = streams.damp(land, heights.metres);
        let point = |at: usize| Afar {
            snow: snow.values[at],
            rain: rain.values[at],
            hidden_sun: hidden[at],
            metres_to_land: to_land.values[at] * heights.metres,
            metres: heights.values[at],
            damp: damp[at],
        };

        let [lowest, highest] = [f32::min, f32::max]
            .map(|pick| heights.values.iter().copied().fold(heights.values[0], pick));
        let around = AROUND.map(|metres| heights.blurred(metres).values);
        let code = |metres: f32| ((metres - lowest) / (highest - lowest) * 65_535.0 + 0.5) as u16;
        let pair = |at: usize| {
            [heights.values[at], (around[0][at] + around[1][at] + around[2][at]) / 3.0].map(code)
        };
        let mut far = Self {
            made_for: Self::key(world),
            size,
            metres: heights.metres,
            streams,
            points: (0..relief.len()).map(point).collect(),
            heights: (0..relief.len()).map(pair).collect(),
            lowest,
            highest,
            relief,
        };
        // A designer's year is that of the middle, whatever shadow that lies in.
        if world.options.normal_year.is_some() {
            let middle = far.points[height / 2 * width + width / 2].rain;
            far.points.iter_mut().for_each(|point| point.rain /= middle);
        }
        far
    }

    pub fn land(&self) -> Land<'_> {
        Land { points: &self.relief, size: self.size, wraps: self.made_for.2 }
    }

    /// Where one of a map's columns or rows lies among the points, in 256ths.
    pub fn position(
        &self,
        Placement { origin, world, wraps, .. }: &Placement,
        axis: usize,
        cell: i64,
    ) -> i64 {
        let (cell, side) = (cell + i64::from(origin[axis]), i64::from(world[axis]));
        let cell = if axis == 0 && *wraps { cell.rem_euclid(side) } else { cell };
        ((2 * cell + 1) * 128 * self.size[axis] as i64).div_euclid(side) - 128
    }

    /// The points in a cell, across and down.
    pub fn pitch(&self, placement: &Placement) -> [f32; 2] {
        [0, 1].map(|axis| self.size[axis] as f32 / placement.world[axis] as f32)
    }

    /// The column or row of points that stands for one which may lie past an edge.
    #[inline]
    pub fn within(&self, axis: usize, point: i64) -> usize {
        let (side, (.., wraps)) = (self.size[axis] as i64, self.made_for);
        let is_around = axis == 0 && wraps && !(0..side).contains(&point);
        (if is_around { point.rem_euclid(side) } else { point.clamp(0, side - 1) }) as usize
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.relief[..])
            + self.streams.bytes()
            + size_of_val(&self.points[..])
            + size_of_val(&self.heights[..])
    }
}

/// Air that is lifted rains, and air beyond a crest is dry. `degrees` is each row's latitude.
fn rain(world: &World, heights: &Sheet, degrees: &[f64]) -> Sheet {
    let downwind: Vec<_> = degrees.iter().map(|&degrees| world.downwind(degrees)).collect();
    let mut power = heights.map(|_| 0.0);
    for [cos, sin] in [[1.0, 0.0], STRAYING, [STRAYING[0], -STRAYING[1]]] {
        for (sign, [strongest, sinking, most]) in [(-1.0, SHADOW), (1.0, LIFT)] {
            let way = |row: usize| {
                let [x, y] = downwind[row].map(|part| sign * part);
                [x * cos - y * sin, x * sin + y * cos]
            };
            let crests = heights.clone().greatest(
                &way,
                most.min(sinking * heights.metres),
                heights.longer_side(),
            );
            let above = crests.merged(heights, |crest, own| crest - own);
            power.merge(&above, |power, above| {
                power + strongest / 3.0 * above * above / (above * above + HALF_CREST * HALF_CREST)
            });
        }
    }
    for (row, &degrees) in power.values.chunks_mut(heights.width).zip(degrees) {
        let speed: f32 = world.prevailing(degrees).0.map(f32::abs).iter().sum();
        row.iter_mut().for_each(|power| *power *= (speed / STEADY).min(1.0));
    }
    power.blurred(RAIN_DRIFT).map(libm::expf)
}

impl std::fmt::Debug for Far {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Far").field("size", &self.size).finish_non_exhaustive()
    }
}
