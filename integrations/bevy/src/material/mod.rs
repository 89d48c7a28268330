//! Ready-made materials for ground, foliage and water.

mod frame;

use bevy::asset::uuid_handle;
use bevy::material::OpaqueRendererMethod;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{
    ExtendedMaterial, MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline,
    MeshPipelineKey, PbrPlugin,
};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::{ShaderDefVal, ShaderRef};
use frostline::Climate;

use crate::{ClimateArea, compat};

const DRAW: Handle<Shader> = uuid_handle!("1d0f4c7e-8a52-4b39-b6e1-73c95a2f08d4");
const PREPASS: Handle<Shader> = uuid_handle!("c84b26f9-57d3-4e10-9f8a-e1b7d6403a25");

/// What `effects.wgsl` uses of the library.
const IMPORTS: &str = "frostline_Climate, frostline_Conditions, frostline_Season, frostline_WATER_FREEZE_POINT, \
    frostline_blossom, frostline_cloud_shadow, frostline_conditions_smooth_hex, \
    frostline_conditions_smooth_square, frostline_foliage, frostline_ice_cover, \
    frostline_leaves, frostline_noise, frostline_smooth_hex, frostline_smooth_hex_wrapped, \
    frostline_smooth_square, frostline_smooth_square_wrapped, frostline_snow_cover, \
    frostline_trodden_snow, frostline_wet_ground, frostline_blossom_cover, frostline_grass_colour, \
    frostline_leaf_colour, frostline_leaf_cover, frostline_puddle_cover, frostline_water, \
    frostline_water_colour, frostline_water_ice_cover";

/// A `StandardMaterial` that shows a climate. Make one with [`ClimateArea::ground`],
/// [`foliage`](ClimateArea::foliage) or [`water`](ClimateArea::water).
///
/// It looks the climate up by each pixel's place in the world, so any number of meshes can share it. Past the
/// edge of the map it shows the nearest cell.
pub type ClimateMaterial = ExtendedMaterial<StandardMaterial, ClimateEffects>;

/// The `extension` of a [`ClimateMaterial`]. Each effect runs from 0, which turns it off, to 1.
#[derive(Asset, AsBindGroup, TypePath, Clone, Debug)]
#[bind_group_data(Key)]
pub struct ClimateEffects {
    /// Snow on what faces up. On water it lies only on ice.
    #[uniform(100)]
    pub snow: f32,
    /// Dark, shiny ground and puddles after rain or a thaw. Only the simulation has them.
    #[uniform(100)]
    pub mud: f32,
    /// The colours of spring, autumn, winter and drought. On ground they touch only what is green. Foliage also drops
    /// its leaves, so set 0 for an evergreen.
    #[uniform(100)]
    pub leaves: f32,
    /// Blossom in spring. It starts at 0.
    #[uniform(100)]
    pub blossom: f32,
    /// The shadows of clouds. Only the simulation has them.
    #[uniform(100)]
    pub cloud_shadow: f32,
    /// Rivers and their floods, on ground. Only the simulation has them.
    #[uniform(100)]
    pub rivers: f32,
    /// How far across a patch of snow, ice or leaves is, in cells. It starts at 0.5.
    #[uniform(100)]
    pub patch_size: f32,
    #[uniform(100)]
    kind: u32,
    #[texture(101, filterable = false)]
    climate: Handle<Image>,
    #[texture(102, dimension = "2d_array", filterable = false)]
    ground: Option<Handle<Image>>,
    #[texture(103, sample_type = "u_int")]
    sky: Handle<Image>,
    #[texture(104, sample_type = "u_int")]
    frame: Handle<Image>,
}

/// As `effects.wgsl` numbers them.
#[derive(Clone, Copy)]
enum Kind {
    Ground,
    Foliage,
    Water,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    drops_leaves: bool,
}

impl From<&ClimateEffects> for Key {
    fn from(effects: &ClimateEffects) -> Self {
        Self { drops_leaves: effects.kind == Kind::Foliage as u32 && effects.leaves > 0.0 }
    }
}

impl ClimateArea {
    /// `base` with snow, mud, rivers, the seasons of grass, and the shadows of clouds. It suits rocks and buildings too.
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
        let images = &self.shared.images;
        let is_simulated = self.snapshot().simulation_options().is_some();
        let extension = ClimateEffects {
            snow: 1.0,
            mud: 1.0,
            leaves: 1.0,
            blossom: 0.0,
            cloud_shadow: 1.0,
            rivers: 1.0,
            patch_size: 0.5,
            kind: kind as u32,
            climate: self.image(),
            ground: is_simulated.then(|| self.ground_image()),
            // Classic has no sky. Any texture of integers can stand in, since it is never read.
            sky: if is_simulated { self.sky_image() } else { images.frame.clone() },
            frame: images.frame.clone(),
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
        if key.bind_group_data.drops_leaves
            && key.mesh_key.contains(MeshPipelineKey::MAY_DISCARD)
            && let Some(fragment) = &mut descriptor.fragment
            && fragment.shader_defs.contains(&ShaderDefVal::from("PREPASS_PIPELINE"))
        {
            fragment.shader = PREPASS;
        }
        Ok(())
    }
}

pub fn build(app: &mut App) {
    if !app.is_plugin_added::<PbrPlugin>() {
        return;
    }
    let names = [(DRAW, "bevy_frostline_draw"), (PREPASS, "bevy_frostline_prepass")];
    for ((handle, name), entry_point) in names.into_iter().zip(compat::entry_points(IMPORTS)) {
        let source = entry_point + include_str!("../../shaders/effects.wgsl");
        crate::add_shader(app, &handle, compat::module(name, &source));
    }
    app.add_plugins(MaterialPlugin::<ClimateMaterial>::default());
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render.add_systems(ExtractSchedule, frame::write);
    }
}
