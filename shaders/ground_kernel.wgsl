// What only kernels need of `src/model/simulation/ground/mod.rs`.

// The depth at which the snow byte is 255, and the byte for each unit of depth.
struct Gauge {
    full: i32,
    scale: i32,
}

fn new_gauge(full: i32) -> Gauge {
    return Gauge(full, (255 << 16u) / full);
}

fn snow_byte(gauge: Gauge, depth: i32) -> i32 {
    return (min(depth, gauge.full) * gauge.scale + 0xffff) >> 16u;
}

fn load_ground(col: u32, row: u32) -> Ground {
    return frostline_private_load(layers, vec2<i32>(vec2(col, row)));
}

fn temperature_byte(ground: Ground) -> i32 {
    let heat = ground.heat + frostline_private_freezing(ground);
    let byte = clamp((heat * frostline_private_BYTE_PER_HEAT + frostline_private_BYTE_AT_ZERO) >> 16u, 0, 255);
    let of_ice = max(frostline_private_FROZEN - (-ground.heat >> frostline_private_ICE_BITS), 0);
    let of_water = select(max(byte, frostline_private_FROZEN + 1), of_ice, ground.heat < 0);
    return select(of_water, byte, frostline_private_is_land(ground));
}

fn sink(ground: ptr<function, Ground>) {
    let is_land = frostline_private_is_land(*ground);
    let bears_snow = is_land | ((*ground).heat < 0);
    (*ground).water = select(0, (*ground).water, bears_snow);
    (*ground).depth = select(0, (*ground).depth, bears_snow);
    (*ground).snow_before = select(0, (*ground).snow_before, bears_snow);
    (*ground).wetness = select(0, (*ground).wetness, is_land);
    (*ground).soil = select(frostline_private_FULL_SOIL, (*ground).soil, is_land);
    (*ground).stage = select(0, (*ground).stage, is_land);
}

fn bare(ground: Ground, soil: i32) -> Ground {
    var next = frostline_private_with_crust(frostline_private_with_snow(ground, 0u), 0u);
    next.soil = soil;
    next.stage = 0;
    return next;
}

fn texel(ground: Ground, old: u32, gauge: Gauge) -> u32 {
    let moisture = select(255, ground.soil, frostline_private_is_land(ground));
    return (old & 0xffu) | (u32(moisture) << 8u) | (u32(snow_byte(gauge, ground.depth)) << 16u) | (u32(temperature_byte(ground)) << 24u);
}

fn texels(a: Ground, b: Ground, c: Ground, d: Ground, old: vec4<u32>, gauge: Gauge) -> vec4<u32> {
    return vec4(texel(a, old.x, gauge), texel(b, old.y, gauge), texel(c, old.z, gauge), texel(d, old.w, gauge));
}
