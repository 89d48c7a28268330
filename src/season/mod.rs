//! The year: its options, its clock, and the names of its parts.

mod calendar;
mod clock;
mod cycle;
mod options;
mod state;

pub use calendar::{Crossed, REAL_DAYS, even_phase, stretch};
pub use clock::Clock;
pub use cycle::{Advance, SeasonCycle};
pub use options::{DAY_LENGTH, SCALE_CELSIUS, Scope, SeasonOptions, TEMPERATURE};
pub use state::{Season, SeasonState};
