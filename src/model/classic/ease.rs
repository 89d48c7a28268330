//! How far snow may move in one step, and the fractions carried between steps.

use crate::season::SeasonOptions;

/// The most bytes that a step adds to or takes from a cell's snow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ease {
    pub up: u8,
    pub down: u8,
}

impl Ease {
    pub const SNAP: Self = Self { up: 255, down: 255 };
}

/// The fractions of a byte, in units of 2⁻³², that earlier steps owe. Carrying them makes snow move
/// at the same speed at every frame rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carry {
    pub up: u32,
    pub down: u32,
}

impl Carry {
    /// Where carries start. With half a byte in hand, the total moved is rounded to the nearest byte, not down.
    pub const HALF: Self = Self { up: 1 << 31, down: 1 << 31 };

    /// The step for `seconds` of easing, and what is then left to carry.
    pub fn ease(self, options: &SeasonOptions, seconds: f64) -> (Ease, Self) {
        let split = |carry: u32, rate: f64| {
            // The time is kept finite, because a rate of 0 times infinity would be NaN.
            let bytes = (rate * seconds.min(f64::MAX) * 255.0).min(255.0);
            let total = u64::from(carry) + (bytes * (1u64 << 32) as f64).round() as u64;
            ((total >> 32) as u8, total as u32)
        };
        let up = split(self.up, options.accumulation_rate);
        let down = split(self.down, options.melt_rate);
        (Ease { up: up.0, down: down.0 }, Self { up: up.1, down: down.1 })
    }
}
