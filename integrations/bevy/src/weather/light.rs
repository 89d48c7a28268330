//! Lights and fog that follow the climate.

use bevy::prelude::*;

use super::{Eyes, Outlook};

/// Makes its `DirectionalLight` the sun by day, and the moon by night. It sets the light's rotation, colour and illuminance
/// from the simulated climate under the camera.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_frostline::{ClimatePrecipitation, ClimateSky, ClimateSun};
///
/// fn set_up(mut commands: Commands) {
///     commands.spawn((ClimateSun::default(), DirectionalLight { shadow_maps_enabled: true, ..default() }));
///     commands.spawn((Camera3d::default(), ClimateSky::default()));
///     commands.spawn(ClimatePrecipitation::default());
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(DirectionalLight)]
#[non_exhaustive]
pub struct ClimateSun {
    /// In lux, on a clear day. It starts at 10,000.
    pub illuminance: f32,
    /// In lux. It starts at 700, which is far more than the real moon's, so that a player can see.
    pub moonlight: f32,
}

impl Default for ClimateSun {
    fn default() -> Self {
        Self { illuminance: 10_000.0, moonlight: 700.0 }
    }
}

/// Gives its camera the sky of the simulated climate under it. It sets the camera's `DistanceFog`, `AmbientLight` and clear
/// colour.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(DistanceFog, AmbientLight)]
#[non_exhaustive]
pub struct ClimateSky {
    /// The ambient light's brightness on a clear day. It starts at 1,000.
    pub ambient: f32,
    /// What multiplies the density of fog, rain and snow. It starts at 1, which is true to life where a unit is a metre.
    pub fog: f32,
    /// The density of clear air, for each unit of the world. It starts at 0.
    pub haze: f32,
}

impl Default for ClimateSky {
    fn default() -> Self {
        Self { ambient: 1000.0, fog: 1.0, haze: 0.0 }
    }
}

fn colour([red, green, blue]: [f32; 3]) -> Color {
    Color::linear_rgb(red, green, blue)
}

pub(super) fn sun(
    eyes: Eyes,
    suns: Query<(&ClimateSun, &mut DirectionalLight, &mut Transform, Option<&ChildOf>)>,
    places: Query<&GlobalTransform>,
) {
    for (own, mut light, mut place, child_of) in suns {
        let Some(Outlook { area, lighting }) = eyes.outlook(eyes.first()) else { return };
        let (mut to_light, brightness) =
            (Vec3::from(lighting.sun_direction), lighting.sun_colour[0]);
        if brightness > 0.0 {
            light.color = colour(lighting.sun_colour.map(|part| part / brightness));
            light.illuminance = own.illuminance * brightness;
        } else {
            // A full moon, which rises as the sun sets.
            to_light = -to_light;
            light.color = colour([0.6, 0.72, 1.0]);
            light.illuminance = own.moonlight * (5.0 * to_light.y).clamp(0.0, 1.0);
        }
        let parent = child_of.and_then(|child_of| places.get(child_of.parent()).ok());
        let undo = parent.map_or(Quat::IDENTITY, |parent| parent.rotation().inverse());
        place.look_to(undo * -area.placement.turned(to_light), Vec3::Y);
    }
}

pub(super) fn sky(
    eyes: Eyes,
    skies: Query<(Entity, &ClimateSky, &GlobalTransform, &mut DistanceFog, &mut AmbientLight)>,
    mut commands: Commands,
) {
    for (entity, own, place, mut fog, mut ambient) in skies {
        let Some(outlook) = eyes.outlook(place.translation()) else { return };
        let (lighting, cells_per_unit) = (outlook.lighting, outlook.area.placement.in_cells(1.0));
        fog.color = colour(lighting.sky_colour);
        // Where a unit is many metres the camera looks over a whole land, which real rain would hide. So there the air is thinner.
        let metres = (lighting.cell_metres * cells_per_unit).max(1.0);
        let density = (lighting.fog_per_metre * metres.sqrt()).min(0.8 / metres);
        fog.falloff = FogFalloff::Exponential { density: own.haze + own.fog * density };
        (ambient.color, ambient.brightness) =
            (colour([0.75, 0.83, 1.0]), own.ambient * lighting.daylight);
        // `Eyes` is reading the cameras.
        let clear = ClearColorConfig::Custom(fog.color);
        commands
            .entity(entity)
            .entry::<Camera>()
            .and_modify(move |mut camera| camera.clear_color = clear);
    }
}
