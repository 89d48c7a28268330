//! The valley: its terrain, its meshes, and the one material that they share.

use bevy::asset::embedded_asset;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_frostline::MapClimate;
use bevy_frostline::frostline::{self, HeightMap, Hemisphere, TemperatureOptions};

/// Cells along a side. A cell is one unit across.
pub const SIDE: u32 = 128;

#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub struct Surface {
    #[texture(0)]
    climate: Handle<Image>,
    #[uniform(1)]
    pub season: [Vec4; 2],
    #[uniform(2)]
    kind: u32,
}

impl Material for Surface {
    fn fragment_shader() -> ShaderRef {
        "embedded://lake/surface.wgsl".into()
    }
}

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "examples/lake", "surface.wgsl");
    app.add_plugins(MaterialPlugin::<Surface>::default())
        .insert_resource(ClearColor(Color::srgb(0.62, 0.74, 0.86)));
}

/// The height of the ground: a bowl with a lake in it, and mountains behind.
pub fn ground(x: f32, z: f32) -> f32 {
    let bowl = (Vec2::new((x - 64.0) / 27.0, (z - 72.0) / 19.0).length() - 1.0).min(1.2) * 3.0;
    let hills = (x * 0.13).sin() * (z * 0.11).cos() + 0.4 * (x * 0.31 + z * 0.23).sin();
    let ridges = 1.6 - (x * 0.055 + (z * 0.09).sin()).sin().abs()
        + 0.12 * (x * 0.37).sin() * (z * 0.29).cos();
    bowl + 0.6 * hills + 17.0 * ridges * (-((z - 16.0) / 19.0).powi(2)).exp()
}

pub fn height_map() -> frostline::Result<HeightMap> {
    let levels =
        (0..SIDE * SIDE).map(|at| ground((at % SIDE) as f32 + 0.5, (at / SIDE) as f32 + 0.5));
    HeightMap::new(SIDE, SIDE, levels.collect())
}

pub fn temperature_options() -> TemperatureOptions {
    let valley = Hemisphere::Range { top: 46.0, bottom: 36.0 };
    TemperatureOptions::default().with_hemisphere(valley).with_elevation_max(24.0)
}

pub fn spawn(
    mut commands: Commands,
    climate: Res<MapClimate>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut surfaces: ResMut<Assets<Surface>>,
) {
    let [land, water, leaves] = [0, 1, 2].map(|kind| {
        MeshMaterial3d(surfaces.add(Surface { climate: climate.image(), season: default(), kind }))
    });
    let (side, middle) = (SIDE as f32 - 0.1, Vec3::new(64.0, 0.0, 64.0));
    let sheet = |cuts: u32| {
        Plane3d::default().mesh().size(side, side).subdivisions(cuts).build().translated_by(middle)
    };

    let mut terrain = sheet(SIDE);
    if let Some(VertexAttributeValues::Float32x3(corners)) =
        terrain.attribute_mut(Mesh::ATTRIBUTE_POSITION)
    {
        corners.iter_mut().for_each(|[x, y, z]| *y = ground(*x, *z));
    }
    commands.spawn((Mesh3d(meshes.add(terrain.with_computed_smooth_normals())), land));
    commands.spawn((Mesh3d(meshes.add(sheet(0))), water));

    let crown = Mesh3d(meshes.add(Sphere::new(1.3).mesh().uv(8, 6)));
    for tree in 0..900 {
        // Multiples of two irrationals scatter evenly.
        let [x, z] =
            [0.754_877_7, 0.569_840_3].map(|step: f32| 2.0 + (tree as f32 * step).fract() * 124.0);
        if (1.0..9.0).contains(&ground(x, z))
            && (z - 72.0).abs() > 4.0
            && (x * 0.09).sin() + (z * 0.14).cos() > -0.2
        {
            let place =
                Transform::from_xyz(x, ground(x, z) + 1.4, z).with_scale(Vec3::new(1.0, 1.35, 1.0));
            commands.spawn((crown.clone(), leaves.clone(), place));
        }
    }
    let eye =
        Transform::from_xyz(64.0, 42.0, 142.0).looking_at(Vec3::new(64.0, 7.0, 66.0), Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, eye));
}
