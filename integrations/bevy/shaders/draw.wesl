// Draws a `ClimateMaterial` in Bevy 0.20. `draw.wgsl` is its twin.

import bevy_pbr::{
    decal::clustered::apply_decals,
    render::{forward_io::VertexOutput, pbr_fragment::pbr_input_from_standard_material, pbr_functions, pbr_types},
};
import bevy_pbr::render::{
    mesh_functions::get_tag,
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::{lights, view},
    mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT,
    pbr_functions::{calculate_F0_dielectric, calculate_diffuse_color},
    pbr_lighting::{F_AB, LayerLightingInput, LightingInput, directional_light, perceptualRoughnessToRoughness},
    pbr_types::PbrInput,
    shadows::fetch_directional_shadow,
};
@if(MATERIAL_OIT_ENABLED)
import bevy_core_pipeline::oit::draw::oit_draw;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    @if(VISIBILITY_RANGE_DITHER)
    pbr_functions::visibility_range_dither(in.position, in.visibility_range_dither);
    var surface = pbr_input_from_standard_material(in, is_front);
    surface.material.base_color = pbr_functions::alpha_discard(surface.material.flags, surface.material.alpha_cutoff, surface.material.base_color);
    apply_decals(&surface);
    let after = weathered(surface, in.instance_index);
    surface = after.surface;

    var colour = surface.material.base_color;
    if (surface.material.flags & pbr_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT) == 0u {
        colour = under_clouds(pbr_functions::apply_pbr_lighting(surface), surface, after.sunlight);
    }
    colour = pbr_functions::main_pass_post_lighting_processing(surface, colour);
    // Bevy defines this only for the three modes that it sorts. The other two are premultiplied already.
    @if(MATERIAL_OIT_ENABLED) {
        let is_straight = (surface.material.flags & pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_RESERVED_BITS) == pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_BLEND;
        oit_draw(in.position, vec4(colour.rgb * select(1.0, colour.a, is_straight), colour.a));
        discard;
    }
    return colour;
}

fn add_extras(input: ptr<function, LightingInput>, surface: PbrInput) {
    @if(STANDARD_MATERIAL_CLEARCOAT) {
        (*input).layers[1] = layer_of(surface.clearcoat_N, surface.V, surface.material.clearcoat_perceptual_roughness);
        (*input).clearcoat_strength = surface.material.clearcoat;
    }
    @if(STANDARD_MATERIAL_ANISOTROPY) {
        (*input).anisotropy = surface.anisotropy_strength;
        (*input).Ta = surface.anisotropy_T;
        (*input).Ba = surface.anisotropy_B;
    }
}
