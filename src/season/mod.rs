//! The year: its options, its clock, and the integer step that it hands to a climate.

mod calendar;
mod clock;
mod curve;
mod cycle;
mod ease;
mod options;
mod state;
mod step;
mod weather;

pub use calendar::Crossed;
#[cfg(gpu)]
pub use curve::BUCKETS;
pub use cycle::SeasonCycle;
pub use ease::{Carry, Ease};
pub use options::{Scope, SeasonOptions};
pub use state::{Season, SeasonState};
pub use step::Step;
pub use weather::Weather;
