//! The `frostline` command, run as a user runs it.

mod commands;
mod files;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(unix)]
mod outputs;
#[cfg(target_os = "linux")]
mod set_up;
mod simulation;
mod simulation_config;
mod support;
mod terrain;
mod year;
