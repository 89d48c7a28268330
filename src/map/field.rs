//! A small grid of numbers: averaged down from a map, blurred, and read back smoothly.

use super::HeightMap;

#[derive(Clone, Debug)]
pub struct Field {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f64>,
    /// Whether the two ends of a row meet, and those of a column.
    pub wraps: [bool; 2],
}

/// Each of `coarse` cells along an axis as the fine cells under it, with their shares.
fn shares(fine: usize, coarse: usize) -> Vec<Vec<(usize, f64)>> {
    // In units of 1 / (fine * coarse) of the axis, so that the overlaps are whole numbers.
    let under = |cell: usize| {
        let (start, end) = (cell * fine, (cell + 1) * fine);
        let share =
            |at: usize| (end.min((at + 1) * coarse) - start.max(at * coarse)) as f64 / fine as f64;
        (start / coarse..end.div_ceil(coarse)).map(|at| (at, share(at))).collect()
    };
    (0..coarse).map(under).collect()
}

/// The two cells around the centre of cell `at` of `fine`, and the weight of the second.
pub fn between(at: usize, fine: usize, coarse: usize, wraps: bool) -> (usize, usize, f64) {
    let mut position = (at as f64 + 0.5) * coarse as f64 / fine as f64 - 0.5;
    if position < 0.0 {
        position = if wraps { position + coarse as f64 } else { 0.0 };
    }
    let first = position as usize;
    let second = if wraps { (first + 1) % coarse } else { (first + 1).min(coarse - 1) };
    (first, second, position - first as f64)
}

pub fn mix(a: f64, b: f64, weight: f64) -> f64 {
    a + (b - a) * weight
}

impl Field {
    /// The area mean over the map of `value`, which takes a cell's index. It has at most `side` cells along the longer side.
    pub fn mean_of(map: &HeightMap, side: usize, value: impl Fn(usize) -> f32) -> Self {
        let (fine_width, fine_height) = (map.width() as usize, map.height() as usize);
        let longer = fine_width.max(fine_height);
        let [width, height] =
            [fine_width, fine_height].map(|fine| (fine * side.min(longer)).div_ceil(longer));
        let columns = shares(fine_width, width);
        let mut values = Vec::with_capacity(width * height);
        for rows in shares(fine_height, height) {
            let mut sums = vec![0.0; fine_width];
            for (row, share) in rows {
                for (sum, at) in sums.iter_mut().zip(row * fine_width..) {
                    *sum += f64::from(value(at)) * share;
                }
            }
            values.extend(
                columns
                    .iter()
                    .map(|under| under.iter().map(|&(col, share)| sums[col] * share).sum::<f64>()),
            );
        }
        Self { width, height, values, wraps: [false; 2] }
    }

    /// The cells along the longer side. Distances are fractions of this, so resolution does not matter.
    pub fn span(&self) -> f64 {
        self.width.max(self.height) as f64
    }

    pub fn transposed(&self) -> Self {
        let at = |index: usize| self.values[index % self.height * self.width + index / self.height];
        Self {
            width: self.height,
            height: self.width,
            values: (0..self.values.len()).map(at).collect(),
            wraps: [self.wraps[1], self.wraps[0]],
        }
    }

    /// Blurred over `radius` of the longer side.
    pub fn blurred(&self, radius: f64) -> Self {
        let mut field = self.clone();
        let cells = radius * self.span();
        for _axis in 0..2 {
            // Three rounds come near enough to a Gaussian that no axis shows.
            for line in field.values.chunks_mut(field.width) {
                (0..3).for_each(|_| diffuse(line, cells * cells / 3.0, field.wraps[0]));
            }
            field = field.transposed();
        }
        field
    }
}

/// Spreads a line out by `variance`, in cells squared, at a cost that does not depend on it.
pub fn diffuse(line: &mut [f64], variance: f64, wraps: bool) {
    // A running mean that keeps `k` of itself, run both ways, has variance 2k / (1 - k)².
    let keep = variance / (variance + 1.0 + (2.0 * variance + 1.0).sqrt());
    if wraps {
        for _way in 0..2 {
            run_around(line, keep);
            line.reverse();
        }
        return;
    }
    for at in 1..line.len() {
        line[at] = mix(line[at], line[at - 1], keep);
    }
    for at in (1..line.len()).rev() {
        line[at - 1] = mix(line[at - 1], line[at], keep);
    }
}

/// A running mean around a ring, which starts with what it will hold when it comes back.
fn run_around(ring: &mut [f64], keep: f64) {
    let lap = |(gained, kept): (f64, f64), &value: &f64| (mix(value, gained, keep), kept * keep);
    let (gained, kept) = ring.iter().fold((0.0, 1.0), lap);
    let mut held = gained / (1.0 - kept);
    for value in ring {
        held = mix(*value, held, keep);
        *value = held;
    }
}
