//! What a climate is asked to do, and which parts of the map that can change. Both engines share it.

mod bounds;
mod edit;
mod meta;
mod planner;
mod runs;
mod segment;

use bounds::Bounds;
pub use edit::{Brush, CellWrite, Edit, Patch, Rect, StepOrder};
pub use meta::Meta;
pub use planner::{Picks, Planner};
pub use segment::{Pick, SEGMENT, for_each_picked_row};
