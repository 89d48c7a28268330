//! Where cells lie in the world.

const SQRT_3: f32 = 1.732_050_8;

/// How cells are laid out on the ground, for picking. The WGSL library has the same functions, so a
/// picked cell is the drawn cell, up to float rounding on an edge.
///
/// Positions are `[x, y]` with columns along `x` and rows along `y`; in 3D, pass `[x, z]`.
///
/// ```
/// use frostline::Layout;
///
/// let hexes = Layout::Hex { radius: 2.0 };
/// assert_eq!(hexes.cell_at(hexes.center(5, 3)), (5, 3));
/// assert_eq!(Layout::Square { size: 10.0 }.cell_at([25.0, -0.5]), (2, -1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Layout {
    /// Squares. Cell `(0, 0)` has its corner at the origin.
    Square {
        /// The length of a side.
        size: f32,
    },
    /// Pointy-top hexes, with odd rows shifted half a cell toward higher columns ("odd-r"): axial
    /// `q = col - (row - (row & 1)) / 2`. Cell `(0, 0)` has its centre at the origin.
    Hex {
        /// The distance from centre to corner.
        radius: f32,
    },
}

impl Layout {
    /// The `(col, row)` of the cell under a position. It may be off the map, as it is for NaN.
    #[must_use]
    pub fn cell_at(self, position: [f32; 2]) -> (i32, i32) {
        let [col, row] = match self {
            Self::Square { size } => position.map(|along| (along / size).floor()),
            Self::Hex { radius } => {
                // Even rows form a rectangular lattice, and so do odd ones. The nearer centre wins.
                let at = [position[0] / radius / SQRT_3, position[1] / radius / 3.0];
                let (even, odd) = (at.map(|along| (along + 0.5).floor()), at.map(f32::floor));
                let distance = |point: [f32; 2], shift: f32| {
                    let (x, y) =
                        ((at[0] - point[0] - shift) * SQRT_3, (at[1] - point[1] - shift) * 3.0);
                    x * x + y * y
                };
                if distance(even, 0.0) <= distance(odd, 0.5) {
                    [even[0], 2.0 * even[1]]
                } else {
                    [odd[0], 2.0 * odd[1] + 1.0]
                }
            }
        };
        let whole = |value: f32| if value.is_nan() { i32::MIN } else { value as i32 };
        (whole(col), whole(row))
    }

    /// The position of a cell's centre.
    #[must_use]
    pub fn center(self, col: i32, row: i32) -> [f32; 2] {
        let (x, y) = (col as f32, row as f32);
        match self {
            Self::Square { size } => [(x + 0.5) * size, (y + 0.5) * size],
            Self::Hex { radius } => {
                [SQRT_3 * (x + 0.5 * (row & 1) as f32) * radius, 1.5 * y * radius]
            }
        }
    }
}
