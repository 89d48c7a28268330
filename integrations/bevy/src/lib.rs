#![doc = include_str!("../README.md")]

mod climate;
mod render;

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use frostline::SeasonCycle;

pub use climate::MapClimate;
pub use frostline;

const LIBRARY: Handle<Shader> = uuid_handle!("6f1c7a52-3b0e-4c8d-9a41-d27e5b90c3f6");

/// Turns the year on the [`MapClimate`] resource, once there is one, and lets shaders
/// `#import frostline::{..}`. Add it after Bevy's rendering plugins.
#[derive(Debug, Default)]
pub struct FrostlinePlugin;

/// The year's clock. It follows Bevy's virtual time.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct Seasons(pub SeasonCycle);

/// In `PreUpdate`: advances the clock and queues an eased step.
///
/// Give it a run condition to hold the year still, or to step it yourself.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct TurnTheYear;

impl Plugin for FrostlinePlugin {
    fn build(&self, app: &mut App) {
        let source = format!("#define_import_path frostline\n{}", frostline::WGSL);
        let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
        shaders
            .insert(&LIBRARY, Shader::from_wgsl(source, "frostline.wgsl"))
            .expect("a UUID cannot be stale");

        app.init_resource::<Seasons>()
            .add_systems(PreUpdate, (poll, step.in_set(TurnTheYear)).chain());
        render::build(app);
    }
}

fn poll(climate: Option<Res<MapClimate>>) {
    if let Some(Err(error)) = climate.map(|climate| climate.write().poll()) {
        error_once!("frostline: {error}");
    }
}

fn step(time: Res<Time>, mut seasons: ResMut<Seasons>, climate: Option<Res<MapClimate>>) {
    seasons.advance(time.delta());
    if let Some(climate) = climate {
        seasons.apply_eased(&mut *climate.write(), time.delta());
    }
}
