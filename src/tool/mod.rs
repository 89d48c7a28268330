//! What the `frostline` command and the viewer share, so that both read and write files alike.
//!
//! This module and its feature, `internal-tools`, are outside the stability promise: any release may
//! change or remove them.

#[cfg(feature = "cli")]
pub mod bench;
mod classic;
pub mod config;
pub mod controls;
mod entries;
pub mod failure;
pub mod flags;
pub mod output;
mod shrink;
mod simulation;
pub mod stream;
pub mod waiting;
pub mod world;
