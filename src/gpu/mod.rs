//! A climate on the GPU. It knows planes and areas, and nothing of seasons.
//!
//! On a device with no compute shaders, `copying` runs it on the CPU and uploads what changed. On any other, it is `computing`:
//! an edit or step waits in the `backlog` until it is planned into jobs. The `executor` uploads and
//! records those, and the `link` brings their records back to the `mirror`, as `protocol` directs.

mod ahead;
mod backlog;
mod batch;
pub mod compat;
mod computing;
mod copying;
mod data;
mod executor;
#[cfg(not(target_family = "wasm"))]
pub mod headless;
pub mod limits;
mod link;
mod mirror;
mod options;
pub mod patch;
mod pipelines;
mod pool;
mod probe;
mod shader;
mod sky;
mod splat;
mod tables;
mod textures;
mod ticket;
mod traffic;
mod transfer;
mod wait;

pub use data::ClimateData;
pub use mirror::MirrorReader;
pub use options::{GpuOptions, Readback};
pub use pipelines::ClimatePipelines;
pub use splat::SeasonalSplatmaps;
pub use traffic::Traffic;
