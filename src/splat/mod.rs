//! Terrain layer weights, and the snow's share of them.

mod data;
mod snow;

pub use data::SplatmapData;
#[cfg(gpu)]
pub use snow::{check_output, taps};
