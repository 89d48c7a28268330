//! The snow curve as a table, so that finding a cell's target takes one look-up and no floats.

use super::step::to_fixed;
use crate::base::cell::{smoothstep, to_byte};

/// Room for the most buckets that a curve can have, 801, and a power of two so that a mask can
/// stand in for a bounds check.
pub const BUCKETS: usize = 1024;

/// Target snow as a function of fixed-point effective temperature.
///
/// The band is cut into buckets of `1 << shift` units, too narrow to hold two of the curve's 255
/// thresholds. An entry is the bucket's first byte, shifted left, plus just enough that adding
/// the position within the bucket carries into that byte at the threshold.
#[derive(Debug)]
pub struct Curve {
    /// The effective temperature at and above which the ground is bare.
    pub bare: i32,
    /// The effective temperature at and below which the snow is deepest.
    pub deep: i32,
    pub shift: u32,
    pub table: [u32; BUCKETS],
}

impl Curve {
    pub fn new(snow_threshold: f64, band: f64) -> Self {
        let bare = to_fixed(snow_threshold);
        let span = span(band);
        // The curve climbs at most 1.5 * 255 bytes over the band; 400 leaves room for rounding.
        let shift = (span / 400).ilog2();
        let width = 1 << shift;
        let mut table = [0; BUCKETS];
        for (entry, start) in table.iter_mut().zip((0..=span).step_by(width as usize)) {
            let first = snow_at(start, span);
            let (mut below, mut threshold) = (0, width);
            while threshold - below > 1 {
                let middle = u32::midpoint(below, threshold);
                if snow_at(start + middle, span) > first {
                    threshold = middle
                } else {
                    below = middle
                }
            }
            *entry = (u32::from(first) << shift) + (width - threshold);
        }
        Self { bare, deep: bare - span as i32, shift, table }
    }

    #[inline]
    pub fn target_snow(&self, effective: i32) -> u8 {
        let cold = (self.bare - effective.max(self.deep).min(self.bare)) as u32;
        let entry = self.table[(cold >> self.shift) as usize % BUCKETS];
        ((entry + (cold & ((1 << self.shift) - 1))) >> self.shift) as u8
    }
}

/// One value of the curve, without the table.
pub fn target_snow(effective: i32, snow_threshold: f64, band: f64) -> u8 {
    snow_at(to_fixed(snow_threshold).saturating_sub(effective).max(0) as u32, span(band))
}

fn span(band: f64) -> u32 {
    to_fixed(band.max(0.0001)) as u32
}

/// The model's target, `cold` units below the snow threshold.
fn snow_at(cold: u32, span: u32) -> u8 {
    to_byte(smoothstep((f64::from(cold) / f64::from(span)).min(1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_gives_the_curve_exactly_for_any_band() {
        let mut rng = fastrand::Rng::with_seed(1);
        for band in [0.0, 0.00011, 0.003, 0.1, 0.7, 2.0] {
            let (curve, span) = (Curve::new(-2.0, band), span(band));
            let edges = (0..30_000).chain(span - 1000..span + 1000);
            for cold in edges.chain((0..200_000).map(|_| rng.u32(..=span))) {
                assert_eq!(curve.target_snow(curve.bare - cold as i32), snow_at(cold, span));
            }
            assert_eq!((curve.target_snow(i32::MIN), curve.target_snow(i32::MAX)), (255, 0));
        }
    }
}
