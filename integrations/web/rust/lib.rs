//! The WebAssembly behind the npm package. It only carries calls across: `src/` shapes them for users.
//!
//! It is built three times: as the CPU engine, and with each of the features `gpu` and `terrain`. Each build
//! has a memory of its own, so maps and cycles pass between them as bytes, and climates as saves.

#[cfg(not(feature = "terrain"))]
mod climate;
mod convert;
#[cfg(not(any(feature = "gpu", feature = "terrain")))]
mod cpu;
#[cfg(not(feature = "terrain"))]
mod cycle;
#[cfg(feature = "gpu")]
mod gpu;
mod map;
#[cfg(not(feature = "terrain"))]
mod splat;
#[cfg(feature = "terrain")]
mod terrain;
