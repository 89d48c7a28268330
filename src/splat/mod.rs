//! Terrain layer weights, and the snow's share of them.

mod data;
mod grid;
mod options;
mod snow;
mod taps;

pub use data::SplatmapData;
pub use grid::GridSplatmaps;
pub use options::SplatmapOptions;
#[cfg(gpu)]
pub use {grid::Sunken, snow::check_output, taps::Taps};
