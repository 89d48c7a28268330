//! The benchmark's main rows, which `frostline bench` and `cargo bench` share. Each row's bytes are
//! checked after it is timed.

#![allow(missing_docs, missing_debug_implementations, reason = "only our two benchmarks use it")]

pub mod device;
pub mod frames;
pub mod plain;
pub mod report;
pub mod simulation;
pub mod terrain;
pub mod timing;
