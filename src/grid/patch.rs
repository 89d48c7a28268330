//! The twin of `shaders/patch.wgsl`: new bytes for some channels of a rectangle.

use crate::base::cell::Cell;
use crate::base::size::Size;
use crate::plan::Patch;

pub fn patch(cells: &mut [Cell], size: Size, patch: &Patch) {
    let (columns, count) = (&patch.rect.cols, patch.channels.len());
    for row in patch.rect.rows.clone() {
        let cells = &mut cells[row * size.width as usize..][columns.clone()];
        let bytes = patch.bytes_of(row, columns.clone());
        for (offset, channel) in patch.channels.clone().enumerate() {
            for (cell, bytes) in cells.iter_mut().zip(bytes.chunks_exact(count)) {
                cell[channel] = bytes[offset];
            }
        }
    }
}
