//! The terrain, and the base fields that follow from it.

mod height;
mod latitude;
mod noise;
mod temperature;

pub use height::{HeightMap, Window};
pub use latitude::Hemisphere;
pub use temperature::{TemperatureOptions, fill_temperature};
