//! The value noise that jitters base temperature, a row at a time.

use crate::base::cell::smoothstep;

/// Lattice points per cell.
const FREQUENCY: f64 = 0.1;

/// A coordinate as the lattice point before it and the weight of the one after.
fn locate(cell: u32) -> (u32, f64) {
    let position = FREQUENCY * f64::from(cell);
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
    columns: Vec<(u32, f64)>,
    lattice_row: Option<u32>,
    above: Vec<f64>,
    below: Vec<f64>,
}

impl NoiseRows {
    pub fn new(first_col: u32, width: u32, channel: u8) -> Self {
        let columns = (0..width).map(|col| locate(first_col + col)).collect();
        Self { channel, columns, lattice_row: None, above: Vec::new(), below: Vec::new() }
    }

    /// The noise, from 0 to 1, at each column of `row`.
    pub fn row(&mut self, row: u32) -> impl Iterator<Item = f64> {
        let (y, weight) = locate(row);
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
        let points: Vec<f64> = (first..=last + 1).map(|x| lattice(x, y, self.channel)).collect();
        let blend = |&(x, weight): &(u32, f64)| {
            let at = (x - first) as usize;
            points[at] + (points[at + 1] - points[at]) * weight
        };
        self.columns.iter().map(blend).collect()
    }
}
