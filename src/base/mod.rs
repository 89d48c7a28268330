//! What every other part of the library is built on. It imports none of them.

pub mod area;
pub mod byte_set;
pub mod bytes;
pub mod cell;
pub mod error;
#[cfg(feature = "serde")]
pub mod grown;
pub mod lanes;
pub mod limits;
pub mod options;
pub mod parallel;
pub mod size;
pub mod sort;
pub mod wgsl;
