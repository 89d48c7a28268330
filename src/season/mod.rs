//! The year: its options, its clock, and the names of its parts.

mod calendar;
mod clock;
mod cycle;
mod options;
mod state;

pub use calendar::{Crossed, even_phase};
pub use clock::Clock;
pub use cycle::{Advance, SeasonCycle};
pub use options::{Scope, SeasonOptions, TEMPERATURE};
pub use state::{Season, SeasonState};
