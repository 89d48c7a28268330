//! What it is like at a cell now. `shaders/conditions.wgsl` gives the same from the same bytes.

use super::State;
use super::ground::{DEGREE, FIELDS, HALF_SNOW, LEAST_SPREAD, Sample};
use crate::base::wgsl::constants;
use crate::overlay::{PER_CELSIUS, PER_MM_A_DAY};

constants! {
    pub const WGSL with prefix "frostline_private_";

    /// How much warmer than the day's mean a clear afternoon is, in °C.
    AFTERNOON_ON_LAND: f32 = 5.5;
    AFTERNOON_ON_A_LAKE: f32 = 3.0;
    AFTERNOON_AT_SEA: f32 = 1.0;
    /// The share of that which an overcast sky takes away.
    CLOUD_DAMPING: f32 = 0.4;
    /// An influence that brings this many mm a day brings an overcast sky too.
    OVERCAST_STORM: f32 = 4.0;
    /// All that falls is rain at this temperature, and snow this much below it.
    ALL_RAIN: i32 = HALF_SNOW + LEAST_SPREAD;
    SLEET: i32 = 2 * LEAST_SPREAD;
}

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

impl State {
    pub fn conditions(&self, sample: &Sample) -> Conditions {
        let (ground, overlay) = (sample.ground(), sample.overlay());
        let [celsius, falling, cloud, across, down] = match self.weather {
            Some(own) => {
                let [across, down] = own.velocity();
                [own.celsius, own.precipitation_mm_per_day, own.cloud, across, down]
            }
            None => {
                let mut sky = self.outlook.at(&self.world, &self.now, sample.col, sample.row);
                sky[1] *= ground.wetter() as f32 / 256.0;
                sky
            }
        };
        let warmth = overlay.warmth as f32 / PER_CELSIUS as f32;
        let storm = overlay.precipitation as f32 / PER_MM_A_DAY as f32;
        let shelter = overlay.shelter as f32 / 255.0;
        let mean =
            celsius + warmth + self.now.anomaly_celsius + FIELDS.heat.amount(ground.warmer());
        let cloud = (cloud.clamp(0.0, 1.0) + storm.max(0.0) / OVERCAST_STORM).min(1.0);
        let afternoon = [AFTERNOON_ON_LAND, AFTERNOON_ON_A_LAKE, AFTERNOON_AT_SEA]
            [ground.kind() as usize]
            * (1.0 - CLOUD_DAMPING * cloud);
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
            snow_share: ((ALL_RAIN as f32 - mean * DEGREE as f32) / SLEET as f32).clamp(0.0, 1.0),
            cloud,
            wind,
            wind_from,
            snow_cm: FIELDS.depth.amount(ground.depth),
            snow_water_mm: FIELDS.water.amount(ground.water),
            ice_cm: ground.ice_cm(),
            wetness: FIELDS.wetness.amount(ground.wetness),
            shelter,
        }
    }
}
