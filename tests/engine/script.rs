//! Seeded random calls on a climate, for the property tests.

use std::time::Duration;

use fastrand::Rng;
use frostline::{
    Climate, ClimateGrid, Field, HeightMap, Hemisphere, Influence, Region, Scope, SeasonCycle,
    SeasonOptions, SimulationOptions, Surface, TemperatureOptions, Weather, WeatherKind,
};

use crate::naive::Naive;
use crate::support::{FRAME, hills, map_of, shores};

/// The fields that can be written, and the most that each holds.
pub const STORED: [(Field, f32); 10] = [
    (Field::SnowCm, 1638.0),
    (Field::SnowWaterMm, 4096.0),
    (Field::IceCm, 512.0),
    (Field::GroundCelsius, 128.0),
    (Field::Wetness, 1.0),
    (Field::SnowPacking, 1.0),
    (Field::SoilWater, 1.0),
    (Field::WarmerCelsius, 64.0),
    (Field::PrecipitationScale, 8.0),
    (Field::Shelter, 1.0),
];

#[derive(Clone, Debug)]
pub enum Call {
    Snap,
    Ease(Duration),
    Snow(i32, i32, f32),
    Effective(i32, i32, f32),
    Temperature(Vec<f32>),
    Moisture(Vec<f32>),
    Load(Vec<u8>),
    SetSnow(Region, f32),
    AddSnow(Region, f32),
    Terraform([i32; 2], [u32; 2], Vec<f32>),
    Irrigate([i32; 2], [u32; 2], Vec<f32>),
    CatchUp(f64),
    /// Many steps between two updates.
    Burst(u32),
    Clear,
    Reset,
    /// The same climate twice, once for each kind of engine.
    Replace(Box<(ClimateGrid, Naive)>),
    Weather(Option<Weather>),
    Influence(u64, Option<Influence>),
    Shelter(Region, f32),
    Reshape(Box<Reshape>),
    SetField(Field, Region, f32),
    AddField(Field, Region, f32),
    WriteField(Field, [i32; 2], [u32; 2], Vec<f32>),
    Settle,
    /// The map as it is, and the latitude, depth of full snow, ticks a day and warmth to take.
    Retune(Box<HeightMap>, [f64; 4]),
}

#[derive(Clone, Debug)]
pub struct Reshape {
    pub before: HeightMap,
    pub origin: [i32; 2],
    pub patch: HeightMap,
    /// A new climate on the map as it is afterward.
    pub fresh: ClimateGrid,
}

impl Call {
    pub fn make(&self, seasons: &SeasonCycle, climate: &mut impl Climate) {
        match self {
            Self::Snap => _ = seasons.apply(climate),
            Self::Ease(dt) => seasons.apply_eased(climate, *dt),
            Self::Snow(col, row, value) => climate.set_snow_depth(*col, *row, *value),
            Self::Effective(col, row, value) => {
                climate.set_effective_temperature(*col, *row, *value)
            }
            Self::Temperature(values) => climate.set_temperature(values).unwrap(),
            Self::Moisture(values) => climate.set_moisture(values).unwrap(),
            Self::Load(blob) => climate.load(blob).unwrap(),
            Self::SetSnow(region, depth) => climate.set_snow_in(*region, *depth),
            Self::AddSnow(region, amount) => climate.add_snow_in(*region, *amount),
            Self::Terraform(origin, size, values) => {
                climate.set_temperature_in(*origin, *size, values).unwrap()
            }
            Self::Irrigate(origin, size, values) => {
                climate.set_moisture_in(*origin, *size, values).unwrap()
            }
            Self::CatchUp(days) => _ = seasons.catch_up(climate, *days).unwrap(),
            Self::Burst(count) => {
                burst(seasons, *count).for_each(|then| then.apply_eased(climate, FRAME))
            }
            Self::Clear => climate.clear_seasonal(),
            Self::Reset => climate.reset(),
            Self::Weather(weather) => climate.set_weather(*weather).unwrap(),
            Self::Influence(key, Some(influence)) => {
                climate.set_influence(*key, *influence).unwrap()
            }
            Self::Influence(key, None) => _ = climate.remove_influence(*key),
            Self::Shelter(region, share) => climate.set_shelter_in(*region, *share),
            Self::Reshape(call) => {
                let result = climate.terraform(&mut call.before.clone(), call.origin, &call.patch);
                assert!(result.is_ok() || climate.temperature_options().is_none());
            }
            Self::SetField(field, region, value) => {
                climate.set_field_in(*field, *region, *value).unwrap()
            }
            Self::AddField(field, region, amount) => {
                climate.add_field_in(*field, *region, *amount).unwrap()
            }
            Self::WriteField(field, origin, size, values) => {
                climate.write_field(*field, *origin, *size, values).unwrap()
            }
            Self::Settle => seasons.settle(climate),
            Self::Retune(map, [latitude, full, ticks, warmer]) => {
                let options = climate
                    .simulation_options()
                    .unwrap()
                    .with_latitude(*latitude)
                    .with_full_snow_cm(*full);
                let options =
                    options.with_ticks_per_day(*ticks as u32).with_warmer_celsius(*warmer);
                climate.set_simulation_options(map, options).unwrap();
            }
            Self::Replace(other) => climate.replace(other.0.clone()).unwrap(),
        }
    }
}

/// The cycle at each step of a burst.
pub fn burst(seasons: &SeasonCycle, count: u32) -> impl Iterator<Item = SeasonCycle> + use<> {
    let mut then = seasons.clone();
    (0..count).map(move |_| {
        then.advance(20 * FRAME);
        then.clone()
    })
}

pub struct Script {
    pub rng: Rng,
    pub seasons: SeasonCycle,
    pub temperature: TemperatureOptions,
    pub is_simulated: bool,
    /// Whether it also has influences, shelter, terraforming and every kind of region.
    is_lively: bool,
    /// As it was made, and as it is now.
    maps: [HeightMap; 2],
    seed: u64,
    width: u32,
    height: u32,
}

impl Script {
    pub fn new(seed: u64, width: u32, height: u32) -> Self {
        let mut rng = Rng::with_seed(seed);
        let temperature = TemperatureOptions::default().with_hemisphere(hemisphere(&mut rng));
        Self {
            rng,
            seasons: SeasonCycle::default(),
            temperature,
            is_simulated: false,
            is_lively: false,
            maps: [(); 2].map(|()| hills(width, height)),
            seed,
            width,
            height,
        }
    }

    pub fn simulated(seed: u64, width: u32, height: u32) -> Self {
        Self { is_simulated: true, ..Self::lively(seed, width, height) }
    }

    /// Half of these are on a map that wraps.
    pub fn lively(seed: u64, width: u32, height: u32) -> Self {
        let maps = [(); 2].map(|()| shores(width, height).with_wrap(seed % 2 == 1));
        Self { is_lively: true, maps, ..Self::new(seed, width, height) }
    }

    pub fn map(&self) -> HeightMap {
        self.maps[1].clone()
    }

    pub fn start(&self) -> ClimateGrid {
        self.start_from(&self.maps[0], self.seed)
    }

    fn start_from(&self, map: &HeightMap, seed: u64) -> ClimateGrid {
        if !self.is_simulated {
            return ClimateGrid::from_map(map, &self.temperature).unwrap();
        }
        let mut rng = Rng::with_seed(seed);
        let [top, bottom] = [0.0, 1.0].map(|y| self.temperature.hemisphere.degrees_north(y));
        let options = SimulationOptions::default()
            .with_latitudes(top, bottom)
            .with_spans_globe(rng.bool())
            .with_cell_metres(rng.bool().then_some(200.0))
            .with_seed(seed)
            .with_ticks_per_day([48, 48, 200, 5][rng.usize(..4)])
            .with_full_snow_cm([25.0, 25.0, 1.0, 500.0][rng.usize(..4)])
            .with_storminess(3.0 * rng.f64());
        ClimateGrid::simulate(map, &options).unwrap()
    }

    pub fn start_naive(&self) -> Naive {
        Naive::new(self.start().raw_data(), self.width, self.temperature.hemisphere)
            .wrapping(self.maps[0].wraps())
    }

    /// Moves the clock or changes its options as it likes, and returns a call. Most are small eased
    /// steps, because those are what the planner skips cells in.
    pub fn next(&mut self) -> Call {
        let call = self.next_classic();
        let call = if self.is_lively { self.liven(call) } else { call };
        if !self.is_simulated {
            return call;
        }
        let (region, rng) = (self.region(), &mut self.rng);
        let (field, most) = STORED[rng.usize(..STORED.len())];
        let value = most * rng.f32().powi(4);
        match call {
            Call::Ease(_) if rng.u8(..8) == 0 => match rng.u8(..20) {
                0 => Call::Settle,
                1 | 2 => {
                    let ranges = [-70.0..70.0, 1.0..200.0, 5.0..100.0, -9.0..9.0];
                    let numbers =
                        ranges.map(|range| range.start + (range.end - range.start) * rng.f64());
                    Call::Retune(Box::new(self.map()), numbers)
                }
                3..8 => Call::SetField(field, region, value),
                8..16 => Call::AddField(field, region, if rng.bool() { value } else { -value }),
                _ => {
                    let (origin, size) =
                        ([rng.i32(-9..40), rng.i32(-2..9)], [rng.u32(..38), rng.u32(..6)]);
                    let values = (0..size[0] * size[1]).map(|at| value * (at % 5) as f32 / 4.0);
                    Call::WriteField(field, origin, size, values.collect())
                }
            },
            // The simulation refuses these, so they make room for what only it has.
            Call::Temperature(_) | Call::Moisture(_) => {
                self.seasons.advance_days(rng.f64().powi(3) * 14.0).unwrap();
                Call::CatchUp(rng.f64())
            }
            Call::Terraform(..) => {
                let weather = Weather::new(60.0 * rng.f32() - 35.0, 1000.0 * rng.f32().powi(8));
                let named = Weather::named(WeatherKind::ALL[rng.usize(..WeatherKind::ALL.len())]);
                let weather =
                    [weather, weather.at_metres(900.0).with_fade_hours(5.0), named][rng.usize(..3)];
                Call::Weather(rng.bool().then_some(weather))
            }
            Call::Irrigate(..) => {
                let days = [8.0, 3.3, 30.0][rng.usize(..3)];
                self.seasons.set_options(self.seasons.options().with_days_per_year(days)).unwrap();
                Call::Snap
            }
            other => other,
        }
    }

    fn liven(&mut self, call: Call) -> Call {
        let (region, value, key) = (self.region(), self.rng.f32(), self.rng.u64(..6));
        match (call, self.rng.u8(..20)) {
            (Call::SetSnow(_, depth), _) => Call::SetSnow(region, depth),
            (Call::AddSnow(_, amount), _) => Call::AddSnow(region, amount),
            (Call::Replace(mut other), kind) => {
                self.maps[1] = self.maps[0].clone();
                for call in
                    [Call::Shelter(region, value), Call::Influence(key, Some(self.influence()))]
                        .iter()
                        .take(usize::from(kind % 3))
                {
                    call.make(&self.seasons, &mut other.0);
                    other.1.make(call, &self.seasons);
                }
                Call::Replace(other)
            }
            (Call::Ease(_), 0 | 1) => Call::Influence(key, Some(self.influence())),
            (Call::Snow(..), 0..5) => Call::Influence(key, None),
            (Call::Snow(..), 5..10) => Call::Shelter(region, 2.0 * value - 0.5),
            (Call::Effective(col, row, _), 0..8) => {
                let size = [self.rng.u32(1..40), self.rng.u32(1..6)];
                let mut patch =
                    map_of(size[0], size[1], |col, row| value * ((col / 3 + row) % 7) as f32 - 1.5);
                if self.rng.bool() {
                    let surfaces = (0..size[0] * size[1]).map(|at| {
                        [Surface::Land, Surface::Lake, Surface::Sea][at as usize / 5 % 3]
                    });
                    patch = patch.with_surfaces(surfaces.collect()).unwrap();
                }
                let (before, origin) = (self.map(), [col - 9, row - 2]);
                self.start_from(&before, self.seed)
                    .terraform(&mut self.maps[1], origin, &patch)
                    .unwrap();
                Call::Reshape(Box::new(Reshape {
                    before,
                    origin,
                    patch,
                    fresh: self.start_from(&self.maps[1], self.seed),
                }))
            }
            (call, _) => call,
        }
    }

    pub fn region(&mut self) -> Region {
        let (width, height, rng) = (self.width as i32, self.height as i32, &mut self.rng);
        let from @ [col, row] = [rng.i32(-9..width + 9), rng.i32(-4..height + 4)];
        let (to, size) = (
            [col + rng.i32(-30..30), row + rng.i32(-9..9)],
            (rng.f32().powi(2) * 24.0).round() / 2.0,
        );
        match rng.u8(..5) {
            0 => Region::Rect { col, row, width: rng.u32(..50), height: rng.u32(..12) },
            1 => Region::Disc { col, row, radius: size },
            2 => Region::HexDisc { col, row, radius: size },
            3 => Region::Path { from, to, width: size },
            _ => Region::HexPath { from, to, width: size },
        }
    }

    fn influence(&mut self) -> Influence {
        let (region, rng) = (self.region(), &mut self.rng);
        let mut amount = || (rng.f32() - 0.5) * [30.0, 30.0, 400.0, 1e38][rng.usize(..4)];
        let influence =
            Influence::new(region).with_celsius(amount()).with_precipitation_mm_per_day(amount());
        let blizzard = if self.is_simulated && rng.bool() { rng.f32() } else { 0.0 };
        influence.with_blizzard(blizzard).with_softness([0.0, 0.5, 1.0][rng.usize(..3)])
    }

    fn next_classic(&mut self) -> Call {
        match self.rng.u32(..200) {
            0..3 => self.seasons.set_options(options(&mut self.rng)).unwrap(),
            3..5 => self.seasons.set_options(SeasonOptions::default()).unwrap(),
            5..7 => self.seasons.set_phase(self.rng.f64()).unwrap(),
            7..12 => _ = self.seasons.advance_days(self.rng.f64() * 0.1 - 0.03).unwrap(),
            12..16 => self.seasons.set_paused(!self.seasons.is_paused()),
            _ => _ = self.seasons.advance(FRAME * self.rng.u32(1..8)),
        }
        let col = self.rng.i32(-1..=self.width as i32);
        let row = self.rng.i32(-1..=self.height as i32);
        let value = self.rng.f32() * 1.2 - 0.1;
        let (origin, size) = ([col - 5, row - 3], [self.rng.u32(..80), self.rng.u32(..9)]);
        let region = match self.rng.bool() {
            true => {
                Region::Rect { col: origin[0], row: origin[1], width: size[0], height: size[1] }
            }
            false => Region::Disc { col, row, radius: self.rng.f32() * 12.0 },
        };
        let patch = || (0..size[0] * size[1]).map(|at| value * (at % 5) as f32 / 4.0).collect();
        let days = f64::from(value).abs() * 0.003;
        match self.rng.u32(..400) {
            110..118 => Call::SetSnow(region, value),
            118..130 => Call::AddSnow(region, value - 0.5),
            130..136 => Call::Terraform(origin, size, patch()),
            136..139 => Call::Irrigate(origin, size, patch()),
            139..141 if self.is_simulated => Call::CatchUp(days),
            139..141 => Call::Burst(self.rng.u32(2..60)),
            0..8 => Call::Snap,
            8..48 => Call::Snow(col, row, value),
            48..68 => Call::Effective(col, row, value),
            68..71 => Call::Temperature(self.field()),
            71..73 => Call::Moisture(self.field()),
            73..75 => Call::Clear,
            75 => Call::Reset,
            76..82 => {
                let (mut grid, mut naive) = (
                    self.start_from(&self.maps[0], self.seed + col as u64 % 2),
                    self.start_naive(),
                );
                let dt = Duration::from_secs(self.rng.u64(..4));
                for call in [Call::Ease(dt), Call::Snow(col, row, value)] {
                    call.make(&self.seasons, &mut grid);
                    naive.make(&call, &self.seasons);
                }
                if self.rng.bool() {
                    Call::Replace(Box::new((grid, naive)))
                } else {
                    Call::Load(grid.serialize())
                }
            }
            82..86 => Call::Ease(Duration::ZERO),
            86..110 => Call::Ease(Duration::from_nanos(self.rng.u64(..2_000_000_000))),
            _ => Call::Ease(Duration::from_nanos(self.rng.u64(..40_000_000))),
        }
    }

    fn field(&mut self) -> Vec<f32> {
        let (middle, spread) = (self.rng.f32() * 0.6, self.rng.f32().powi(3));
        (0..self.width * self.height).map(|_| middle + spread * (self.rng.f32() - 0.5)).collect()
    }
}

fn hemisphere(rng: &mut Rng) -> Hemisphere {
    let range =
        Hemisphere::Range { top: rng.f64() * 180.0 - 90.0, bottom: rng.f64() * 180.0 - 90.0 };
    [Hemisphere::Both, Hemisphere::Both, Hemisphere::North, Hemisphere::South, range]
        [rng.usize(..5)]
}

pub fn options(rng: &mut Rng) -> SeasonOptions {
    let mut options = SeasonOptions::default()
        .with_scope(if rng.u8(..3) == 0 { Scope::Local } else { Scope::Continental })
        .with_opposite_hemispheres(rng.bool())
        .with_hemisphere(rng.bool().then(|| hemisphere(rng)));
    let mut vary = |value: &mut f64, low: f64, high: f64| match rng.u8(..12) {
        0 => *value = low,
        1 => *value = high,
        2..6 => *value = (*value * 3.0 * rng.f64()).min(high),
        _ => {}
    };
    vary(&mut options.polar_amplitude, -2.0, 2.0);
    vary(&mut options.equator_amplitude, -2.0, 2.0);
    vary(&mut options.local_summer, -2.0, 2.0);
    vary(&mut options.local_amplitude, -2.0, 2.0);
    vary(&mut options.local_variation, -2.0, 2.0);
    vary(&mut options.snow_threshold, -2.0, 2.0);
    vary(&mut options.temperature_anomaly, -2.0, 2.0);
    options.season_lengths.iter_mut().for_each(|length| {
        vary(length, 0.0, 40.0);
    });
    options.season_lengths[2] = options.season_lengths[2].max(0.001);
    vary(&mut options.band, 0.0, 2.0);
    vary(&mut options.accumulation_rate, 0.0, 1e300);
    vary(&mut options.melt_rate, 0.0, 1e300);
    vary(&mut options.day_length, 1.0, 1e4);
    options
}
