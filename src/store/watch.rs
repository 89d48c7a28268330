//! Which changes a game wants to hear of.

use crate::base::byte_set::ByteSet;
use crate::base::cell::{EFFECTIVE, SNOW, from_byte, is_frozen};

/// Which changes [`take_changes`](crate::Climate::take_changes) reports, for
/// [`watch`](crate::Climate::watch). Start from [`NOTHING`](Self::NOTHING), and add the thresholds that
/// your rules depend on. Changes that cross none of them are neither kept nor reported.
///
/// ```
/// use frostline::{Climate, ClimateGrid, WATER_FREEZE_POINT, Watch};
///
/// let mut climate = ClimateGrid::new(8, 8)?;
/// climate.watch(Watch::NOTHING.with_freeze_point(WATER_FREEZE_POINT).with_snow_depth(0.25).with_snow_depth(0.75));
///
/// climate.set_snow_depth(1, 1, 0.1); // too thin to matter
/// climate.set_snow_depth(2, 2, 0.5);
/// assert!(climate.take_changes().iter().map(|change| (change.col, change.row)).eq([(2, 2)]));
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watch {
    /// For each channel, the first byte above each threshold.
    thresholds: [ByteSet; 4],
}

impl Watch {
    /// No change at all, which costs nothing.
    pub const NOTHING: Self = Self { thresholds: [ByteSet::EMPTY; 4] };

    /// Any change of any value.
    pub const EVERYTHING: Self = Self { thresholds: [ByteSet::FULL; 4] };

    /// Also a cell where a liquid with this freeze point freezes or thaws.
    #[must_use]
    pub fn with_freeze_point(self, freeze_point: impl Into<Option<f32>>) -> Self {
        let freeze_point = freeze_point.into();
        self.with(EFFECTIVE, |byte| is_frozen(byte, freeze_point))
    }

    /// Also a cell whose snow reaches this depth, or falls below it. A depth of 0 means any snow at all.
    #[must_use]
    pub fn with_snow_depth(self, depth: f32) -> Self {
        self.with(SNOW, |byte| byte > 0 && from_byte(byte) >= depth)
    }

    fn with(mut self, channel: usize, holds: impl Fn(u8) -> bool) -> Self {
        if let Some(byte) = (1..=255).find(|&byte| holds(byte) != holds(0)) {
            self.thresholds[channel].insert(byte);
        }
        self
    }

    /// For each channel and byte, a number that differs between two bytes exactly if a threshold lies
    /// between them.
    pub(super) fn levels(&self) -> [[u8; 256]; 4] {
        self.thresholds.map(|set| {
            std::array::from_fn(|byte| {
                (set.count_below(byte as u8) + usize::from(set.contains(byte as u8))) as u8
            })
        })
    }
}
