//! From a raster's cells to its coordinates.

/// Where cells lie in a coordinate system.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    /// A column and row, counted from the top left corner of the first cell.
    pub cell: [f64; 2],
    /// Its x and y.
    pub point: [f64; 2],
    /// The change in x and y from one column to the next, and from one row to the next.
    pub per_col: [f64; 2],
    pub per_row: [f64; 2],
}

impl Transform {
    pub fn at(&self, col: f64, row: f64) -> [f64; 2] {
        let (cols, rows) = (col - self.cell[0], row - self.cell[1]);
        [0, 1].map(|axis| self.point[axis] + cols * self.per_col[axis] + rows * self.per_row[axis])
    }

    pub fn row_spacing(&self) -> f64 {
        self.per_row[0].hypot(self.per_row[1])
    }

    /// A grid in metres can also lie within ±180, but then its cells are coarser than degrees usually are,
    /// or it starts exactly at 0, 0.
    pub fn looks_like_degrees(&self, [width, height]: [f64; 2]) -> bool {
        let ([west, south], [east, north]) = (self.at(0.0, height), self.at(width, 0.0));
        let fine = self.row_spacing() <= if self.point == [0.0; 2] { 0.01 } else { 0.5 };
        let is_globe = east - west >= 359.0 && south < 0.0;
        west >= -181.0 && east <= 361.0 && north.max(-south) <= 92.001 && (fine || is_globe)
    }
}
