//! The weather reduced to integers, which every GPU and the CPU add alike.

use std::sync::Arc;

use super::Weather;
use super::curve::{Curve, target_snow};
use crate::map::Window;

/// Fixed-point temperatures are bytes (255 to the unit) with this many fractional bits.
const FRACTION_BITS: u32 = 20;
const ONE_BYTE: i32 = 1 << FRACTION_BITS;

pub fn to_fixed(temperature: f64) -> i32 {
    (temperature * 255.0 * f64::from(ONE_BYTE)).round() as i32
}

/// One weather on one map: `effective = gain * base_byte + rows[row]`.
#[derive(Clone, Debug)]
pub struct Step {
    pub weather: Weather,
    pub gain: i32,
    pub rows: Vec<i32>,
    pub curve: Arc<Curve>,
}

impl Step {
    /// `last` lends its curve if it has the same one.
    pub fn new(weather: &Weather, window: &Window, last: Option<&Self>) -> Self {
        let shape = |weather: &Weather| (weather.snow_threshold, weather.band);
        let curve = match last {
            Some(last) if shape(&last.weather) == shape(weather) => last.curve.clone(),
            _ => Arc::new(Curve::new(weather.snow_threshold, weather.band)),
        };
        let rows = (0..window.size.height).map(|row| to_fixed(weather.row_term(window.y(row))));
        Self {
            weather: *weather,
            gain: to_fixed(weather.gain / 255.0),
            rows: rows.collect(),
            curve,
        }
    }

    /// The target snow and effective temperature of a base byte, in a row whose term is `term`.
    #[inline]
    pub fn goal(&self, term: i32, base: u8) -> [u8; 2] {
        let effective = self.gain * i32::from(base) + term;
        [self.curve.target_snow(effective), whole_bytes(effective).clamp(0, 255) as u8]
    }

    /// Bounds on the base bytes whose goal in `row` can differ between `self` and `next`.
    pub fn bases_in_doubt(&self, next: &Self, row: usize) -> std::ops::Range<i32> {
        let (from, to) = (self.rows[row], next.rows[row]);
        let same_shape = self.gain == next.gain && Arc::ptr_eq(&self.curve, &next.curve);
        if same_shape && from == to {
            0..0
        } else if same_shape && self.gain == ONE_BYTE && whole_bytes(from) == whole_bytes(to) {
            // No effective byte moved, which leaves the bases inside the snow band.
            let base_at = |effective: i32| whole_bytes(effective) - whole_bytes(to);
            (base_at(self.curve.deep) - 1).max(0)..(base_at(self.curve.bare) + 2).min(256)
        } else {
            0..256
        }
    }
}

impl Weather {
    /// [`Step::goal`] for one cell, `y` of the way down the world, without the tables.
    pub fn goal(&self, y: f64, base: u8) -> [u8; 2] {
        let effective = to_fixed(self.gain / 255.0) * i32::from(base) + to_fixed(self.row_term(y));
        [
            target_snow(effective, self.snow_threshold, self.band),
            whole_bytes(effective).clamp(0, 255) as u8,
        ]
    }
}

#[inline]
fn whole_bytes(fixed: i32) -> i32 {
    (fixed + ONE_BYTE / 2) >> FRACTION_BITS
}
