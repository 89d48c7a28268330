
// ---- The simulation. Its lookups take three textures: `ClimateData`'s `texture`, `ground_texture` and
// `sky_texture`. ----

const frostline_LAND: u32 = u32(frostline_private_DRY_LAND);
const frostline_LAKE: u32 = u32(frostline_private_FRESH_WATER);
const frostline_SEA: u32 = u32(frostline_private_SALT_WATER);

// The air and the ground at one place, as in Rust's `Conditions`. Off the map it is all zero.
struct frostline_Conditions {
    celsius: f32,
    precipitation_mm_per_day: f32,
    snow_share: f32,
    cloud: f32,
    wind: f32,
    wind_from: f32,
    snow_cm: f32,
    snow_water_mm: f32,
    ice_cm: f32,
    wetness: f32,
    shelter: f32,
    ground_celsius: f32,
    // `frostline_LAND`, `frostline_LAKE` or `frostline_SEA`.
    surface: u32,
    // For the functions that take one. Its `snow_depth` glides from each tick's value to the next.
    climate: frostline_Climate,
    // It goes past 0 and 1, so that detail leaves a clear sky clear and an overcast one overcast.
    private_cloud: f32,
    // Where this is among the fine detail of the clouds, how far that has drifted, and when it repeats.
    private_detail: vec4<f32>,
    private_trades: f32,
}

fn frostline_conditions_at_cell(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, cell: vec2<i32>) -> frostline_Conditions {
    let at = frostline_private_around(climate, cell, frostline_private_has_seam(sky));
    let lying = frostline_private_lying(climate, ground, sky, at);
    return frostline_private_conditions(sky, lying, vec2<f32>(at), frostline_on_map(climate, at));
}

// The same blended between square cells. `surface` is still that of the cell under `position`.
fn frostline_conditions_smooth_square(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, position: vec2<f32>, size: f32) -> frostline_Conditions {
    return frostline_private_between(climate, ground, sky, frostline_square_cell(position, size), position / size - 0.5, 0.0);
}

fn frostline_conditions_smooth_hex(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, position: vec2<f32>, radius: f32) -> frostline_Conditions {
    return frostline_private_between(climate, ground, sky, frostline_hex_cell(position, radius), position / (radius * vec2(1.7320508, 1.5)), 0.5);
}

// The share of rain and snow that is kept off a cell; 0 off the map. It works under classic too.
fn frostline_shelter(ground: texture_2d_array<f32>, cell: vec2<i32>) -> f32 {
    let size = vec2<i32>(textureDimensions(ground));
    let at = clamp(cell, vec2(0), size - 1);
    let is_simulated = i32(textureNumLayers(ground)) > frostline_private_OVERLAY_LAYER;
    let overlay = textureLoad(ground, at, select(frostline_private_CLASSIC_LAYER, frostline_private_OVERLAY_LAYER, is_simulated), 0);
    return select(0.0, overlay[frostline_private_SHELTER_CHANNEL], all(at == cell));
}

// How much of the water ice hides. A skin of it is clear and patchy, and 15 cm is solid white. `grain` is as
// for `frostline_snow_cover`.
fn frostline_ice_cover(now: frostline_Conditions, grain: vec2<f32>) -> f32 {
    let floes = 0.65 * frostline_noise(grain) + 0.35 * frostline_noise(grain * 2.3 + 7.0);
    return smoothstep(0.0, 1.0 + 14.0 * floes, now.ice_cm);
}

// The colour of ground that is `dry` when dry. Water darkens and deepens it, and deep mud browns it.
fn frostline_wet_ground(now: frostline_Conditions, dry: vec3<f32>) -> vec3<f32> {
    let soaked = dry * (0.5 + 0.4 * dry);
    return mix(mix(dry, soaked, smoothstep(0.0, 0.7, now.wetness)), vec3(0.07, 0.045, 0.025), 0.4 * smoothstep(0.6, 1.0, now.wetness));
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

// ---- Helpers of the simulation's functions, which may change. ----

// What one cell gives, in a form that can be blended.
struct frostline_private_Lying {
    texel: vec4<f32>,
    // Snow depth, snow water, ice and wetness.
    amounts: vec4<f32>,
    // How much warmer and wetter it is than sea level, how much warmer its afternoon is, and its own temperature.
    air: vec4<f32>,
    // The warmth and precipitation of its influences, its shelter, and its blizzard.
    overlay: vec4<f32>,
    surface: u32,
}

// The sky's first row holds these pairs:
//   0, 1  the lattice's start and pitch, across and down
//   2     the first rows of this tick's lattice and the next's
//   3     how much of the tick has passed; the time of day, from -1 before dawn to 1 in the afternoon
//   4     the anomaly in °C; how far the rows have got through their tick
//   5-7   a game's own weather: °C and precipitation; cloud, or -1 if there is none, and `wind_from`; wind
//   8     the place of row 0 in the order that rows take a tick, and the number of places
//   9, 10 the lattice's origin among the detail of the clouds; how far that has drifted, and its period,
//         whose top bit says that the map has a seam
//   11    the latitude of the lattice's first row, and the step to the next
//   12    the detail of the clouds for each interval of the lattice
fn frostline_private_header(sky: texture_2d<u32>, at: i32) -> vec2<u32> {
    return textureLoad(sky, vec2(at, 0), 0).xy;
}

fn frostline_private_has_seam(sky: texture_2d<u32>) -> bool {
    return frostline_private_header(sky, 10).y >= 0x80000000u;
}

fn frostline_private_floats(sky: texture_2d<u32>, at: i32) -> vec2<f32> {
    return bitcast<vec2<f32>>(frostline_private_header(sky, at));
}

fn frostline_private_lying(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, cell: vec2<i32>) -> frostline_private_Lying {
    let at = clamp(cell, vec2(0), vec2<i32>(textureDimensions(climate)) - 1);
    var texel = textureLoad(climate, at, 0);
    let state = frostline_private_load(ground, at);

    // Each row shows the snow of exactly one tick ago, so the line where rows are taking a tick cannot be seen.
    let sweep = frostline_private_header(sky, 8);
    let along = (sweep.x + u32(at.y)) % (2u * sweep.y);
    let tick = frostline_private_MOMENTS_A_TICK;
    let turn = (min(along, 2u * sweep.y - 1u - along) + 1u) * tick / sweep.y;
    let since = (u32(frostline_private_floats(sky, 4).y * f32(tick)) - turn) % tick;
    texel.b = mix(f32(state.snow_before) / frostline_private_per_snow_before, texel.b, f32(since) / f32(tick));

    let units = vec4(frostline_private_per_depth, frostline_private_per_water, f32(frostline_private_ICE_CM), frostline_private_per_wetness);
    let amounts = vec4<f32>(vec4(state.depth, state.water, frostline_private_ice(state), state.wetness)) / units;
    let air = vec2<f32>(vec2(frostline_private_warmer(state), frostline_private_wetter(state))) / vec2(frostline_private_per_heat, 256.0);
    let afternoons = vec3(frostline_private_AFTERNOON_ON_LAND, frostline_private_AFTERNOON_ON_A_LAKE, frostline_private_AFTERNOON_AT_SEA);
    let word = frostline_private_word(textureLoad(ground, at, frostline_private_OVERLAY_LAYER, 0));
    let forcing = frostline_private_forcing(word);
    let overlaid = vec4(forcing.warmth, forcing.falling, frostline_private_overlay(word).y, forcing.blizzard);
    let overlay = vec4<f32>(overlaid) / vec4<f32>(vec4(frostline_private_DEGREE, frostline_private_MM_A_DAY, 255, 256));
    let celsius = f32(frostline_private_celsius(state)) / frostline_private_per_heat;
    return frostline_private_Lying(texel, amounts, vec4(air, afternoons[min(state.surface, 2)], celsius), overlay, u32(state.surface));
}

// `at` is in cells, and odd rows are shifted by `shift`.
fn frostline_private_between(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, cell: vec2<i32>, at: vec2<f32>, shift: f32) -> frostline_Conditions {
    var sum = frostline_private_Lying();
    var water = 0.0;
    let wraps = frostline_private_has_seam(sky);
    for (var corner = 0; corner < 4; corner++) {
        let row = i32(floor(at.y)) + (corner >> 1u);
        let x = at.x - shift * f32(row & 1);
        let other = vec2(i32(floor(x)) + (corner & 1), row);
        let weight = (1.0 - abs(x - f32(other.x))) * (1.0 - abs(at.y - f32(row)));
        let lying = frostline_private_lying(climate, ground, sky, frostline_private_around(climate, other, wraps));
        sum.texel += weight * lying.texel;
        sum.amounts += weight * lying.amounts;
        sum.air += weight * lying.air;
        sum.overlay += weight * lying.overlay;
        water += select(0.0, weight, lying.surface != frostline_LAND);
        sum.surface = select(sum.surface, lying.surface, all(other == cell));
    }
    // Ice reaches the shore at its full thickness, and mud the water's edge.
    sum.amounts /= vec4(1.0, 1.0, max(water, 0.0001), max(1.0 - water, 0.0001));
    // Across a seam the lattice goes on from the last cell to the first.
    let size = vec2<f32>(textureDimensions(climate));
    let x = at.x - 0.5 * shift;
    let inside = clamp(vec2(select(x, x - size.x * floor(x / size.x), wraps), at.y), vec2(0.0), size - vec2(f32(!wraps), 1.0));
    return frostline_private_conditions(sky, sum, inside, frostline_on_map(climate, frostline_private_around(climate, cell, wraps)));
}

// The lattice's position of a place that is given in cells, in whole points and a fraction.
fn frostline_private_on_lattice(sky: texture_2d<u32>, axis: i32, at: f32) -> f32 {
    let lattice = frostline_private_header(sky, axis);
    let of_cell = (lattice.x + u32(at) * lattice.y) >> (frostline_private_LATTICE_BITS - 8u);
    return f32(of_cell) / 256.0 + fract(at) * f32(lattice.y) / f32(1u << frostline_private_LATTICE_BITS);
}

fn frostline_private_conditions(sky: texture_2d<u32>, lying: frostline_private_Lying, at: vec2<f32>, on_map: bool) -> frostline_Conditions {
    if !on_map {
        return frostline_Conditions();
    }
    let point = vec2(frostline_private_on_lattice(sky, 0, at.x), frostline_private_on_lattice(sky, 1, at.y));
    let time = frostline_private_floats(sky, 3);
    let own = frostline_private_floats(sky, 6);
    // Temperature, precipitation and cloud.
    var air = vec3(frostline_private_floats(sky, 5), own.x);
    var wind = frostline_private_floats(sky, 7);
    var wind_from = own.y;
    if own.x < 0.0 {
        let tops = vec2<i32>(frostline_private_header(sky, 2));
        let share = vec3(fract(point), time.x);
        air = vec3(0.0);
        wind = vec2(0.0);
        for (var corner = 0; corner < 8; corner++) {
            let side = vec3(corner, corner >> 1u, corner >> 2u) & vec3(1);
            let weights = select(1.0 - share, share, side == vec3(1));
            let weight = weights.x * weights.y * weights.z;
            let words = bitcast<vec2<i32>>(textureLoad(sky, vec2<i32>(point) + side.xy + vec2(0, select(tops.x, tops.y, side.z == 1)), 0).xy);
            let values = vec3((words.x << 16u) >> 16u, (words.x >> 16u) & 0xffff, (words.y << 16u) >> 16u);
            air += weight * vec3<f32>(values) / vec3<f32>(vec3(frostline_private_DEGREE, frostline_private_MM_A_DAY, frostline_private_OVERCAST));
            wind += weight * vec2<f32>(vec2(words.y << 8u, words.y) >> vec2(24u)) / f32(frostline_private_METRE_A_SECOND);
        }
        air.y *= lying.air.y;
        wind_from = select(0.0, (degrees(atan2(-wind.x, wind.y)) + 360.0) % 360.0, any(wind != vec2(0.0)));
    }
    let blizzard = lying.overlay.w;
    let chilled = air.x + frostline_private_floats(sky, 4).x + lying.air.x + min(lying.overlay.x, 0.0);
    let aloft = chilled - max(chilled - f32(frostline_private_BLIZZARD_AIR) / frostline_private_per_heat, 0.0) * min(2.0 * blizzard, 1.0);
    let brought = lying.overlay.y + blizzard * f32(frostline_private_BLIZZARD_MM);
    let storm = max(brought, 0.0) / frostline_private_OVERCAST_STORM;
    let cloud = saturate(saturate(air.z) + storm);
    let thickness = select(air.z, 0.5 + (air.z - 0.5) * (1.0 + 3.0 * abs(air.z - 0.5)), own.x >= 0.0);
    let detail = frostline_private_header(sky, 10);
    let latitudes = frostline_private_floats(sky, 11);
    return frostline_Conditions(
        aloft + max(lying.overlay.x, 0.0) + lying.air.z * (1.0 - frostline_private_CLOUD_DAMPING * cloud) * time.y,
        max(air.y + brought, 0.0) * (1.0 - lying.overlay.z),
        saturate((f32(frostline_private_ALL_RAIN) - aloft * frostline_private_per_heat) / f32(frostline_private_SLEET)),
        cloud,
        length(wind) + frostline_private_BLIZZARD_WIND * blizzard,
        wind_from,
        lying.amounts.x,
        lying.amounts.y,
        lying.amounts.z,
        lying.amounts.w,
        lying.overlay.z,
        lying.air.w,
        lying.surface,
        frostline_private_unpack(lying.texel, at.y, true),
        mix(thickness, max(thickness, 2.5), saturate(storm / 4.0)),
        vec4(point * frostline_private_floats(sky, 12).x + frostline_private_floats(sky, 9), bitcast<f32>(detail.x), f32(detail.y & 0x7fffffffu)),
        saturate((32.0 - abs(latitudes.x + latitudes.y * point.y)) / 9.0),
    );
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
