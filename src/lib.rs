//! A seasonal climate engine for games.

mod blob;
mod bytes;
mod cell;
mod climate;
mod error;
#[cfg(gpu)]
mod gpu;
mod grid;
#[cfg(feature = "import")]
mod import;
mod map;
mod material;
mod options;
mod parallel;
mod plan;
mod save;
mod season;
#[cfg(test)]
mod shader_checks;
mod size;
mod splat;

pub use cell::WATER_FREEZE_POINT;
pub use climate::{Climate, Forecast, Memory, Region};
pub use error::{Error, Result};
#[cfg(all(gpu, not(target_family = "wasm")))]
pub use gpu::headless::{Adapters, headless, read_texture};
#[cfg(gpu)]
pub use gpu::{
    ClimateData, ClimatePipelines, GpuOptions, MirrorReader, Readback, SeasonalSplatmaps, Traffic,
    compat::wgpu,
};
pub use grid::{CellChange, CellValues, ClimateGrid};
#[cfg(feature = "import")]
pub use import::{ByteOrder, HeightEncoding, ImportOptions, Terrain, TerrainFormat, Units};
pub use map::{HeightMap, Hemisphere, Layout, MoistureOptions, TemperatureOptions};
pub use material::{ShaderSeason, WGSL};
pub use save::Save;
pub use season::{Crossed, Scope, Season, SeasonCycle, SeasonOptions, SeasonState};
pub use size::{MAX_CELLS, MAX_SIDE};
pub use splat::SplatmapData;
