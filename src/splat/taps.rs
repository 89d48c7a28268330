//! Where the texels of a splatmap lie among those of an input.

use crate::base::size::Size;

/// For each texel along a side of the output: the two of the input that it lies between, and the weight of
/// the second in 256ths.
pub struct Taps {
    /// On the input's even rows, and on its odd ones.
    pub across: [Vec<(usize, usize, u32)>; 2],
    pub down: Vec<(usize, usize, u32)>,
}

impl Taps {
    pub fn new(source: Size, output: Size, hex: bool, wraps: bool) -> Self {
        let side = |source: u32, size: u32, shift: u32, wraps: bool| {
            (0..size).map(|at| tap(at, source, size, shift, wraps)).collect()
        };
        Self {
            across: [0, hex.into()].map(|shift| side(source.width, output.width, shift, wraps)),
            down: side(source.height, output.height, 0, false),
        }
    }
}

/// A `shift` of 1 moves the source half a texel on.
fn tap(at: u32, source: u32, size: u32, shift: u32, wraps: bool) -> (usize, usize, u32) {
    let position = (2 * at + 1) * source + size * (1 - shift);
    let far = position / (2 * size);
    let (before, after) = if wraps { (source - 1, 0) } else { (0, source - 1) };
    let near = if far == 0 { before } else { far - 1 };
    let far = if far == source { after } else { far };
    (near as usize, far as usize, position % (2 * size) * 128 / size)
}
