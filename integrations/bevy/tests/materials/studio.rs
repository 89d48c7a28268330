//! A small scene that is seen from above.

use bevy::camera::{RenderTarget, ScalingMode};
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::render::settings::{WgpuLimits, WgpuSettings, WgpuSettingsPriority};
use bevy_frostline::frostline::{
    Climate, ClimateGrid, HeightMap, SimulationOptions, Surface, Weather,
};
use bevy_frostline::{ClimateArea, ClimateMaterial};

use crate::support::*;

/// Far from the origin, so that a climate's placement matters.
pub const CORNER: Vec3 = Vec3::new(100.0, 0.0, -300.0);
pub const GREEN: Color = Color::linear_rgb(0.05, 0.3, 0.03);

/// A camera above a map of 16 units a side, with a pixel for each.
pub struct Studio {
    pub app: App,
    pub picture: Handle<Image>,
    pub camera: Entity,
    pub sun: Entity,
    pub climate: Entity,
}

impl Studio {
    pub fn new(make: impl FnOnce(&App) -> ClimateArea) -> Self {
        Self::on(default(), make)
    }

    /// The lakeside, with an environment map and a depth prepass, which take up some of a device's textures.
    pub fn limited(priority: WgpuSettingsPriority, limits: WgpuLimits) -> Self {
        let mut studio = Self::on(WgpuSettings { priority, limits, ..default() }, lakeside);
        let light = EnvironmentMapLight::solid_color(
            &mut studio.app.world_mut().resource_mut(),
            Color::WHITE,
        );
        studio.give(studio.camera, (light, DepthPrepass));
        studio.plant();
        studio
    }

    pub fn on(device: WgpuSettings, make: impl FnOnce(&App) -> ClimateArea) -> Self {
        let render = RenderPlugin {
            render_creation: device.into(),
            synchronous_pipeline_compilation: true,
            ..default()
        };
        let mut app = start(windowless().set(render).disable::<PipelinedRenderingPlugin>(), |_| ());
        seasons(&mut app).set_paused(true);
        let mut picture = Image::new_target_texture(
            16,
            16,
            TextureFormat::Rgba8Unorm,
            Some(TextureFormat::Rgba8UnormSrgb),
        );
        picture.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let climate = make(&app);
        let world = app.world_mut();
        let picture = world.resource_mut::<Assets<Image>>().add(picture);
        let scaling_mode = ScalingMode::Fixed { width: 16.0, height: 16.0 };
        let camera = world
            .spawn((
                Camera3d::default(),
                RenderTarget::from(picture.clone()),
                Projection::from(OrthographicProjection {
                    scaling_mode,
                    ..OrthographicProjection::default_3d()
                }),
                Transform::from_translation(CORNER + Vec3::new(8.0, 20.0, 8.0))
                    .looking_to(-Vec3::Y, -Vec3::Z),
                (Tonemapping::None, DebandDither::Disabled, Msaa::Off),
            ))
            .id();
        world.insert_resource(DirectionalLightShadowMap { size: 256 });
        let sun = world
            .spawn((
                DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() },
                CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 30.0, ..default() }
                    .build(),
                Transform::default().looking_to(Vec3::new(0.3, -1.0, 0.0), Vec3::Z),
            ))
            .id();
        let climate = world.spawn((climate, Transform::from_translation(CORNER))).id();
        Self { app, picture, camera, sun, climate }
    }

    pub fn area(&self) -> &ClimateArea {
        area(&self.app, self.climate)
    }

    pub fn give(&mut self, entity: Entity, components: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(components);
    }

    /// A sheet over the four columns from `col`.
    pub fn strip(
        &mut self,
        col: f32,
        height: f32,
        material: impl FnOnce(&ClimateArea) -> ClimateMaterial,
    ) -> Entity {
        let material = material(self.area());
        let world = self.app.world_mut();
        let material =
            MeshMaterial3d(world.resource_mut::<Assets<ClimateMaterial>>().add(material));
        let mesh =
            world.resource_mut::<Assets<Mesh>>().add(Plane3d::default().mesh().size(4.0, 16.0));
        world
            .spawn((
                Mesh3d(mesh),
                material,
                Transform::from_translation(CORNER + Vec3::new(col + 2.0, height, 8.0)),
            ))
            .id()
    }

    /// Grass, a green crown over a red floor, and water.
    pub fn plant(&mut self) {
        self.strip(0.0, 0.0, |area| area.ground(GREEN));
        self.strip(6.0, 0.0, |area| {
            let mut floor = area.ground(Color::linear_rgb(0.8, 0.0, 0.0));
            (floor.extension.snow, floor.extension.mud, floor.extension.cloud_shadow) =
                (0.0, 0.0, 0.0);
            floor
        });
        self.strip(6.0, 2.0, |area| area.foliage(GREEN));
        self.strip(12.0, 0.0, |area| area.water(Color::linear_rgb(0.0, 0.03, 0.3)));
    }

    /// The colours of the three strips in a row.
    pub fn look(&mut self, row: usize) -> [[u8; 3]; 3] {
        // Bevy's own shaders load on other threads, and nothing is drawn until they have.
        let drawn = |app: &App| {
            let bytes = bytes_of(app, &self.picture)?;
            let pixel =
                |col: usize| <[u8; 3]>::try_from(&bytes[4 * (16 * row + col)..][..3]).unwrap();
            Some([2, 8, 14].map(pixel)).filter(|strips| !strips.contains(&pixel(5)))
        };
        run_until(&mut self.app, |app| drawn(app).is_some());
        (0..12).for_each(|_| self.app.update());
        drawn(&self.app).unwrap()
    }

    /// Lets snow fall for two days in a hard frost, and then clears the sky.
    pub fn winter(&mut self) -> [[u8; 3]; 3] {
        self.spell(2.0, Weather::new(-15.0, 5.0));
        self.spell(0.0, clear(-15.0))
    }

    pub fn spell(&mut self, days: f64, weather: Weather) -> [[u8; 3]; 3] {
        self.area().write().set_weather(Some(weather)).unwrap();
        seasons(&mut self.app).advance_days(days).unwrap();
        self.look(8)
    }
}

pub fn clear(celsius: f32) -> Weather {
    Weather::new(celsius, 0.0).with_cloud(0.0)
}

/// Level ground, with a lake under the last strip.
pub fn lakeside(app: &App) -> ClimateArea {
    lakeside_with(app, default())
}

pub fn lakeside_with(app: &App, options: SimulationOptions) -> ClimateArea {
    let surfaces = (0..256).map(|at| if at % 16 < 11 { Surface::Land } else { Surface::Lake });
    let map = HeightMap::new(16, 16, vec![0.0; 256]).unwrap().with_surfaces(surfaces.collect());
    create(app, ClimateGrid::simulate(&map.unwrap(), &options).unwrap())
}

pub fn name([red, green, blue]: [u8; 3]) -> &'static str {
    let beats = |one: u8, other: u8| f32::from(one) > 1.5 * f32::from(other);
    match () {
        () if red.min(green).min(blue) > 130 => "white",
        () if beats(red, green) && red > 170 => "lit red",
        () if beats(green, red) && beats(green, blue) => "green",
        () if blue > green.saturating_add(25) && beats(blue, red) => "blue",
        () if red > green && beats(green, blue) => "gold",
        () if red > green && green > blue => "straw",
        () if green > red && red > blue => "dull",
        () => "other",
    }
}

#[track_caller]
pub fn assert_looks(colours: [[u8; 3]; 3], names: [&str; 3]) {
    assert_eq!(colours.map(name), names, "{colours:?}");
}
