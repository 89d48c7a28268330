//! How work reaches the GPU and its results reach the mirror, with nothing lost on the way.
//!
//! There is no wgpu here: events go in and decisions come out, so every ordering is a unit test.

mod budget;
mod history;
mod job;
mod machine;
#[cfg(test)]
mod tests;

pub use budget::{Budget, Cost};
pub use history::BatchNumber;
pub use job::{AnyPlane, COMMON, Footprint, Job, Kernel, READ, SIZES, Table, WORKGROUP};
pub(crate) use job::{kernel, shaders};
pub use machine::{Fetch, Order, Outcome, Protocol, Rereads};
