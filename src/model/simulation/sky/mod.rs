//! The air at sea level on the lattice, at any moment: the normal year, plus weather.

#[cfg(gpu)]
mod image;
pub mod lattice;
mod outlook;
pub mod waves;
mod weather;

use std::ops::Range;

#[cfg(gpu)]
pub use image::SkyImage;
pub use outlook::Outlook;
use waves::{Fields, Paces};
pub use weather::Weather;

use super::calendar::{Calendar, Date, Moment};
use super::climate::{Air, tilt};
use super::ground::DEGREE;
use super::world::World;
use crate::base::wgsl::constants;
use crate::season::REAL_DAYS;

constants! {
    pub const WGSL with prefix "frostline_private_";

    /// The units of a [`Point`] in a mm a day, an overcast sky and a metre a second.
    MM_A_DAY: i32 = 64;
    OVERCAST: i32 = 4096;
    METRE_A_SECOND: i32 = 4;
    LATTICE_BITS: u32 = lattice::FRACTION_BITS;
}

/// How far an inland day strays from its normal, in °C: in the tropics, and elsewhere in summer and winter.
const STRAY: [f32; 3] = [1.3, 3.4, 6.7];

/// [`Sky::storms`] has this many entries, for thresholds from `EASIEST` up by `HARDER` each.
const THRESHOLDS: usize = 16;
const EASIEST: f32 = -2.0;
const HARDER: f32 = 0.2;

/// The sky at one point. `conditions.wgsl` reads the same layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Point {
    /// The day's mean.
    pub celsius: i16,
    pub precipitation: u16,
    /// It goes past clear and overcast, so that a cloud's edge can lie anywhere between two points.
    pub cloud: i16,
    /// Toward higher columns, and toward higher rows.
    pub wind: [i8; 2],
}

pub struct Sky<'a> {
    world: &'a World,
    calendar: &'a Calendar,
    paces: Paces,
    /// The share of a day's straying that shows. Weather that lasts longer strays less, as a fortnight's
    /// mean does.
    shown: f32,
    /// A storm that is stronger than it need be by more than this rains no harder.
    heaviest: f32,
    /// How strong a storm must be for anything to fall, in a usual place.
    usual: f32,
    /// By how much storms pass a threshold on average, for some thresholds around the usual one.
    storms: [f32; THRESHOLDS],
}

impl<'a> Sky<'a> {
    pub fn new(world: &'a World, calendar: &'a Calendar) -> Self {
        let shown = libm::pow(calendar.stretch(), -0.2);
        // A short year has few storms. They take up more of it and are more alike, or whole winters would go by
        // with no snow.
        let stormier = world.options.storminess - 1.0;
        let usual = 1.3 * shown - 0.45 + 0.3 * stormier;
        let heaviest = 3.0 * shown * shown * shown * (1.0 + 0.7 * stormier);
        // By how much a bell curve passes a value, on average.
        let excess = |value: f64| {
            libm::exp(-value * value / 2.0) / std::f64::consts::TAU.sqrt()
                - value * libm::erfc(value / std::f64::consts::SQRT_2) / 2.0
        };
        let storms = std::array::from_fn(|at| {
            let least = usual + f64::from(EASIEST + HARDER * at as f32);
            (excess(least) - excess(least + heaviest)) as f32
        });
        Self {
            world,
            calendar,
            paces: world.atlas().waves.paces(calendar),
            shown: shown as f32,
            usual: usual as f32,
            heaviest: heaviest as f32,
            storms,
        }
    }

    /// Adds some points of one row to `into`.
    pub fn row(&self, moment: Moment, row: usize, cols: Range<usize>, into: &mut Vec<Point>) {
        let (world, date) = (self.world, self.calendar.date(moment));
        let (degrees, waves) = (world.degrees_at_point(row), &world.atlas().waves);
        let trades = if world.options.spans_globe { trades(degrees) } else { 0.0 };
        // On a globe, fronts trail back toward the equator.
        let lead =
            if world.options.spans_globe { degrees.abs() / 60.0 * waves.system } else { 0.0 };
        let line =
            waves.line(&self.paces, moment, world.lattice[1].first + row as i64, lead, trades);
        let stray = self.shown * self.stray(&date, tilt(degrees));
        // In a short year a cold autumn has flurries between its storms, or frozen ground would lie bare for weeks.
        let autumn = (-2.0 * tilt(degrees) * date.season[1]).clamp(0.0, 1.0);
        let flurries = 4.0 * (1.0 - self.shown) * autumn;
        let both = self.air(row, &cols).iter().zip(waves.along(&line, cols));
        into.extend(
            both.map(|(air, fields)| self.point(air, &date, fields, [stray, trades, flurries])),
        );
    }

    /// [`row`](Self::row) with no weather: the average for the date.
    pub fn normal_row(
        &self,
        moment: Moment,
        row: usize,
        cols: Range<usize>,
        into: &mut Vec<Point>,
    ) {
        let date = self.calendar.date(moment);
        into.extend(self.air(row, &cols).iter().map(|air| {
            let [celsius, mm] = air.normal(date.season);
            Point::still(celsius, mm / REAL_DAYS as f32)
        }));
    }

    /// How far the days within one tick stray from the temperature that it is given, in °C.
    pub fn hidden_stray(&self, date: &Date, tilt: f32, has_weather: bool) -> f32 {
        // Snow comes in the cold spells, so the whole spread would melt too much of it.
        let hidden = if has_weather { (1.0 - self.shown * self.shown).sqrt() } else { 1.0 };
        0.65 * hidden * self.stray(date, tilt)
    }

    fn stray(&self, date: &Date, tilt: f32) -> f32 {
        let [tropics, summer, winter] = STRAY;
        let mean = tropics + ((summer + winter) / 2.0 - tropics) * tilt.abs();
        (mean + (winter - summer) / 2.0 * tilt * date.season[0])
            * self.world.options.storminess as f32
    }

    fn air(&self, row: usize, cols: &Range<usize>) -> &[Air] {
        &self.world.atlas().air[row * self.world.lattice[0].points..][cols.clone()]
    }

    fn point(
        &self,
        air: &Air,
        date: &Date,
        fields: Fields,
        [stray, trades, flurries]: [f32; 3],
    ) -> Point {
        let ([warmth, storm, gusts @ ..], [celsius, mm]) = (fields, air.normal(date.season));
        let inland = 0.35 + 0.65 * (air.continentality / 0.6).min(1.0);

        // In a dry place it rains less often, as well as less hard. Cold air is wet with very little.
        let thirst = (300.0 + 15.0 * celsius).max(30.0);
        let dryness = 1.5 * thirst / (thirst + mm) - 0.5;
        let flurries = flurries * ((11.0 - celsius) / 10.0).clamp(0.0, 1.0);
        let harder = (dryness - flurries).max(EASIEST);
        let place = (harder - EASIEST) / HARDER;
        let at = (place as usize).min(THRESHOLDS - 2);
        let above = self.storms[at] + (self.storms[at + 1] - self.storms[at]) * (place - at as f32);
        let past = storm - self.usual - harder;

        let gust = self.world.options.storminess as f32 * (2.0 + 1.5 * storm.max(0.0));
        let wind = [4.0 - 9.0 * trades + gust * gusts[0], gust * gusts[1]];
        Point {
            cloud: (OVERCAST as f32 * (0.9 + past)) as i16,
            wind: wind.map(|speed| (speed * METRE_A_SECOND as f32) as i8),
            ..Point::still(
                celsius + warmth * stray * inland,
                mm / REAL_DAYS as f32 * past.clamp(0.0, self.heaviest) / above,
            )
        }
    }
}

impl Point {
    pub fn still(celsius: f32, mm_a_day: f32) -> Self {
        let (celsius, precipitation) =
            ((celsius * DEGREE as f32) as i16, (mm_a_day * MM_A_DAY as f32 + 0.5) as u16);
        Self { celsius, precipitation, ..Self::default() }
    }
}

/// How far a latitude of a planet lies in the trade winds, which blow from the east.
fn trades(degrees_north: f64) -> f32 {
    ((35.0 - degrees_north.abs()) / 15.0).clamp(0.0, 1.0) as f32
}
