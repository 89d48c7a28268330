//! What an edit does to a simulated cell. It is the twin of `shaders/ground_edit.wgsl`.
//!
//! An edit of the texture's snow or temperature byte is made on the ground behind that byte, and the texture
//! is then worked out again. So the two never disagree. Writing what a cell already reads changes nothing.

use super::rule::times_its_water;
use super::{
    DEGREE, FIELDS, FROZEN, FULL_SOIL, Gauge, Ground, ICE_CM, PLANES, SCALE_ZERO, Sample, TERRAIN,
    Words,
};
use crate::base::cell::Cell;
use crate::base::wgsl::{constants, nearest};
use crate::edit::{Amounts, Ink, Numbers, Stroke};
use crate::map::Placement;
#[cfg(gpu)]
use crate::protocol::{Kernel, shaders};
use crate::season::SCALE_CELSIUS;
use crate::store::Planes;

constants! {
    #[cfg(gpu)]
    const WGSL with prefix "";

    /// The *verbs*, which say what an edit does with its number. These give a cell a word of terrain, make it bare
    /// with so much in its soil, and take away its snow, ice and frost.
    #[cfg_attr(not(gpu), expect(dead_code, reason = "on the CPU, the stroke's plane says so"))]
    RESHAPE: u32 = 1;
    RESTART: u32 = 2;
    THAW: u32 = 3;
    /// These set a byte of the texture, or snow's with temperature's in the bits above it.
    SNOW_BYTE: u32 = 4;
    TEMPERATURE_BYTE: u32 = 5;
    BOTH_BYTES: u32 = 6;
    /// These set a quantity, in its stored units; or add to it, if they have the bit of `ADDING`.
    DEPTH: u32 = 7;
    WATER: u32 = 8;
    ICE: u32 = 9;
    CELSIUS: u32 = 10;
    WETNESS: u32 = 11;
    PACKING: u32 = 12;
    SOIL: u32 = 13;
    ADDING: u32 = 16;

    /// Snow that an edit adds.
    SHOVELLED: i32 = times_its_water(5.0);
    /// The temperature for each step of the temperature byte, and at byte 0; in 256ths of a unit.
    HEAT_PER_BYTE: i32 = nearest(256.0 * DEGREE as f64 * SCALE_CELSIUS / 255.0);
    HEAT_AT_ZERO: i32 = nearest(-256.0 * DEGREE as f64 * SCALE_CELSIUS * SCALE_ZERO);
}

/// No edit's number is further from 0. That is enough to cross any quantity's range.
pub const LARGEST: i32 = 1 << 17;

#[cfg(gpu)]
pub static EDIT: Kernel = Kernel {
    name: "ground_edit",
    source: const_format::concatcp!(
        super::KERNEL,
        WGSL,
        crate::edit::PIECE_FLAGS,
        shaders!("paint", "ground_edit")
    ),
    has_layers: true,
    has_table: false,
};

#[derive(Debug)]
pub struct GroundEdit {
    pub verb: u32,
    pub amounts: Amounts,
}

impl GroundEdit {
    pub fn strokes(&self, placement: &Placement, each: &mut dyn FnMut(Stroke<'_>)) {
        for (run, own) in self.amounts.runs(placement) {
            let ink = match self.amounts.numbers {
                Numbers::Set(number) => Ink::Tell(self.verb as u8, number),
                Numbers::Add(number) => Ink::Tell((self.verb | ADDING) as u8, number),
                Numbers::Each(_) => Ink::TellEach(self.verb as u8, own.as_flattened()),
            };
            each(Stroke { row: run.row, cols: run.cols, channels: 0..4, ink });
        }
    }

    /// Makes it on one cell alone.
    pub fn run_one(&self, placement: &Placement, sample: &mut Sample, gauge: Gauge) {
        self.strokes(placement, &mut |stroke| {
            if stroke.row == sample.row && stroke.cols.contains(&sample.col) {
                let new = edited(sample.words(), 0, &stroke, sample.col, gauge);
                sample.cells.iter_mut().zip(new).for_each(|(cell, new)| *cell = new.to_le_bytes());
            }
        });
    }
}

/// Makes a stroke on the texture or on the terrain plane.
pub fn paint(planes: &mut Planes, plane: usize, stroke: &Stroke<'_>, gauge: Gauge) {
    let Stroke { row, cols, .. } = stroke;
    let old: [&[Cell]; PLANES] = std::array::from_fn(|plane| planes.row(plane, *row));
    let of_col = |col: usize| {
        edited(old.map(|cells| i32::from_le_bytes(cells[col])), plane, stroke, col, gauge)
    };
    let new: Vec<Words> = cols.clone().map(of_col).collect();
    for written in (0..TERRAIN).chain((plane == TERRAIN).then_some(TERRAIN)) {
        planes.write_span(written, *row, cols.clone(), |cells| {
            cells.iter_mut().zip(&new).for_each(|(cell, new)| *cell = new[written].to_le_bytes())
        });
    }
}

#[inline]
fn edited(words: Words, plane: usize, stroke: &Stroke<'_>, col: usize, gauge: Gauge) -> Words {
    let (mut ground, mut texel) = (Ground::unpack(words), words[0]);
    let painted = || {
        let old = words[plane].to_le_bytes();
        std::array::from_fn(|channel| stroke.painted(col, channel, old[channel]))
    };
    match stroke.ink {
        Ink::Tell(verb, number) => ground.edit(verb.into(), number, gauge),
        Ink::TellEach(verb, bytes) => {
            let number = i32::from_le_bytes(bytes.as_chunks().0[col - stroke.cols.start]);
            ground.edit(verb.into(), number, gauge);
        }
        _ if plane == TERRAIN => ground.reshape(painted()),
        _ => texel = i32::from_le_bytes(painted()),
    }
    let mut new = ground.pack();
    new[0] = ground.texel(texel, gauge);
    new
}

impl Ground {
    fn edit(&mut self, verb: u32, number: i32, gauge: Gauge) {
        let (depth, wanted) = (self.depth, |old: i32| number + old * i32::from(verb & ADDING != 0));
        match verb & !ADDING {
            RESTART => *self = self.bare(number),
            THAW => {
                self.take_depth(0);
                self.heat = self.heat.max(0);
            }
            SNOW_BYTE => self.take_snow_byte(number & 255, gauge),
            TEMPERATURE_BYTE => self.take_temperature_byte(number & 255),
            BOTH_BYTES => {
                self.take_temperature_byte(number >> 8 & 255);
                self.take_snow_byte(number & 255, gauge);
            }
            DEPTH => self.take_depth(wanted(self.depth)),
            WATER => self.take_water(wanted(self.water)),
            ICE if !self.is_land() => {
                let ice = wanted(self.ice()).min(FIELDS.heat.most());
                self.heat = if ice > 0 { -ice } else { self.heat.max(0) };
            }
            // Water under ice stays at its freezing point.
            CELSIUS => {
                self.heat = FIELDS.heat.nearest(self.heat_for(wanted(self.celsius()), self.ice()))
            }
            WETNESS => self.wetness = FIELDS.wetness.nearest(wanted(self.wetness)),
            SOIL => self.soil = wanted(self.soil).clamp(0, FULL_SOIL),
            PACKING => self.take_packing(wanted(self.packing()).clamp(0, 255)),
            _ => {}
        }
        if self.depth != depth {
            // An edit shows at once, where a tick's snow fades in.
            self.snow_before = gauge.snow_byte(self.depth);
        }
        self.sink();
    }

    /// Snow that is left is as dense as it was, and snow that is added is loose.
    fn take_depth(&mut self, depth: i32) {
        let depth = FIELDS.depth.nearest(depth);
        let loose = |depth: i32| (16 * depth + SHOVELLED - 1) / SHOVELLED;
        self.water = match depth < self.depth {
            true => share_of(self.water, depth, self.depth),
            false => FIELDS.water.nearest(self.water + loose(depth) - loose(self.depth)),
        };
        self.depth = depth;
    }

    fn take_water(&mut self, water: i32) {
        let water = FIELDS.water.nearest(water);
        let loose = |water: i32| (water * SHOVELLED) >> 4;
        self.depth = match water < self.water {
            true => share_of(self.depth, water, self.water),
            false => FIELDS.depth.nearest(self.depth + loose(water) - loose(self.water)),
        };
        self.water = water;
    }

    /// It rounds away from what it was, so that even thin snow packs a little at each step.
    fn take_packing(&mut self, packing: i32) {
        let ([firm, hard], old) = (self.packed_depths(), self.packing());
        if packing != old {
            self.depth = firm - (packing * (firm - hard) + 254 * i32::from(packing > old)) / 255;
        }
    }

    fn take_snow_byte(&mut self, byte: i32, gauge: Gauge) {
        if byte != gauge.snow_byte(self.depth) {
            self.take_depth((byte * gauge.full / 255).max(byte.min(1)));
        }
    }

    fn take_temperature_byte(&mut self, byte: i32) {
        if byte == self.temperature_byte() {
            return;
        }
        self.heat = if self.is_land() {
            heat_of_byte(byte)
        } else if byte <= FROZEN {
            (byte - FROZEN) * ICE_CM - ICE_CM / 2
        } else {
            // A moment's warmth clears the ice, but cannot heat a lake.
            self.heat.max(0)
        };
    }

    /// Gives it another word of the terrain plane.
    pub fn reshape(&mut self, terrain: Cell) {
        let (old, mut words) = (*self, self.pack());
        words[TERRAIN] = i32::from_le_bytes(terrain);
        *self = Self::unpack(words);
        match (old.is_land(), self.is_land()) {
            // New water starts open. Otherwise the frost in the ground would be read as ice.
            (true, false) => self.heat = self.heat.max(0),
            (false, true) => self.heat = heat_of_byte(old.temperature_byte()),
            _ => {}
        }
        self.sink();
    }
}

/// `amount` times `part` over `whole`, to the nearest. It is 0 only if the part is.
fn share_of(amount: i32, part: i32, whole: i32) -> i32 {
    let share = (amount as u32 * part as u32 + whole as u32 / 2) / whole as u32;
    (share as i32).max(part.min(1))
}

fn heat_of_byte(byte: i32) -> i32 {
    (byte * HEAT_PER_BYTE + HEAT_AT_ZERO) >> 8
}

#[test]
fn land_reads_back_every_temperature_byte() {
    assert!((0..=255).all(|byte| super::byte_of_heat(heat_of_byte(byte)) == byte));
}
