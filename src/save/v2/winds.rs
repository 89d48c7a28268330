//! How 0.2's geography carried a value from cell to cell.

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    West,
    East,
    Top,
    Bottom,
}

/// Gives the value that a cell draws the air toward, and the km which that takes.
type Pull<'a> = &'a dyn Fn(usize) -> (f64, f64);

pub struct Grid {
    pub width: usize,
    /// The latitude of each row.
    pub rows: Vec<f64>,
    pub row_km: f64,
    /// `None` on a planet.
    cell_km: Option<f64>,
    wraps: bool,
    is_north_up: bool,
}

pub fn mix(a: f64, b: f64, weight: f64) -> f64 {
    a + (b - a) * weight
}

pub fn closing(step: f64, reach: f64) -> f64 {
    if step > 0.0 { step / (step + reach) } else { 0.0 }
}

impl Grid {
    pub fn new(
        [width, height]: [usize; 2],
        [top, bottom]: [f64; 2],
        cell_km: Option<f64>,
        wraps: bool,
    ) -> Self {
        let rows =
            (0..height).map(|row| mix(top, bottom, (row as f64 + 0.5) / height as f64)).collect();
        let (span, cells) =
            if top != bottom { ((top - bottom).abs(), height) } else { (360.0, width) };
        let row_km = cell_km.unwrap_or(span * 111.2 / cells as f64);
        Self { width, rows, row_km, cell_km, wraps, is_north_up: top >= bottom }
    }

    pub fn field<T>(&self, value: impl Fn(usize) -> T) -> Vec<T> {
        (0..self.width * self.rows.len()).map(value).collect()
    }

    pub fn degrees_north(&self, at: usize) -> f64 {
        self.rows[at / self.width]
    }

    pub fn degrees(&self, at: usize) -> f64 {
        self.degrees_north(at).abs()
    }

    pub fn carry(&self, from: Side, outside: f64, pull: Pull<'_>) -> Vec<f64> {
        let (width, height) = (self.width, self.rows.len());
        if let Side::West | Side::East = from {
            return (0..height)
                .flat_map(|row| self.carry_along(row, from, outside, pull))
                .collect();
        }
        let mut field = vec![0.0; width * height];
        for col in 0..width {
            let cell = |step: usize| {
                col + width * if from == Side::Top { step } else { height - 1 - step }
            };
            let mut held = self.cell_km.map_or_else(|| pull(cell(0)).0, |_| outside);
            for (at, (goal, km)) in (0..height).map(cell).map(|at| (at, pull(at))) {
                held = mix(held, goal, closing(self.row_km, km));
                field[at] = held;
            }
        }
        field
    }

    pub fn carry_along(&self, row: usize, from: Side, outside: f64, pull: Pull<'_>) -> Vec<f64> {
        let narrowed =
            360.0 * 111.2 / self.width as f64 * libm::cos(self.rows[row].to_radians()).max(0.01);
        let steps = (0..self.width).map(|step| {
            let col = if from == Side::West { step } else { self.width - 1 - step };
            let (goal, km) = pull(row * self.width + col);
            (col, goal, closing(self.cell_km.unwrap_or(narrowed), km))
        });
        let (gained, replaced) =
            steps.clone().fold((0.0, 0.0), |(gained, replaced), (_, goal, share)| {
                (mix(gained, goal, share), mix(replaced, 1.0, share))
            });
        let (mut held, mut line) =
            (if self.wraps { gained / replaced } else { outside }, vec![0.0; self.width]);
        for (col, goal, share) in steps {
            held = mix(held, goal, share);
            line[col] = held;
        }
        line
    }

    /// From the equator's side, and from the pole's.
    pub fn carry_across(&self, outside: f64, pull: Pull<'_>) -> [Vec<f64>; 2] {
        let sides =
            if self.is_north_up { [Side::Top, Side::Bottom] } else { [Side::Bottom, Side::Top] };
        let [north, south] = sides.map(|from| self.carry(from, outside, pull));
        let northern = |at: usize| (0.5 + self.degrees_north(at) / 20.0).clamp(0.0, 1.0);
        [(&north, &south), (&south, &north)]
            .map(|(a, b)| self.field(|at| mix(a[at], b[at], northern(at))))
    }

    pub fn blur(&self, field: &[f64], outside: f64, km: f64) -> Vec<f64> {
        [[Side::Top, Side::Bottom], [Side::West, Side::East]].iter().fold(
            field.to_vec(),
            |field, sides| {
                let [one, other] =
                    sides.map(|from| self.carry(from, outside, &|at| (field[at], km)));
                self.field(|at| 0.5 * (one[at] + other[at]))
            },
        )
    }
}
