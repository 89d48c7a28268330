
// ---- What a material can draw from the simulation's conditions. ----

// How much of the water ice hides. A skin of it is clear and patchy, and 15 cm is solid white. `grain` is as
// for `frostline_snow_cover`.
fn frostline_ice_cover(now: frostline_Conditions, grain: vec2<f32>) -> f32 {
    return frostline_private_floes(now.ice_cm, grain);
}

// The colour of ground that is `dry` when dry. Water darkens and deepens it, and deep mud browns it.
fn frostline_wet_ground(now: frostline_Conditions, dry: vec3<f32>) -> vec3<f32> {
    let soaked = dry * (0.5 + 0.4 * dry);
    return mix(mix(dry, soaked, smoothstep(0.0, 0.7, now.wetness)), vec3(0.07, 0.045, 0.025), 0.4 * smoothstep(0.6, 1.0, now.wetness));
}

// The colour of snow that is `fresh` when untrodden. A track is greyer and bluer, however deep the snow is.
fn frostline_trodden_snow(now: frostline_Conditions, fresh: vec3<f32>) -> vec3<f32> {
    return fresh * mix(vec3(1.0), vec3(0.5, 0.56, 0.64), sqrt(now.snow_packing));
}

// How much cloud is overhead, with ragged edges that drift. `cloud` is about its mean.
fn frostline_cloud_cover(now: frostline_Conditions) -> f32 {
    return smoothstep(0.0, 1.0, now.private_cloud + 2.0 * frostline_private_cloud_detail(now));
}

// What to multiply direct sunlight by: 1 in the open, and 0.35 under thick cloud.
fn frostline_cloud_shadow(now: frostline_Conditions) -> f32 {
    return 1.0 - 0.65 * frostline_cloud_cover(now);
}

// How much of a pixel falling rain covers. `screen` is its position, with y downward, in units of about 20
// pixels. `seconds` is any clock; keep it under an hour or so, or the drops will jerk.
fn frostline_rain(now: frostline_Conditions, screen: vec2<f32>, seconds: f32) -> f32 {
    let lean = clamp(-0.03 * now.wind * sin(radians(now.wind_from)), -0.6, 0.6);
    let at = vec2((screen.x - lean * screen.y) * 2.0, 0.5 * screen.y - 14.0 * seconds);
    let drop = frostline_private_speck(at, now.precipitation_mm_per_day * (1.0 - now.snow_share));
    return 0.6 * drop.z * (1.0 - smoothstep(0.03, 0.1, abs(drop.x))) * (1.0 - smoothstep(0.1, 0.25, abs(drop.y)));
}

// The same for snowflakes.
fn frostline_snowfall(now: frostline_Conditions, screen: vec2<f32>, seconds: f32) -> f32 {
    let lean = clamp(-0.1 * now.wind * sin(radians(now.wind_from)), -1.5, 1.5);
    let at = vec2(screen.x - lean * screen.y + 0.2 * sin(screen.y + seconds), screen.y - 2.5 * seconds);
    let flake = frostline_private_speck(at, 2.0 * now.precipitation_mm_per_day * now.snow_share);
    return flake.z * (1.0 - smoothstep(0.06, 0.16, length(flake.xy)));
}

// The way to the sun, with x toward higher columns, y up and z toward higher rows.
fn frostline_sun_direction(now: frostline_Conditions) -> vec3<f32> {
    let angles = radians(vec2(now.sun_height, now.sun_bearing));
    return vec3(cos(angles.x) * sin(angles.y), sin(angles.x), -cos(angles.x) * cos(angles.y));
}

// How much fog, and falling rain or snow, hide of something so many metres away. Mix the fog's colour in by this.
fn frostline_fog(now: frostline_Conditions, metres: f32) -> f32 {
    let falling = now.precipitation_mm_per_day * mix(0.00003, 0.0003, now.snow_share);
    return 1.0 - exp(-metres * (0.06 * now.fog * now.fog * now.fog + falling));
}

// How bright a flash of lightning is, from 0 to 1, to add to the light. `seconds` is as for `frostline_rain`. Flashes are
// at least a second apart.
fn frostline_lightning(now: frostline_Conditions, seconds: f32) -> f32 {
    let turn = i32(floor(seconds / 2.0));
    let since = 2.0 * fract(seconds / 2.0) - frostline_private_hash(vec2(turn, 5));
    let is_struck = frostline_private_hash(vec2(turn, 11)) < 0.5 * now.thunder && since > 0.0;
    return select(0.0, exp(-9.0 * abs(since)), is_struck);
}

// ---- Their helpers, which may change. ----

fn frostline_private_floes(ice_cm: f32, grain: vec2<f32>) -> f32 {
    let floes = 0.65 * frostline_noise(grain) + 0.35 * frostline_noise(grain * 2.3 + 7.0);
    return smoothstep(0.0, 1.0 + 14.0 * floes, ice_cm);
}

fn frostline_private_cloud_detail(now: frostline_Conditions) -> f32 {
    let drift = vec2(now.private_detail.z, 0.0);
    var detail = frostline_private_billows(now.private_detail.xy - drift, now.private_detail.w);
    if now.private_trades > 0.0 {
        detail = mix(detail, frostline_private_billows(now.private_detail.xy + drift, now.private_detail.w), now.private_trades);
    }
    return detail;
}

// Noise from about -0.4 to 0.4 that repeats after `period`. Each octave is turned off the axes by whole
// numbers, which keeps the period.
fn frostline_private_billows(position: vec2<f32>, period: f32) -> f32 {
    var at = position;
    var sum = 0.0;
    var weight = 0.48;
    for (var octave = 0; octave < 4; octave++) {
        at -= period * floor(at / period);
        let near = vec2<i32>(at);
        let far = (near + 1) % i32(period);
        let share = smoothstep(vec2(0.0), vec2(1.0), fract(at));
        let above = mix(frostline_private_hash(near), frostline_private_hash(vec2(far.x, near.y)), share.x);
        let below = mix(frostline_private_hash(vec2(near.x, far.y)), frostline_private_hash(far), share.x);
        sum += weight * (mix(above, below, share.y) - 0.5);
        at = vec2(2.0 * at.x + at.y, 2.0 * at.y - at.x) + 0.37;
        weight *= 0.5;
    }
    return sum;
}

// One speck in each unit square, more of them shown the harder it falls. Gives the way to it, and whether it shows.
fn frostline_private_speck(position: vec2<f32>, mm_per_day: f32) -> vec3<f32> {
    // Columns start at different heights, so that specks do not fall in ranks.
    let at = position + vec2(0.0, 8.0 * frostline_private_hash(vec2(i32(floor(position.x)), 1)));
    let square = vec2<i32>(floor(at));
    let place = 0.25 + 0.5 * vec2(frostline_private_hash(square + 17), frostline_private_hash(square + 59));
    return vec3(fract(at) - place, f32(frostline_private_hash(square) * (mm_per_day + 8.0) < mm_per_day));
}
