//! The snow curve as tables, so that finding a cell's target takes one look-up and no floats.
//!
//! The curve gives snow for a *coldness*: how far the effective temperature lies below the snow threshold.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::base::cell::{smoothstep, to_byte};
use crate::base::sort::sort_by;

/// Fixed-point temperatures are bytes (255 to the unit) with this many fractional bits.
pub const FRACTION_BITS: u32 = 20;
pub const ONE_BYTE: i32 = 1 << FRACTION_BITS;

/// Room for the most buckets that a curve can have, 801, and a power of two so that a mask can
/// stand in for a bounds check.
const BUCKETS: usize = 1024;

const THRESHOLDS: usize = 255;

/// Thresholds are found by the top bits of their fraction, which have this many values.
const SLOTS: usize = 1024;

#[inline]
pub fn to_fixed(temperature: f64) -> i32 {
    // The same as `round`, which on x86-64 is a function call for every row of every step.
    let scaled = temperature * 255.0 * f64::from(ONE_BYTE);
    (scaled + 0.5f64.next_down().copysign(scaled)) as i32
}

/// The coldness at which snow is deepest.
pub fn span_of(band: f64) -> u32 {
    to_fixed(band.max(0.0001)) as u32
}

/// The model's own formula, from which the tables are made.
pub fn snow_at(cold: u32, span: u32) -> u8 {
    to_byte(smoothstep((f64::from(cold) / f64::from(span)).min(1.0)))
}

#[derive(Debug)]
pub struct Curve {
    pub span: u32,
    /// The span is cut into buckets of `1 << shift` units, too narrow to hold two of the curve's 255
    /// thresholds. An entry is the bucket's first byte, shifted left, plus just enough that adding
    /// the position within the bucket carries into that byte at the threshold.
    pub shift: u32,
    pub table: Arc<[u32; BUCKETS]>,
    /// Each coldness at which snow gains a byte, sorted by its fraction of a byte.
    thresholds: [u32; THRESHOLDS],
    /// For each slot of fractions, the first threshold that lies in it or after it.
    first_in_slot: [u8; SLOTS],
    /// The least distance between two thresholds. A smaller move changes snow by at most one byte.
    pub closest: u32,
}

impl Curve {
    /// The curve for `band`. Climates that use the same band share one, so a world of tiles builds it once.
    pub fn shared(band: f64) -> Arc<Self> {
        static IN_USE: Mutex<Vec<(u32, Weak<Curve>)>> = Mutex::new(Vec::new());
        let (span, mut in_use) =
            (span_of(band), IN_USE.lock().unwrap_or_else(PoisonError::into_inner));
        let found = in_use
            .iter()
            .filter(|(its_span, _)| *its_span == span)
            .find_map(|(_, curve)| curve.upgrade());
        found.unwrap_or_else(|| {
            let curve = Arc::new(Self::new(span));
            in_use.retain(|(_, curve)| curve.strong_count() > 0);
            in_use.push((span, Arc::downgrade(&curve)));
            curve
        })
    }

    fn new(span: u32) -> Self {
        let first_to_reach = |snow: u8| {
            let (mut below, mut reached) = (0, span);
            while reached - below > 1 {
                let middle = u32::midpoint(below, reached);
                if snow_at(middle, span) >= snow { reached = middle } else { below = middle }
            }
            reached
        };
        let mut thresholds: [u32; THRESHOLDS] =
            std::array::from_fn(|below| first_to_reach(below as u8 + 1));

        // The curve climbs at most 1.5 * 255 bytes over the span; 400 leaves room for rounding.
        let shift = (span / 400).ilog2();
        let table = std::array::from_fn(|bucket| {
            let (start, end) = ((bucket as u32) << shift, (bucket as u32 + 1) << shift);
            let snow = thresholds.partition_point(|&threshold| threshold <= start);
            ((snow as u32) << shift)
                + thresholds.get(snow).map_or(0, |&next| end.saturating_sub(next))
        });

        let closest = thresholds.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(0);
        sort_by(&mut thresholds, |&a: &u32, &b| fraction(a.into()).cmp(&fraction(b.into())));
        let first_in_slot = std::array::from_fn(|slot| {
            thresholds.partition_point(|&threshold| slot_of(threshold.into()) < slot) as u8
        });
        Self { span, shift, table: Arc::new(table), thresholds, first_in_slot, closest }
    }

    /// `cold` is at most the span.
    #[inline]
    pub fn snow(&self, cold: u32) -> u8 {
        let entry = self.table[(cold >> self.shift) as usize % BUCKETS];
        ((entry + (cold & ((1 << self.shift) - 1))) >> self.shift) as u8
    }

    /// Calls `crossed` with each base byte whose snow changes when base 0's coldness goes from `from` to `to`,
    /// which is less than a byte further: once for each byte by which it changes.
    ///
    /// Each base is one whole byte warmer than the one below, so all have the same fraction. A threshold
    /// whose fraction is passed is therefore crossed by exactly one base.
    #[inline]
    pub fn crossings(&self, from: i64, to: i64, mut crossed: impl FnMut(u8)) {
        let next = from + 1;
        let mut at = usize::from(self.first_in_slot[slot_of(next)]);
        while self
            .thresholds
            .get(at)
            .is_some_and(|&threshold| fraction(threshold.into()) < fraction(next))
        {
            at += 1;
        }
        for at in at..at + THRESHOLDS {
            let threshold = i64::from(self.thresholds[at % THRESHOLDS]);
            let crossed_at = next + fraction(threshold - next);
            if crossed_at > to {
                break;
            }
            if let Ok(base) = u8::try_from((crossed_at - threshold) >> FRACTION_BITS) {
                crossed(base);
            }
        }
    }
}

#[inline]
fn fraction(fixed: i64) -> i64 {
    fixed & i64::from(ONE_BYTE - 1)
}

#[inline]
fn slot_of(fixed: i64) -> usize {
    fraction(fixed) as usize / (ONE_BYTE as usize / SLOTS)
}

#[cfg(test)]
mod tests {
    use super::*;

    const BANDS: [f64; 6] = [0.0, 0.00011, 0.003, 0.1, 0.7, 2.0];

    #[test]
    fn the_table_gives_the_curve_exactly_for_any_band() {
        let mut rng = fastrand::Rng::with_seed(1);
        for span in BANDS.map(span_of) {
            let curve = Curve::new(span);
            let steps = curve.thresholds.iter().flat_map(|&threshold| [threshold - 1, threshold]);
            let edges = (0..30_000).chain(span - 1000..=span).chain(steps);
            for cold in edges.chain((0..200_000).map(|_| rng.u32(..=span))) {
                assert_eq!(curve.snow(cold.min(span)), snow_at(cold, span));
            }
        }
    }

    #[test]
    fn crossings_are_exactly_the_bases_whose_snow_changes() {
        let (mut rng, byte) = (fastrand::Rng::with_seed(2), i64::from(ONE_BYTE));
        for span in BANDS.map(span_of) {
            let curve = Curve::new(span);
            for _ in 0..2000 {
                // Half of the cases start on a threshold or right beside one.
                let near = i64::from(curve.thresholds[rng.usize(..255)]) + rng.i64(-2..2);
                let from =
                    rng.i64(-3..260) * byte + if rng.bool() { near } else { rng.i64(0..byte) };
                let to = from + (rng.i64(0..byte) >> rng.u32(..21));
                let snow = |cold: i64, base: u8| {
                    snow_at((cold - i64::from(base) * byte).clamp(0, span.into()) as u32, span)
                };
                let mut found = [0; 256];
                curve.crossings(from, to, |base| found[usize::from(base)] += 1);
                assert_eq!(
                    found,
                    std::array::from_fn(|base| snow(to, base as u8) - snow(from, base as u8))
                );
                assert!(to - from > curve.closest.into() || found.iter().all(|&count| count <= 1));
            }
        }
    }

    #[test]
    fn fixed_point_rounds_halves_away_from_zero() {
        let unit = 255.0 * f64::from(ONE_BYTE);
        for half in
            (-3000..3000).map(|at| (f64::from(at) * 333_333.0 + 0.5) / unit).chain([0.5 / unit])
        {
            for value in [half.next_down(), half, half.next_up()] {
                assert_eq!(to_fixed(value), (value * 255.0 * f64::from(ONE_BYTE)).round() as i32);
            }
        }
    }
}
