//! The normal year as 0.2 worked it out, for `check.rs`. The numbers are that release's fit to the Earth. They
//! matter now only because they give the same bytes, as does the order of every sum.

use super::winds::{Grid, Side, closing, mix};
use crate::base::sort::sort_by;

/// The mean temperature, its cosine and sine through the year, and the mm in a year.
pub type Air = [f32; 4];

struct World {
    grid: Grid,
    land: Vec<f64>,
    km: Vec<f64>,
    west_coast: Vec<f64>,
}

pub fn survey(grid: Grid, overview: &[u8], more_continental: f64) -> Vec<Air> {
    let (land, heights) = overview.split_at(overview.len() / 2);
    let land = grid.field(|at| f64::from(land[at]) / 255.0);
    let km = grid.field(|at| f64::from(heights[at]) * 32.0 / 1000.0);
    let [west, east] =
        [Side::West, Side::East].map(|from| grid.carry(from, 0.5, &|at| (land[at], 2200.0)));
    let west_coast = grid.blur(&grid.field(|at| east[at] - west[at]), -0.1, 400.0);
    let world = World { grid, land, km, west_coast };
    let rain = world.rain();
    let air = |([mean, cos, sin], [january, july]): ([f64; 3], &[f64; 2])| {
        [mean, cos, sin, 0.5 * (january + july)].map(|value| value as f32)
    };
    world.years(&rain, more_continental).into_iter().zip(&rain).map(air).collect()
}

impl World {
    /// In January and in July.
    fn rain(&self) -> Vec<[f64; 2]> {
        let Self { grid, land, km, west_coast } = self;
        let [west, east] = [Side::West, Side::East].map(|from| {
            let carried = grid.carry(from, 0.52, &|at| {
                let (gain, loss) = ((1.0 - land[at]) / 1500.0, (land[at] + 1.5 * km[at]) / 4000.0);
                (gain / (gain + loss), 1.0 / (gain + loss))
            });
            grid.blur(&carried, 0.52, 200.0)
        });
        let [sea, _] = grid.carry_across(0.5, &|at| (1.0 - land[at], 5000.0));
        let [_, highland] = grid.carry_across(0.0, &|at| (km[at], 1500.0));
        let monsoon = grid.blur(&grid.field(|at| sea[at] * highland[at]), 0.0, 400.0);
        let (continent, plateau) = (grid.blur(land, 0.7, 800.0), grid.blur(km, 0.0, 150.0));
        let rate = |at: usize, sun: f64| {
            let (north, degrees) = (grid.degrees_north(at), grid.degrees(at));
            let (summer, shifted) =
                (0.5 + 0.5 * sun * (north / 10.0).clamp(-1.0, 1.0), (north - sun * 6.5).abs());
            let belts = 3500.0
                * belt(shifted, 0.0, 8.9 * (1.0 + 0.8 * west_coast[at]))
                * mix(east[at], 1.0, 0.5)
                + 1300.0 * belt(shifted, 56.0, 20.0) * west[at]
                + 470.0 * belt(degrees, 35.0, 25.0) * east[at] * east[at]
                + 610.0 * belt(degrees, 55.0, 15.0) * continent[at] * summer
                + 120.0 * belt(degrees, 90.0, 15.0);
            let fallen = belts
                * libm::exp(-(7.1 * west_coast[at]).max(-1.2) * belt(shifted, 24.5, 10.0))
                + 1300.0 * (monsoon[at] * belt(degrees, 20.0, 12.0)) * summer;
            fallen / (1.0 + 0.3 * plateau[at].min(3.0))
        };
        grid.field(|at| [rate(at, -1.0), rate(at, 1.0)])
    }

    fn years(&self, rain: &[[f64; 2]], more_continental: f64) -> Vec<[f64; 3]> {
        let Self { grid, land, km, west_coast } = self;
        let sheet = |at: usize| land[at] * ramp(grid.degrees(at) + 8.0 * km[at], 70.0, 85.0);
        let (sheets, ground) =
            (grid.blur(&grid.field(sheet), 0.0, 2200.0), grid.blur(land, 0.62, 100.0));
        let current = self.current();
        let year = |at: usize, inland: f64, ice: f64| {
            let (inland, degrees) = ((inland + more_continental).clamp(0.0, 1.0), grid.degrees(at));
            let (polar, dry) =
                (degrees * degrees / (90.0 * 90.0), 1000.0 / (1000.0 + rain[at][0] + rain[at][1]));
            let brought = 14.0 * current[at] + 8.6 * west_coast[at] * belt(degrees, 60.0, 20.0);
            let mean = 28.8 - (72.8 - 31.0 * polar) * polar
                + brought
                + belt(degrees, 20.0, 25.0) * mix(-4.6 * west_coast[at], 7.5 * dry, ground[at])
                - 21.0 * sheets[at]
                - 3.7 * inland
                - 5.0 * ice;
            let swing =
                (mix(4.1, 24.8, inland) * (1.0 - 0.4 * sheets[at]) - 0.32 * brought).max(0.5 * 4.1);
            let swing = -libm::sin(grid.degrees_north(at).to_radians()) * swing;
            let lag = std::f64::consts::TAU / 365.25 * mix(51.0, -5.3, inland.sqrt());
            [mean, swing * libm::cos(lag), swing * libm::sin(lag)]
        };
        let (mut ice, mut years) = (vec![0.0; land.len()], Vec::new());
        for _ in 0..3 {
            let solid = |at: usize| land[at] + 0.35 * ice[at];
            let pull = |at: usize| (solid(at), 1.0 / mix(1.0 / 310.0, 1.0 / 2700.0, land[at]));
            let [west, east] = [Side::West, Side::East].map(|from| grid.carry(from, 0.62, &pull));
            let blown = |at: usize| mix(east[at], west[at], ramp(grid.degrees(at), 15.0, 40.0));
            let inland = grid.blur(&grid.field(|at| mix(blown(at), solid(at), 0.45)), 0.62, 250.0);
            let near_ice = grid.blur(&ice, 0.0, 100.0);
            years = grid.field(|at| year(at, inland[at], near_ice[at]));
            ice = grid.field(|at| (1.0 - land[at]) * ramp(years[at][0], 3.0, -8.9));
        }
        years
    }

    fn current(&self) -> Vec<f64> {
        let (Self { grid, land, .. }, width) = (self, self.grid.width);
        let (coasts, mut water) = (grid.blur(land, 0.0, 1600.0), vec![0.0; land.len()]);
        let degrees = |row: usize| grid.rows.get(row).map_or(f64::INFINITY, |north| north.abs());
        let mut rows: Vec<usize> = (0..grid.rows.len()).collect();
        sort_by(&mut rows, |&a, &b| degrees(a).total_cmp(&degrees(b)));
        for row in rows {
            let Some(source) = [row.wrapping_sub(1), row + 1]
                .into_iter()
                .find(|&other| degrees(other) < degrees(row))
            else {
                continue;
            };
            let fed = ramp(degrees(row), 60.0, 40.0) * closing(grid.row_km, 300.0);
            let line = grid.carry_along(row, Side::West, 0.0, &|at| {
                let open = 1.0 - land[at] * land[at];
                (
                    mix(water[source * width + at % width], coasts[at], fed) * open,
                    0.93 * grid.row_km * open,
                )
            });
            water[row * width..][..width].copy_from_slice(&line);
        }
        let felt = |at: usize| ramp(water[at], 0.0, 0.05) * ramp(grid.degrees(at), 45.0, 90.0);
        grid.blur(
            &grid.carry(Side::West, 0.0, &|at| (felt(at), mix(100.0, 620.0, land[at]))),
            0.0,
            250.0,
        )
    }
}

fn ramp(x: f64, from: f64, to: f64) -> f64 {
    let share = ((x - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn belt(degrees: f64, centre: f64, reach: f64) -> f64 {
    let away = (degrees - centre) / reach;
    libm::exp(-away * away)
}
