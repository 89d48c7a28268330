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
    /// Those of a river's depth, of its ice, and of a flood.
    pub(crate) water: [Marks; 3],
}

/// Some thresholds, as the bits of floats. With more than there is room for, every cm is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    bits: [u32; 8],
    count: usize,
}

impl Marks {
    const NONE: Self = Self { bits: [0; 8], count: 0 };

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// How many of them an amount has reached. One of 0 means any at all.
    pub fn reached_by(&self, amount: f32, cm_in_a_unit: f32) -> u16 {
        match self.bits.get(..self.count) {
            Some(all) => {
                all.iter().filter(|&&bits| amount > 0.0 && amount >= f32::from_bits(bits)).count()
                    as u16
            }
            None => (amount * cm_in_a_unit).ceil() as u16,
        }
    }
}

impl Watch {
    /// No change at all, which costs nothing.
    pub const NOTHING: Self = Self { thresholds: [ByteSet::EMPTY; 4], water: [Marks::NONE; 3] };

    /// Any change of any of the texture's four values.
    pub const EVERYTHING: Self = Self { thresholds: [ByteSet::FULL; 4], ..Self::NOTHING };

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

    /// Also a cell whose [river](crate::Climate::river) gets this many metres deep, or falls below that, as at a ford. A depth of 0
    /// means any water at all.
    #[must_use]
    pub fn with_river_depth(self, metres: f32) -> Self {
        self.with_water(0, metres)
    }

    /// Also a cell whose river gets ice this thick, or loses it.
    #[must_use]
    pub fn with_river_ice_cm(self, cm: f32) -> Self {
        self.with_water(1, cm)
    }

    /// Also a cell whose [flood](crate::Conditions::flood_cm) gets this deep, or falls below that.
    #[must_use]
    pub fn with_flood_cm(self, cm: f32) -> Self {
        self.with_water(2, cm)
    }

    fn with_water(mut self, kind: usize, threshold: f32) -> Self {
        let Marks { bits, count } = &mut self.water[kind];
        bits.get_mut(*count).into_iter().for_each(|own| *own = threshold.to_bits());
        *count += 1;
        self
    }

    /// Without what it asks of rivers and floods.
    pub(super) fn of_the_texture(self) -> Self {
        Self { water: Self::NOTHING.water, ..self }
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
