//! Where the sun is. `shaders/conditions.wgsl` has its twin.

use std::f32::consts::{PI, TAU};

use crate::model::simulation::World;
use crate::model::simulation::calendar::Now;
use crate::model::simulation::climate::geography::KM_PER_DEGREE;

/// All that places the sun over a map at one time.
#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    /// The map's first column and row. Counting from the world's own gives a tile the very same figures.
    origin: [u32; 2],
    /// The local time at the world's column 0, as a share of the day, and what each column adds.
    time: [f64; 2],
    /// The latitude of its row 0, in radians, and what each row adds.
    north: [f64; 2],
    /// The sine of the latitude over which the sun passes.
    pub overhead: f32,
    /// Those of its `World`.
    pub sides: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Sun {
    /// As [`toward_the_sun`] gives it.
    pub way: [f32; 3],
    /// In degrees.
    pub height: f32,
    pub bearing: f32,
    pub day_hours: f32,
    /// From 0 at midnight, up to 1.
    pub time: f32,
    /// How far it can swing the day's temperature: 1 if it passes overhead, and 0 in the polar night.
    pub strength: f32,
}

impl Daylight {
    pub fn of(world: &World, now: &Now, fixed_hour: Option<f64>) -> Self {
        let (placement, [top, bottom]) = (&world.placement, world.options.degrees_north());
        let around_km = 360.0 * KM_PER_DEGREE * libm::cos(world.degrees_at(0.5).to_radians());
        // The two edges of a small world that wraps must have one time.
        let share_of_globe = match (world.options.spans_globe, placement.wraps) {
            (true, _) => 1.0,
            (_, true) => 0.0,
            _ => (world.km()[0] / around_km.max(1.0)).min(1.0),
        };
        let per_col = f64::from(world.turning()) * share_of_globe / f64::from(placement.world[0]);
        let first = (0.5 - f64::from(placement.world[0]) / 2.0) * per_col;
        let per_row = (bottom - top) / f64::from(placement.world[1]);
        Self {
            origin: placement.origin,
            time: fixed_hour
                .map_or([f64::from(now.time_of_day) / 65_536.0 + first, per_col], |hour| {
                    [hour / 24.0, 0.0]
                }),
            north: [top + per_row / 2.0, per_row].map(f64::to_radians),
            overhead: libm::sin(world.options.axial_tilt.to_radians()) as f32
                * now.calendar.date(now.moment).sun,
            sides: world.sides(),
        }
    }

    /// The local time at a cell and what each column adds, and the same for its latitude.
    pub fn place(&self, col: usize, row: usize) -> [f32; 4] {
        let time = self.time[0] + self.time[1] * (f64::from(self.origin[0]) + col as f64);
        let north = self.north[0] + self.north[1] * (f64::from(self.origin[1]) + row as f64);
        [time - libm::floor(time), self.time[1], north, self.north[1]].map(|number| number as f32)
    }

    pub fn at(&self, col: usize, row: usize) -> Sun {
        let [time, _, north, _] = self.place(col, row);
        let (time, (sin_north, cos_north)) = (time % 1.0, libm::sincosf(north));
        let way = toward_the_sun((sin_north, cos_north), self.overhead, time, self.sides);
        let circle = (1.0 - self.overhead * self.overhead).max(0.0).sqrt();
        // The sine of its height swings so far either side of a middle.
        let (middle, reach) = (sin_north * self.overhead, (cos_north * circle).max(1e-6));
        Sun {
            way,
            height: libm::asinf(way[2].clamp(-1.0, 1.0)).to_degrees(),
            bearing: (libm::atan2f(way[0], -way[1]).to_degrees() + 360.0) % 360.0,
            day_hours: 24.0 / PI * libm::acosf((-middle / reach).clamp(-1.0, 1.0)),
            time,
            strength: ((middle + reach).max(0.0) - (middle - reach).max(0.0)).sqrt(),
        }
    }
}

/// The way to the sun, of length 1: toward higher columns, toward higher rows, and up. It takes the sine and cosine of
/// the latitude, and the rest as a [`Daylight`] has them.
pub fn toward_the_sun(
    (sin_north, cos_north): (f32, f32),
    overhead: f32,
    time: f32,
    sides: [f32; 2],
) -> [f32; 3] {
    let (sin_hour, cos_hour) = libm::sincosf(TAU * (time - 0.5));
    let circle = (1.0 - overhead * overhead).max(0.0).sqrt();
    [
        -circle * sin_hour * sides[0],
        (circle * sin_north * cos_hour - overhead * cos_north) * sides[1],
        sin_north * overhead + cos_north * circle * cos_hour,
    ]
}
