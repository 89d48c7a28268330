@group(0) @binding(0) var climate: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) colour: vec3<f32>,
}

// One instance a cell, and six corners in strip order.
@vertex
fn corner(@builtin(vertex_index) turn: u32, @builtin(instance_index) index: u32) -> Corner {
    let angle = 1.0471976 * f32((turn + 1u) / 2u) * select(-1.0, 1.0, turn % 2u == 1u);
    let center = frostline_hex_center(frostline_index_cell(climate, index), 1.0);
    let ground = center + 0.92 * vec2(sin(angle), cos(angle));
    let extent = frostline_hex_center(vec2<i32>(textureDimensions(climate)), 1.0) + 1.0;

    let snow = frostline_snow_cover(frostline_at_index(climate, index), 1.0, center);
    let clip = ((ground + 1.0) / extent * 2.0 - 1.0) * vec2(1.0, -1.0);
    return Corner(vec4(clip, 0.0, 1.0), mix(vec3(0.3, 0.5, 0.2), vec3(1.0), snow));
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4<f32> {
    return vec4(corner.colour, 1.0);
}
