//! What it is like at a cell now. `shaders/conditions.wgsl` gives the same from the same bytes.

use super::State;
use super::forcing::{BLIZZARD_AIR, BLIZZARD_MM, BLIZZARD_WIND, Forcing};
use super::ground::{DEGREE, FIELDS, HALF_SNOW, LEAST_SPREAD, PLANES, Sample};
use super::sky::MM_A_DAY;
use crate::base::wgsl::constants;
use crate::overlay::Overlay;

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
    /// The temperature of the ground, or of the water under any ice. It follows the air slowly.
    pub ground_celsius: f32,
}

impl State {
    pub fn conditions(&self, sample: &Sample) -> Conditions {
        let (ground, overlay) = (sample.ground(), sample.cells[PLANES]);
        let forcing = Forcing::unpack(i32::from_le_bytes(overlay));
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
        let (warmth, blizzard) =
            (FIELDS.heat.amount(forcing.warmth), forcing.blizzard as f32 / 256.0);
        let storm = forcing.falling as f32 / MM_A_DAY as f32 + blizzard * BLIZZARD_MM as f32;
        let shelter = Overlay::of(overlay).shelter as f32 / 255.0;
        let chilled = celsius
            + warmth.min(0.0)
            + self.now.anomaly_celsius
            + FIELDS.heat.amount(ground.warmer());
        let aloft = chilled
            - (chilled - FIELDS.heat.amount(BLIZZARD_AIR)).max(0.0) * (2.0 * blizzard).min(1.0);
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
            celsius: aloft + warmth.max(0.0) + afternoon * self.now.daylight(),
            precipitation_mm_per_day: (falling + storm).max(0.0) * (1.0 - shelter),
            snow_share: ((ALL_RAIN as f32 - aloft * DEGREE as f32) / SLEET as f32).clamp(0.0, 1.0),
            cloud,
            wind: wind + BLIZZARD_WIND * blizzard,
            wind_from,
            snow_cm: FIELDS.depth.amount(ground.depth),
            snow_water_mm: FIELDS.water.amount(ground.water),
            ice_cm: ground.ice_cm(),
            wetness: FIELDS.wetness.amount(ground.wetness),
            shelter,
            ground_celsius: FIELDS.heat.amount(ground.celsius()),
        }
    }
}
