//! The ground of each cell, which 0.2 stored as how each value misses a guess at it.
//!
//! The guess carries on the trend of a cell's three earlier neighbours, and corrects that for the way in which its
//! own height and sun break theirs. A strip is 11 runs of a byte for each cell: the low and high bytes of the misses
//! of water, depth, heat and wetness, and then the misses of the snow byte, the temperature byte and `snow_before`.

use crate::base::error::{Error, Result};
use crate::base::parallel::for_each_chunk;
use crate::base::size::Size;
use crate::save::packing::unpack;

pub const LAND: u8 = 0;
pub const SEA: u8 = 2;

/// The highest temperature byte at which water is frozen.
const FROZEN: i32 = 30;

/// How much of what it has learnt a [`Fit`] keeps from one cell to the next.
const MEMORY: f32 = 0.8;

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Cell {
    pub height: i32,
    pub water: u16,
    pub depth: u16,
    /// In 256ths of a °C, which on water are counted from freezing. Below 0 there, it is ice in 64ths of a cm.
    pub heat: i16,
    pub wetness: u8,
    pub snow_before: u8,
    pub surface: u8,
    pub sun: i8,
    /// The texture's last two bytes.
    pub snow: u8,
    pub temperature: u8,
}

impl Cell {
    pub fn celsius(&self) -> i32 {
        let freezing = if self.surface == SEA { -461 } else { 0 };
        if self.surface == LAND { self.heat.into() } else { i32::from(self.heat.max(0)) + freezing }
    }

    pub fn ice(&self) -> i32 {
        if self.surface == LAND { 0 } else { -i32::from(self.heat.min(0)) }
    }

    fn temperature_byte(&self) -> i32 {
        match (self.surface, self.ice()) {
            (LAND, _) => byte_of_heat(self.celsius()),
            (_, 0) => byte_of_heat(self.celsius()).max(FROZEN + 1),
            (_, ice) => (FROZEN - (ice >> 6)).max(0),
        }
    }

    /// An edit changed only the temperature byte, and the rest followed at the next tick. This does that now.
    pub fn take_pending_edit(&mut self) {
        let byte = i32::from(self.temperature);
        if byte != self.temperature_byte() {
            self.heat = if self.surface == LAND && byte < 255 {
                ((byte * 9510 - 291_000) >> 8) as i16
            } else if byte <= FROZEN {
                ((byte - FROZEN) * 64 - 32) as i16
            } else {
                self.heat.max(0)
            };
        }
        if self.surface != LAND {
            self.wetness = 0;
            if self.heat >= 0 {
                (self.water, self.depth, self.snow_before) = (0, 0, 0);
            }
        }
    }

    fn guessed(&self) -> [i32; 4] {
        [self.water.into(), self.depth.into(), self.heat.into(), self.wetness.into()]
    }
}

pub fn byte_of_heat(heat: i32) -> i32 {
    ((heat * 1764 + 2_038_170) >> 16).clamp(0, 255)
}

pub fn strip_rows(size: Size) -> usize {
    (1 << 18) / size.width as usize
}

/// Gives their ground to cells that have their terrain.
pub fn read(cells: &mut [Cell], size: Size, strips: &[&[u8]], full_snow_cm: f64) -> Result<()> {
    let (width, full) = (size.width as usize, (full_snow_cm * 40.0).round() as i32);
    let mut strips: Vec<_> = cells
        .chunks_mut(strip_rows(size) * width)
        .zip(strips)
        .map(|strip| (strip, Err(Error::Damaged)))
        .collect();
    for_each_chunk(&mut strips, 1, size.cells(), |_, own| {
        let ((cells, packed), result) = &mut own[0];
        *result =
            unpack(packed, 11 * cells.len()).map(|bytes| read_strip(cells, width, &bytes, full));
    });
    strips.into_iter().try_for_each(|(_, result)| result)
}

fn read_strip(cells: &mut [Cell], width: usize, bytes: &[u8], full: i32) {
    let snow_byte = |depth: u16| (i32::from(depth).min(full) * ((255 << 16) / full) + 0xffff) >> 16;
    let (len, mut fits) = (cells.len(), [Fit::default(); 4]);
    for index in 0..len {
        let (mut here, has_left, has_above) = (cells[index], index % width > 0, index >= width);
        let byte = |run: usize| bytes[run * len + index];
        // Land says nothing about water, nor water about land.
        let like = |is_there: bool, back: usize| {
            is_there.then(|| cells[index - back]).filter(|other| other.surface == here.surface)
        };
        let near = match (
            like(has_left, 1),
            like(has_above, width),
            like(has_left && has_above, width + 1),
        ) {
            (Some(left), Some(above), Some(corner)) => Some([left, above, corner]),
            (left, above, corner) => left.or(above).or(corner).map(|only| [only; 3]),
        };
        let break_in = |of: fn(&Cell) -> i32| {
            of(&here)
                - near.as_ref().map_or(0, |[left, above, corner]| of(left) + of(above) - of(corner))
        };
        let metres = break_in(|cell| (cell.height >> 8) - super::terrain::DEEPEST);
        let mut causes = [metres, 2 * break_in(|cell| cell.sun.into()), 0];

        let near_values = near.map_or([[0; 4]; 3], |near| near.each_ref().map(Cell::guessed));
        let [water, depth, heat, wetness]: [u16; 4] = std::array::from_fn(|at| {
            let [left, above, corner] = near_values.map(|values| values[at]);
            let (trend, is_level) = (left + above - corner, left == above && above == corner);
            let cause = causes.map(|cause| cause as f32);
            let guess = if is_level { trend } else { trend + fits[at].guess(cause) };
            let stored = u16::from_le_bytes([byte(2 * at), byte(2 * at + 1)]);
            let value = (guess as u16).wrapping_add(stored >> 1 ^ (stored & 1).wrapping_neg());
            let miss = i32::from(value.wrapping_sub(trend as u16) as i16);
            if !is_level {
                fits[at].learn(cause, miss as f32);
            }
            // Snow's depth follows its water.
            causes[2] = if at == 0 { miss } else { 0 };
            value
        });
        (here.water, here.depth, here.heat, here.wetness) =
            (water, depth, heat as i16, wetness as u8);

        let change =
            near.map_or(0, |[left, ..]| i32::from(left.snow_before) - snow_byte(left.depth));
        let guesses =
            [snow_byte(depth), here.temperature_byte(), (snow_byte(depth) + change).clamp(0, 255)];
        [here.snow, here.temperature, here.snow_before] =
            [0, 1, 2].map(|at| (guesses[at] as u8).wrapping_add(byte(8 + at)));
        cells[index] = here;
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
