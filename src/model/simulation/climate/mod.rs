//! The normal year: what `geography` or a designer gives each place, and what that comes to at one cell.

mod air;
mod biome;
pub mod geography;
mod normal_year;
mod normals;
mod points;

pub use air::Air;
pub use biome::Biome;
pub use geography::Overview;
pub use normal_year::NormalYear;
pub use normals::Normals;
pub use points::Airs;

/// Nearer the equator than this, the year's sun and seasons fade, and at the equator they have none.
const FULL_SEASONS_DEGREES: f64 = 35.0;

/// How far a latitude follows the northern year: 1 in the north, -1 in the south, and less in the tropics.
pub fn tilt(degrees_north: f64) -> f32 {
    (degrees_north / FULL_SEASONS_DEGREES).clamp(-1.0, 1.0) as f32
}
