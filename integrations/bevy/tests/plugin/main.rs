//! The plugin in real Bevy apps with no window. These run on any adapter.

mod components;
mod faults;
mod messages;
mod resource;
mod shaders;
#[path = "../support/mod.rs"]
mod support;
