//! Cells in host memory, with the record of their changes and the copies that snapshots need. It knows
//! what the four bytes of the first plane mean, and nothing of any model or of the GPU.

mod change;
mod dirty;
mod journal;
mod layer;
mod plane;
mod planes;
mod spares;
mod watch;

pub use change::{CellChange, CellValues};
pub use layer::Layer;
pub use plane::{Plane, Writer};
pub use planes::{FEWEST_LAYERS, Planes};
pub use watch::Watch;
