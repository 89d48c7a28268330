//! Rain and snow that fall around the camera.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

use super::Eyes;
use crate::material::{BINDINGS, frame};
use crate::{Seasons, add_shader, compat};

const SHADER: Handle<Shader> = uuid_handle!("e3b1d7a8-94c5-4a62-b0f7-2c8d61e95f34");

/// What `falling.wgsl` uses of the library.
const IMPORTS: &str = "frostline_private_Air, frostline_private_Frame, frostline_private_drop, frostline_private_drop_colour";

/// The width of the library's box of drops, in the metres that they move by; and the seconds after which they repeat.
const BOX_METRES: f32 = 40.0;
const PERIOD: f64 = 400.0;

/// Rain and snow around the camera, which blow with the wind. Spawn one, as an entity of its own.
///
/// Each drop asks the simulated climate what is falling where it is. So a storm has an edge, and it is dry under a roof.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility, NoFrustumCulling)]
#[non_exhaustive]
pub struct ClimatePrecipitation {
    /// How far from the camera it is drawn, in the world's units. The drops' size and speed go with it. It starts at 20.
    pub reach: f32,
    /// How many there are in the heaviest fall. It starts at 20,000, and is read when the entity is spawned.
    pub drops: u32,
}

impl Default for ClimatePrecipitation {
    fn default() -> Self {
        Self { reach: 20.0, drops: 20_000 }
    }
}

#[derive(Asset, AsBindGroup, TypePath, Clone, Default)]
pub struct Falling {
    /// The library's `frostline_private_Air`.
    #[uniform(100)]
    air: [Vec4; 2],
    #[uniform(104)]
    frame: frame::Values,
    #[texture(101, filterable = false, visibility(vertex))]
    climate: Handle<Image>,
    #[texture(102, dimension = "2d_array", filterable = false, visibility(vertex))]
    ground: Handle<Image>,
    #[texture(103, sample_type = "u_int", visibility(vertex))]
    sky: Handle<Image>,
}

impl Material for Falling {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    /// Bevy 0.19 leaves this mode out of order-independent transparency, which drops do not need.
    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Premultiplied
    }

    #[cfg(bevy_0_20)]
    fn enable_oit() -> bool {
        false
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

pub fn build(app: &mut App) {
    let imports =
        compat::import("frostline", IMPORTS) + &compat::import(compat::VIEW_BINDINGS, "view");
    let source =
        [&imports, compat::GROUP, BINDINGS, include_str!("../../shaders/falling.wgsl")].concat();
    add_shader(app, &SHADER, compat::module("bevy_frostline_falling", &source));
    app.add_plugins(MaterialPlugin::<Falling>::default());
}

/// A quad for each drop. Its position is the drop's seed, and its UV is the corner.
fn quads(drops: u32) -> Mesh {
    // Multiples of these never repeat, and fill a box evenly.
    let seed = |drop: u32| {
        [0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9]
            .map(|step: f64| (step * f64::from(drop)).fract() as f32)
    };
    let corners = (0..drops).flat_map(|_| [[-1.0_f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]);
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            Vec::from_iter((0..drops).flat_map(|drop| [seed(drop); 4])),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, Vec::from_iter(corners))
        .with_inserted_indices(Indices::U32(
            (0..drops).flat_map(|drop| [0, 1, 2, 0, 2, 3].map(|at| 4 * drop + at)).collect(),
        ))
}

type Shower<'a> =
    (Entity, &'a ClimatePrecipitation, &'a mut Transform, Option<&'a MeshMaterial3d<Falling>>);

pub(super) fn follow(
    mut commands: Commands,
    (eyes, time, seasons): (Eyes, Res<Time>, If<Res<Seasons>>),
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<Falling>>),
    showers: Query<Shower>,
) {
    for (entity, own, mut place, material) in showers {
        // Bevy draws what is nearest last.
        place.translation = eyes.first();
        let Some(outlook) = eyes.outlook(place.translation) else {
            commands.entity(entity).try_remove::<(Mesh3d, MeshMaterial3d<Falling>)>();
            continue;
        };
        let wind = Vec2::from(outlook.lighting.wind);
        let drifted = material
            .and_then(|material| materials.get(material))
            .map_or(Vec2::ZERO, |last| last.air[0].xy());
        let drift = (drifted + wind * time.delta_secs() / BOX_METRES).fract_gl();
        let seconds = (time.elapsed_secs_f64() % PERIOD) as f32;
        let fall =
            Vec4::new(seconds, own.reach, outlook.lighting.snow_share, outlook.lighting.daylight);
        let [climate, ground, sky] = outlook.area.shared.bindings.images.clone();
        let air = [Vec4::from((drift, wind)), fall];
        let now =
            Falling { air, frame: frame::values(outlook.area, &seasons), climate, ground, sky };
        match material {
            Some(material) => _ = materials.insert(material, now),
            None => {
                _ = commands.entity(entity).try_insert((
                    Mesh3d(meshes.add(quads(own.drops.clamp(1, 1 << 20)))),
                    MeshMaterial3d(materials.add(now)),
                ))
            }
        }
    }
}
