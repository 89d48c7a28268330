//! How large a map may be.

/// The most cells along one side of a map.
pub const MAX_SIDE: u32 = 1 << 16;
/// The most cells in one map: 16,384², or 1 GiB of texture. Larger worlds are made of tiles.
pub const MAX_CELLS: u32 = 1 << 28;
