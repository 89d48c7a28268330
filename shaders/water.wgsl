
// ---- Rivers, floods and puddles. `src/model/simulation/rivers/tables.rs` writes what these read, and `reading.rs` beside
// it is their twin. ----

// The water of a river at or near one place, on land. It is all zero where there is none.
struct frostline_Water {
    // How much of the ground it hides, in its bed or in a flood.
    cover: f32,
    // In metres. The depth is that of the flood, unless this is in the river's bed.
    depth: f32,
    width: f32,
    ice_cm: f32,
    // In metres a second, toward higher columns and rows. It is 0 in a flood.
    current: vec2<f32>,
}

// `pixel` is the side of a pixel, in cells. A river that is narrower is drawn that wide, but fainter. Floods glide from
// each tick's level to the next.
fn frostline_water(sky: texture_2d<u32>, now: frostline_Conditions, pixel: f32) -> frostline_Water {
    var water = frostline_Water();
    if frostline_private_header(sky, 14).z == 0u || !now.climate.on_map {
        return water;
    }
    let placing = frostline_private_floats(sky, 12);
    let at = placing.xy + now.private_place.xy * placing.zw;
    let metres = frostline_private_floats(sky, 13).w;
    let least = max(pixel * placing.z, 0.00001);
    // A river bends between its points, though never out of the cells that it runs through.
    let bend = vec2(frostline_noise(1.3 * at), frostline_noise(1.3 * at + 31.0)) - 0.5;
    let bent = at + 0.6 * min(placing.zw, vec2(0.5)) * bend;
    for (var near = 0; near < 9; near++) {
        let point = vec2<i32>(floor(at + 0.5)) + vec2(near % 3, near / 3) - 1;
        let entry = frostline_private_point(sky, point, 0);
        if entry.y == 0u {
            continue;
        }
        let reach = frostline_private_reach(sky, entry.z);
        let start = bent - vec2<f32>(point) - frostline_private_pair(entry.x);
        let way = frostline_private_pair(entry.y);
        let away = length(start - way * saturate(dot(start, way) / dot(way, way)));
        let width = bitcast<f32>(reach.x) * bitcast<f32>(entry.w);
        // Any more of a wide river is drawn as a flood.
        let half = min(0.5 * max(width / metres, 1.3 * least), 0.75);
        let cover = saturate((half - away) / least + 0.5) * saturate(3.5 * sqrt(width / metres / least));
        if cover > water.cover {
            let current = normalize(way) * f32(reach.w & 0xffffu) / 1000.0;
            water = frostline_Water(cover, bitcast<f32>(reach.y), width, f32(reach.w >> 16u) / 64.0, current);
        }
    }
    let flood = frostline_private_flood(sky, now.private_place, frostline_private_floats(sky, 2).y);
    let flooded = smoothstep(0.0, 0.04, flood.x);
    if flooded > water.cover {
        water = frostline_Water(flooded, flood.x, 0.0, flood.y, vec2(0.0));
    }
    return water;
}

// As `frostline_ice_cover`, for that water.
fn frostline_water_ice_cover(water: frostline_Water, grain: vec2<f32>) -> f32 {
    return frostline_private_floes(water.ice_cm, grain);
}

// How much of the ground puddles hide. They fill the same dips after every rain. `grain` is as for `frostline_snow_cover`.
fn frostline_puddle_cover(now: frostline_Conditions, grain: vec2<f32>) -> f32 {
    let dips = 0.7 * frostline_noise(0.6 * grain + 53.0) + 0.3 * frostline_noise(1.7 * grain + 11.0);
    return smoothstep(0.0, 0.04, 0.75 * sqrt(now.puddles) - dips);
}

// The colour of that water over ground of the colour `bed`, without its ice. It is clear in the shallows, and white in rapids.
fn frostline_water_colour(water: frostline_Water, bed: vec3<f32>) -> vec3<f32> {
    let deep = mix(0.6 * bed, vec3(0.04, 0.17, 0.32), 0.75 + 0.25 * smoothstep(0.0, 0.8, water.depth));
    return mix(deep, vec3(0.4, 0.55, 0.62), 0.4 * smoothstep(1.3, 3.0, length(water.current)));
}

// ---- Their helpers, which may change. ----

fn frostline_private_pair(word: u32) -> vec2<f32> {
    return vec2<f32>(bitcast<vec2<i32>>(vec2(word << 16u, word)) >> vec2(16u)) / frostline_private_PER_POINT;
}

fn frostline_private_point(sky: texture_2d<u32>, point: vec2<i32>, texel: i32) -> vec4<u32> {
    let listed = bitcast<vec4<i32>>(frostline_private_header(sky, 14));
    let at = clamp(point - listed.xy, vec2(0), listed.zw - 1);
    return frostline_private_entry(sky, frostline_private_header(sky, 4).w, 2 * (at.y * listed.z + at.x) + texel);
}

fn frostline_private_reach(sky: texture_2d<u32>, word: u32) -> vec4<u32> {
    return frostline_private_entry(sky, frostline_private_header(sky, 13).z, max(i32(word & 0xffffu) - 1, 0));
}

// The metres of flood at a column, a row and a height, which are below 0 on dry ground; and the cm of its river's ice.
// `glide` is from 0 for a tick ago to 1 for now.
fn frostline_private_flood(sky: texture_2d<u32>, place: vec3<f32>, glide: f32) -> vec2<f32> {
    if frostline_private_header(sky, 14).z == 0u {
        return vec2(-frostline_private_DRIEST, 0.0);
    }
    let placing = frostline_private_floats(sky, 12);
    let at = placing.xy + place.xy * placing.zw;
    var sum = vec2(0.0);
    var deepest = vec2(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let side = vec2(corner & 1, corner >> 1u);
        let weights = select(1.0 - fract(at), fract(at), side == vec2(1));
        let entry = frostline_private_point(sky, vec2<i32>(floor(at)) + side, 1);
        let first = frostline_private_reach(sky, entry.y);
        let great = frostline_private_reach(sky, entry.z);
        let rises = vec2<f32>(entry.yz >> vec2(16u)) / 1000.0;
        let levels = vec2(first.z, great.z);
        let over = mix(vec2<f32>(levels & vec2(0xffffu)), vec2<f32>(levels >> vec2(16u)), glide) / 1000.0 - rises;
        let within = (bitcast<f32>(great.x) - bitcast<f32>(entry.w)) / 2.0;
        let wet = max(max(over.x, over.y), min(bitcast<f32>(great.y) - rises.y, frostline_private_SHELVING * within));
        let depth = select(max(wet, -frostline_private_DRIEST), -frostline_private_DRIEST, entry.y == 0u);
        deepest = select(deepest, vec2(depth, f32(select(great.w, first.w, depth == over.x) >> 16u) / 64.0), depth > deepest.x);
        sum += weights.x * weights.y * vec2(depth, bitcast<f32>(entry.x) - place.z);
    }
    var flood = vec2(sum.x + min(sum.y, 0.0), deepest.y);
    // A river's own cells, where a point has many.
    for (var near = 0; near < select(0, 9, any(placing.zw < vec2(1.0))); near++) {
        let point = vec2<i32>(floor(at + 0.5)) + vec2(near % 3, near / 3) - 1;
        let course = frostline_private_point(sky, point, 0);
        if course.y != 0u {
            let bank = frostline_private_point(sky, point, 1).y;
            let reach = frostline_private_reach(sky, bank);
            let start = (at - vec2<f32>(point) - frostline_private_pair(course.x)) / placing.zw;
            let way = frostline_private_pair(course.y) / placing.zw;
            let away = length(start - way * saturate(dot(start, way) / dot(way, way)));
            let depth = (mix(f32(reach.z & 0xffffu), f32(reach.z >> 16u), glide) - f32(bank >> 16u)) / 1000.0
                * saturate((frostline_private_BESIDE_A_COURSE - away) / (frostline_private_BESIDE_A_COURSE - frostline_private_ON_A_COURSE));
            flood = select(flood, vec2(depth, f32(reach.w >> 16u) / 64.0), depth > max(flood.x, 0.0));
        }
    }
    return flood;
}
