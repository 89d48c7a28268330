//! What a stroke does to a simulated cell. It is the twin of `shaders/ground_edit.wgsl`.
//!
//! A stroke on the texture's snow or temperature byte is made on the ground behind that byte, and the texture
//! is then worked out again. So the two never disagree.

use super::rule::times_its_water;
use super::{
    DEGREE, FIELDS, FROZEN, Gauge, Ground, ICE_CM, SCALE_CELSIUS, SCALE_ZERO, TERRAIN, Words,
};
use crate::base::cell::{Cell, EFFECTIVE, SNOW};
use crate::base::wgsl::{constants, nearest};
use crate::edit::{Ink, Stroke};
#[cfg(gpu)]
use crate::protocol::{Kernel, shaders};
use crate::store::Planes;

constants! {
    #[cfg(gpu)]
    const WGSL with prefix "";

    /// Snow that an edit adds.
    SHOVELLED: i32 = times_its_water(5.0);
    /// The temperature for each step of the temperature byte, and at byte 0; in 256ths of a unit.
    HEAT_PER_BYTE: i32 = nearest(256.0 * DEGREE as f64 * SCALE_CELSIUS / 255.0);
    HEAT_AT_ZERO: i32 = nearest(-256.0 * DEGREE as f64 * SCALE_CELSIUS * SCALE_ZERO);
}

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

/// Makes a stroke on the texture or on the terrain plane.
pub fn paint(planes: &mut Planes, plane: usize, stroke: &Stroke<'_>, gauge: Gauge) {
    let Stroke { row, cols, .. } = stroke;
    let edited = |col: usize| {
        let cell = |plane: usize| i32::from_le_bytes(planes.row(plane, *row)[col]);
        let words: Words = std::array::from_fn(cell);
        let old = words[plane].to_le_bytes();
        let painted = std::array::from_fn(|channel| stroke.painted(col, channel, old[channel]));
        let mut ground = Ground::unpack(words);
        if plane == TERRAIN {
            ground.reshape(painted);
        } else {
            ground.edit(stroke, painted, gauge);
        }
        let mut new = ground.pack();
        new[0] =
            ground.texel(if plane == 0 { i32::from_le_bytes(painted) } else { words[0] }, gauge);
        new
    };
    let new: Vec<Words> = cols.clone().map(edited).collect();
    for written in (0..TERRAIN).chain((plane == TERRAIN).then_some(TERRAIN)) {
        planes.write_span(written, *row, cols.clone(), |cells| {
            cells.iter_mut().zip(&new).for_each(|(cell, new)| *cell = new[written].to_le_bytes())
        });
    }
}

impl Ground {
    /// `painted` is the texture's cell as the stroke would leave it.
    fn edit(&mut self, stroke: &Stroke<'_>, painted: Cell, gauge: Gauge) {
        match stroke.ink {
            Ink::Clear { is_reset: true } => *self = self.bare(),
            Ink::Clear { is_reset: false } => {
                self.lay(0, gauge);
                self.heat = self.heat.max(0);
            }
            Ink::Add(steps) => self.shovel(steps.into(), gauge),
            Ink::Set(_) | Ink::Copy(_) => {
                if stroke.channels.contains(&EFFECTIVE) {
                    self.take_temperature(painted[EFFECTIVE].into());
                }
                if stroke.channels.contains(&SNOW) {
                    self.lay(painted[SNOW].into(), gauge);
                }
            }
        }
        self.sink();
    }

    /// Replaces its snow with what a snow byte stands for.
    fn lay(&mut self, byte: i32, gauge: Gauge) {
        (self.water, self.depth, self.snow_before) = (0, 0, 0);
        self.shovel(byte, gauge);
    }

    /// Adds some steps of the snow byte to its snow, or takes them. What is left is as dense as it was.
    fn shovel(&mut self, steps: i32, gauge: Gauge) {
        let depth = (self.depth + steps * gauge.full / 255).clamp(0, FIELDS.depth.most());
        self.water = if depth < self.depth {
            (self.water as u32 * depth as u32 / self.depth as u32) as i32
        } else {
            (self.water + 16 * (depth - self.depth) / SHOVELLED).min(FIELDS.water.most())
        };
        (self.depth, self.snow_before) = (depth, (self.snow_before + steps).clamp(0, 255));
    }

    fn take_temperature(&mut self, byte: i32) {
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

fn heat_of_byte(byte: i32) -> i32 {
    (byte * HEAT_PER_BYTE + HEAT_AT_ZERO) >> 8
}

#[test]
fn land_reads_back_every_temperature_byte() {
    assert!((0..=255).all(|byte| super::byte_of_heat(heat_of_byte(byte)) == byte));
}
