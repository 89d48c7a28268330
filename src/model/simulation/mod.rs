//! The simulation: real degrees, weather that moves, and snow and ice that remember.
//!
//! The sky is a function and the ground is state. `climate` gives each place its normal year, and `sky` adds
//! the weather of a moment. `terrain` is what the map gives each cell. `ground` is what a cell remembers, with
//! the rule of a tick. A `step` takes rows of ground through some ticks under that sky. `rivers` carry
//! off what the ground sheds.

mod calendar;
mod climate;
mod conditions;
mod field;
mod forcing;
mod glide;
pub mod ground;
mod lighting;
mod options;
mod repeats;
pub mod rivers;
mod sky;
mod state;
mod step;
mod terrain;
mod totals;
mod world;

pub use calendar::{Calendar, Moment, Now, TICK, parts};
pub use climate::{Biome, NormalYear, Normals, Overview};
pub use conditions::Conditions;
pub use field::{Field, Storage};
pub use forcing::Forcing;
pub use glide::Glide;
pub use lighting::Lighting;
#[cfg(feature = "internal-tools")]
pub use options::LEVEL_METRES;
pub use options::SimulationOptions;
#[cfg(feature = "import")]
pub use options::{CELL_METRES, MERIDIAN_METRES};
pub use repeats::Repeats;
pub use rivers::{River, Rivers};
pub use sky::SkyImage;
pub use sky::{Blend, Cue, Script, Weather, WeatherKind};
pub use state::State;
#[cfg(gpu)]
pub use step::STEP;
pub use step::{Dosed, Reached, Step};
pub use terrain::{Beyond, Landscape, Lies, Reshaped, Retuning};
pub use totals::Totals;
pub use world::World;

/// Goes up whenever the simulation would give other bytes for the same calls.
///
/// Peers in lockstep must have the same number, so compare it before they start. A [`Save`](crate::Save) opens under
/// any later number, and under its own it carries on byte for byte. Classic's bytes never change.
///
/// ```
/// let hello = format!("frostline model {}", frostline::MODEL_VERSION);
/// assert!(hello.starts_with("frostline model "));
/// ```
pub const MODEL_VERSION: u32 = 2;

/// What the WGSL library knows of the simulation.
pub const WGSL: &str = const_format::concatcp!(
    ground::WGSL,
    calendar::WGSL,
    sky::WGSL,
    forcing::WGSL,
    conditions::WGSL,
    terrain::WGSL,
    rivers::WGSL,
    include_str!("../../../shaders/forcing.wgsl"),
    include_str!("../../../shaders/conditions.wgsl"),
    include_str!("../../../shaders/terrain.wgsl"),
    include_str!("../../../shaders/water.wgsl"),
    include_str!("../../../shaders/weather_effects.wgsl"),
    include_str!("../../../shaders/plant_effects.wgsl"),
    include_str!("../../../shaders/look.wgsl"),
    include_str!("../../../shaders/falling.wgsl"),
);
