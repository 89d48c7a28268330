//! Terrain layer weights, and the snow's share of them.

mod data;
mod options;
mod snow;
mod taps;

pub use data::SplatmapData;
pub use options::SplatmapOptions;
#[cfg(gpu)]
pub use {snow::check_output, taps::Taps};
