//! The library's tests, through its public API. One binary, because each would link wgpu anew.

mod blob;
mod clock;
mod gameplay;
mod generate;
mod grid;
#[cfg(feature = "import")]
mod import;
mod naive;
mod naive_regions;
mod pins;
mod resample;
mod save;
mod script;
mod simulation;
mod skip;
mod splat;
mod support;
mod uploads;
#[cfg(feature = "serde")]
mod vectors;
mod world;
mod wrap;

#[cfg(gpu)]
mod gpu {
    pub mod conditions;
    pub mod cost;
    pub mod faults;
    pub mod gameplay;
    pub mod host;
    pub mod identity;
    pub mod library;
    #[cfg(target_os = "linux")]
    pub mod memory;
    pub mod modes;
    pub mod no_compute;
    pub mod preview;
    pub mod set_up;
    pub mod shaders;
    pub mod simulation;
    pub mod soak;
    pub mod splat;
    pub mod world;
    pub mod wrap;
}
