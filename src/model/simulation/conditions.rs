//! What it is like at a cell now. `shaders/conditions.wgsl` gives the same from the same bytes.

use std::f32::consts::TAU;

use super::State;
use super::calendar::Now;
use super::forcing::{BLIZZARD_AIR, BLIZZARD_MM, BLIZZARD_WIND, Forcing};
use super::ground::{DEGREE, FIELDS, HALF_SNOW, LEAST_SPREAD, PLANES, Sample, WILTED};
use super::sky::{Blend, CLOUD_DAMPING, Daylight, MM_A_DAY, Reading, Sun, WeatherKind, ramp};
use super::terrain::Lookout;
use crate::base::wgsl::constants;
use crate::overlay::Overlay;
use crate::store::Planes;

constants! {
    pub const WGSL with prefix "frostline_private_";

    /// The share of a day that has passed when it is warmest.
    WARMEST_TIME: f32 = 0.6;
    /// How much of the land's daily swing in temperature the air over water has.
    SWING_ON_A_LAKE: f32 = 0.55;
    SWING_AT_SEA: f32 = 0.18;
    /// An influence that brings this many mm a day brings an overcast sky too.
    OVERCAST_STORM: f32 = 4.0;
    /// All that falls is rain at this temperature, and snow this much below it.
    ALL_RAIN: i32 = HALF_SNOW + LEAST_SPREAD;
    SLEET: i32 = 2 * LEAST_SPREAD;
    /// Air that is this many °C warmer holds twice the water.
    DOUBLING: f32 = 11.0;
    /// Less than this many mm a day does not change the weather's name, and this many metres a second make it a storm.
    TRACE: f32 = 0.05;
    STORM_WIND: f32 = 12.0;

    /// The °C by which the air would be warmer under a sun overhead than in the shade.
    SUN_WARMTH: f32 = 6.0;
    /// The share of the sun that an overcast sky hides.
    CLOUD_SHADE: f32 = 0.9;
    /// The sun goes behind the skyline over this much of rise over run.
    PENUMBRA: f32 = 0.03;
    /// The °C that the deepest hollow loses on a calm, clear night, and the depth in metres of one that loses half.
    POOL_CELSIUS: f32 = 8.0;
    POOL_METRES: f32 = 100.0;
    /// No cold air pools in a wind of so many metres a second, and all of it does in a third of that.
    STIRRING: f32 = 6.0;
    /// What multiplies the wind over a lake and at sea, and what each metre of height adds to that.
    WIND_ON_A_LAKE: f32 = 1.1;
    WIND_AT_SEA: f32 = 1.35;
    WIND_PER_METRE: f32 = 0.00012;
    /// The share of the wind that the highest crest gains, and the height in metres of one that gains half.
    CREST_WIND: f32 = 0.5;
    CREST_METRES: f32 = 30.0;
    /// Ground upwind gives shelter if it rises more steeply than the first. So much more halves the wind.
    LEAST_LEE: f32 = 0.04;
    HALF_LEE: f32 = 0.25;
    /// Each look toward the sun, and into the wind, is so many times as far as the last. Longer strides leave gaps.
    SHADE_STRIDE: f32 = 1.08;
    LEE_STRIDE: f32 = 1.15;

    /// Plants grow from the first of these °C, best from the second to the third, and not at all at the last.
    GROWS_ABOVE: f32 = 5.0;
    GROWS_BEST: f32 = 18.0;
    TOO_HOT: f32 = 32.0;
    SCORCHED: f32 = 44.0;
    /// They have all the water that they want in soil this full. So many cm of snow, or of flood, stop them.
    WATERED: f32 = 0.35;
    BURIED: f32 = 5.0;
    /// Puddles start at this wetness, cover at most this share of level ground, and run off this rise over run.
    PUDDLING: f32 = 0.45;
    MOST_PUDDLES: f32 = 0.4;
    TOO_STEEP: f32 = 0.2;
}

/// The air and the ground at one cell of a simulated climate, from
/// [`conditions`](crate::Climate::conditions).
///
/// Rates are for a real day, 1/365.25 of the year, however many days the game's year has. Only a blizzard's snow, and
/// snow that was [asked for by name](crate::Weather::named), fall at their rate for a game day.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Conditions {
    /// The air now, with the time of day, sun or shade, and any influences.
    pub celsius: f32,
    /// The rain and snow that reach the ground, as water. Under a roof it is 0, even in a storm.
    pub precipitation_mm_per_day: f32,
    /// How much of what falls, or would fall, is snow: from 0 to 1, with sleet between.
    pub snow_share: f32,
    /// From 0, clear, to 1, overcast.
    pub cloud: f32,
    /// In metres a second. It is stronger on crests and at sea, and weaker in the lee of a hill or under shelter.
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
    /// Relative, from 0 to 1.
    pub humidity: f32,
    /// From 0, none, to 1, where one sees about 50 m.
    pub fog: f32,
    /// From 0, none, to 1, lightning every few seconds.
    pub thunder: f32,
    /// What the air feels like: with wind chill in the cold, and by the heat index in the heat.
    pub felt_celsius: f32,
    /// In degrees above the horizon; below 0 at night.
    pub sun_height: f32,
    /// In degrees clockwise from the top of the map.
    pub sun_bearing: f32,
    /// From sunrise to sunset today, of 24.
    pub day_hours: f32,
    /// The share of the day since local midnight. At the middle of the world it is the cycle's time of day.
    pub local_time: f32,
    /// What has been painted onto the cell's climate. It starts at 0.
    pub warmer_celsius: f32,
    /// What has been painted onto its rain and snow, which multiplies them. It starts at 1.
    pub precipitation_scale: f32,
    /// The direct sun that reaches the ground, past mountains, cloud and shelter: from 0 in the shade to 1 on a slope
    /// that faces it under a clear sky.
    pub sunlight: f32,
    /// From 0 in untrodden snow, however old, to 1 on a hard track. New snow covers it again.
    pub snow_packing: f32,
    /// How full the soil is, from 0 to 1, which is 250 mm of water. Plants wilt below about 0.15. It is 1 on water.
    pub soil_water: f32,
    /// The share of a full summer's green leaves that broadleaf trees and grass have. It is 0 in winter, and in a drought.
    pub leaves: f32,
    /// The share that has turned red or gold, and not yet fallen.
    pub autumn_leaves: f32,
    /// How brown a lack of water has made whatever grows here, from 0 to 1.
    pub parched: f32,
    /// How well things grow today: from 0 in frost, snow, drought or flood, to 1 with warmth and water enough.
    pub growth: f32,
    /// The share of the ground that lies under puddles.
    pub puddles: f32,
    /// The depth of a river's water over the land: in a flood, or where it is wider than a cell. For its own bed, call
    /// [`river`](crate::Climate::river).
    pub flood_cm: f32,
    /// A name for the weather overhead, whatever shelter there is.
    pub kind: WeatherKind,
}

impl State {
    pub fn conditions(&self, planes: &Planes, sample: &Sample) -> Conditions {
        let own = self.own_weather();
        let sky = if own.is_all() {
            Reading::default()
        } else {
            self.outlook.at(&self.world, &self.now, sample)
        };
        let flood = self.rivers.flood([sample.col, sample.row], &sample.ground());
        Conditions::of(&self.lookout(planes, sample), &self.now, (sky, own), [1.0, 100.0 * flood])
    }
}

impl Conditions {
    /// What falls in game time is multiplied by `in_game_time`.
    pub(super) fn of(
        lookout @ &Lookout { world, sample, .. }: &Lookout<'_>,
        now: &Now,
        (sky, own): (Reading, Blend),
        [in_game_time, flood_cm]: [f32; 2],
    ) -> Self {
        let (ground, overlay) = (sample.ground(), sample.cells[PLANES]);
        let (forcing, sun) = (
            Forcing::unpack(i32::from_le_bytes(overlay)),
            Daylight::of(world, now, lookout.fixed_hour).at(sample.col, sample.row),
        );
        let (warmth, blizzard) =
            (FIELDS.heat.amount(forcing.warmth), forcing.blizzard as f32 / 256.0);
        let shelter = Overlay::of(overlay).shelter as f32 / 255.0;
        let ([celsius, falling, cloud, across, down, swing, humidity, unrest], ours) =
            (sky.0, 1.0 - own.share);

        let [level, higher, hills] = ground.wetter().map(|share| share as f32 / 256.0);
        let falling = (falling * ours + own.falling[0] + own.falling[1] * in_game_time)
            * (level + higher * (1.0 - own.level_share) + hills * ours)
            * (1.0 - 2.0 * blizzard).max(0.0);
        let brought =
            forcing.falling as f32 / MM_A_DAY as f32 + blizzard * BLIZZARD_MM as f32 * in_game_time;
        let (falling, overcast) =
            ((falling + brought).max(0.0), ramp(brought, 0.0, OVERCAST_STORM));

        let ([least, most], painted) =
            (own.limits(), FIELDS.painted_warmth.amount(ground.painted_warmth));
        let mean = celsius * (1.0 - own.celsius_share) + own.celsius + now.anomaly_celsius
            - FIELDS.heat.amount(ground.colder());
        let chilled = mean.max(least).min(most) + painted + warmth.min(0.0);
        let frozen = chilled
            - (chilled - FIELDS.heat.amount(BLIZZARD_AIR)).max(0.0) * (2.0 * blizzard).min(1.0);
        let afternoon = libm::cosf(TAU * (sun.time - WARMEST_TIME));
        let ashore = [1.0, SWING_ON_A_LAKE, SWING_AT_SEA][ground.kind() as usize];
        let daily = (swing * ours + own.swing)
            * ashore
            * (1.0 - CLOUD_DAMPING * overcast)
            * sun.strength
            * afternoon;
        let (aloft, cloud) =
            (frozen + daily, (cloud.clamp(0.0, 1.0) * ours + own.cloud + overcast).min(1.0));

        let higher = 1.0 + WIND_PER_METRE * FIELDS.height.amount(ground.height).max(0.0);
        let [across, down] =
            [across * higher * ours + own.wind[0], down * higher * ours + own.wind[1]];
        let speed = (across * across + down * down).sqrt();
        let (open_wind, prominence) = (
            if speed > 1e-4 { speed } else { 0.0 } + BLIZZARD_WIND * blizzard,
            lookout.prominence(),
        );
        let upwind = [across, down].map(|part| -part / speed.max(1e-9));
        let wind = open_wind
            * [1.0, WIND_ON_A_LAKE, WIND_AT_SEA][ground.kind() as usize]
            * (1.0 + CREST_WIND * prominence / (prominence.abs() + CREST_METRES))
            / (1.0 + (lookout.horizon(upwind, LEAST_LEE, LEE_STRIDE) - LEAST_LEE) / HALF_LEE)
            * (1.0 - shelter);

        let hollow = (-prominence).max(0.0) / (prominence.abs() + POOL_METRES);
        let is_still =
            ramp(open_wind, STIRRING, STIRRING / 3.0) * (1.0 - cloud) * (-afternoon).max(0.0);
        let pooled = POOL_CELSIUS * hollow * is_still * ashore;
        let humidity = (humidity * ours + own.humidity) * libm::exp2f((pooled - daily) / DOUBLING);
        let in_pool = ramp(humidity, 0.8, 1.1) * ramp(pooled, 0.5, 2.5);
        // The sun burns fog off, and a blizzard blows it away.
        let mist = (-unrest - sun.strength * (afternoon + 1.0)).clamp(0.0, 1.0);
        let open_fog = (mist.max(in_pool) * ours + own.fog) * (1.0 - blizzard).max(0.0);
        let fog = open_fog.max(in_pool);
        let humidity = humidity.max(0.92 * falling.min(1.0)).max(fog).min(1.0)
            * libm::exp2f(-warmth.max(0.0) / DOUBLING);

        let strength = ramp(sun.way[2], 0.0, PENUMBRA) * (1.0 - CLOUD_SHADE * cloud) * (1.0 - fog);
        let facing = if strength > 0.0 { facing(lookout, &sun) * (1.0 - shelter) } else { 0.0 };
        let celsius =
            aloft + warmth.max(0.0) - pooled + SUN_WARMTH * strength * (facing - sun.way[2]);
        let here = Self {
            celsius,
            precipitation_mm_per_day: falling * (1.0 - shelter),
            snow_share: ((ALL_RAIN as f32 - aloft * DEGREE as f32) / SLEET as f32).clamp(0.0, 1.0),
            cloud,
            wind,
            wind_from: (libm::atan2f(-across, down).to_degrees() + 360.0) % 360.0,
            snow_cm: FIELDS.depth.amount(ground.depth),
            snow_water_mm: FIELDS.water.amount(ground.water),
            ice_cm: ground.ice_cm(),
            wetness: FIELDS.wetness.amount(ground.wetness),
            shelter,
            ground_celsius: FIELDS.heat.amount(ground.celsius()),
            humidity,
            fog: fog * (1.0 - shelter),
            thunder: unrest.max(0.0) * ours + own.thunder,
            felt_celsius: felt(celsius, wind, humidity),
            sun_height: sun.height,
            sun_bearing: sun.bearing,
            day_hours: sun.day_hours,
            local_time: sun.time,
            warmer_celsius: painted,
            precipitation_scale: level,
            sunlight: strength * facing,
            snow_packing: ground.packing() as f32 / 255.0,
            flood_cm,
            ..Self::default()
        };
        let here = here.with_plants(lookout, frozen + warmth.max(0.0));
        Self { kind: here.kind_under(falling, open_wind, open_fog), ..here }
    }

    /// `mean` is the day's °C.
    fn with_plants(self, lookout: &Lookout<'_>, mean: f32) -> Self {
        let ground = lookout.sample.ground();
        let growth = ramp(mean, GROWS_ABOVE, GROWS_BEST).min(ramp(mean, SCORCHED, TOO_HOT))
            * ramp(ground.soil_water(), WILTED, WATERED)
            * ramp(self.snow_cm + self.flood_cm, BURIED, 0.0)
            * ramp(self.ground_celsius, 0.0, 2.0);
        let puddles =
            MOST_PUDDLES * ramp(self.wetness, PUDDLING, 1.0) * ramp(self.snow_cm, BURIED, 0.0);
        let [across, down] = if puddles > 0.0 { lookout.slope() } else { [0.0; 2] };
        Self {
            soil_water: ground.soil_water(),
            leaves: ground.leaves(),
            autumn_leaves: ground.autumn_leaves(),
            parched: ground.parched(),
            growth: growth * f32::from(ground.is_land()),
            puddles: puddles * ramp((across * across + down * down).sqrt(), TOO_STEEP, 0.0),
            ..self
        }
    }

    /// It takes these as they are in the open, so that weather keeps its name in a hollow or a hut.
    fn kind_under(&self, falling: f32, wind: f32, fog: f32) -> WeatherKind {
        let (is_wet, is_windy) = (falling > TRACE, wind >= STORM_WIND);
        match self.snow_share {
            0.9.. if is_wet && is_windy => WeatherKind::Blizzard,
            0.9.. if is_wet => WeatherKind::Snow,
            _ if is_wet && (is_windy || self.thunder > 0.5) => WeatherKind::Storm,
            0.1.. if is_wet => WeatherKind::Sleet,
            _ if is_wet => WeatherKind::Rain,
            _ if fog > 0.5 => WeatherKind::Fog,
            _ if self.cloud > 0.85 => WeatherKind::Overcast,
            _ if self.cloud > 0.3 => WeatherKind::Cloudy,
            _ => WeatherKind::Clear,
        }
    }
}

/// How squarely the ground faces a sun that is up, or 0 in the shade.
fn facing(lookout: &Lookout<'_>, &Sun { way: [x, y, up], .. }: &Sun) -> f32 {
    let ([across, down], level) = (lookout.slope(), (x * x + y * y).sqrt().max(1e-3));
    let hidden = lookout.horizon([x / level, y / level], up / level, SHADE_STRIDE) - up / level;
    (up - across * x - down * y).max(0.0) / (1.0 + across * across + down * down).sqrt()
        * ramp(hidden, PENUMBRA, 0.0)
}

/// The North American wind chill index, which holds below 10 °C, and Rothfusz's heat index, which holds from 27 °C. Each
/// fades out toward the other. Past its data the heat index runs away, so it adds at most 25 °C.
fn felt(celsius: f32, wind: f32, humidity: f32) -> f32 {
    let blown = libm::powf(3.6 * wind.max(0.1), 0.16);
    let chill = 13.12 - 0.3785 * celsius + (0.3965 * celsius - 11.37) * blown;
    let (t, h) = (celsius.min(50.0), 100.0 * humidity);
    let heat = -8.7847
        + t * (0.611_394 - 0.012_308_1 * t)
        + h * (2.338_549 + t * (-0.146_116 + 0.002_211_73 * t))
        + h * h * (-0.016_424_8 + t * (0.000_725_46 - 0.000_003_582 * t));
    celsius
        + chill.min(0.0) * ramp(celsius, 15.0, 10.0)
        + heat.min(25.0) * ramp(celsius, 24.0, 27.0)
}
