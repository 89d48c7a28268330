//! A cell's average year.

use std::f32::consts::TAU;

use super::Biome;
use super::geography::Air;
use super::ground::{Ground, Spot, TERRAIN, surface_of};
use super::sky::{DEGREE, normal};
use super::world::World;
use crate::map::Surface;

/// The average year at one cell of a simulated climate, from [`normals`](crate::Climate::normals).
/// It leaves out the cycle's anomaly and a game's own weather.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Normals {
    /// The mean of each month, from January. With equal seasons, the middle of month `n` is phase `n / 12`.
    pub celsius: [f32; 12],
    /// Rain and snow in a year, as water.
    pub precipitation_mm: f32,
    /// The same for each month.
    pub monthly_precipitation_mm: [f32; 12],
    /// Land, lake or sea.
    pub surface: Surface,
    /// What grows here, or would if it were land.
    pub biome: Biome,
}

impl World {
    pub fn normals(&self, Spot { col, row, words, .. }: Spot) -> Normals {
        let (ground, (left, across)) = (Ground::stored(words), self.lattice[0].locate(col));
        let air =
            mix(&self.air_between_rows(left, row), &self.air_between_rows(left + 1, row), across);
        let months: [[f32; 2]; 12] = std::array::from_fn(|month| {
            let (sin, cos) = libm::sincosf(TAU * month as f32 / 12.0);
            normal(&air, [cos, sin])
        });
        let celsius = months.map(|[celsius, _]| celsius + ground.warmer() as f32 / DEGREE);
        let monthly = months.map(|[_, mm]| mm / 12.0 * ground.wetter() as f32 / 256.0);
        Normals {
            celsius,
            precipitation_mm: monthly.iter().sum(),
            monthly_precipitation_mm: monthly,
            surface: surface_of(words[TERRAIN].to_le_bytes()),
            biome: Biome::of(&celsius, &monthly),
        }
    }

    /// The normal year at sea level, where a row of cells crosses a column of points.
    pub(super) fn air_between_rows(&self, point: usize, row: usize) -> Air {
        let ((top, down), count) = (self.lattice[1].locate(row), self.lattice[0].points);
        let air = &self.atlas().air[top * count + point..];
        mix(&air[0], &air[count], down)
    }
}

/// Blends two points with a weight out of 256.
#[inline]
pub fn mix(first: &Air, second: &Air, weight: i32) -> Air {
    let mix = |first: f32, second: f32| first + (second - first) * (weight as f32 / 256.0);
    Air {
        celsius: [0, 1, 2].map(|at| mix(first.celsius[at], second.celsius[at])),
        precipitation: [0, 1].map(|at| mix(first.precipitation[at], second.precipitation[at])),
        continentality: mix(first.continentality, second.continentality),
    }
}
