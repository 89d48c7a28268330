//! What it is like at a cell now. `shaders/conditions.wgsl` gives the same from the same bytes.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use super::State;
use super::calendar::TICK;
use super::ground::{Ground, ICE_CM, SNOW_CM, Spot, WATER_MM};
use super::sky::{DEGREE, METRE_A_SECOND, MM_A_DAY, OVERCAST, Point, Sky};
use super::state::Now;
use super::tick::snow_share;

/// How much warmer than the day's mean a clear afternoon is, in °C: on land, on a lake and at sea.
const AFTERNOON: [f32; 3] = [5.5, 3.0, 1.0];

/// The warmest time of day.
const WARMEST: f32 = 0.6;

/// The air and the ground at one cell of a simulated climate, from
/// [`conditions`](crate::Climate::conditions).
///
/// Rates are for a real day, 1/365.25 of the year, however many days the game's year has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Conditions {
    /// The air now, with the time of day and any influences.
    pub celsius: f32,
    /// The rain and snow that reach the ground, as water. Under a roof it is 0, even in a storm.
    pub precipitation_mm_per_day: f32,
    /// How much of what falls, or would fall, is snow: from 0 to 1, with sleet between.
    pub snow_share: f32,
    /// From 0, clear, to 1, overcast.
    pub cloud: f32,
    /// In metres a second.
    pub wind: f32,
    /// Where the wind comes from, in degrees clockwise from the top of the map.
    pub wind_from: f32,
    /// The depth of the snow.
    pub snow_cm: f32,
    /// The water that the snow would melt to. It stops at 4096, which caps glaciers.
    pub snow_water_mm: f32,
    /// The thickness of the ice on a lake or sea, up to 512; 0 on land.
    pub ice_cm: f32,
    /// From 0, dry or frozen hard, to 1, deep mud; 0 on water.
    pub wetness: f32,
    /// The share of rain and snow that is kept off the ground.
    pub shelter: f32,
}

/// The sky at the start and the end of the present tick. Each row of points is worked out when a
/// cell near it is first asked about.
#[derive(Debug, Default)]
pub struct Outlook(OnceLock<Vec<OnceLock<Vec<Point>>>>);

/// It holds nothing that the rest of the state does not give.
impl PartialEq for Outlook {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Now {
    /// From -1 before dawn to 1 in the afternoon.
    pub fn daylight(&self) -> f32 {
        libm::cosf(TAU * (f32::from(self.time_of_day) / 65_536.0 - WARMEST))
    }
}

impl State {
    pub fn conditions(&self, Spot { col, row, words, overlay }: Spot) -> Conditions {
        let ground = Ground::read(words);
        let [celsius, falling, cloud, across, down] = match self.weather {
            Some(own) => {
                let [across, down] = own.velocity();
                [own.celsius, own.precipitation_mm_per_day, own.cloud, across, down]
            }
            None => {
                let mut sky = self.sky_at(col, row);
                sky[1] *= ground.wetter() as f32 / 256.0;
                sky
            }
        };
        let (warmth, storm) = (overlay.warmth as f32 / 16.0, overlay.precipitation as f32 / 4.0);
        let shelter = overlay.shelter as f32 / 255.0;
        // A storm of 4 mm a day or more brings an overcast sky with it.
        let (celsius, cloud) = (celsius + warmth, cloud.clamp(0.0, 1.0) + storm.max(0.0) / 4.0);
        let (mean, cloud) = (
            celsius + self.now.anomaly_celsius() + ground.warmer() as f32 / DEGREE,
            cloud.clamp(0.0, 1.0),
        );
        let afternoon = AFTERNOON[ground.surface.min(2) as usize] * (1.0 - 0.4 * cloud);
        let blown = || {
            (
                libm::sqrtf(across * across + down * down),
                (libm::atan2f(-across, down).to_degrees() + 360.0) % 360.0,
            )
        };
        let (wind, wind_from) =
            self.weather.map_or_else(blown, |own| (own.wind, own.wind_from.rem_euclid(360.0)));
        Conditions {
            celsius: mean + afternoon * self.now.daylight(),
            precipitation_mm_per_day: (falling + storm).max(0.0) * (1.0 - shelter),
            snow_share: snow_share(mean),
            cloud,
            wind,
            wind_from,
            snow_cm: ground.depth as f32 / SNOW_CM,
            snow_water_mm: ground.water as f32 / WATER_MM,
            ice_cm: ground.ice() as f32 / ICE_CM,
            wetness: ground.wetness as f32 / 255.0,
            shelter,
        }
    }

    /// Temperature, precipitation, cloud and wind at sea level, blended between eight points.
    fn sky_at(&self, col: usize, row: usize) -> [f32; 5] {
        let [cols, rows] = &self.world.lattice;
        let lines = self.outlook.0.get_or_init(|| vec![OnceLock::new(); rows.points]);
        let ((left, across), (top, down)) = (cols.locate(col), rows.locate(row));
        let weight = |share: f32, side: usize| if side == 0 { 1.0 - share } else { share };
        let mut sum = [0.0; 5];
        for corner in 0..8 {
            let [x, y, later] = [corner & 1, corner >> 1 & 1, corner >> 2];
            let point =
                lines[top + y].get_or_init(|| self.line(top + y))[later * cols.points + left + x];
            let share = weight(across as f32 / 256.0, x)
                * weight(down as f32 / 256.0, y)
                * weight(self.now.fraction(), later);
            let values = [
                f32::from(point.celsius) / DEGREE,
                f32::from(point.precipitation) / MM_A_DAY,
                f32::from(point.cloud) / OVERCAST,
                f32::from(point.wind[0]) / METRE_A_SECOND,
                f32::from(point.wind[1]) / METRE_A_SECOND,
            ];
            sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += share * value);
        }
        sum
    }

    fn line(&self, row: usize) -> Vec<Point> {
        let (sky, count) =
            (Sky::new(&self.world, &self.now.calendar), self.world.lattice[0].points);
        let mut points = Vec::with_capacity(2 * count);
        for moment in [self.now.tick(), self.now.tick() + TICK] {
            sky.row(moment, row, 0..count, &mut points);
        }
        points
    }
}
