//! What a save holds of a simulated climate's cells: how each value differs from a guess at it.
//!
//! The map gives the terrain. The guess for a cell carries on the trend of its three earlier neighbours, and
//! corrects that for the way in which its own height and sun break theirs. Reading a save makes the very
//! same guesses, so they can never change.

use super::State;
use super::ground::{Gauge, Ground, PLANES, TERRAIN, Words, words_at};
use super::relief::{pack_surfaces, unpack_surfaces};
use crate::base::bytes::{Reader, Stored};
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::packing::{pack, unpack};
use crate::base::parallel::map_range;
use crate::map::HeightMap;
use crate::store::Plane;

/// The map is stored in strips of about this many cells, which threads can share out.
const STRIP: usize = 1 << 18;

/// The values that are guessed from neighbours: snow water, snow depth, heat and wetness.
const GUESSED: usize = 4;

/// A cell's bytes in a strip: two for each guess, and three for the bytes that follow from the rest.
const BYTES: usize = 2 * GUESSED + 3;

/// How much of what it has learnt a [`Fit`] keeps from one cell to the next.
const MEMORY: f32 = 0.8;

impl State {
    /// The cells, and the heights unless a map is to give them.
    pub fn pack(&self, planes: &[Plane], is_standalone: bool) -> Result<Vec<Vec<u8>>> {
        let (cells, (width, strip)) = (planes[0].cells().len(), self.strips());
        let strips = map_range(cells.div_ceil(strip), cells, |at| {
            let mut words: Vec<Words> = (at * strip..cells.min((at + 1) * strip))
                .map(|index| words_at(planes, index))
                .collect();
            let (len, mut bytes) = (words.len(), vec![0; BYTES * words.len()]);
            walk(&mut words, width, self.gauge(), |index, byte, guess, value| {
                if byte < 2 * GUESSED {
                    // Small misses of either sign leave the high byte 0.
                    let miss = value.wrapping_sub(guess) as i16;
                    [bytes[byte * len + index], bytes[(byte + 1) * len + index]] =
                        (miss << 1 ^ miss >> 15).to_le_bytes();
                } else {
                    bytes[byte * len + index] = value.wrapping_sub(guess) as u8;
                }
                value
            });
            pack(&bytes)
        });
        let mut all = Vec::new();
        for part in
            [pack_surfaces(planes)?, self.world.pack_edges(planes)].into_iter().chain(strips)
        {
            (part.len() as u32).write(&mut all);
            all.extend(part);
        }
        Ok(vec![all, if is_standalone { self.world.pack_heights(planes)? } else { Vec::new() }])
    }

    /// With no map, it must have been packed to stand alone.
    pub fn unpack(&self, map: Option<&HeightMap>, packed: &[Vec<u8>]) -> Result<Vec<Plane>> {
        let (size, (width, strip)) = (self.world.placement.size, self.strips());
        let mut from = Reader(&packed[0]);
        let mut part = || {
            from.get::<u32>().and_then(|len| from.bytes(len as usize)).map_err(|_| Error::Damaged)
        };
        let parts: Vec<&[u8]> =
            (0..2 + size.cells().div_ceil(strip)).map(|_| part()).collect::<Result<_>>()?;

        let bodies = unpack_surfaces(parts[0], size.cells())?;
        let mut terrain = match map {
            Some(map) => self.world.terrain(map, &bodies)?,
            None => self.world.unpack_heights(&packed[1], &bodies)?,
        };
        self.world.unpack_edges(parts[1], &mut terrain)?;
        let mut planes = self.world.planes(terrain)?;

        // A few strips at a time, so that no second copy of the map is needed.
        for (first, parts) in (0..).step_by(8 * strip).zip(parts[2..].chunks(8)) {
            let strips = map_range(parts.len(), parts.len() * strip, |at| {
                let cells = first + at * strip..size.cells().min(first + (at + 1) * strip);
                self.unpack_strip(
                    parts[at],
                    planes.each_ref().map(|plane| &plane[cells.clone()]),
                    width,
                )
            });
            for (first, words) in (first..).step_by(strip).zip(strips) {
                for (index, words) in (first..).zip(words?) {
                    (0..TERRAIN)
                        .for_each(|plane| planes[plane][index] = words[plane].to_le_bytes());
                }
            }
        }
        Ok(planes.map(|cells| Plane::new(size, cells)).into())
    }

    fn unpack_strip(
        &self,
        packed: &[u8],
        planes: [&[Cell]; PLANES],
        width: usize,
    ) -> Result<Vec<Words>> {
        let len = planes[0].len();
        let bytes = unpack(packed, BYTES * len)?;
        let mut words: Vec<Words> =
            (0..len).map(|index| planes.map(|plane| u32::from_le_bytes(plane[index]))).collect();
        walk(&mut words, width, self.gauge(), |index, byte, guess, _| {
            if byte < 2 * GUESSED {
                let miss = u16::from_le_bytes([
                    bytes[byte * len + index],
                    bytes[(byte + 1) * len + index],
                ]);
                guess.wrapping_add(miss >> 1 ^ (miss & 1).wrapping_neg())
            } else {
                guess.wrapping_add(bytes[byte * len + index].into())
            }
        });
        Ok(words)
    }

    /// The cells in a row, and in a strip.
    fn strips(&self) -> (usize, usize) {
        let width = self.world.placement.size.width as usize;
        (width, STRIP / width * width)
    }
}

/// Goes through a strip, and sets each value to what `settle` returns. That is given the cell's index, the
/// value's place among the cell's [`BYTES`], the guess, and what the cell holds now.
fn walk(
    cells: &mut [Words],
    width: usize,
    gauge: Gauge,
    mut settle: impl FnMut(usize, usize, u16, u16) -> u16,
) {
    let values = |ground: &Ground| [ground.water, ground.depth, ground.heat, ground.wetness];
    let mut fits = [Fit::default(); GUESSED];
    for index in 0..cells.len() {
        let (words, has_left, has_above) =
            (cells[index], !index.is_multiple_of(width), index >= width);
        let here = Ground::stored(words);
        // Land says nothing about water, nor water about land.
        let like = |is_there: bool, back: usize| {
            is_there
                .then(|| Ground::stored(cells[index - back]))
                .filter(|other| other.surface == here.surface)
        };
        let near = match (
            like(has_left, 1),
            like(has_above, width),
            like(has_left && has_above, width + 1),
        ) {
            (Some(left), Some(above), Some(corner)) => Some([left, above, corner]),
            (left, above, corner) => left.or(above).or(corner).map(|only| [only; 3]),
        };
        let trend = |of: &dyn Fn(&Ground) -> i32| {
            near.as_ref().map_or(0, |[left, above, corner]| of(left) + of(above) - of(corner))
        };
        let mut causes = [
            here.metres - trend(&|ground| ground.metres),
            2 * (here.sun - trend(&|ground| ground.sun)),
            0,
        ];

        let (old, near_values) =
            (values(&here), near.map_or([[0; GUESSED]; 3], |near| near.each_ref().map(values)));
        let new: [u16; GUESSED] = std::array::from_fn(|at| {
            let [left, above, corner] = near_values.map(|values| values[at]);
            let (trend, is_level) = (left + above - corner, left == above && above == corner);
            let cause = causes.map(|cause| cause as f32);
            let guess = if is_level { trend } else { trend + fits[at].guess(cause) };
            let value = settle(index, 2 * at, guess as u16, old[at] as u16);
            let miss = i32::from(value.wrapping_sub(trend as u16) as i16);
            if !is_level {
                fits[at].learn(cause, miss as f32);
            }
            // Snow's depth follows its water.
            causes[2] = if at == 0 { miss } else { 0 };
            value
        });

        let [water, depth, heat, wetness] = new.map(u32::from);
        let mut words =
            [words[0], water | depth << 16, heat | (wetness & 0xff) << 16, words[TERRAIN]];
        let ground = Ground::stored(words);
        let snow = gauge.byte(ground.depth);
        let change = near.map_or(0, |[left, ..]| left.snow_before - gauge.byte(left.depth));
        let guesses = [snow, ground.temperature_byte(), (snow + change).clamp(0, 255)];
        let held = [words[0] >> 16 & 0xff, words[0] >> 24, here.snow_before as u32];
        let [snow, temperature, before] = [0, 1, 2].map(|at| {
            u32::from(settle(index, 2 * GUESSED + at, guesses[at] as u16, held[at] as u16) as u8)
        });
        words[0] = words[0] & 0xffff | snow << 16 | temperature << 24;
        words[2] |= before << 24;
        cells[index] = words;
    }
}

/// A least-squares fit of a value to three causes, over the last few cells.
#[derive(Clone, Copy, Default)]
struct Fit {
    products: [[f32; 3]; 3],
    effects: [f32; 3],
    weights: [f32; 3],
}

impl Fit {
    fn guess(&self, causes: [f32; 3]) -> i32 {
        (dot(self.weights, causes).clamp(-30_000.0, 30_000.0) + 32_768.5) as i32 - 32_768
    }

    fn learn(&mut self, causes: [f32; 3], effect: f32) {
        if causes == [0.0; 3] {
            return;
        }
        // Large and small causes count alike, or one cliff would decide the fit.
        let weighted = causes.map(|cause| cause * 20.0 / (1.0 + dot(causes, causes)));
        // The tiny addition keeps old sums from fading into numbers that are slow to work with.
        let fade = |sum: f32| sum * MEMORY + 1e-9;
        for (at, weighted) in weighted.into_iter().enumerate() {
            self.products[at] =
                [0, 1, 2].map(|other| fade(self.products[at][other]) + weighted * causes[other]);
            self.effects[at] = fade(self.effects[at]) + weighted * effect;
        }
        // One round of solving is enough, since the weights change little from cell to cell.
        for at in 0..3 {
            self.weights[at] = 0.0;
            self.weights[at] = (self.effects[at] - dot(self.products[at], self.weights))
                / (self.products[at][at] + 1.0);
        }
    }
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
