//! The classic model, hex-world's: temperature from latitude, height and a cosine of the year.
//!
//! It has one plane, the texture itself, until it needs the overlay. A step moves each cell toward a *goal*, its target snow and its
//! effective temperature, which depends only on the cell's row, its base byte and its overlay.

mod coefficients;
mod covered;
mod curve;
mod due;
mod ease;
mod forecast;
mod gap;
mod index;
mod planner;
mod row;
mod rule;
mod skip;
mod state;
mod step;
mod terraform;

pub use coefficients::Coefficients;
pub use ease::Carry;
pub use forecast::days_until;
pub use planner::Planner;
pub use rule::{Rule, Terms};
pub use state::{State, Step};
pub use step::Plan;
#[cfg(gpu)]
pub use step::{STEP, STEP_UNDER_OVERLAY};
