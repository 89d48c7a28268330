//! The ready-made materials and the weather, by the pixels that they draw. Bevy's PBR needs Vulkan, Metal or Direct3D.

mod devices;
mod passes;
mod roofs;
mod seasons;
mod studio;
#[path = "../support/mod.rs"]
mod support;
mod weather;
