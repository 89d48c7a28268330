//! A range of bytes.

/// The bytes from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: u8,
    pub high: u8,
}

impl Bounds {
    pub const NONE: Self = Self { low: 255, high: 0 };
    pub const ALL: Self = Self { low: 0, high: 255 };

    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        bytes
            .into_iter()
            .fold(Self::NONE, |bounds, byte| bounds.union(Self { low: byte, high: byte }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// One bit for each of these bytes, modulo 32. It says little of a whole row, but the bytes
    /// within a segment lie close together.
    pub fn residues(self) -> u32 {
        (u32::MAX >> 31u8.saturating_sub(self.high - self.low)).rotate_left(self.low.into())
    }
}
