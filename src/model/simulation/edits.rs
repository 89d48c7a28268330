//! What edits do to a simulated climate.
//!
//! The snow byte saturates, so an edit of it is made on the snow itself. The byte is then *mended*: worked out
//! again from the state. That gives the same however many edits came first, so the GPU does it once for many.

use std::ops::Range;

use super::State;
use super::ground::{Gauge, Ground, words_at};
use crate::base::cell::{EFFECTIVE, SNOW};
use crate::edit::{Ink, Stroke, shovel};
#[cfg(gpu)]
use crate::protocol::{Footprint, Job, Kernel, shaders};
use crate::store::Plane;

#[cfg(gpu)]
pub static MEND: Kernel = Kernel {
    name: "simulation_mend",
    source: shaders!("common", "compute", "layers", "ground", "simulation_mend"),
    has_layers: true,
    has_table: false,
};

/// The planes of snow and of soil, and the channel of the second that holds the snow byte of a tick ago.
const SNOW_PLANE: usize = 1;
const SOIL_PLANE: usize = 2;
const SNOW_BEFORE: usize = 3;

impl State {
    /// Turns a stroke on the snow and temperature bytes into strokes on the planes that hold those.
    pub fn translate(
        &self,
        stroke: &Stroke<'_>,
        is_reset: bool,
        each: &mut dyn FnMut(usize, Stroke<'_>),
    ) {
        let mut paint = |plane: usize, channels: Range<usize>, ink: Ink<'_>| {
            each(plane, Stroke { row: stroke.row, cols: stroke.cols.clone(), channels, ink });
        };
        let (gauge, before) = (self.gauge(), SNOW_BEFORE..SNOW_BEFORE + 1);
        let fallen = |byte: u8| shovel([0; 4], gauge.depth(byte.into()));
        let bytes =
            |channel: usize| stroke.cols.clone().map(move |col| stroke.painted(col, channel, 0));
        if is_reset {
            paint(SOIL_PLANE, 0..4, Ink::Set([0; 4]));
        }
        if stroke.channels.contains(&SNOW) {
            match stroke.ink {
                Ink::Set(cell) => {
                    paint(SNOW_PLANE, 0..4, Ink::Set(fallen(cell[SNOW])));
                    paint(SOIL_PLANE, before, Ink::Set([cell[SNOW]; 4]));
                }
                Ink::Add(amount) | Ink::Shovel(amount) => {
                    paint(SNOW_PLANE, 0..4, Ink::Shovel(gauge.depth(amount.into())));
                    paint(SOIL_PLANE, before, Ink::Add(amount));
                }
                Ink::Copy(_) => {
                    paint(
                        SNOW_PLANE,
                        0..4,
                        Ink::Copy(&bytes(SNOW).flat_map(fallen).collect::<Vec<_>>()),
                    );
                    paint(SOIL_PLANE, before, Ink::Copy(&bytes(SNOW).collect::<Vec<_>>()));
                }
            }
        }
        if stroke.channels.contains(&EFFECTIVE) {
            match stroke.ink {
                Ink::Copy(_) => {
                    paint(0, EFFECTIVE..4, Ink::Copy(&bytes(EFFECTIVE).collect::<Vec<_>>()))
                }
                ink => paint(0, EFFECTIVE..4, ink),
            }
        }
    }

    /// Whether a stroke on a plane can leave the snow byte wrong. One on the soil never comes alone.
    pub fn must_mend_after(plane: usize) -> bool {
        plane != SOIL_PLANE && plane < super::ground::PLANES
    }

    /// The twin of `shaders/simulation_mend.wgsl`.
    pub fn mend(&self, planes: &mut [Plane], row: usize, cols: Range<usize>) {
        let (gauge, first) = (self.gauge(), row * self.world.placement.size.width as usize);
        let byte = |col: usize| gauge.byte(Ground::read(words_at(planes, first + col)).depth) as u8;
        let bytes: Vec<u8> = cols.clone().map(byte).collect();
        planes[0].write_span(row, cols, |cells| {
            cells.iter_mut().zip(bytes).for_each(|(cell, byte)| cell[SNOW] = byte)
        });
    }

    #[cfg(gpu)]
    pub fn mending(&self, painted: &Footprint) -> Job {
        let mut job = Job::new(&MEND, Footprint { planes: 0..1, area: painted.area.clone() });
        job.settings[0] = self.gauge().full;
        job
    }
}

impl Gauge {
    /// The depth that so many steps of the byte stand for.
    fn depth(self, bytes: i32) -> i16 {
        (bytes * self.full / 255) as i16
    }
}
