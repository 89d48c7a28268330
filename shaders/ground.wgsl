
// ---- The state of a simulated cell. It is the twin of `src/model/simulation/ground.rs`, which gives the
// units. Every name here may change. ----

struct frostline_private_Ground {
    water: i32,
    depth: i32,
    heat: i32,
    wetness: i32,
    snow_before: i32,
    metres: i32,
    surface: i32,
    sun: i32,
}

// `gauge` is the depth at which the snow byte is 255, and the byte for each unit of depth.
fn frostline_private_gauge(full: i32) -> vec2<i32> {
    return vec2(full, (255 << 16u) / full);
}

fn frostline_private_snow_byte(gauge: vec2<i32>, depth: i32) -> i32 {
    return (min(depth, gauge.x) * gauge.y + 0xffff) >> 16u;
}

fn frostline_private_freezing(ground: frostline_private_Ground) -> i32 {
    return select(0, -461, ground.surface == 2);
}

fn frostline_private_temperature_byte(ground: frostline_private_Ground) -> i32 {
    let byte = clamp(((ground.heat + frostline_private_freezing(ground)) * 1764 + 2038170) >> 16u, 0, 255);
    let of_water = select(max(30 - (-ground.heat >> 6u), 0), max(byte, 31), ground.heat >= 0);
    return select(of_water, byte, ground.surface == 0);
}

fn frostline_private_warmer(ground: frostline_private_Ground) -> i32 {
    return 3 * ground.sun - ((ground.metres * 328) >> 8u);
}

fn frostline_private_wetter(ground: frostline_private_Ground) -> i32 {
    return 256 + ((clamp(ground.metres, 0, 3000) * 315) >> 12u);
}

// From a cell's word in each plane, with any edits since the last step.
fn frostline_private_read(words: vec4<u32>) -> frostline_private_Ground {
    var ground = frostline_private_Ground(
        i32(words.y & 0xffffu),
        i32(words.y >> 16u),
        bitcast<i32>(words.z << 16u) >> 16u,
        i32((words.z >> 16u) & 0xffu),
        i32(words.z >> 24u),
        i32(words.w & 0x3fffu) - 4096,
        i32((words.w >> 14u) & 3u),
        bitcast<i32>(words.w << 8u) >> 24u,
    );
    let temperature = i32(words.x >> 24u);
    if temperature != frostline_private_temperature_byte(ground) {
        let of_water = select(max(ground.heat, 0), (temperature - 30) * 64 - 32, temperature <= 30);
        ground.heat = select(of_water, (temperature * 9510 - 291000) >> 8u, ground.surface == 0 && temperature < 255);
    }
    if ground.surface != 0 {
        ground.wetness = 0;
        if ground.heat >= 0 {
            ground.water = 0;
            ground.depth = 0;
            ground.snow_before = 0;
        }
    }
    return ground;
}
