//! A cell's average year.

use super::{Air, Biome};
use crate::map::Surface;
use crate::model::simulation::ground::{FIELDS, Ground, Lie};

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

impl Normals {
    /// For a cell over which the normal year at sea level is `air`.
    pub(crate) fn of(air: &Air, ground: &Ground, lie: Lie) -> Self {
        let celsius =
            air.celsius.map(|celsius| celsius + FIELDS.heat.amount(ground.usually_warmer(lie)));
        let monthly = air.mm.map(|mm| mm * ground.usually_wetter());
        Self {
            celsius,
            precipitation_mm: monthly.iter().sum(),
            monthly_precipitation_mm: monthly,
            surface: ground.kind(),
            biome: Biome::of(&celsius, &monthly),
        }
    }
}
