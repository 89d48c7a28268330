//! The normal year at sea level.

use std::array::from_fn;

/// Its months start with January.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Air {
    /// Each month's mean.
    pub celsius: [f32; 12],
    /// Each month's total.
    pub mm: [f32; 12],
    /// From 0 on the open ocean to 1 deep inside a continent.
    pub continentality: f32,
}

impl Air {
    /// The temperature, and the mm a year at which it is raining, on an average day. `month` is 0 in mid-January.
    ///
    /// Each runs straight from the start of a month to its middle, and on to its end. The middle is what gives the
    /// month its own mean, and a rainless month stays rainless to its edges.
    pub fn normal(&self, month: f32) -> [f32; 2] {
        let (own, along) = ((month + 0.5) as usize, 2.0 * (month + 0.5).fract() - 1.0);
        let around =
            |months: &[f32; 12]| -> [f32; 5] { from_fn(|at| months[(own + at + 10) % 12]) };
        let ([a, b, c, d, e], [_, before, mm, after, _]) =
            (around(&self.celsius), around(&self.mm));
        let through = |mean: f32, [start, end]: [f32; 2]| {
            let middle = 2.0 * mean - (start + end) / 2.0;
            middle + (if along < 0.0 { start } else { end } - middle) * along.abs()
        };
        let edge = |other: f32| 2.0 * mm * other / (mm + other).max(1e-6);
        [
            through(c, [7.0 * (b + c) - a - d, 7.0 * (c + d) - b - e].map(|sum| sum / 12.0)),
            12.0 * through(mm, [edge(before), edge(after)]).max(0.0),
        ]
    }

    /// Blends it with another, whose weight is from 0 to 1.
    #[inline]
    pub fn mix(&self, other: &Self, weight: f32) -> Self {
        let mix = |own: f32, other: f32| own + (other - own) * weight;
        Self {
            celsius: from_fn(|month| mix(self.celsius[month], other.celsius[month])),
            mm: from_fn(|month| mix(self.mm[month], other.mm[month])),
            continentality: mix(self.continentality, other.continentality),
        }
    }

    pub fn yearly_mm(&self) -> f32 {
        self.mm.iter().sum()
    }
}

#[test]
fn the_days_of_a_month_come_to_its_own_figures() {
    let mm = [0.0, 0.0, 900.0, 1.0, 40.0, 300.0, 0.0, 5.0, 5.0, 80.0, 0.0, 700.0];
    let air = Air { celsius: mm.map(|mm| mm / 30.0), mm, continentality: 0.0 };
    for month in 0..12 {
        let day =
            |day: u8| air.normal((month as f32 + 11.5 + (f32::from(day) + 0.5) / 30.0) % 12.0);
        let [celsius, mm] = [0, 1].map(|part| (0..30).map(|at| day(at)[part]).sum::<f32>() / 30.0);
        assert!((celsius - air.celsius[month]).abs() < 0.001);
        assert!((mm / 12.0 - air.mm[month]).abs() <= 1e-4 * air.mm[month]);
    }
}
