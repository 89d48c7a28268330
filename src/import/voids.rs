//! Cells with no data: finding those that a file does not declare, telling which are sea, and filling the rest.

use super::raster::Raster;
use crate::base::error::Result;
use crate::base::size::{Size, zeroed};

/// Passes that smooth away the creases where the rings meet.
const SMOOTHING: usize = 8;

/// Stands for a void that is sea. Any other is NaN.
pub const OPEN_SEA: f32 = f32::NEG_INFINITY;

/// No ground on the Earth is this far from sea level.
const FURTHEST_METRES: f64 = 12_000.0;

/// Two thirds of a shore lie within this share of the way from the sea to the summit. On a low island, that may be up to
/// three times as much, while it is under `SHORE_METRES`.
const LOW: f32 = 0.05;

/// Any shore lies below this height in places.
const SHORE_METRES: f64 = 15.0;

/// The least share of a map that is taken for a sea. Gaps in a survey are smaller.
const WIDE: f64 = 0.02;

/// The lowest and highest of some samples.
pub fn range_of(samples: impl Iterator<Item = f32>) -> [f32; 2] {
    let widen = |[low, high]: [f32; 2], sample: f32| [low.min(sample), high.max(sample)];
    samples.filter(|sample| sample.is_finite()).fold([f32::MAX, f32::MIN], widen)
}

/// A lowest or highest value that can only be a mark for voids. It lies far from all the others, and is all nines or is
/// no height on the Earth.
pub fn stray_mark(
    raster: &Raster,
    [low, high]: [f32; 2],
    metres_per_unit: Option<f64>,
) -> Option<f32> {
    let is_mark = |value: &f32| {
        let digits = format!("{:.0}", value.abs());
        let is_nines = digits.len() >= 3 + usize::from(*value > 0.0)
            && digits.bytes().all(|digit| digit == b'9');
        let is_one_peak =
            || *value > 0.0 && raster.samples.iter().filter(|&sample| sample == value).count() == 1;
        match metres_per_unit {
            Some(unit) => {
                is_nines || f64::from(value.abs()) * unit > FURTHEST_METRES && !is_one_peak()
            }
            None => is_nines && raster.ceiling.is_none(),
        }
    };
    [low, high].into_iter().filter(is_mark).find(|&mark| {
        let [low, high] = range_of(raster.samples.iter().copied().filter(|&sample| sample != mark));
        low <= high && (low - mark).max(mark - high) > (high - low).max(mark.abs() / 2.0)
    })
}

/// Marks as [`OPEN_SEA`] each wide void that reaches the map's edge, and that the land goes down to. A country that was cut
/// out along its border does not. Returns how many cells that makes.
pub fn flood_open_voids(
    raster: &mut Raster,
    [low, high]: [f32; 2],
    metres_per_unit: Option<f64>,
) -> Result<usize> {
    let (Raster { size, samples, .. }, mut flooded) = (raster, 0);
    let width = size.width as usize;
    let (sea, shore) = metres_per_unit
        .map_or((low, low + LOW * (high - low)), |unit| (0.0, (SHORE_METRES / unit) as f32));
    let top = (sea + LOW * (high - sea)).max(shore.min(sea + 3.0 * LOW * (high - sea)));
    let mut seen: Vec<bool> = zeroed(samples.len())?;
    let sides = (0..samples.len()).step_by(width).flat_map(|first| [first, first + width - 1]);
    for first in (0..width).chain(samples.len() - width..samples.len()).chain(sides) {
        if !samples[first].is_nan() || std::mem::replace(&mut seen[first], true) {
            continue;
        }
        let (mut void, mut next) = (vec![first as u32], 0);
        // Of the land beside it: its lowest sample, and by how many the low samples outnumber twice the others.
        let (mut lowest, mut lead) = (f32::MAX, 0i64);
        while let Some(&at) = void.get(next) {
            for other in around(*size, at as usize) {
                if samples[other].is_finite() {
                    lowest = lowest.min(samples[other]);
                    lead += if samples[other] <= top { 1 } else { -2 };
                } else if !std::mem::replace(&mut seen[other], true) {
                    void.push(other as u32);
                }
            }
            next += 1;
        }
        if low < high
            && lowest <= shore
            && lead > 0
            && void.len() as f64 >= WIDE * samples.len() as f64
        {
            void.iter().for_each(|&at| samples[at as usize] = OPEN_SEA);
            flooded += void.len();
        }
    }
    Ok(flooded)
}

/// A cell and those around it.
fn around(size: Size, at: usize) -> impl Iterator<Item = usize> {
    let (width, height) = (size.width as usize, size.height as usize);
    let (col, row) = (at % width, at / width);
    let rows = row.saturating_sub(1)..(row + 2).min(height);
    rows.flat_map(move |row| {
        (col.saturating_sub(1)..(col + 2).min(width)).map(move |col| row * width + col)
    })
}

/// Replaces each of the `voids` NaNs with a mean of its neighbours, a ring at a time from the edge of its void
/// inward. So every new value lies between the lowest and highest sample around that void.
pub fn fill_voids(samples: &mut [f32], size: Size, voids: usize) -> Result<()> {
    let around = |at: usize| around(size, at);
    let mean = |samples: &[f32], at: usize| {
        let known = around(at).map(|at| samples[at]).filter(|value| !value.is_nan());
        let (sum, count) =
            known.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
        (sum / count) as f32
    };

    // Each void with its new value, in the order that the rings reach them.
    let (mut order, mut queued): (Vec<(u32, f32)>, Vec<bool>) =
        (zeroed(voids)?, zeroed(samples.len())?);
    order.clear();
    let mut queue_around = |order: &mut Vec<(u32, f32)>, samples: &[f32], at: usize| {
        let fresh =
            |&next: &usize| samples[next].is_nan() && !std::mem::replace(&mut queued[next], true);
        order.extend(around(at).filter(fresh).map(|next| (next as u32, 0.0)));
    };
    (0..samples.len())
        .filter(|&at| !samples[at].is_nan())
        .for_each(|at| queue_around(&mut order, samples, at));
    let mut ring = 0..order.len();
    while !ring.is_empty() {
        order[ring.clone()].iter_mut().for_each(|(at, value)| *value = mean(samples, *at as usize));
        for place in ring.clone() {
            let (at, value) = order[place];
            samples[at as usize] = value;
            queue_around(&mut order, samples, at as usize);
        }
        ring = ring.end..order.len();
    }
    order.sort_unstable_by_key(|(at, _)| *at);
    for _ in 0..SMOOTHING {
        order.iter().for_each(|&(at, _)| samples[at as usize] = mean(samples, at as usize));
    }
    Ok(())
}
