//! What a cell's soil and the stage of its year make of its plants. `frostline_private_plants` in `shaders/conditions.wgsl`
//! is its twin.

use super::{FIELDS, Ground};
use crate::base::wgsl::constants;
use crate::model::simulation::sky::ramp;

constants! {
    pub const WGSL with prefix "frostline_private_";

    /// The stages at which leaves start to show, are full, start to turn, have all turned, and start to fall.
    UNFOLDING: i32 = 84;
    IN_LEAF: i32 = 116;
    TURNING: i32 = 124;
    TURNED: i32 = 186;
    FALLING: i32 = 180;
    /// Plants start to brown when the soil is this full, and are all brown at the second.
    WILTING: f32 = 0.16;
    WILTED: f32 = 0.05;
}

impl Ground {
    #[inline]
    pub fn soil_water(&self) -> f32 {
        FIELDS.soil.amount(self.soil)
    }

    #[inline]
    pub fn parched(&self) -> f32 {
        ramp(self.soil_water(), WILTING, WILTED)
    }

    #[inline]
    pub fn leaves(&self) -> f32 {
        (self.share_through(UNFOLDING, IN_LEAF) - self.share_through(TURNING, TURNED))
            * (1.0 - self.parched())
    }

    #[inline]
    pub fn autumn_leaves(&self) -> f32 {
        (self.share_through(TURNING, TURNED) - self.share_through(FALLING, 256)).max(0.0)
    }

    #[inline]
    fn share_through(&self, from: i32, to: i32) -> f32 {
        ramp(self.stage as f32, from as f32, to as f32)
    }
}
