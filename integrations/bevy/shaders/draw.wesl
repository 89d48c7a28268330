// Draws a `ClimateMaterial` in Bevy 0.20. `draw.wgsl` is its twin.

import bevy_pbr::{
    decal::clustered::apply_decals,
    render::{forward_io::VertexOutput, pbr_fragment::pbr_input_from_standard_material, pbr_functions, pbr_types},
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
    surface = weathered(surface);

    var colour = surface.material.base_color;
    if (surface.material.flags & pbr_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT) == 0u {
        colour = pbr_functions::apply_pbr_lighting(surface);
    }
    colour = pbr_functions::main_pass_post_lighting_processing(surface, colour);
    @if(MATERIAL_OIT_ENABLED)
    if (surface.material.flags & pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_RESERVED_BITS) == pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_BLEND {
        oit_draw(in.position, vec4(colour.rgb * colour.a, colour.a));
        discard;
    }
    return colour;
}
