//! The snow that splatmaps show. Rows take a tick one after another, so their own snow would show a line that passes down
//! the map. Each row instead glides from its snow before its last tick, and arrives as the next begins.

use super::calendar::{MOMENTS_A_TICK, Sweep, whole};
use super::ground::FIELDS;
use crate::base::cell::SNOW;
use crate::grid::Meta;
use crate::store::Planes;

/// A row glides in this many stages, so that most rows stay as they are in any one frame.
const STAGES: u32 = 32;

#[derive(Clone, Copy, Debug)]
pub struct Glide {
    sweep: Sweep,
    /// How far the rows have got through their tick.
    moment: u32,
}

impl Glide {
    /// `None` under classic, whose snow eases by itself.
    pub fn of(meta: &Meta) -> Option<Self> {
        let moment = meta.model.simulation()?.reached.moment;
        Some(Self { sweep: Sweep::new(&meta.placement), moment: (moment - whole(moment)) as u32 })
    }

    pub fn stage(self, row: usize) -> u32 {
        self.moment.wrapping_sub(self.sweep.turn(row)) % MOMENTS_A_TICK * STAGES / MOMENTS_A_TICK
    }

    /// The byte for each column of a row.
    pub fn snow_in(self, planes: &Planes, row: usize) -> impl Fn(usize) -> u8 {
        let (field, stage) = (FIELDS.snow_before, self.stage(row));
        let (texels, words) = (planes.row(0, row), planes.row(field.plane, row));
        move |col| {
            let before = field.unpack(i32::from_le_bytes(words[col])) as u32;
            ((before * (STAGES - stage) + u32::from(texels[col][SNOW]) * stage + STAGES / 2)
                / STAGES) as u8
        }
    }
}

/// Its twin is `shaders/splat_glide.wgsl`.
#[cfg(gpu)]
impl Glide {
    pub fn wgsl() -> String {
        let field = FIELDS.snow_before;
        format!(
            "const STAGES = {STAGES}u;\nconst TICK = {MOMENTS_A_TICK}u;\nconst LAYER = {};\nconst CHANNEL = {};\n{}",
            field.plane - 1,
            field.shift / 8,
            include_str!("../../../shaders/splat_glide.wgsl")
        )
    }

    /// The `sweep` of that shader's job.
    pub fn words(self) -> [u32; 4] {
        [self.sweep.first, self.sweep.rows, self.moment, 0]
    }
}
