//! Where cells lie in the world.

use glam::Vec2;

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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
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
        let position = Vec2::from(position);
        let cell = match self {
            Self::Square { size } => (position / size).floor(),
            Self::Hex { radius } => {
                // The centres of even rows form a rectangular lattice, and those of odd rows the same
                // one shifted by half a step. Take the nearest of each, and then the nearer of the two.
                let step = Vec2::new(SQRT_3, 3.0);
                let at = position / radius / step;
                let (even, odd) = ((at + 0.5).floor(), at.floor());
                let distance =
                    |point: Vec2, shift: f32| ((at - point - shift) * step).length_squared();
                if distance(even, 0.0) <= distance(odd, 0.5) {
                    Vec2::new(even.x, 2.0 * even.y)
                } else {
                    Vec2::new(odd.x, 2.0 * odd.y + 1.0)
                }
            }
        };
        let whole = |value: f32| if value.is_nan() { i32::MIN } else { value as i32 };
        (whole(cell.x), whole(cell.y))
    }

    /// The position of a cell's centre.
    #[must_use]
    pub fn center(self, col: i32, row: i32) -> [f32; 2] {
        let cell = Vec2::new(col as f32, row as f32);
        let center = match self {
            Self::Square { size } => (cell + 0.5) * size,
            Self::Hex { radius } => {
                let odd_row_shift = Vec2::new(0.5 * (row & 1) as f32, 0.0);
                (cell + odd_row_shift) * Vec2::new(SQRT_3, 1.5) * radius
            }
        };
        center.into()
    }
}

#[cfg(all(test, feature = "serde"))]
#[test]
fn a_layout_goes_through_json_in_camel_case() {
    for (layout, json) in [
        (Layout::Square { size: 2.5 }, r#"{"square":{"size":2.5}}"#),
        (Layout::Hex { radius: 1.0 }, r#"{"hex":{"radius":1.0}}"#),
    ] {
        assert_eq!(serde_json::to_string(&layout).unwrap(), json);
        assert_eq!(serde_json::from_str::<Layout>(json).unwrap(), layout);
    }
}
