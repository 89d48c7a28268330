//! A climate on the GPU.
//!
//! An edit or step waits in the `backlog`, is planned into `jobs`, and is recorded by `surface`.
//! What it can change goes into `dirty`, which `ring` reads back into the `mirror`.

mod backlog;
pub mod compat;
mod data;
mod dirty;
#[cfg(not(target_family = "wasm"))]
pub mod headless;
mod jobs;
mod kernels;
mod limits;
mod mirror;
mod options;
mod pipelines;
mod probe;
mod ring;
mod splat;
mod staging;
mod surface;
mod ticket;
mod wait;

pub use data::{ClimateData, Traffic};
pub use mirror::MirrorReader;
pub use options::{GpuOptions, Readback};
pub use pipelines::ClimatePipelines;
pub use splat::SeasonalSplatmaps;
