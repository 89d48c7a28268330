//! The simulation: real degrees, weather that moves, and snow and ice that remember.
//!
//! The sky is a function and the ground is state. A `world` gives each point of a coarse `lattice` its
//! normal year, from its `geography`. The `sky` adds the weather of a moment to those, from `waves`. A `step`
//! then takes each cell's `ground` through some `tick`s under that sky.

mod biome;
mod calendar;
mod conditions;
#[cfg(gpu)]
mod drawing;
mod edits;
mod forecast;
mod geography;
mod ground;
mod lattice;
mod normals;
mod options;
mod plan;
mod prediction;
mod record;
mod relief;
mod sky;
mod state;
mod step;
mod terraform;
mod terrain;
mod tick;
mod waves;
mod weather;
mod world;

pub use biome::Biome;
pub use conditions::Conditions;
#[cfg(gpu)]
pub use drawing::SkyImage;
#[cfg(gpu)]
pub use edits::MEND;
pub use ground::{PLANES, SNOWS_BELOW, Spot, TERRAIN, surface_of};
pub use normals::Normals;
#[cfg(feature = "internal-tools")]
pub use options::LEVEL_METRES;
pub use options::SimulationOptions;
#[cfg(feature = "import")]
pub use options::{CELL_METRES, MERIDIAN_METRES};
#[cfg(gpu)]
pub use plan::STEP;
pub use state::State;
pub use step::Step;
pub use weather::Weather;
