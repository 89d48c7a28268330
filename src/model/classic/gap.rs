//! How far some cells may be from their goals. It is a bound: they may be nearer.

use super::ease::Ease;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gap {
    /// The most that their snow lies below its target, and above it.
    pub rise: u8,
    pub fall: u8,
    /// Whether their effective temperature may be wrong.
    pub stale: bool,
}

impl Gap {
    pub const CLOSED: Self = Self { rise: 0, fall: 0, stale: false };
    pub const WIDEST: Self = Self { rise: 255, fall: 255, stale: true };

    /// From one cell's snow and effective temperature to its goal.
    #[inline]
    pub fn between(cell: [u8; 2], goal: [u8; 2]) -> Self {
        Self {
            rise: goal[0].saturating_sub(cell[0]),
            fall: cell[0].saturating_sub(goal[0]),
            stale: cell[1] != goal[1],
        }
    }

    /// The gap of these cells and the other's together.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            rise: self.rise.max(other.rise),
            fall: self.fall.max(other.fall),
            stale: self.stale | other.stale,
        }
    }

    /// The gap once the goals have moved by up to `moved`.
    #[inline]
    pub fn widened(self, moved: Self) -> Self {
        Self {
            rise: self.rise.saturating_add(moved.rise),
            fall: self.fall.saturating_add(moved.fall),
            stale: self.stale | moved.stale,
        }
    }

    /// Closes it as far as one step does. Returns whether that step can change any of the cells.
    #[inline]
    pub fn close(&mut self, ease: Ease) -> bool {
        let changes = self.stale | (self.rise.min(ease.up) > 0) | (self.fall.min(ease.down) > 0);
        *self = Self {
            rise: self.rise.saturating_sub(ease.up),
            fall: self.fall.saturating_sub(ease.down),
            stale: false,
        };
        changes
    }
}
