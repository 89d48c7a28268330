// The shadow and the prepasses of foliage that drops its leaves, in Bevy 0.20. `prepass.wgsl` is its twin.

import bevy_pbr::{prepass::io, render::{pbr_functions, pbr_prepass_functions}};

fn cut_out(in: io::VertexOutput) {
    @if(VISIBILITY_RANGE_DITHER)
    pbr_functions::visibility_range_dither(in.position, in.visibility_range_dither);
    pbr_prepass_functions::prepass_sample_color_and_alpha_discard(in);
    if leaf_has_fallen(conditions_at(in.world_position.xyz), in.world_position.xyz) {
        discard;
    }
}

@if(PREPASS_FRAGMENT)
@fragment
fn fragment(in: io::VertexOutput, @builtin(front_facing) is_front: bool) -> io::FragmentOutput {
    cut_out(in);
    var out: io::FragmentOutput;
    @if(UNCLIPPED_DEPTH_ORTHO_EMULATION) {
        out.frag_depth = in.unclipped_depth;
    }
    @if(NORMAL_PREPASS) {
        out.normal = vec4(0.5 + select(-0.5, 0.5, is_front) * normalize(in.world_normal), 1.0);
    }
    @if(MOTION_VECTOR_PREPASS) {
        out.motion_vector = pbr_prepass_functions::calculate_motion_vector(in.world_position, in.previous_world_position);
    }
    return out;
}

@if(!PREPASS_FRAGMENT)
@fragment
fn fragment(in: io::VertexOutput) {
    cut_out(in);
}
