
// ---- The simulation. Its lookups take three textures: `ClimateData`'s `texture`, `ground_texture` and
// `sky_texture`. ----

const frostline_LAND: u32 = u32(frostline_private_DRY_LAND);
const frostline_LAKE: u32 = u32(frostline_private_FRESH_WATER);
const frostline_SEA: u32 = u32(frostline_private_SALT_WATER);

// The names of the weather, as in Rust's `WeatherKind`.
const frostline_CLEAR: u32 = 0u;
const frostline_CLOUDY: u32 = 1u;
const frostline_OVERCAST: u32 = 2u;
const frostline_FOG: u32 = 3u;
const frostline_RAIN: u32 = 4u;
const frostline_SLEET: u32 = 5u;
const frostline_SNOW: u32 = 6u;
const frostline_STORM: u32 = 7u;
const frostline_BLIZZARD: u32 = 8u;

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
    humidity: f32,
    fog: f32,
    thunder: f32,
    felt_celsius: f32,
    sun_height: f32,
    sun_bearing: f32,
    day_hours: f32,
    local_time: f32,
    warmer_celsius: f32,
    precipitation_scale: f32,
    sunlight: f32,
    snow_packing: f32,
    soil_water: f32,
    leaves: f32,
    autumn_leaves: f32,
    parched: f32,
    growth: f32,
    puddles: f32,
    flood_cm: f32,
    // `frostline_CLEAR`, `frostline_RAIN` and so on.
    kind: u32,
    // `frostline_LAND`, `frostline_LAKE` or `frostline_SEA`.
    surface: u32,
    // For the functions that take one. Its `snow_depth` glides from each tick's value to the next.
    climate: frostline_Climate,
    // It goes past 0 and 1, so that detail leaves a clear sky clear and an overcast one overcast.
    private_cloud: f32,
    // Where this is among the fine detail of the clouds, how far that has drifted, and when it repeats.
    private_detail: vec4<f32>,
    private_trades: f32,
    // The leaves that there would be with no drought.
    private_in_leaf: f32,
    // Where this is, in cells, and its height in metres.
    private_place: vec3<f32>,
    // Where it is on the lattice, and what its climate adds to the normal year's °C and multiplies its rain by.
    private_usual: vec4<f32>,
}

fn frostline_conditions_at_cell(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, cell: vec2<i32>) -> frostline_Conditions {
    let at = frostline_private_around(climate, cell, frostline_private_has_seam(sky));
    let lying = frostline_private_lying(climate, ground, sky, at);
    return frostline_private_conditions(ground, sky, lying, vec2<f32>(at), frostline_on_map(climate, at));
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
    let overlay = textureLoad(ground, at, select(frostline_private_CLASSIC_LAYER, frostline_private_OVERLAY_LAYER, is_simulated), frostline_private_MIP);
    return select(0.0, overlay[frostline_private_SHELTER_CHANNEL], all(at == cell));
}

// ---- Helpers of the simulation's functions, which may change. ----

// What one cell gives, in a form that can be blended.
struct frostline_private_Lying {
    texel: vec4<f32>,
    // Snow depth, snow water, ice and wetness.
    amounts: vec4<f32>,
    // How much colder it is than sea level, its painted warmth, its share of the day's swing, and its own temperature.
    air: vec4<f32>,
    // Its height in metres, what its surface multiplies the wind by, its share of land, and how packed its snow is.
    lie: vec4<f32>,
    // On land: its soil's water, the share of its leaves that is out and has not turned, the share that has turned, and how
    // parched it is.
    plants: vec4<f32>,
    // What multiplies its rain: at sea level, more for its height, and more for the hills around.
    wetter: vec3<f32>,
    // The warmth and precipitation of its influences, its shelter, and its blizzard.
    overlay: vec4<f32>,
    surface: u32,
}

// The sky's first row holds these texels:
//   0     the lattice's start and pitch, across and down
//   1     the first rows of this tick's lattice and the next's; the place of row 0 in the order that rows take a tick,
//         and the number of places
//   2     how much of the tick has passed; how far the rows have got through theirs; the anomaly in °C; `overhead`
//   3     the lattice's origin among the detail of the clouds, how far that has drifted, and its size for each interval
//   4     the detail's period, whose top two bits say that the map has a seam, and that its wind follows the latitude;
//         the side of a cell in metres; the first row of the margin, or 0; that of the rivers' points
//   5, 6  cell 0's `place`, and `sides`, which with `overhead` are Rust's `Daylight`; the least and the greatest °C
//   7-10  a game's own weather, as Rust's `Blend`
//   11    the relief's width and height, or 0; its first row; whether it wraps
//   12    where cell 0 lies on it, and the points in a cell
//   13    its lowest and highest metres; the first row of the rivers' reaches; the metres between its points
//   14    the first of the rivers' points, and how many there are across and down, or 0
//   15    the first row of the lattice's normal years, and how many there are across
fn frostline_private_header(sky: texture_2d<u32>, at: i32) -> vec4<u32> {
    return frostline_private_sky(sky, vec2(at, 0));
}

// Nothing but these two touches the sky's texture, so that GLSL and HLSL can have others for a sky that is kept as bytes.
fn frostline_private_sky(sky: texture_2d<u32>, at: vec2<i32>) -> vec4<u32> {
    return textureLoad(sky, at, frostline_private_MIP);
}

fn frostline_private_sky_width(sky: texture_2d<u32>) -> i32 {
    return i32(textureDimensions(sky).x);
}

// One texel of a table that starts at a row of the sky.
fn frostline_private_entry(sky: texture_2d<u32>, top: u32, at: i32) -> vec4<u32> {
    let width = frostline_private_sky_width(sky);
    return frostline_private_sky(sky, vec2(at % width, i32(top) + at / width));
}

fn frostline_private_has_seam(sky: texture_2d<u32>) -> bool {
    return frostline_private_header(sky, 4).x >= 0x80000000u;
}

fn frostline_private_floats(sky: texture_2d<u32>, at: i32) -> vec4<f32> {
    return bitcast<vec4<f32>>(frostline_private_header(sky, at));
}

// The climate's texel, with the snow of exactly one tick ago. So the line where rows are taking a tick cannot be seen.
fn frostline_private_gliding(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, cell: vec2<i32>) -> vec4<f32> {
    let at = clamp(cell, vec2(0), vec2<i32>(textureDimensions(climate)) - 1);
    return frostline_private_glided(sky, frostline_private_texel(climate, at), frostline_private_load(ground, at), at.y);
}

fn frostline_private_glided(sky: texture_2d<u32>, texel: vec4<f32>, state: frostline_private_Ground, row: i32) -> vec4<f32> {
    let sweep = frostline_private_header(sky, 1).zw;
    let along = (sweep.x + u32(row)) % (2u * sweep.y);
    let tick = frostline_private_MOMENTS_A_TICK;
    let turn = (min(along, 2u * sweep.y - 1u - along) + 1u) * tick / sweep.y;
    let since = (u32(frostline_private_floats(sky, 2).y * f32(tick)) - turn) % tick;
    return vec4(texel.rg, mix(f32(state.snow_before) / frostline_private_per_snow_before, texel.b, f32(since) / f32(tick)), texel.a);
}

fn frostline_private_lying(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, cell: vec2<i32>) -> frostline_private_Lying {
    let at = clamp(cell, vec2(0), vec2<i32>(textureDimensions(climate)) - 1);
    let state = frostline_private_load(ground, at);
    let texel = frostline_private_glided(sky, frostline_private_texel(climate, at), state, at.y);
    let units = vec4(frostline_private_per_depth, frostline_private_per_water, f32(frostline_private_ICE_CM), frostline_private_per_wetness);
    let amounts = vec4<f32>(vec4(state.depth, state.water, frostline_private_ice(state), state.wetness)) / units;
    let air = vec2<f32>(vec2(frostline_private_colder(state), frostline_private_painted_heat(state))) / frostline_private_per_heat;
    let surface = select(state.surface, frostline_private_FRESH_WATER, state.surface == frostline_private_RUNNING_WATER);
    let swings = vec3(1.0, frostline_private_SWING_ON_A_LAKE, frostline_private_SWING_AT_SEA);
    let wetter = vec3<f32>(frostline_private_wetter(state)) / 256.0;
    let word = frostline_private_word(textureLoad(ground, at, frostline_private_OVERLAY_LAYER, frostline_private_MIP));
    let forcing = frostline_private_forcing(word);
    let overlaid = vec4(forcing.warmth, forcing.falling, frostline_private_overlay(word).y, forcing.blizzard);
    let overlay = vec4<f32>(overlaid) / vec4<f32>(vec4(frostline_private_DEGREE, frostline_private_MM_A_DAY, 255, 256));
    let celsius = f32(frostline_private_celsius(state)) / frostline_private_per_heat;
    let winds = vec3(1.0, frostline_private_WIND_ON_A_LAKE, frostline_private_WIND_AT_SEA);
    let height = f32(frostline_private_height_of_top(state)) / frostline_private_per_height;
    let lie = vec4(height, winds[surface], f32(frostline_private_is_land(state)), f32(frostline_private_packing(state)) / 255.0);
    return frostline_private_Lying(texel, amounts, vec4(air, swings[surface], celsius), lie, lie.z * frostline_private_plants(state), wetter, overlay, u32(surface));
}

fn frostline_private_plants(state: frostline_private_Ground) -> vec4<f32> {
    let soil = f32(state.soil) / frostline_private_per_soil;
    let starts = vec3(frostline_private_UNFOLDING, frostline_private_TURNING, frostline_private_FALLING);
    let by = saturate(vec3<f32>(state.stage - starts) / vec3<f32>(vec3(frostline_private_IN_LEAF, frostline_private_TURNED, 256) - starts));
    let parched = saturate((frostline_private_WILTING - soil) / (frostline_private_WILTING - frostline_private_WILTED));
    return vec4(soil, by.x - by.y, max(by.y - by.z, 0.0), parched);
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
        sum.lie += weight * lying.lie;
        sum.plants += weight * lying.plants;
        sum.wetter += weight * lying.wetter;
        sum.overlay += weight * lying.overlay;
        water += select(0.0, weight, lying.surface != frostline_LAND);
        sum.surface = select(sum.surface, lying.surface, all(other == cell));
    }
    // Ice reaches the shore at its full thickness, and mud and plants the water's edge.
    sum.amounts /= vec4(1.0, 1.0, max(water, 0.0001), max(1.0 - water, 0.0001));
    sum.plants /= max(1.0 - water, 0.0001);
    // Across a seam the lattice goes on from the last cell to the first.
    let size = vec2<f32>(textureDimensions(climate));
    let x = at.x - 0.5 * shift;
    let inside = clamp(vec2(select(x, x - size.x * floor(x / size.x), wraps), at.y), vec2(0.0), size - vec2(f32(!wraps), 1.0));
    return frostline_private_conditions(ground, sky, sum, inside, frostline_on_map(climate, frostline_private_around(climate, cell, wraps)));
}

// The lattice's position of a place that is given in cells, in whole points and a fraction.
fn frostline_private_on_lattice(lattice: vec2<u32>, at: f32) -> f32 {
    let of_cell = (lattice.x + u32(at) * lattice.y) >> (frostline_private_LATTICE_BITS - 8u);
    return f32(of_cell) / 256.0 + fract(at) * f32(lattice.y) / f32(1u << frostline_private_LATTICE_BITS);
}

// The twin of Rust's `Reading`: temperature, precipitation, cloud and wind across; then wind down, swing, humidity and unrest.
fn frostline_private_reading(sky: texture_2d<u32>, point: vec2<f32>) -> mat2x4<f32> {
    let tops = vec2<i32>(frostline_private_header(sky, 1).xy);
    let share = vec3(fract(point), frostline_private_floats(sky, 2).x);
    var low = vec4(0.0);
    var high = vec4(0.0);
    for (var corner = 0; corner < 8; corner++) {
        let side = vec3(corner, corner >> 1u, corner >> 2u) & vec3(1);
        let weights = select(1.0 - share, share, side == vec3(1));
        let weight = weights.x * weights.y * weights.z;
        let words = bitcast<vec4<i32>>(frostline_private_sky(sky, vec2<i32>(point) + side.xy + vec2(0, select(tops.x, tops.y, side.z == 1))));
        low += weight * vec4<f32>((words << vec4(16u)) >> vec4(16u));
        high += weight * vec4<f32>((words >> vec4(16u)) & vec4(0xffff, -1, -1, -1));
    }
    return mat2x4(
        vec4(low.x, high.x, low.y, high.y) / vec4<f32>(vec4(frostline_private_DEGREE, frostline_private_MM_A_DAY, frostline_private_WHOLE, frostline_private_METRE_A_SECOND)),
        vec4(low.z, high.z, low.w, high.w) / vec4<f32>(vec4(frostline_private_METRE_A_SECOND, frostline_private_DEGREE, frostline_private_WHOLE, frostline_private_WHOLE)),
    );
}

// The twin of `src/model/simulation/sky/sun.rs`.
struct frostline_private_Sun {
    way: vec3<f32>,
    height: f32,
    bearing: f32,
    day_hours: f32,
    time: f32,
    strength: f32,
    north: f32,
}

fn frostline_private_bearing(right: f32, up: f32) -> f32 {
    return select(0.0, (degrees(atan2(right, up)) + 360.0) % 360.0, right != 0.0 || up != 0.0);
}

fn frostline_private_sun(sky: texture_2d<u32>, at: vec2<f32>) -> frostline_private_Sun {
    let daylight = frostline_private_floats(sky, 5);
    let sides = frostline_private_floats(sky, 6).xy;
    let overhead = frostline_private_floats(sky, 2).w;
    let time = fract(daylight.x + daylight.y * at.x);
    let north = daylight.z + daylight.w * at.y;
    let hour = 6.2831853 * (time - 0.5);
    let circle = sqrt(max(1.0 - overhead * overhead, 0.0));
    let middle = sin(north) * overhead;
    let reach = max(cos(north) * circle, 0.000001);
    let way = vec3(vec2(-circle * sin(hour), circle * sin(north) * cos(hour) - overhead * cos(north)) * sides, middle + reach * cos(hour));
    return frostline_private_Sun(
        way,
        degrees(asin(clamp(way.z, -1.0, 1.0))),
        frostline_private_bearing(way.x, -way.y),
        24.0 / 3.1415927 * acos(clamp(-middle / reach, -1.0, 1.0)),
        time,
        sqrt(max(max(middle + reach, 0.0) - max(middle - reach, 0.0), 0.0)),
        degrees(north),
    );
}

// This and the four after it are the twins of `src/model/simulation/conditions.rs`.
fn frostline_private_conditions(ground: texture_2d_array<f32>, sky: texture_2d<u32>, lying: frostline_private_Lying, at: vec2<f32>, on_map: bool) -> frostline_Conditions {
    var now = frostline_Conditions();
    if !on_map {
        return now;
    }
    let lattice = frostline_private_header(sky, 0);
    let point = vec2(frostline_private_on_lattice(lattice.xy, at.x), frostline_private_on_lattice(lattice.zw, at.y));
    let reading = frostline_private_reading(sky, point);
    let sun = frostline_private_sun(sky, at);
    let shares = frostline_private_floats(sky, 7);
    let own = frostline_private_floats(sky, 8);
    let ours = 1.0 - shares.x;
    // The wind across and down, the swing and the humidity.
    let higher = 1.0 + frostline_private_WIND_PER_METRE * max(lying.lie.x, 0.0);
    let air = vec4(vec2(reading[0].w, reading[1].x) * higher, reading[1].yz) * ours + frostline_private_floats(sky, 9);
    let warmth = lying.overlay.x;
    let blizzard = lying.overlay.w;

    let brought = lying.overlay.y + blizzard * f32(frostline_private_BLIZZARD_MM);
    let falling = max((reading[0].y * ours + own.y + own.z) * dot(lying.wetter, vec3(1.0, 1.0 - shares.z, ours)) * saturate(1.0 - 2.0 * blizzard) + brought, 0.0);
    let overcast = saturate(brought / frostline_private_OVERCAST_STORM);

    let limits = frostline_private_floats(sky, 6).zw;
    let mean = reading[0].x * (1.0 - shares.y) + own.x + frostline_private_floats(sky, 2).z - lying.air.x;
    let chilled = min(max(mean, limits.x), limits.y) + lying.air.y + min(warmth, 0.0);
    let frozen = chilled - max(chilled - f32(frostline_private_BLIZZARD_AIR) / frostline_private_per_heat, 0.0) * min(2.0 * blizzard, 1.0);
    let afternoon = cos(6.2831853 * (sun.time - frostline_private_WARMEST_TIME));
    let daily = air.z * lying.air.z * (1.0 - frostline_private_CLOUD_DAMPING * overcast) * sun.strength * afternoon;

    now.precipitation_mm_per_day = falling * (1.0 - lying.overlay.z);
    now.snow_share = saturate((f32(frostline_private_ALL_RAIN) - (frozen + daily) * frostline_private_per_heat) / f32(frostline_private_SLEET));
    now.cloud = min(saturate(reading[0].z) * ours + own.w + overcast, 1.0);
    let open_wind = select(0.0, length(air.xy), length(air.xy) > 0.0001) + frostline_private_BLIZZARD_WIND * blizzard;
    let prominence = select(0.0, lying.lie.x - frostline_private_afar(sky, at, 16u), frostline_private_has_relief(sky));
    let lee = frostline_private_horizon(ground, sky, at, lying.lie.x, -air.xy / max(length(air.xy), 1e-9), frostline_private_LEAST_LEE, frostline_private_LEE_STRIDE);
    now.wind = open_wind * lying.lie.y * (1.0 + frostline_private_CREST_WIND * prominence / (abs(prominence) + frostline_private_CREST_METRES))
        / (1.0 + (lee - frostline_private_LEAST_LEE) / frostline_private_HALF_LEE) * (1.0 - lying.overlay.z);
    now.wind_from = frostline_private_bearing(-air.x, air.y);
    now.snow_cm = lying.amounts.x;
    now.snow_water_mm = lying.amounts.y;
    now.ice_cm = lying.amounts.z;
    now.wetness = lying.amounts.w;
    now.shelter = lying.overlay.z;
    now.ground_celsius = lying.air.w;
    let hollow = max(-prominence, 0.0) / (abs(prominence) + frostline_private_POOL_METRES);
    let is_still = saturate(1.5 - 1.5 * open_wind / frostline_private_STIRRING) * (1.0 - now.cloud) * max(-afternoon, 0.0);
    let pooled = frostline_private_POOL_CELSIUS * hollow * is_still * lying.air.z;
    let damp = air.w * exp2((pooled - daily) / frostline_private_DOUBLING);
    let in_pool = saturate((damp - 0.8) / 0.3) * saturate((pooled - 0.5) / 2.0);
    let mist = saturate(-reading[1].w - sun.strength * (afternoon + 1.0));
    let open_fog = (max(mist, in_pool) * ours + shares.w) * max(1.0 - blizzard, 0.0);
    now.fog = max(open_fog, in_pool);
    let strength = saturate(sun.way.z / frostline_private_PENUMBRA) * (1.0 - frostline_private_CLOUD_SHADE * now.cloud) * (1.0 - now.fog);
    var facing = 0.0;
    if strength > 0.0 {
        facing = frostline_private_facing(ground, sky, at, lying.lie, sun.way) * (1.0 - lying.overlay.z);
    }
    now.celsius = frozen + daily + max(warmth, 0.0) - pooled + frostline_private_SUN_WARMTH * strength * (facing - sun.way.z);
    now.sunlight = strength * facing;
    now.snow_packing = lying.lie.w;
    let humidity = max(damp, max(0.92 * min(falling, 1.0), now.fog));
    now.humidity = min(humidity, 1.0) * exp2(-max(warmth, 0.0) / frostline_private_DOUBLING);
    now.fog *= 1.0 - lying.overlay.z;
    now.thunder = max(reading[1].w, 0.0) * ours + frostline_private_floats(sky, 10).x;
    now.felt_celsius = frostline_private_felt(now.celsius, now.wind, now.humidity);
    now.sun_height = sun.height;
    now.sun_bearing = sun.bearing;
    now.day_hours = sun.day_hours;
    now.local_time = sun.time;
    now.warmer_celsius = lying.air.y;
    now.precipitation_scale = lying.wetter.x;
    now.kind = frostline_private_kind(now, falling, open_wind, open_fog);
    now.surface = lying.surface;
    now.climate = frostline_private_unpack(lying.texel, at.y, true);

    let past_half = own.w / max(shares.x, 0.0001) - 0.5;
    let thickness = mix(reading[0].z, 0.5 + past_half * (1.0 + 3.0 * abs(past_half)), shares.x);
    let detail = frostline_private_floats(sky, 3);
    let period = frostline_private_header(sky, 4).x;
    now.private_cloud = mix(thickness, max(thickness, 2.5), saturate(brought / (4.0 * frostline_private_OVERCAST_STORM)));
    now.private_detail = vec4(point * detail.w + detail.xy, detail.z, f32(period & 0x3fffffffu));
    now.private_trades = select(0.0, saturate((32.0 - abs(sun.north)) / 9.0), (period & 0x40000000u) != 0u);
    now.private_usual = vec4(point, lying.air.y - lying.air.x, dot(lying.wetter, vec3(1.0)));
    now.private_place = vec3(at, lying.lie.x);
    now.flood_cm = select(0.0, 100.0 * max(frostline_private_flood(sky, now.private_place, 1.0).x, 0.0), now.surface == frostline_LAND);
    return frostline_private_with_plants(ground, sky, now, lying.plants, frozen + max(warmth, 0.0));
}

fn frostline_private_with_plants(ground: texture_2d_array<f32>, sky: texture_2d<u32>, before: frostline_Conditions, plants: vec4<f32>, mean: f32) -> frostline_Conditions {
    var now = before;
    let is_land = now.surface == frostline_LAND;
    now.soil_water = select(1.0, plants.x, is_land);
    now.private_in_leaf = plants.y;
    now.leaves = plants.y * (1.0 - plants.w);
    now.autumn_leaves = plants.z;
    now.parched = plants.w;
    let warm = (mean - frostline_private_GROWS_ABOVE) / (frostline_private_GROWS_BEST - frostline_private_GROWS_ABOVE);
    let cool = (frostline_private_SCORCHED - mean) / (frostline_private_SCORCHED - frostline_private_TOO_HOT);
    let watered = saturate((plants.x - frostline_private_WILTED) / (frostline_private_WATERED - frostline_private_WILTED));
    let unburied = saturate(1.0 - (now.snow_cm + now.flood_cm) / frostline_private_BURIED);
    now.growth = saturate(min(warm, cool)) * watered * unburied * saturate(now.ground_celsius / 2.0) * f32(is_land);
    now.puddles = frostline_private_MOST_PUDDLES * saturate((now.wetness - frostline_private_PUDDLING) / (1.0 - frostline_private_PUDDLING))
        * saturate(1.0 - now.snow_cm / frostline_private_BURIED);
    if now.puddles > 0.0 {
        now.puddles *= saturate(1.0 - length(frostline_private_slope(ground, sky, now.private_place.xy)) / frostline_private_TOO_STEEP);
    }
    return now;
}

fn frostline_private_kind(now: frostline_Conditions, falling: f32, wind: f32, fog: f32) -> u32 {
    let is_windy = wind >= frostline_private_STORM_WIND;
    let of_rain = select(select(frostline_RAIN, frostline_SLEET, now.snow_share >= 0.1), frostline_STORM, is_windy || now.thunder > 0.5);
    let of_wet = select(of_rain, select(frostline_SNOW, frostline_BLIZZARD, is_windy), now.snow_share >= 0.9);
    let of_cloud = select(select(frostline_CLEAR, frostline_CLOUDY, now.cloud > 0.3), frostline_OVERCAST, now.cloud > 0.85);
    return select(select(of_cloud, frostline_FOG, fog > 0.5), of_wet, falling > frostline_private_TRACE);
}

fn frostline_private_facing(ground: texture_2d_array<f32>, sky: texture_2d<u32>, at: vec2<f32>, lie: vec4<f32>, way: vec3<f32>) -> f32 {
    let slope = frostline_private_slope(ground, sky, at) * lie.z;
    let level = max(length(way.xy), 0.001);
    let hidden = frostline_private_horizon(ground, sky, at, lie.x, way.xy / level, way.z / level, frostline_private_SHADE_STRIDE) - way.z / level;
    return max(way.z - dot(slope, way.xy), 0.0) * inverseSqrt(1.0 + dot(slope, slope)) * saturate(1.0 - hidden / frostline_private_PENUMBRA);
}

fn frostline_private_felt(celsius: f32, wind: f32, humidity: f32) -> f32 {
    let chill = 13.12 - 0.3785 * celsius + (0.3965 * celsius - 11.37) * pow(3.6 * max(wind, 0.1), 0.16);
    let t = min(celsius, 50.0);
    let h = 100.0 * humidity;
    let heat = -8.7847 + t * (0.611394 - 0.0123081 * t)
        + h * (2.338549 + t * (-0.146116 + 0.00221173 * t))
        + h * h * (-0.0164248 + t * (0.00072546 - 0.000003582 * t));
    return celsius + min(chill, 0.0) * saturate((15.0 - celsius) / 5.0) + min(heat, 25.0) * saturate((celsius - 24.0) / 3.0);
}
