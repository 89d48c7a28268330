//! Ready-made materials for ground, foliage and water.

mod bind_group;
pub mod frame;
mod roofs;

use std::sync::Arc;

use bevy::asset::uuid_handle;
use bevy::camera::visibility::VisibilitySystems;
use bevy::material::OpaqueRendererMethod;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{
    ExtendedMaterial, MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline,
    MeshPipelineKey,
};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::render::renderer::RenderDevice;
use bevy::shader::{ShaderDefVal, ShaderRef};
use bind_group::{is_short_of_textures, with_storage_textures};
pub use frame::Bindings;

use crate::{ClimateArea, add_shader, compat};

const DRAW: Handle<Shader> = uuid_handle!("1d0f4c7e-8a52-4b39-b6e1-73c95a2f08d4");
const PREPASS: Handle<Shader> = uuid_handle!("c84b26f9-57d3-4e10-9f8a-e1b7d6403a25");
const STORAGE_LIBRARY: Handle<Shader> = uuid_handle!("5a7e90c1-2d64-4f0b-8c13-b9e2f7a4d658");

pub const BINDINGS: &str = include_str!("../../shaders/climate.wgsl");

/// What `effects.wgsl` and `surface.wgsl` use of the library.
const IMPORTS: &str = "frostline_Conditions, frostline_private_Effects, frostline_private_Frame, \
    frostline_private_conditions_under, frostline_private_has_fallen, frostline_private_look, frostline_private_on_top";

/// A `StandardMaterial` that shows a climate. Make one with [`ClimateArea::ground`],
/// [`foliage`](ClimateArea::foliage) or [`water`](ClimateArea::water).
///
/// It looks the climate up by each pixel's place in the world, so any number of meshes can share it. Past the
/// edge of the map it shows the nearest cell.
pub type ClimateMaterial = ExtendedMaterial<StandardMaterial, ClimateEffects>;

/// The `extension` of a [`ClimateMaterial`]. Each effect runs from 0, which turns it off, to 1.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ClimateEffects {
    /// Snow on what faces up. On water it lies only on ice.
    pub snow: f32,
    /// Dark, shiny ground and puddles after rain or a thaw. Only the simulation has them.
    pub mud: f32,
    /// The colours of spring, autumn, winter and drought. On ground they touch only what is green. Foliage also drops
    /// its leaves, so set 0 for an evergreen.
    pub leaves: f32,
    /// Blossom in spring. It starts at 0.
    pub blossom: f32,
    /// The shadows of clouds. Only the simulation has them.
    pub cloud_shadow: f32,
    /// Rivers and their floods, on ground. Only the simulation has them.
    pub rivers: f32,
    /// How far across a patch of snow, ice or leaves is, in cells. It starts at 0.5.
    pub patch_size: f32,
    kind: Kind,
    bindings: Arc<Bindings>,
}

impl ClimateEffects {
    fn is_of(&self, area: &ClimateArea) -> bool {
        Arc::ptr_eq(&self.bindings, &area.shared.bindings)
    }
}

/// As the library's `look.wgsl` numbers them.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Ground,
    Foliage,
    Water,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    drops_leaves: bool,
}

impl ClimateArea {
    /// `base` with snow, mud, rivers, the seasons of grass, and the shadows of clouds. It suits rocks and buildings too.
    ///
    /// A mesh that stands high over sheltered cells is taken for their roof, and has the snow of the open ground nearby. The plugin
    /// keeps its `MeshTag` for that.
    #[must_use]
    pub fn ground(&self, base: impl Into<StandardMaterial>) -> ClimateMaterial {
        self.material(Kind::Ground, base.into())
    }

    /// `base`, which is the look of high summer, with leaves that come out, turn and fall, and with snow and the
    /// shadows of clouds. Draw trunks and branches with another material, since the whole of this one falls.
    #[must_use]
    pub fn foliage(&self, base: impl Into<StandardMaterial>) -> ClimateMaterial {
        let mut base = base.into();
        // Bevy lets only a masked material leave holes in its shadow.
        if base.alpha_mode == AlphaMode::Opaque {
            base.alpha_mode = AlphaMode::Mask(0.5);
        }
        self.material(Kind::Foliage, base)
    }

    /// `base` with ice, snow on the ice, and the shadows of clouds. Over land cells it freezes with the river
    /// there, or else with the ground.
    #[must_use]
    pub fn water(&self, base: impl Into<StandardMaterial>) -> ClimateMaterial {
        self.material(Kind::Water, base.into())
    }

    fn material(&self, kind: Kind, base: StandardMaterial) -> ClimateMaterial {
        let extension = ClimateEffects {
            snow: 1.0,
            mud: 1.0,
            leaves: 1.0,
            blossom: 0.0,
            cloud_shadow: 1.0,
            rivers: 1.0,
            patch_size: 0.5,
            kind,
            bindings: self.shared.bindings.clone(),
        };
        // Bevy's deferred pass would skip our shader.
        let opaque_render_method = OpaqueRendererMethod::Forward;
        ClimateMaterial { base: StandardMaterial { opaque_render_method, ..base }, extension }
    }
}

impl MaterialExtension for ClimateEffects {
    fn fragment_shader() -> ShaderRef {
        DRAW.into()
    }

    /// Fallen leaves must leave holes in shadows and prepasses too. Everything else keeps Bevy's own shader there.
    fn specialize(
        _: &MaterialExtensionPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialExtensionKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let is_prepass =
            descriptor.vertex.shader_defs.contains(&ShaderDefVal::from("PREPASS_PIPELINE"));
        let blend = key.mesh_key.intersection(MeshPipelineKey::BLEND_RESERVED_BITS);
        let has_holes = key.mesh_key.contains(MeshPipelineKey::MAY_DISCARD)
            || blend == MeshPipelineKey::BLEND_ALPHA_TO_COVERAGE;
        if !(key.bind_group_data.drops_leaves && is_prepass && has_holes) {
            return Ok(());
        }
        match (&mut descriptor.fragment, &mut descriptor.depth_stencil) {
            (Some(fragment), _) => fragment.shader = PREPASS,
            // Bevy binds no material when it draws only the depth of alpha to coverage. So the main pass must write that depth.
            (None, Some(depth)) => depth.depth_write_enabled = Some(false),
            (None, None) => {}
        }
        Ok(())
    }
}

pub fn build(app: &mut App) {
    app.add_plugins(MaterialPlugin::<ClimateMaterial>::default())
        .add_systems(Update, frame::bind_new_ground)
        .add_systems(
            PostUpdate,
            roofs::find.after(VisibilitySystems::CalculateBounds).after(crate::climates::follow),
        );
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render.add_systems(ExtractSchedule, frame::write.after(crate::render::submit));
    }
}

/// They depend on the device, which Bevy has only once every plugin is built.
pub fn add_shaders(app: &mut App) {
    let (mut library, mut effects) =
        ("frostline", [BINDINGS, include_str!("../../shaders/effects.wgsl")].concat());
    if app.world().get_resource::<RenderDevice>().is_some_and(is_short_of_textures) {
        (library, effects) = ("frostline_storage", with_storage_textures(&effects));
        add_shader(
            app,
            &STORAGE_LIBRARY,
            compat::module(library, &with_storage_textures(frostline::WGSL)),
        );
    }
    let surface = include_str!("../../shaders/surface.wgsl");
    for (handle, name, entry_point, more) in
        [(DRAW, "draw", compat::DRAW, surface), (PREPASS, "prepass", compat::PREPASS, "")]
    {
        let source =
            [&compat::import(library, IMPORTS), entry_point, compat::GROUP, &effects, more]
                .concat();
        add_shader(app, &handle, compat::module(&format!("bevy_frostline_{name}"), &source));
    }
}
