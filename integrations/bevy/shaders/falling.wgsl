
// Draws a `ClimatePrecipitation`. The library's own `falling.wgsl` moves the drops.

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
    @location(1) within: vec2<f32>,
}

@vertex
fn vertex(@location(0) seed: vec3<f32>, @location(2) within: vec2<f32>) -> Corner {
    let air = frostline_private_Air(own_value(0u), own_value(1u));
    let one = frostline_private_drop(climate_image, ground_image, sky_image, climate_frame(), air, view.world_position, seed, within);
    return Corner(view.clip_from_world * vec4(one.position, 1.0), one.colour, within);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let colour = frostline_private_drop_colour(in.colour, in.within);
    return vec4(colour.rgb * colour.a, colour.a);
}
