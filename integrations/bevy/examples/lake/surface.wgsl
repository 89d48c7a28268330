#import bevy_pbr::forward_io::VertexOutput
#import frostline::{
    frostline_Season, frostline_WATER_FREEZE_POINT, frostline_blossom, frostline_foliage, frostline_ice,
    frostline_noise, frostline_smooth_square, frostline_snow_cover,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var climate: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> season: frostline_Season;
// 0 for ground, 1 for water and 2 for trees.
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> kind: u32;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let at = in.world_position.xz;
    let normal = normalize(in.world_normal);
    let here = frostline_smooth_square(climate, at, 1.0);

    var colour: vec3<f32>;
    if kind == 1u {
        let ice = vec3(0.45, 0.64, 0.8) + 0.06 * frostline_noise(at * 0.6);
        colour = mix(vec3(0.015, 0.11, 0.22), ice, frostline_ice(here, frostline_WATER_FREEZE_POINT));
    } else {
        let summer = select(vec3(0.13, 0.22, 0.05), vec3(0.04, 0.17, 0.03), kind == 2u);
        colour = frostline_foliage(here, season, summer * (0.85 + 0.3 * frostline_noise(at * 0.4)));
        if kind == 2u {
            colour = mix(colour, vec3(0.9, 0.55, 0.65), frostline_blossom(here, season) * frostline_noise(at * 3.0));
        } else {
            colour = mix(vec3(0.17, 0.15, 0.14), colour, smoothstep(0.7, 0.85, normal.y));
        }
        colour = mix(colour, vec3(0.85, 0.88, 0.92), frostline_snow_cover(here, normal.y, at));
    }
    let sun = max(dot(normal, normalize(vec3(-0.5, 0.7, 0.4))), 0.0);
    return vec4(colour * (vec3(0.3, 0.35, 0.45) + vec3(0.85, 0.8, 0.7) * sun), 1.0);
}
