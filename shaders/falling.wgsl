
// ---- The falling rain and snow of Bevy and three.js. Every name here may change. ----
//
// Each drop is a quad that falls through a box around the camera, and comes in again on the far side. Lengths are in metres,
// as if the box reached 20 m from the camera.

struct frostline_private_Air {
    // How far the wind has carried the drops along the map's x and z, in boxes; and the wind itself.
    drift: vec4<f32>,
    // Any clock, in seconds; how far the box reaches in the world; the share that is snow; and the daylight.
    fall: vec4<f32>,
}

struct frostline_private_Drop {
    position: vec3<f32>,
    // It has no opacity if nothing is falling there.
    colour: vec4<f32>,
}

// `seed` is three random numbers from 0 to 1, and `corner` runs from -1 to 1 across the quad.
fn frostline_private_drop(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, frame: frostline_private_Frame, air: frostline_private_Air, eye: vec3<f32>, seed: vec3<f32>, corner: vec2<f32>) -> frostline_private_Drop {
    if frame.flags.z < 0.5 {
        return frostline_private_Drop(eye, vec4(0.0));
    }
    let key = vec2<i32>(seed.xz * 1e6);
    let is_snow = frostline_private_hash(key) < air.fall.z;
    let metre = air.fall.y / 20.0;
    // These make whole boxes in 400 seconds, so that the clock can start again unseen.
    let speed = select(8.0, 1.2, is_snow) + 0.1 * floor(6.0 * frostline_private_hash(key + 1));
    let sway = select(0.0, 0.006, is_snow) * sin(1.5707964 * air.fall.x + 6.2831853 * fract(977.0 * seed));
    let fallen = seed + sway + vec3(air.drift.x, -speed * air.fall.x / 40.0, air.drift.y);
    let axes = frostline_private_axes(frame);
    let away = 40.0 * (fract(fallen - eye * axes / (40.0 * metre) + 0.5) - 0.5);
    let distance = length(away);

    let cell = frostline_private_cell_at(frame, frostline_private_place_under(climate, frame, eye + axes * away * metre));
    let mm = frostline_conditions_at_cell(climate, ground, sky, cell).precipitation_mm_per_day * select(1.0, 2.0, is_snow);
    let shown = saturate(20.0 * (mm / (mm + 12.0) - frostline_private_hash(key + 2)));
    let opacity = shown * smoothstep(0.3, 1.0, distance) * (1.0 - smoothstep(14.0, 20.0, distance)) * select(0.45, 0.9, is_snow);

    // A far drop is drawn larger than life, or it would fall between the pixels.
    let radius = select(0.003 + 0.0009 * distance, 0.02 + 0.0018 * distance, is_snow);
    let velocity = vec3(air.drift.z, -speed, air.drift.w);
    let side = normalize(cross(velocity, away) + vec3(1e-6, 0.0, 0.0));
    let along = select(0.035 * velocity, radius * normalize(cross(away, side)), is_snow);
    let position = away + (corner.x * radius * side + corner.y * along) * f32(opacity > 0.0);
    return frostline_private_Drop(eye + axes * position * metre, vec4(select(vec3(0.6, 0.66, 0.76), vec3(0.95), is_snow) * pow(min(air.fall.w, 1.0), 1.3), opacity));
}

fn frostline_private_drop_colour(colour: vec4<f32>, corner: vec2<f32>) -> vec4<f32> {
    return vec4(colour.rgb, colour.a * (1.0 - smoothstep(0.4, 1.0, length(corner))));
}
