//! The random part of the weather, as a sum of travelling waves.
//!
//! A sum of waves has no grid to show through, has the same strength at every place and time, can be made
//! to fit around a globe, and costs the same for any moment however far off.

use std::f64::consts::TAU;
use std::ops::Range;

use super::lattice::Axis;
use crate::model::simulation::calendar::{Calendar, Moment};
use crate::season::REAL_DAYS;

const COUNT: usize = 64;

/// The real days in which a weather system moves its own length.
pub const SYSTEM_DAYS: f64 = 8.0;

/// The shortest wave that the lattice shows smoothly, in intervals.
const SHORTEST: f64 = 4.0;

/// At one point: warmth, storm, and the gusts toward higher columns and toward higher rows. Each has mean
/// 0 and standard deviation 1.
pub type Fields = [f32; 4];

/// For each wave, how far it has turned at moment 0, and how far it turns from one moment to the next.
pub type Paces = [[u64; 2]; COUNT];

/// Angles are in units of 2⁻⁶⁴ turns, so that they wrap exactly.
#[derive(Debug)]
struct Wave {
    per_col: u64,
    per_row: u64,
    /// Where it starts: in the westerlies, and in the trade winds.
    starts: [u64; 2],
    turns_per_day: f64,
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

/// The waves along one row of points at one moment: what each adds for the cosine and the sine in `columns`.
#[derive(Debug)]
pub struct Line([[Fields; 2]; COUNT]);

impl Waves {
    pub fn new(seed: u64, system: f64, cols: &Axis, wraps: bool) -> Self {
        let around = wraps.then_some(cols.length);
        let mut waves: Vec<Wave> =
            (0..COUNT).map(|index| Wave::new(seed, index, system, around)).collect();
        for field in 0..4 {
            let weights = waves.iter().flat_map(|wave| wave.weights.map(|fields| fields[field]));
            let deviation =
                (weights.map(|weight| weight * weight).sum::<f32>() / 2.0).sqrt().max(1e-6);
            waves
                .iter_mut()
                .flat_map(|wave| &mut wave.weights)
                .for_each(|fields| fields[field] /= deviation);
        }
        let column = |col: i64| {
            std::array::from_fn(|at| cos_sin(waves[at].per_col.wrapping_mul(col as u64)))
        };
        Self { system, columns: (cols.first..).take(cols.points).map(column).collect(), waves }
    }

    pub fn paces(&self, calendar: &Calendar) -> Paces {
        let days = REAL_DAYS / calendar.stretch() / calendar.year() as f64;
        std::array::from_fn(|at| {
            [calendar.weather_shift, days]
                .map(|days| angle(self.waves[at].turns_per_day * days % 1.0))
        })
    }

    /// `row` is the world's, and its pattern is moved `lead` intervals east. `trades` is how far it lies in the
    /// trade winds, from 0 to 1.
    pub fn line(&self, paces: &Paces, moment: Moment, row: i64, lead: f64, trades: f32) -> Line {
        // The two belts are unrelated, so their squares must add up to 1 to keep the strength.
        let shares = [(1.0 - trades).sqrt(), trades.sqrt()];
        Line(std::array::from_fn(|at| {
            let (wave, [first, pace]) = (&self.waves[at], paces[at]);
            let moved = first.wrapping_add(pace.wrapping_mul(moment as u64));
            let (mut cos, mut sin) = (0.0, 0.0);
            for (belt, moved) in [moved.wrapping_neg(), moved].into_iter().enumerate() {
                if shares[belt] > 0.0 {
                    let led = (wave.per_col >> 16).wrapping_mul((lead * 65_536.0) as u64);
                    let down = wave.per_row.wrapping_mul(row as u64).wrapping_sub(led);
                    let [x, y] = cos_sin(wave.starts[belt].wrapping_add(down).wrapping_add(moved));
                    (cos, sin) = (cos + shares[belt] * x, sin + shares[belt] * y);
                }
            }
            let [a, b] = wave.weights;
            [
                std::array::from_fn(|f| a[f] * cos + b[f] * sin),
                std::array::from_fn(|f| b[f] * cos - a[f] * sin),
            ]
        }))
    }

    /// The fields at some of the map's columns of points.
    pub fn along<'a>(
        &'a self,
        line: &'a Line,
        cols: Range<usize>,
    ) -> impl Iterator<Item = Fields> + 'a {
        self.columns[cols].iter().map(|column| {
            let (mut of_cos, mut of_sin) = ([0.0; 4], [0.0; 4]);
            for (&[cos, sin], [a, b]) in column.iter().zip(&line.0) {
                for field in 0..4 {
                    of_cos[field] += cos * a[field];
                    of_sin[field] += sin * b[field];
                }
            }
            std::array::from_fn(|field| of_cos[field] + of_sin[field])
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.waves[..]) + size_of_val(&self.columns[..])
    }
}

impl Wave {
    /// `around` is the intervals around the world, if the waves must fit it.
    fn new(seed: u64, index: usize, system: f64, around: Option<f64>) -> Self {
        let bits = |draw: u8| xxhash_rust::xxh3::xxh3_64_with_seed(&[index as u8, draw], seed);
        let random = |draw: u8| (bits(draw) >> 11) as f64 / (1u64 << 53) as f64;

        // Lengths are spread evenly on a log scale, and directions by the golden ratio, so that no seed
        // gives lopsided weather.
        let (longest, shortest) = (2.5 * system, SHORTEST.max(system / 20.0));
        let length =
            longest * libm::pow(shortest / longest, (index as f64 + random(0)) / COUNT as f64);
        let bearing = (index as f64 * 0.618_034 + 0.15 * random(1)).fract() - 0.5;
        let (down, across) = libm::sincos(TAU / 2.0 * bearing);
        let per_col =
            around.map_or(across / length, |around| (across / length * around).round() / around);

        // A wave rides the wind, and also slips along by itself, so that patterns change as they pass.
        let size = length / system;
        let turns_per_day = (across + 0.7 * (random(2) - 0.5)) / size / SYSTEM_DAYS;

        let warmth = size * size / (0.05 + size * size);
        // Slow waves have little part in storms, or a whole season could be dry.
        let briskness = libm::pow(turns_per_day * SYSTEM_DAYS, 4.0);
        let brisk = briskness / (0.15 + briskness);
        let storm = brisk * libm::pow(size, 0.7) / (1.0 + 0.3 * size * size);
        let (late, early) = libm::sincos(TAU * random(3));
        // A quarter turn from the warmth is where the air is cooling fastest: the cold front. Storms gather
        // there, and the wind blows along it.
        let front = -0.3 * brisk * warmth;
        let gust = warmth / size.sqrt();
        let weights = [
            [warmth, storm * early, 0.0, 0.0],
            [0.0, storm * late + front, -gust * down, gust * across],
        ];
        Self {
            per_col: angle(per_col),
            per_row: angle(down / length),
            starts: [bits(4), bits(5)],
            turns_per_day,
            weights: weights.map(|fields| fields.map(|weight| weight as f32)),
        }
    }
}

fn angle(turns: f64) -> u64 {
    (turns * (1u128 << 64) as f64) as i128 as u64
}

fn cos_sin(angle: u64) -> [f32; 2] {
    let (sin, cos) =
        libm::sincosf((angle >> 32) as i32 as f32 * (TAU / (1u64 << 32) as f64) as f32);
    [cos, sin]
}
