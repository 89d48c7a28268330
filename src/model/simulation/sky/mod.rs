//! The air at sea level on the lattice, at any moment: the normal year, plus weather.

mod image;
pub mod lattice;
mod outlook;
mod script;
mod sun;
pub mod waves;
mod weather;

pub use image::SkyImage;
pub use outlook::{Outlook, Reading};
pub use script::{Blend, Cue, Script};
pub use sun::{Daylight, Sun, toward_the_sun};
use waves::{Fields, Paces, Row};
pub use weather::{Weather, WeatherKind};

use super::calendar::{Calendar, Date, Moment};
use super::climate::{Air, tilt};
use super::ground::DEGREE;
use super::world::World;
use crate::base::wgsl::constants;
use crate::season::REAL_DAYS;

constants! {
    pub const WGSL with prefix "frostline_private_";

    /// The units of a [`Point`] in a mm a day, a metre a second, and a whole share.
    MM_A_DAY: i32 = 64;
    METRE_A_SECOND: i32 = 128;
    WHOLE: i32 = 4096;
    /// The share of a day's swing in temperature that an overcast sky takes away.
    CLOUD_DAMPING: f32 = 0.65;
    LATTICE_BITS: u32 = lattice::FRACTION_BITS;
}

/// How far an inland day strays from its normal, in °C: in the tropics, and elsewhere in summer and winter.
const STRAY: [f32; 3] = [1.3, 3.4, 6.7];

/// How much of an inland day's straying is left in the mean of a whole season.
const SEASONS_STRAY: f64 = 0.38;

/// How much warmer than its mean a clear afternoon is inland under a high sun, in °C: in the driest air and the dampest.
const SWING: [f32; 2] = [8.6, 6.4];

/// The relative humidity of a fine day, in the driest climate and the dampest.
const HUMIDITY: [f32; 2] = [0.25, 0.8];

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
    pub wind: [i16; 2],
    /// How much warmer than the mean the afternoon would be, on land under a high sun.
    pub swing: i16,
    /// The day's mean.
    pub humidity: i16,
    /// Thunder above 0. Below 0, how thick the fog is at dawn, which goes past a whole share if it lasts into the day.
    pub unrest: i16,
}

#[derive(Debug)]
pub struct Sky<'a> {
    world: &'a World,
    calendar: &'a Calendar,
    paces: Paces,
    near_paces: Option<Paces>,
    /// The share of a day's straying that shows. Weather that lasts longer strays less, as a fortnight's
    /// mean does.
    shown: f32,
    /// The shares of a day's straying that the passing weather gives, and that warm and cold seasons do.
    passing: f32,
    lasting: f32,
    /// A storm that is stronger than it need be by more than this rains no harder.
    heaviest: f32,
    /// How strong a storm must be for anything to fall, in a usual place.
    usual: f32,
    /// By how much storms pass a threshold on average, for some thresholds around the usual one.
    storms: [f32; THRESHOLDS],
}

impl<'a> Sky<'a> {
    pub fn new(world: &'a World, calendar: &'a Calendar) -> Self {
        let [brief, shown] = [-0.2, -0.23].map(|power| libm::pow(calendar.stretch(), power));
        // A short year has few storms. They take up more of it and are more alike, or whole winters would go by
        // with no snow.
        let stormier = world.options.storminess - 1.0;
        let usual = 1.3 * brief - 0.45 + 0.3 * stormier;
        let heaviest = 3.0 * brief * brief * brief * (1.0 + 0.7 * stormier);
        // By how much a bell curve passes a value, on average.
        let excess = |value: f64| {
            libm::exp(-value * value / 2.0) / std::f64::consts::TAU.sqrt()
                - value * libm::erfc(value / std::f64::consts::SQRT_2) / 2.0
        };
        let storms = std::array::from_fn(|at| {
            let least = usual + f64::from(EASIEST + HARDER * at as f32);
            (excess(least) - excess(least + heaviest)) as f32
        });
        // In a short year a season has few spells, and those alone make one winter unlike the next.
        let of_spells = shown * shown * (2.0 * calendar.stretch() / (REAL_DAYS / 4.0));
        let lasting = (SEASONS_STRAY * SEASONS_STRAY - of_spells).max(0.0).sqrt() / 0.88;
        Self {
            world,
            calendar,
            paces: world.atlas().waves.paces(calendar),
            near_paces: world.atlas().near_waves.as_ref().map(|waves| waves.paces(calendar)),
            passing: (shown * (1.0 - lasting * lasting).sqrt()) as f32,
            lasting: lasting as f32,
            shown: shown as f32,
            usual: usual as f32,
            heaviest: heaviest as f32,
            storms,
        }
    }

    /// Adds some points of one row to `into`.
    pub fn row(
        &self,
        moment: Moment,
        row: usize,
        cols: impl Iterator<Item = usize>,
        into: &mut Vec<Point>,
    ) {
        let (world, date) = (self.world, self.calendar.date(moment));
        let (degrees, atlas) = (world.degrees_at_point(row), world.atlas());
        let (prevailing, westward) = world.prevailing(degrees);
        // On a globe, fronts trail back toward the equator.
        let lead =
            if world.options.spans_globe { degrees.abs() / 60.0 * atlas.waves.system } else { 0.0 };
        let here = Row {
            moment,
            date: &date,
            row: world.lattice[1].first + row as i64,
            lead: lead * f64::from(world.turning()),
            westward,
            seasons: self.lasting / self.passing,
        };
        let line = atlas.waves.line(&self.paces, here);
        let near = atlas.near_waves.as_ref().zip(self.near_paces.as_ref());
        let near = near.map(|(waves, paces)| (waves, waves.line(paces, here)));

        let stray = self.passing * self.stray(&date, tilt(degrees));
        // In a short year a cold autumn has flurries between its storms, or frozen ground would lie bare for weeks.
        let autumn = (-2.0 * tilt(degrees) * world.seasons() * date.season[1]).clamp(0.0, 1.0);
        let flurries = 3.7 * (1.0 - self.shown) * autumn;
        into.extend(cols.map(|col| {
            let broad = atlas.waves.at(&line, col);
            let near = near
                .as_ref()
                .map_or([0.0, broad[1], 0.0, 0.0], |(waves, line)| waves.at(line, col));
            self.point(atlas.air.at(col, row), &date, [broad, near], [stray, flurries], prevailing)
        }));
    }

    /// [`row`](Self::row) with no weather: the average for the date.
    pub fn normal_row(
        &self,
        moment: Moment,
        row: usize,
        cols: impl Iterator<Item = usize>,
        into: &mut Vec<Point>,
    ) {
        let date = self.calendar.date(moment);
        into.extend(cols.map(|col| {
            let [celsius, mm] = self.world.atlas().air.at(col, row).normal(date.month);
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
        (mean + (winter - summer) / 2.0 * tilt * self.world.seasons() * date.season[0])
            * self.world.options.storminess as f32
    }

    fn point(
        &self,
        air: &Air,
        date: &Date,
        [broad, near]: [Fields; 2],
        [stray, flurries]: [f32; 2],
        prevailing: [f32; 2],
    ) -> Point {
        let ([warmth, broad_storm, gusts @ ..], [showers, storm, ragged, _]) = (broad, near);
        let ([normal, mm], inland) = (air.normal(date.month), (air.continentality / 0.6).min(1.0));
        let celsius = normal + warmth * stray * (0.35 + 0.65 * inland);

        // In a dry place it rains less often, as well as less hard. Cold air is wet with very little.
        let damp = mm / (mm + (300.0 + 15.0 * normal).max(30.0));
        let flurries = flurries * ramp(normal, 11.0, 1.0);
        // A short year has too few storms for a dry place to miss most of them.
        let dryness = 1.0 - 1.5 * damp;
        // Nor can a short wet season, which brings most of the year's rain.
        let in_season = 1.5 * (1.0 - self.shown) * ramp(mm / air.yearly_mm().max(1.0), 1.5, 4.0);
        let harder = (dryness.min(dryness * self.shown) - flurries - in_season).max(EASIEST);
        let place = (harder - EASIEST) / HARDER;
        let at = (place as usize).min(THRESHOLDS - 2);
        let above = self.storms[at] + (self.storms[at + 1] - self.storms[at]) * (place - at as f32);
        let past = storm + 0.08 * ragged - self.usual - harder;
        // Warm rain comes in showers, and snow falls evenly.
        let showery = (1.0 + (0.08 + 0.4 * ramp(celsius, 4.0, 18.0)) * showers).max(0.0);
        let falling = mm / REAL_DAYS as f32 * past.clamp(0.0, self.heaviest) / above * showery;

        let gust = self.world.options.storminess as f32 * (2.0 + 1.5 * broad_storm.max(0.0));
        let wind = [0, 1].map(|axis| prevailing[axis] + gust * gusts[axis]);
        // One place has one air, so this does not follow each cloud.
        let overcast = (0.9 + broad_storm - self.usual - harder).clamp(0.0, 1.0);
        let humidity = HUMIDITY[0] + (HUMIDITY[1] - HUMIDITY[0]) * damp + 0.15 * overcast;
        let calm = 3.0 - (wind[0] * wind[0] + wind[1] * wind[1]).sqrt();
        let mist =
            (0.6 * calm + 6.0 * (humidity - 0.68) + 0.2 * showers).max(0.0) * ramp(past, 0.0, -0.3);
        let thunder = ramp(storm + 0.4 * showers, 1.2, 1.8)
            * ramp(celsius, 12.0, 22.0)
            * ramp(falling, 0.0, 3.0);

        let share = |share: f32| (share * WHOLE as f32) as i16;
        Point {
            cloud: share(0.9 + past + 0.3 * showers * ramp(past, 0.0, -0.5)),
            wind: wind.map(|speed| (speed * METRE_A_SECOND as f32) as i16),
            swing: (swing(damp, overcast) * (0.6 + 0.4 * inland) * DEGREE as f32) as i16,
            humidity: share(humidity),
            unrest: share(thunder - mist),
            ..Point::still(celsius, falling)
        }
    }
}

/// [`Point::swing`] inland, in °C. `damp` is from 0 to 1.
fn swing(damp: f32, cloud: f32) -> f32 {
    (SWING[0] + (SWING[1] - SWING[0]) * damp) * (1.0 - CLOUD_DAMPING * cloud)
}

/// How far `value` is from `from` to `to`, held within 0 and 1.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    // Adding 0 keeps a falling ramp from giving -0.
    ((value - from) / (to - from)).clamp(0.0, 1.0) + 0.0
}

impl Point {
    pub fn still(celsius: f32, mm_a_day: f32) -> Self {
        let (celsius, precipitation) =
            ((celsius * DEGREE as f32) as i16, (mm_a_day * MM_A_DAY as f32 + 0.5) as u16);
        Self { celsius, precipitation, ..Self::default() }
    }
}
