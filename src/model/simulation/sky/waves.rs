//! The random part of the weather, as a sum of travelling waves.
//!
//! A sum of waves has no grid to show through, has the same strength at every place and time, can be made
//! to fit around a globe, and costs the same for any moment however far off.

use std::array::from_fn;
use std::f64::consts::TAU;
use std::ops::Range;

use crate::model::simulation::World;
use crate::model::simulation::calendar::{Calendar, Date, Moment};
use crate::season::REAL_DAYS;

/// So many waves make weather systems, and the rest make warm and cold seasons, or showers.
const OF_SYSTEMS: usize = 52;
const COUNT: usize = 64;

/// From one warm spell to the next, and the real days in which that passes.
const SYSTEM_KM: f64 = 4000.0;
pub const SYSTEM_DAYS: f64 = 8.0;

/// The shortest wave that the lattice shows smoothly, in intervals.
const SHORTEST: f64 = 4.0;

/// The rain's edge would cross a valley between two ticks. So in a world under this size, rain comes to each place
/// later than it would to the one before, as if the world were the geometric mean of this and its own size.
const NEAR_KM: f64 = 1000.0;

/// From one of the smallest showers to the next, and the days in which that passes.
const SHOWER_KM: f64 = 4.0;
const SHOWER_DAYS: f64 = 0.35;

/// Four values at one point, each with mean 0 and standard deviation 1. The broad waves give warmth, storm, and the gusts
/// toward higher columns and rows. The near ones give showers, storm, and the raggedness of its edge.
pub type Fields = [f32; 4];

/// How fast a wave turns in the westerlies, and in the trade winds. At one speed, the two would stand still where they
/// meet, and make some places stormier than others for ever.
const BELTS: [f64; 2] = [-1.0, 0.9];

/// For each wave in each belt, how far it has turned at moment 0, and how far it turns from one moment to the next.
pub type Paces = [[[u64; 2]; 2]; COUNT];

/// Its distances are in intervals.
#[derive(Clone, Copy, Debug, Default)]
struct Wave {
    /// The turns for each column of points, and for each row.
    along: [f64; 2],
    /// Where it starts: in the westerlies, and in the trade winds. Such angles are in 2⁻⁶⁴ turns, so they wrap exactly.
    starts: [u64; 2],
    turns_per_day: f64,
    /// A wave of warm and cold seasons turns with the years instead, however long those are.
    turns_per_year: f64,
    /// What its cosine and its sine add to each field.
    weights: [Fields; 2],
}

#[derive(Debug)]
pub struct Waves {
    /// The length of a weather system, in intervals.
    pub system: f64,
    waves: Vec<Wave>,
    /// For each of the map's columns of points, the cosine and sine of each wave's angle there.
    columns: Vec<[[f32; 2]; COUNT]>,
}

/// Where and when a [`Line`] is.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub moment: Moment,
    pub date: &'a Date,
    /// The world's.
    pub row: i64,
    /// How many intervals east its pattern is moved.
    pub lead: f64,
    /// How much of its weather moves west, from 0 to 1.
    pub westward: f32,
    /// What the warmth of its seasons is multiplied by.
    pub seasons: f32,
}

/// The waves along one row of points at one moment: what each adds for the cosine and the sine in `columns`.
#[derive(Debug)]
pub struct Line([[Fields; 2]; COUNT]);

/// One wave's random numbers.
struct Dice(u64, usize);

impl Waves {
    /// All the weather, at its real size.
    pub fn broad(world: &World) -> Self {
        let (seed, system) = (world.options.seed, system_of(world));
        let wave = |at| if at < OF_SYSTEMS { Wave::of_systems } else { Wave::of_seasons }(Dice(seed, at), system);
        Self::new((0..COUNT).map(wave).collect(), world)
    }

    /// The same storms as they cross a small world, and its showers. `None` in a large one.
    pub fn near(world: &World) -> Option<Self> {
        let (seed, system, interval) = (world.options.seed, system_of(world), world.interval_km());
        let km = Some(world.km()[0].max(world.km()[1])).filter(|&km| km < NEAR_KM)?;
        let days_late = ((NEAR_KM / km).sqrt() - 1.0) * interval / SYSTEM_KM * SYSTEM_DAYS;
        let wave = |at| {
            if at >= OF_SYSTEMS {
                return Wave::of_showers(Dice(seed, at), SHORTEST.max(SHOWER_KM / interval));
            }
            let wave = Wave::of_systems(Dice(seed, at), system);
            // Fronts lean, so that they do not lie along the columns.
            let late = [1.0, 0.3].map(|share| share * days_late * wave.turns_per_day);
            Wave {
                along: [0, 1].map(|axis| wave.along[axis] + late[axis]),
                weights: wave.weights.map(|[_, storm, ..]| [0.0, storm, 0.0, 0.0]),
                ..wave
            }
        };
        Some(Self::new((0..COUNT).map(wave).collect(), world))
    }

    fn new(mut waves: Vec<Wave>, world: &World) -> Self {
        let cols = &world.lattice[0];
        if world.wraps() {
            waves.iter_mut().for_each(|wave| {
                wave.along[0] = (wave.along[0] * cols.length).round() / cols.length
            });
        }
        for (kind, field) in [0..OF_SYSTEMS, OF_SYSTEMS..COUNT]
            .into_iter()
            .flat_map(|kind| (0..4).map(move |field| (kind.clone(), field)))
        {
            let squares = waves[kind.clone()]
                .iter()
                .flat_map(|wave| wave.weights)
                .map(|fields| fields[field] * fields[field]);
            let deviation = (squares.sum::<f32>() / 2.0).sqrt().max(1e-6);
            waves[kind]
                .iter_mut()
                .flat_map(|wave| &mut wave.weights)
                .for_each(|fields| fields[field] /= deviation);
        }
        let column =
            |col: i64| from_fn(|at| cos_sin(angle(waves[at].along[0]).wrapping_mul(col as u64)));
        Self {
            system: system_of(world),
            columns: (cols.first..).take(cols.points).map(column).collect(),
            waves,
        }
    }

    pub fn paces(&self, calendar: &Calendar) -> Paces {
        let days = REAL_DAYS / calendar.stretch() / calendar.year() as f64;
        from_fn(|at| {
            let turns = BELTS.map(|speed| speed * self.waves[at].turns_per_day);
            turns.map(|turns| [calendar.weather_shift, days].map(|days| angle(turns * days)))
        })
    }

    pub fn line(
        &self,
        paces: &Paces,
        Row { moment, date, row, lead, westward, seasons }: Row<'_>,
    ) -> Line {
        // The two belts are unrelated, so their squares must add up to 1 to keep the strength.
        let shares = [(1.0 - westward).sqrt(), westward.sqrt()];
        Line(from_fn(|at| {
            let (wave, mut strength) = (&self.waves[at], 1.0);
            let mut moved =
                paces[at].map(|[first, pace]| first.wrapping_add(pace.wrapping_mul(moment as u64)));
            if wave.turns_per_year > 0.0 {
                let of_this_year = angle(wave.turns_per_year * f64::from(date.month) / 12.0);
                let turned = angle(wave.turns_per_year)
                    .wrapping_mul(date.year as u64)
                    .wrapping_add(of_this_year);
                (moved, strength) = ([turned.wrapping_neg(), turned], seasons);
            }
            let down = angle(wave.along[1])
                .wrapping_mul(row as u64)
                .wrapping_sub(angle(wave.along[0] * lead));
            let (mut cos, mut sin) = (0.0, 0.0);
            for (belt, moved) in moved.into_iter().enumerate() {
                if shares[belt] > 0.0 {
                    let [x, y] = cos_sin(wave.starts[belt].wrapping_add(down).wrapping_add(moved));
                    (cos, sin) =
                        (cos + strength * shares[belt] * x, sin + strength * shares[belt] * y);
                }
            }
            let [a, b] = wave.weights;
            [from_fn(|f| a[f] * cos + b[f] * sin), from_fn(|f| b[f] * cos - a[f] * sin)]
        }))
    }

    /// The fields at one of the map's columns of points.
    pub fn at(&self, line: &Line, col: usize) -> Fields {
        let (mut of_cos, mut of_sin) = ([0.0; 4], [0.0; 4]);
        for (&[cos, sin], [a, b]) in self.columns[col].iter().zip(&line.0) {
            for field in 0..4 {
                of_cos[field] += cos * a[field];
                of_sin[field] += sin * b[field];
            }
        }
        from_fn(|field| of_cos[field] + of_sin[field])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.waves[..]) + size_of_val(&self.columns[..])
    }
}

/// A planet of a few cells still has room for its storms.
fn system_of(world: &World) -> f64 {
    (SYSTEM_KM / world.interval_km()).max(16.0)
}

impl Dice {
    fn bits(&self, draw: u8) -> u64 {
        xxhash_rust::xxh3::xxh3_64_with_seed(&[self.1 as u8, draw], self.0)
    }

    fn random(&self, draw: u8) -> f64 {
        (self.bits(draw) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// How far along `among` it is, from 0 to 1. The waves are spread evenly, so that no seed gives lopsided weather.
    fn place(&self, among: Range<usize>) -> f64 {
        ((self.1 - among.start) as f64 + self.random(0)) / among.len() as f64
    }

    /// A wave of this length with nothing in it yet, and its direction. Directions are spread by the golden ratio.
    fn wave(&self, length: f64) -> (Wave, [f64; 2]) {
        let bearing = (self.1 as f64 * 0.618_034 + 0.15 * self.random(1)).fract() - 0.5;
        let (down, across) = libm::sincos(TAU / 2.0 * bearing);
        let (along, starts) = ([across / length, down / length], [self.bits(4), self.bits(5)]);
        (Wave { along, starts, ..Wave::default() }, [across, down])
    }
}

impl Wave {
    fn of_systems(dice: Dice, system: f64) -> Self {
        let (longest, shortest) = (2.5 * system, SHORTEST.max(system / 20.0));
        let length = longest * libm::pow(shortest / longest, dice.place(0..OF_SYSTEMS));
        let (wave, [across, down]) = dice.wave(length);

        // A wave rides the wind, and also slips along by itself, so that patterns change as they pass.
        let size = length / system;
        let turns_per_day = (across + 0.7 * (dice.random(2) - 0.5)) / size / SYSTEM_DAYS;

        let warmth = size * size / (0.05 + size * size);
        // Slow waves have little part in storms, or a whole season could be dry.
        let briskness = libm::pow(turns_per_day * SYSTEM_DAYS, 4.0);
        let brisk = briskness / (0.15 + briskness);
        let storm = brisk * libm::pow(size, 0.7) / (1.0 + 0.3 * size * size);
        let (late, early) = libm::sincos(TAU * dice.random(3));
        // A quarter turn from the warmth is where the air is cooling fastest: the cold front. Storms gather
        // there, and the wind blows along it.
        let front = -0.3 * brisk * warmth;
        let gust = warmth / size.sqrt();
        let weights = [
            [warmth, storm * early, 0.0, 0.0],
            [0.0, storm * late + front, -gust * down, gust * across],
        ];
        Self {
            turns_per_day,
            weights: weights.map(|fields| fields.map(|weight| weight as f32)),
            ..wave
        }
    }

    /// None turns nearly a whole number of times in a year, or it would be part of the climate.
    fn of_seasons(dice: Dice, system: f64) -> Self {
        let turns_per_year = (dice.1 % 2) as f64 + 0.1 + 0.8 * dice.place(OF_SYSTEMS..COUNT);
        let weights = [[1.0, 0.0, 0.0, 0.0], [0.0; 4]];
        Self { turns_per_year, weights, ..dice.wave(system * (1.5 + 2.0 * dice.random(2))).0 }
    }

    fn of_showers(dice: Dice, shortest: f64) -> Self {
        let size = libm::pow(4.0, dice.place(OF_SYSTEMS..COUNT));
        let (wave, [across, _]) = dice.wave(size * shortest);
        let (late, early) = libm::sincos(TAU * dice.random(3));
        let weights = [[1.0, 0.0, early as f32, 0.0], [0.0, 0.0, late as f32, 0.0]];
        Self {
            turns_per_day: (across + 0.3 * dice.random(2)) / size / SHOWER_DAYS,
            weights,
            ..wave
        }
    }
}

fn angle(turns: f64) -> u64 {
    (((turns - libm::trunc(turns)) * (1u64 << 63) as f64) as i64 as u64) << 1
}

fn cos_sin(angle: u64) -> [f32; 2] {
    let (sin, cos) =
        libm::sincosf((angle >> 32) as i32 as f32 * (TAU / (1u64 << 32) as f64) as f32);
    [cos, sin]
}
