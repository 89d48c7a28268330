//! The terrain, and the base fields that follow from it.

mod blocks;
mod earlier;
mod field;
mod height;
mod latitude;
mod layout;
mod margin;
mod moisture;
mod moisture_options;
mod noise;
mod recipe;
mod relief;
mod resample;
mod reshape;
mod revision;
#[cfg(feature = "serde")]
mod serde;
mod surface;
mod surroundings;
mod temperature;
mod wind;

pub use blocks::Blocks;
pub use field::{Field, mix};
pub use height::{HeightMap, METRES_A_LEVEL, Placement};
pub use latitude::Hemisphere;
pub use layout::Layout;
pub use margin::{MARGIN, Top};
pub use moisture_options::{MoistureOptions, Seeded};
pub use recipe::Recipe;
pub use relief::{Point, cells_under, point_over, relief_of, relief_size};
pub use reshape::Reshaping;
pub use revision::Revision;
#[cfg(feature = "import")]
pub use surface::find_bodies;
pub use surface::{Body, Surface};
pub use surroundings::{SURVEY_SIDE, coarse_size};
pub use temperature::TemperatureOptions;
