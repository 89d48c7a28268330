//! What a climate is asked to do, and which parts of the map that can change. Both engines share it.

mod edit;
mod meta;
mod planner;
mod runs;
mod segment;

pub use edit::{CellWrite, Edit, Patch, Rect, StepOrder};
pub use meta::Meta;
pub use planner::Planner;
pub use segment::{Pick, SEGMENT};
