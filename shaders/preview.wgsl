// The command line's picture of a map: shaded relief, snow, water and ice.

struct View {
    corner: vec2<f32>,
    cells_per_pixel: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var climate: texture_2d<f32>;
@group(0) @binding(2) var levels: texture_2d<f32>;

@vertex
fn cover_the_picture(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn level_of(cell: vec2<i32>) -> f32 {
    return textureLoad(levels, clamp(cell, vec2(0), vec2<i32>(textureDimensions(levels)) - 1), 0).r;
}

@fragment
fn paint(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let cell = vec2<i32>(view.corner + pixel.xy * view.cells_per_pixel);
    let here = textureLoad(climate, cell, 0);
    if level_of(cell) < 0.0 {
        return vec4(select(vec3(0.1, 0.25, 0.42), vec3(0.76, 0.86, 0.92), here.a <= 0.12), 1.0);
    }
    let light = 0.9 + 0.15 * (level_of(cell + 1) - level_of(cell - 1));
    return vec4(mix(vec3(0.35, 0.5, 0.25), vec3(1.0), here.b) * light, 1.0);
}
