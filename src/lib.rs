//! A seasonal climate engine for games.

mod blob;
mod bytes;
mod cell;
mod climate;
mod error;
#[cfg(gpu)]
mod gpu;
mod grid;
mod map;
mod options;
mod parallel;
mod plan;
mod save;
mod season;
#[cfg(all(test, gpu))]
mod shader_checks;
mod size;

pub use cell::WATER_FREEZE_POINT;
pub use climate::{Climate, Memory};
pub use error::{Error, Result};
#[cfg(all(gpu, not(target_family = "wasm")))]
pub use gpu::headless::{Adapters, headless, read_texture};
#[cfg(gpu)]
pub use gpu::{
    ClimateData, ClimatePipelines, GpuOptions, MirrorReader, Readback, Traffic, compat::wgpu,
};
pub use grid::ClimateGrid;
pub use map::{HeightMap, Hemisphere, MoistureOptions, TemperatureOptions};
pub use save::Save;
pub use season::{Scope, Season, SeasonCycle, SeasonOptions, SeasonState};
pub use size::{MAX_CELLS, MAX_SIDE};
