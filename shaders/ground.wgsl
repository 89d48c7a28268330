
// ---- What follows from a simulated cell's state. It is the twin of `src/model/simulation/ground/mod.rs`, which
// also supplies the struct and the constants. Every name here may change. ----

fn frostline_private_is_land(ground: frostline_private_Ground) -> bool {
    return ground.surface == frostline_private_DRY_LAND;
}

fn frostline_private_freezing(ground: frostline_private_Ground) -> i32 {
    return select(0, frostline_private_SEA_FREEZES, ground.surface == frostline_private_SALT_WATER);
}

fn frostline_private_celsius(ground: frostline_private_Ground) -> i32 {
    return select(max(ground.heat, 0) + frostline_private_freezing(ground), ground.heat, frostline_private_is_land(ground));
}

fn frostline_private_ice(ground: frostline_private_Ground) -> i32 {
    return select(max(-ground.heat, 0), 0, frostline_private_is_land(ground));
}

fn frostline_private_height_of_top(ground: frostline_private_Ground) -> i32 {
    return select(max(ground.height, 0), ground.height, frostline_private_is_land(ground));
}

fn frostline_private_colder(ground: frostline_private_Ground) -> i32 {
    return ((frostline_private_height_of_top(ground) >> frostline_private_METRE_BITS) * frostline_private_COLDER_PER_METRE) >> 8u;
}

fn frostline_private_painted_heat(ground: frostline_private_Ground) -> i32 {
    return ground.painted_warmth * frostline_private_HEAT_PER_PAINT;
}

fn frostline_private_wetter(ground: frostline_private_Ground) -> vec3<i32> {
    let level = ground.painted_rain * frostline_private_RAIN_PER_PAINT + 256;
    let metres = clamp(ground.height >> frostline_private_METRE_BITS, 0, frostline_private_WETTEST_METRES);
    let higher = (level * ((metres * frostline_private_WETTER_PER_METRE) >> 12u)) >> 8u;
    return vec3(level, higher, ((level + higher) * ground.extra_rain) >> frostline_private_SHARE_BITS);
}

fn frostline_private_packed_depths(ground: frostline_private_Ground) -> vec2<i32> {
    return (ground.water * vec2(frostline_private_FIRM, frostline_private_HARD) + 15) >> vec2(4u);
}

fn frostline_private_packing(ground: frostline_private_Ground) -> i32 {
    let depths = frostline_private_packed_depths(ground);
    return min(255 * max(depths.x - ground.depth, 0) / max(depths.x - depths.y, 1), 255);
}
