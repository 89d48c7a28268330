//! The four bytes of a cell, and how values become bytes.

/// One texel: R, G, B, A.
pub type Cell = [u8; 4];

/// The channels, as indices into a [`Cell`].
pub const BASE: usize = 0;
pub const MOISTURE: usize = 1;
pub const SNOW: usize = 2;
pub const EFFECTIVE: usize = 3;

/// The channels that steps write.
pub const SEASONAL: std::ops::Range<usize> = SNOW..4;

super::wgsl::constants! {
    pub const WGSL with prefix "frostline_";

    /// The freeze point of water, for [`Climate::is_frozen`](crate::Climate::is_frozen).
    WATER_FREEZE_POINT: f32 = 0.12;
}

#[inline]
pub fn to_byte(value: f64) -> u8 {
    // The cast floors and saturates, which is the clamp.
    (value * 255.0 + 0.5) as u8
}

#[inline]
pub fn from_byte(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

pub fn is_frozen(effective: u8, freeze_point: Option<f32>) -> bool {
    freeze_point.is_some_and(|point| from_byte(effective) <= point)
}

/// The model's `s(u)`, for `u` from 0 to 1.
#[inline]
pub fn smoothstep(u: f64) -> f64 {
    u * u * (3.0 - 2.0 * u)
}
