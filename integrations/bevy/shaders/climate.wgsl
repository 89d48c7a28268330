// What every material of ours binds of its climate.

@group(GROUP) @binding(100) var<uniform> own_values: array<vec4<f32>, 2>;
@group(GROUP) @binding(101) var climate_image: texture_2d<f32>;
@group(GROUP) @binding(102) var ground_image: texture_2d_array<f32>;
@group(GROUP) @binding(103) var sky_image: texture_2d<u32>;
@group(GROUP) @binding(104) var<uniform> frame_values: array<vec4<f32>, 6>;

// It is 0. Lavapipe 22.3 crashes as it tries to compile a uniform's value into a branch, unless it cannot tell which value that is.
fn first_value() -> u32 {
    return textureDimensions(climate_image).x >> 20u;
}

fn own_value(at: u32) -> vec4<f32> {
    return own_values[first_value() + at];
}

fn climate_frame() -> frostline_private_Frame {
    let at = first_value();
    return frostline_private_Frame(frame_values[at], frame_values[at + 1u], frame_values[at + 2u], frame_values[at + 3u], frame_values[at + 4u], frame_values[at + 5u]);
}
