//! [`frostline`]'s seasonal climate as a Bevy plugin. Add [`FrostlinePlugin`], and spawn a climate:
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_frostline::ClimateFactory;
//! use bevy_frostline::frostline::{ClimateGrid, HeightMap};
//!
//! fn set_up(mut commands: Commands, factory: Res<ClimateFactory>) -> Result {
//!     let map = HeightMap::from_metres(64, 64, vec![550.0; 64 * 64])?;
//!     commands.spawn(factory.create(ClimateGrid::simulate(&map, &default())?)?);
//!     Ok(())
//! }
//! ```
//!
//! | to | use |
//! |---|---|
//! | make a climate | [`ClimateFactory`] |
//! | read and edit it | [`ClimateArea`], or [`MapClimate`] to keep it in a resource |
//! | draw it on any mesh | `ClimateArea::ground`, `foliage` and `water`, with the `pbr` feature |
//! | draw it on a terrain of eight layers | [`ClimateSplatmaps`] |
//! | light it, and let it rain | `ClimateSun`, `ClimateSky` and `ClimatePrecipitation`, with the `pbr` feature |
//! | run the year | [`Seasons`], [`TurnTheYear`] |
//! | carry a fire or a storm | [`ClimateInfluence`] |
//! | hear of changes | [`SeasonEntered`], [`CellChanged`], [`SkipApproximated`] |
//!
//! The manual is `docs/bevy.md`, in frostline's repository.

mod climate;
mod climates;
mod compat;
mod factory;
mod gliding;
mod images;
mod influence;
#[cfg(feature = "pbr")]
mod material;
mod placement;
mod render;
mod resource;
mod splatmaps;
#[cfg(feature = "pbr")]
mod weather;
mod year;

use bevy::asset::uuid_handle;
use bevy::prelude::*;

pub use climate::ClimateArea;
pub use climates::CellChanged;
pub use factory::ClimateFactory;
pub use frostline;
pub use influence::ClimateInfluence;
#[cfg(feature = "pbr")]
pub use material::{ClimateEffects, ClimateMaterial};
pub use resource::MapClimate;
pub use splatmaps::ClimateSplatmaps;
#[cfg(feature = "pbr")]
pub use weather::{ClimatePrecipitation, ClimateSky, ClimateSun};
pub use year::{SeasonEntered, Seasons, SkipApproximated, TurnTheYear};

const LIBRARY: Handle<Shader> = uuid_handle!("6f1c7a52-3b0e-4c8d-9a41-d27e5b90c3f6");

/// Turns the year on every [`ClimateArea`] and on the [`MapClimate`], and lets shaders import `frostline`. Add
/// it after Bevy's rendering plugins.
#[derive(Debug, Default)]
pub struct FrostlinePlugin;

impl Plugin for FrostlinePlugin {
    fn build(&self, app: &mut App) {
        add_shader(app, &LIBRARY, compat::module("frostline", frostline::WGSL));
        let frame =
            (factory::recover, climates::poll, year::step.in_set(TurnTheYear), year::announce);
        let places = (climates::follow, influence::follow);
        app.init_resource::<Seasons>()
            .add_message::<SeasonEntered>()
            .add_message::<CellChanged>()
            .add_message::<SkipApproximated>()
            .add_systems(PreUpdate, frame.chain())
            .add_systems(PostUpdate, places.chain().after(TransformSystems::Propagate));
        render::build(app);
        #[cfg(feature = "pbr")]
        if app.is_plugin_added::<bevy::pbr::PbrPlugin>() {
            material::build(app);
            weather::build(app);
        }
    }

    fn finish(&self, app: &mut App) {
        factory::insert(app.world_mut());
        #[cfg(feature = "pbr")]
        material::add_shaders(app);
    }
}

fn add_shader(app: &mut App, handle: &Handle<Shader>, shader: Shader) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders.insert(handle, shader).expect("a UUID cannot be stale");
}

/// Has the tests compile the manual's Rust snippets.
#[cfg(all(doctest, feature = "pbr"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}
