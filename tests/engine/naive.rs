//! A second engine that steps every cell, written from `docs/classic.md`. It shares no code with the
//! library, so it notices a cell that the planner skips for both the CPU and the GPU.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use frostline::{ClimateGrid, Hemisphere, Influence, Region, Scope, SeasonCycle};

use crate::naive_regions::Plain;
use crate::script::{Call, burst};
use crate::support::FRAME;

const HALF: u64 = 1 << 31;
const BYTE: f64 = (1 << 20) as f64;

#[derive(Clone, Debug)]
pub struct Naive {
    width: i64,
    plain: Plain,
    influences: BTreeMap<u64, Influence>,
    /// For each cell, the warmth of its influences in 16ths of a °C, and its shelter.
    warmth: Vec<i64>,
    shelter: Vec<u8>,
    follows_its_map: bool,
    cells: Vec<[u8; 4]>,
    hemisphere: Hemisphere,
    /// The fractions of a byte owed upward and downward, in 2⁻³².
    carry: [u64; 2],
    pub version: u64,
    /// The checksum at each version since it was last emptied.
    pub history: Vec<(u64, u64)>,
}

fn byte(value: f64) -> u8 {
    (value.clamp(0.0, 1.0) * 255.0 + 0.5).floor() as u8
}

fn fixed(temperature: f64) -> i64 {
    (temperature * 255.0 * BYTE).round() as i64
}

impl Naive {
    /// Takes the bytes of a whole world that has not been stepped yet.
    pub fn new(bytes: &[u8], width: u32, hemisphere: Hemisphere) -> Self {
        let cells = bytes.as_chunks().0.to_vec();
        Self {
            plain: Plain { width: width.into(), wraps: false },
            influences: BTreeMap::new(),
            warmth: vec![0; cells.len()],
            shelter: vec![0; cells.len()],
            follows_its_map: true,
            width: width.into(),
            cells,
            hemisphere,
            carry: [HALF; 2],
            version: 0,
            history: vec![],
        }
    }

    pub fn wrapping(self, wraps: bool) -> Self {
        Self { plain: Plain { wraps, ..self.plain }, ..self }
    }

    pub fn bytes(&self) -> &[u8] {
        self.cells.as_flattened()
    }

    #[track_caller]
    pub fn assert_equals(&self, grid: &ClimateGrid, what: &str) {
        crate::support::assert_same(grid.raw_data(), self.bytes(), what);
        assert_eq!(frostline::Climate::version(grid), self.version, "{what}: version");
    }

    pub fn make(&mut self, call: &Call, seasons: &SeasonCycle) {
        let set = |channel: usize, value: f32| {
            move |cell: &mut [u8; 4]| cell[channel] = byte(value.into())
        };
        let one = |&col: &i32, &row: &i32| Region::Rect { col, row, width: 1, height: 1 };
        let whole = [self.width as u32, (self.cells.len() as i64 / self.width) as u32];
        match call {
            Call::Snap => self.step(seasons, None),
            Call::Ease(dt) => self.step(seasons, Some(dt.as_secs_f64())),
            Call::Burst(count) => {
                burst(seasons, *count).for_each(|then| self.step(&then, Some(FRAME.as_secs_f64())))
            }
            Call::CatchUp(_)
            | Call::SetField(..)
            | Call::AddField(..)
            | Call::WriteField(..)
            | Call::Settle
            | Call::Retune(..) => unreachable!("only simulated scripts make these calls"),
            Call::Snow(col, row, value) => self.edit(one(col, row), set(2, *value)),
            Call::Effective(col, row, value) => self.edit(one(col, row), set(3, *value)),
            Call::SetSnow(region, depth) => self.edit(*region, set(2, *depth)),
            Call::AddSnow(region, amount) => self.edit(*region, |cell| {
                let (snow, size) = (cell[2], byte(amount.abs().into()));
                cell[2] = if *amount < 0.0 {
                    snow.saturating_sub(size)
                } else {
                    snow.saturating_add(size)
                };
            }),
            Call::Temperature(values) => self.field(0, [0, 0], whole, values),
            Call::Moisture(values) => self.field(1, [0, 0], whole, values),
            Call::Terraform(origin, size, values) => self.field(0, *origin, *size, values),
            Call::Irrigate(origin, size, values) => self.field(1, *origin, *size, values),
            Call::Load(blob) => {
                let mut pairs = blob[13..].chunks(6).flat_map(|run| {
                    let count = u32::from_le_bytes(run[..4].try_into().unwrap());
                    std::iter::repeat_n([run[4], run[5]], count as usize)
                });
                self.restart(|cell| cell[2..].copy_from_slice(&pairs.next().unwrap()));
            }
            Call::Clear => self.restart(|cell| cell[2..].copy_from_slice(&[0, 255])),
            Call::Reset => {
                (self.influences, self.follows_its_map) = (BTreeMap::new(), false);
                self.warmth.fill(0);
                self.shelter.fill(0);
                self.restart(|cell| *cell = [0; 4]);
            }
            Call::Influence(key, new) => {
                let old = new
                    .map(|new| self.influences.insert(*key, new))
                    .unwrap_or_else(|| self.influences.remove(key));
                for (at, warmth) in (0..).zip(&mut self.warmth) {
                    *warmth =
                        self.plain.sum(self.influences.values(), at % self.width, at / self.width)
                            [0];
                }
                (old != *new).then(|| self.next_version());
            }
            Call::Shelter(region, share) => {
                let covered = (0..)
                    .zip(&mut self.shelter)
                    .filter(|(at, _)| self.plain.holds(*region, at % self.width, at / self.width));
                if covered.map(|(_, shelter)| *shelter = byte((*share).into())).count() > 0 {
                    self.next_version();
                }
            }
            Call::Reshape(call) if self.follows_its_map => {
                let ([col, row], plain) = (call.origin, self.plain);
                let region = Region::Rect {
                    col,
                    row,
                    width: call.patch.width(),
                    height: call.patch.height(),
                };
                let fresh =
                    |x: i64, y: i64| call.fresh.raw_data()[4 * (y * plain.width + x) as usize];
                self.visit(|x, y, cell| {
                    plain.holds(region, x, y).then(|| cell[0] = fresh(x, y)).is_some()
                });
            }
            Call::Reshape(_) => {}
            Call::Weather(_) => unreachable!("classic has no weather"),
            Call::Replace(other) => {
                let history = std::mem::take(&mut self.history);
                *self = Self { version: self.version, history, ..other.1.clone() };
                self.next_version();
            }
        }
    }

    fn next_version(&mut self) {
        self.version += 1;
        self.history.push((self.version, xxhash_rust::xxh3::xxh3_64(self.bytes())));
    }

    fn restart(&mut self, change: impl FnMut(&mut [u8; 4])) {
        self.cells.iter_mut().for_each(change);
        self.carry = [HALF; 2];
        self.next_version();
    }

    /// Offers every cell to `change`, which says whether the edit covers it.
    fn visit(&mut self, change: impl Fn(i64, i64, &mut [u8; 4]) -> bool) {
        let mut any = false;
        for (at, cell) in (0..).zip(&mut self.cells) {
            any |= change(at % self.width, at / self.width, cell);
        }
        if any {
            self.next_version();
        }
    }

    fn edit(&mut self, region: Region, change: impl Fn(&mut [u8; 4])) {
        let plain = self.plain;
        self.visit(|x, y, cell| plain.holds(region, x, y).then(|| change(cell)).is_some());
    }

    fn field(&mut self, channel: usize, origin: [i32; 2], size: [u32; 2], values: &[f32]) {
        let (plain, [col, row], [width, height]) = (self.plain, origin, size);
        let region = Region::Rect { col, row, width, height };
        let place = |x: i64, y: i64| {
            Some(
                (y - i64::from(row)) * i64::from(width) + plain.own_col(region, x, y)?
                    - i64::from(col),
            )
        };
        if channel == 0
            && (0..self.cells.len() as i64)
                .all(|at| place(at % plain.width, at / plain.width).is_some())
        {
            self.follows_its_map = false;
        }
        self.visit(|x, y, cell| {
            place(x, y).map(|at| cell[channel] = byte(values[at as usize].into())).is_some()
        });
    }

    /// Eases for `seconds`, or with none, snaps.
    fn step(&mut self, seasons: &SeasonCycle, seconds: Option<f64>) {
        let options = seasons.options();
        let [up, down] =
            [(0, options.accumulation_rate), (1, options.melt_rate)].map(|(way, rate)| {
                let Some(seconds) = seconds else {
                    self.carry[way] = HALF;
                    return 255;
                };
                let owed = ((rate * seconds * 255.0).min(255.0) * 2f64.powi(32)).round() as u64;
                let total = self.carry[way] + owed;
                self.carry[way] = total % (1 << 32);
                (total >> 32) as u8
            });
        let (threshold, band) = (fixed(options.snow_threshold), fixed(options.band.max(0.0001)));
        let height = self.cells.len() / self.width as usize;
        for (row, cells) in self.cells.chunks_mut(self.width as usize).enumerate() {
            let hemisphere = options.hemisphere.unwrap_or(self.hemisphere);
            let (gain, term) = line(seasons, hemisphere, row as f64 / height as f64);
            for (at, cell) in (row * self.width as usize..).zip(cells) {
                let effective =
                    gain * i64::from(cell[0]) + term + self.warmth[at] * fixed(1.0 / 16.0 / 37.0);
                let cold = ((threshold - effective) as f64 / band as f64).clamp(0.0, 1.0);
                let target = byte(cold * cold * (3.0 - 2.0 * cold));
                let target =
                    (f64::from(target) * (1.0 - f64::from(self.shelter[at]) / 255.0)).round() as u8;
                cell[2] = target.clamp(cell[2].saturating_sub(down), cell[2].saturating_add(up));
                cell[3] = (effective as f64 / BYTE + 0.5).floor().clamp(0.0, 255.0) as u8;
            }
        }
        self.next_version();
    }
}

/// Effective temperature as `gain * base + term` in fixed point, `y` of the way down the world.
fn line(seasons: &SeasonCycle, hemisphere: Hemisphere, y: f64) -> (i64, i64) {
    let options = seasons.options();
    let cosine = libm::cos(TAU * even_phase(seasons));
    if options.scope == Scope::Local {
        let bias =
            options.local_summer - 0.5 * options.local_variation + options.temperature_anomaly;
        let term = bias - options.local_amplitude * ((1.0 + cosine) / 2.0);
        return (fixed(options.local_variation / 255.0), fixed(term));
    }
    let degrees = hemisphere.degrees_north(y);
    let latitude = match hemisphere {
        Hemisphere::Both => (2.0 * y).min(2.0 - 2.0 * y),
        Hemisphere::North => 1.0 - y,
        Hemisphere::South => y,
        _ => 1.0 - degrees.abs() / 90.0,
    };
    let tilt = if options.opposite_hemispheres { (degrees / 10.0).clamp(-1.0, 1.0) } else { 1.0 };
    let (polar, equator) = (options.polar_amplitude, options.equator_amplitude);
    let offset = (polar + (equator - polar) * latitude) * ((1.0 + cosine * tilt) / 2.0);
    (1 << 20, fixed(options.temperature_anomaly - offset))
}

/// The phase that a year of equal seasons has at the same point of the same season.
fn even_phase(seasons: &SeasonCycle) -> f64 {
    let ([winter, spring, summer, autumn], phase) =
        (seasons.options().season_lengths, seasons.phase());
    if [spring, summer, autumn] == [winter; 3] {
        return phase;
    }
    let (year, first) = (winter + spring + summer + autumn, winter / 2.0);
    let third = first + spring + summer;
    let own = [0.0, first, first + spring, third, third + autumn, year].map(|start| start / year);
    let even = [0.0, 0.125, 0.375, 0.625, 0.875, 1.0];
    let at = (0..5).rfind(|&at| own[at] <= phase).unwrap();
    even[at] + (even[at + 1] - even[at]) * (phase - own[at]) / (own[at + 1] - own[at])
}
