//! The twin of `shaders/brush.wgsl`: snow set or added over a region.

use crate::base::cell::{Cell, SNOW};
use crate::base::size::Size;
use crate::plan::Brush;

pub fn brush(cells: &mut [Cell], size: Size, brush: &Brush) {
    for (row, columns) in brush.rows() {
        for cell in &mut cells[row * size.width as usize..][columns] {
            cell[SNOW] = brush.paint(cell[SNOW]);
        }
    }
}
