//! Carries a value from cell to cell, as the wind carries warmth and moisture.

use super::{Extent, mix};

pub const KM_PER_DEGREE: f64 = 111.2;

/// The side of the map that something comes from. On a planet that turns backward, west and east change places.
#[derive(Clone, Copy)]
pub enum Side {
    West,
    East,
    Top,
    Bottom,
}

/// The share of the way to its goal that a value moves in `step` km, if it takes about `reach`.
pub fn closing(step: f64, reach: f64) -> f64 {
    if step > 0.0 { step / (step + reach) } else { 0.0 }
}

/// Where the overview's cells lie. A field has one value for each, row by row.
pub struct Grid {
    pub width: usize,
    /// The latitude of each row.
    pub rows: Vec<f64>,
    /// The distance from one row to the next.
    pub row_km: f64,
    /// The width of the cells in each row.
    cell_km: Vec<f64>,
    planet: bool,
    wraps: bool,
    north_up: bool,
    turns_backward: bool,
}

impl Grid {
    pub fn new(width: usize, height: usize, extent: &Extent) -> Self {
        let [top, bottom] = extent.degrees_north;
        let rows: Vec<f64> =
            (0..height).map(|row| mix(top, bottom, (row as f64 + 0.5) / height as f64)).collect();
        let at_equator = 360.0 * KM_PER_DEGREE / width as f64;
        // A planet that is all at one latitude has no height to measure, so its cells are square.
        let span = (top - bottom).abs();
        let row_km = if span > 0.0 { span * KM_PER_DEGREE / height as f64 } else { at_equator };
        let narrowed = |degrees: f64| at_equator * libm::cos(degrees.to_radians()).max(0.01);
        Self {
            width,
            row_km: extent.cell_km.unwrap_or(row_km),
            cell_km: rows.iter().map(|&at| extent.cell_km.unwrap_or(narrowed(at))).collect(),
            rows,
            planet: extent.cell_km.is_none(),
            wraps: extent.wraps,
            north_up: top >= bottom,
            turns_backward: extent.turns_backward,
        }
    }

    pub fn field<T>(&self, value: impl Fn(usize) -> T) -> Vec<T> {
        (0..self.width * self.rows.len()).map(value).collect()
    }

    pub fn degrees_north(&self, at: usize) -> f64 {
        self.rows[at / self.width]
    }

    /// How far a cell is from the equator.
    pub fn degrees(&self, at: usize) -> f64 {
        self.degrees_north(at).abs()
    }

    /// What air from one side holds at each cell. It enters a region holding `outside`.
    /// `pull` gives the value that a cell draws it towards, and the kilometres which that takes.
    pub fn carry(&self, from: Side, outside: f64, pull: impl Fn(usize) -> (f64, f64)) -> Vec<f64> {
        let (width, height) = (self.width, self.rows.len());
        if let Side::West | Side::East = from {
            let line = |row| self.carry_along(row, from, outside, |col| pull(row * width + col));
            return (0..height).flat_map(line).collect();
        }
        let mut field = vec![0.0; width * height];
        let row = |step: usize| if let Side::Top = from { step } else { height - 1 - step };
        for col in 0..width {
            let mut held = if self.planet { pull(row(0) * width + col).0 } else { outside };
            for at in (0..height).map(|step| row(step) * width + col) {
                let (goal, km) = pull(at);
                held = mix(held, goal, closing(self.row_km, km));
                field[at] = held;
            }
        }
        field
    }

    /// [`Self::carry`] for one row, from the west or the east. `pull` takes a column.
    pub fn carry_along(
        &self,
        row: usize,
        from: Side,
        outside: f64,
        pull: impl Fn(usize) -> (f64, f64),
    ) -> Vec<f64> {
        let is_from_left = matches!(from, Side::West) != self.turns_backward;
        let col = |step: usize| if is_from_left { step } else { self.width - 1 - step };
        let cross = |step: usize| {
            let (goal, km) = pull(col(step));
            (goal, closing(self.cell_km[row], km))
        };
        let mut held = outside;
        if self.wraps {
            // Air that circles the world must come back holding what it set out with.
            let lap = |(gained, replaced), (goal, share)| {
                (mix(gained, goal, share), mix(replaced, 1.0, share))
            };
            let (gained, replaced) = (0..self.width).map(cross).fold((0.0, 0.0), lap);
            held = gained / replaced;
        }
        let mut line = vec![0.0; self.width];
        for step in 0..self.width {
            let (goal, share) = cross(step);
            held = mix(held, goal, share);
            line[col(step)] = held;
        }
        line
    }

    /// As [`Self::carry`], for air that comes from the equator's side and from the pole's.
    pub fn carry_across(&self, outside: f64, pull: impl Fn(usize) -> (f64, f64)) -> [Vec<f64>; 2] {
        let [top, bottom] = [Side::Top, Side::Bottom].map(|from| self.carry(from, outside, &pull));
        let (north, south) = if self.north_up { (top, bottom) } else { (bottom, top) };
        // The two sides change places gradually, or the equator would show as a line.
        let northern = |at: usize| (0.5 + self.degrees_north(at) / 20.0).clamp(0.0, 1.0);
        [
            self.field(|at| mix(north[at], south[at], northern(at))),
            self.field(|at| mix(south[at], north[at], northern(at))),
        ]
    }

    /// The average of a field over about `km` in every direction.
    pub fn blur(&self, field: &[f64], outside: f64, km: f64) -> Vec<f64> {
        let both_ways = |field: &[f64], sides: [Side; 2]| {
            let [one, other] = sides.map(|from| self.carry(from, outside, |at| (field[at], km)));
            self.field(|at| 0.5 * (one[at] + other[at]))
        };
        both_ways(&both_ways(field, [Side::Top, Side::Bottom]), [Side::West, Side::East])
    }
}
