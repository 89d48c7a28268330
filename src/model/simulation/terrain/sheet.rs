//! A rectangle of numbers, worked on a whole row at a time so that the loops use SIMD.

use crate::map::Field;

/// The eight ways from a cell, clockwise from the top of the map.
pub const WAYS: [[f32; 2]; 8] =
    [[0., -1.], [1., -1.], [1., 0.], [1., 1.], [0., 1.], [-1., 1.], [-1., 0.], [-1., -1.]];

#[derive(Clone, Debug)]
pub struct Sheet {
    pub width: usize,
    pub wraps: bool,
    /// From one value to the next.
    pub metres: f32,
    pub values: Vec<f32>,
}

impl Sheet {
    pub fn with(&self, values: Vec<f32>) -> Self {
        Self { values, ..*self }
    }

    pub fn map(&self, of: impl Fn(f32) -> f32) -> Self {
        self.with(self.values.iter().map(|&value| of(value)).collect())
    }

    pub fn merge(&mut self, other: &Self, of: impl Fn(f32, f32) -> f32) {
        self.values.iter_mut().zip(&other.values).for_each(|(own, &other)| *own = of(*own, other));
    }

    pub fn merged(mut self, other: &Self, of: impl Fn(f32, f32) -> f32) -> Self {
        self.merge(other, of);
        self
    }

    /// For each cell, the value that lies `times` as far as `way`, to the nearest cell. Each row has its own way.
    /// The edges go on outward.
    pub fn along(&self, way: &dyn Fn(usize) -> [f32; 2], times: f32) -> Self {
        self.shifted(way, times, None)
    }

    /// As [`at`](Self::at), with 0 beyond the edges.
    pub fn within(&self, way: [f32; 2], times: f32) -> Self {
        self.shifted(&|_| way, times, Some(0.0))
    }

    fn shifted(&self, way: &dyn Fn(usize) -> [f32; 2], times: f32, beyond: Option<f32>) -> Self {
        let (width, height) = (self.width as isize, self.values.len() / self.width);
        let mut values = Vec::with_capacity(self.values.len());
        for row in 0..height {
            let [across, down] = way(row).map(|part| libm::roundf(part * times) as isize);
            let is_beyond = !(0..height as isize).contains(&(row as isize + down));
            if let Some(beyond) = beyond.filter(|_| is_beyond) {
                values.resize(values.len() + self.width, beyond);
                continue;
            }
            let from = &self.values[row.saturating_add_signed(down).min(height - 1) * self.width..];
            let from = &from[..self.width];
            if self.wraps {
                let (before, after) = from.split_at(across.rem_euclid(width) as usize);
                values.extend_from_slice(after);
                values.extend_from_slice(before);
                continue;
            }
            let [right, left] = [across, -across].map(|cells| cells.clamp(0, width) as usize);
            values.resize(values.len() + left, beyond.unwrap_or(from[0]));
            values.extend_from_slice(&from[right..self.width - left]);
            values.resize(values.len() + right, beyond.unwrap_or(from[self.width - 1]));
        }
        self.with(values)
    }

    pub fn at(&self, way: [f32; 2], times: f32) -> Self {
        self.along(&|_| way, times)
    }

    /// The greatest value that lies one way from each cell, less `fall` for each step to it. Each pass doubles how far
    /// it has looked, until that is `steps`.
    pub fn greatest(mut self, way: &dyn Fn(usize) -> [f32; 2], fall: f32, steps: usize) -> Self {
        for times in (0..steps.next_power_of_two().ilog2()).map(|pass| (1 << pass) as f32) {
            self.merge(&self.along(way, times), |own, other| greater(own, other - fall * times));
        }
        self
    }

    /// The cells from each one to the nearest that `is_land`, if that is under `most`.
    pub fn cells_to_land(&self, is_land: impl Iterator<Item = bool>, most: usize) -> Self {
        let mut below = self.with(is_land.map(|is| if is { 0.0 } else { -1e9 }).collect());
        for (at, way) in WAYS.into_iter().enumerate() {
            below = below.greatest(&|_| way, [1.0, 1.5][at % 2], most);
        }
        below.map(|cells| -cells)
    }

    pub fn sum(&self) -> f64 {
        self.values.iter().copied().map(f64::from).sum()
    }

    pub fn blurred(&self, metres: f32) -> Self {
        let field = Field {
            width: self.width,
            height: self.values.len() / self.width,
            values: self.values.iter().copied().map(f64::from).collect(),
            wraps: [self.wraps, false],
        };
        // A wider blur would give little but the values at the edges.
        let radius = (f64::from(metres / self.metres) / field.span()).min(0.25);
        self.with(field.blurred(radius).values.into_iter().map(|value| value as f32).collect())
    }

    pub fn longer_side(&self) -> usize {
        self.width.max(self.values.len() / self.width)
    }
}

/// Unlike `f32::max`, it is one SIMD instruction.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
