//! The twin of `shaders/splat.wgsl`: snow laid over eight authored layers.

use super::taps::Taps;
use crate::base::cell::{Cell, SNOW};
use crate::base::error::Result;
use crate::base::options::check;
use crate::base::size::Size;

/// The longest side whose resampling fits the shader's 32-bit integers.
const MAX_SIDE: f64 = 32_768.0;

/// The bytes beside its snow, in a cell that `GridSplatmaps` keeps.
pub const IS_WATER: usize = 0;
pub const CHANGED: usize = 1;

pub fn check_output(dims: [u32; 2], snow_layer: u32) -> Result<Size> {
    check("snow_layer", snow_layer.into(), 0.0..=7.0)?;
    check("splatmap width", dims[0].into(), 1.0..=MAX_SIDE)?;
    check("splatmap height", dims[1].into(), 1.0..=MAX_SIDE)?;
    Size::new(dims[0], dims[1])
}

/// An input, and where the output's texels lie on it.
pub struct Source<'a> {
    texels: &'a [Cell],
    width: usize,
    taps: Taps,
}

impl<'a> Source<'a> {
    pub fn new(texels: &'a [Cell], source: Size, output: Size, hex: bool, wraps: bool) -> Self {
        Self { texels, width: source.width as usize, taps: Taps::new(source, output, hex, wraps) }
    }

    /// The four texels around a texel of the output: the index of each, and how far across and down it is in 256ths.
    #[inline]
    fn corners(&self, col: usize, row: usize) -> [(usize, u32, u32); 4] {
        let (top, bottom, down) = self.taps.down[row];
        let pair = |row: usize, down: u32| {
            let (left, right, across) = self.taps.across[row & 1][col];
            [
                (row * self.width + left, across, down),
                (row * self.width + right, 256 - across, down),
            ]
        };
        let ([a, b], [c, d]) = (pair(top, down), pair(bottom, 256 - down));
        [a, b, c, d]
    }

    #[inline]
    pub fn resample(&self, col: usize, row: usize) -> Cell {
        let mut sums = [32_768; 4];
        for (at, across, down) in self.corners(col, row) {
            for (sum, byte) in sums.iter_mut().zip(self.texels[at]) {
                *sum += u32::from(byte) * (256 - across) * (256 - down);
            }
        }
        sums.map(|sum| (sum >> 16) as u8)
    }

    /// The rows that a row of the output blends.
    pub fn rows_under(&self, row: usize) -> impl Iterator<Item = usize> {
        let (top, bottom, down) = self.taps.down[row];
        [top].into_iter().chain((down > 0).then_some(bottom))
    }

    #[inline]
    pub fn has_changed(&self, col: usize, row: usize) -> bool {
        self.corners(col, row).iter().any(|&(at, ..)| self.texels[at][CHANGED] != 0)
    }

    /// No snow if the nearest cell is water, and otherwise a blend of the land alone.
    pub fn snow_on_land(&self, col: usize, row: usize, hex: bool) -> u8 {
        let (mut sum, mut total, mut nearest, mut on_water) = (0, 0, u32::MAX, false);
        for (at, across, down) in self.corners(col, row) {
            let is_water = self.texels[at][IS_WATER] != 0;
            // Rows of hexes are √3 / 2 of a cell apart.
            let distance = 4 * across * across + (4 - u32::from(hex)) * down * down;
            if distance <= nearest {
                (nearest, on_water) = (distance, is_water);
            }
            let weight = if is_water { 0 } else { (256 - across) * (256 - down) };
            sum += u32::from(self.texels[at][SNOW]) * weight;
            total += weight;
        }
        if on_water { 0 } else { ((sum + total / 2) / total) as u8 }
    }
}

pub fn lay_snow(mut halves: [Cell; 2], snow: u8, snow_layer: usize) -> [Cell; 2] {
    let weights = halves.as_flattened_mut();
    if weights.iter().all(|&weight| weight == 0) {
        weights[0] = 1;
    }
    let total: u32 = weights.iter().map(|&weight| u32::from(weight)).sum();
    // Rounding the running sums, not the weights, makes the total exact.
    let (mut sum, mut given) = (0, 0);
    for weight in weights.iter_mut() {
        sum += u32::from(*weight);
        let due = (sum * u32::from(255 - snow) + total / 2) / total;
        *weight = (due - std::mem::replace(&mut given, due)) as u8;
    }
    weights[snow_layer] += snow;
    halves
}
