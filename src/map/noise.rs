//! The value noise that jitters base temperature, a row at a time.

use super::Placement;
use crate::base::cell::smoothstep;

/// Lattice points per cell.
const FREQUENCY: f64 = 0.1;

/// A coordinate as the lattice point before it and the weight of the one after.
fn locate(cell: u32, frequency: f64) -> (u32, f64) {
    let position = frequency * f64::from(cell);
    let point = position as u32;
    (point, smoothstep(position - f64::from(point)))
}

/// The hash needs f64: in f32 nine bytes in ten come out differently.
fn lattice(x: u32, y: u32, channel: u8) -> f64 {
    let angle = 127.1 * f64::from(x) + 311.7 * f64::from(y) + 74.3 * f64::from(channel);
    let value = libm::sin(angle) * 43758.5453123;
    value - value.floor()
}

/// Noise over a fixed run of columns. It keeps the two lattice rows around the last row asked for,
/// already blended across, so that going down a map costs one blend a cell.
pub struct NoiseRows {
    channel: u8,
    /// The lattice points around the world, if it wraps.
    period: Option<u32>,
    columns: Vec<(u32, f64)>,
    lattice_row: Option<u32>,
    above: Vec<f64>,
    below: Vec<f64>,
}

impl NoiseRows {
    pub fn new(placement: &Placement, channel: u8) -> Self {
        // Around a world, the lattice is stretched a little so that a whole number of points fits.
        let around = f64::from(placement.world[0]);
        let period = placement.wraps.then(|| ((FREQUENCY * around + 0.5) as u32).max(1));
        let frequency = period.map_or(FREQUENCY, |points| f64::from(points) / around);
        let columns = (0..placement.size.width)
            .map(|col| locate(placement.origin[0] + col, frequency))
            .collect();
        Self { channel, period, columns, lattice_row: None, above: Vec::new(), below: Vec::new() }
    }

    /// The noise, from 0 to 1, at each column of `row`.
    pub fn row(&mut self, row: u32) -> impl Iterator<Item = f64> {
        let (y, weight) = locate(row, FREQUENCY);
        if self.lattice_row != Some(y) {
            let follows = self.lattice_row.is_some_and(|last| last + 1 == y);
            self.above = if follows { std::mem::take(&mut self.below) } else { self.across(y) };
            self.below = self.across(y + 1);
            self.lattice_row = Some(y);
        }
        self.above
            .iter()
            .zip(&self.below)
            .map(move |(above, below)| above + (below - above) * weight)
    }

    fn across(&self, y: u32) -> Vec<f64> {
        let (first, last) = (self.columns[0].0, self.columns[self.columns.len() - 1].0);
        let point = |x: u32| lattice(self.period.map_or(x, |period| x % period), y, self.channel);
        let points: Vec<f64> = (first..=last + 1).map(point).collect();
        let blend = |&(x, weight): &(u32, f64)| {
            let at = (x - first) as usize;
            points[at] + (points[at + 1] - points[at]) * weight
        };
        self.columns.iter().map(blend).collect()
    }
}
