// The picture that `Preview` draws. It is compiled after library.wgsl, and takes its snow, ice and
// foliage from there, as a game's material would. `preview_classic.wgsl` or `preview_simulation.wgsl` follows
// it, with what differs between the models.

struct Frame {
    // The position at the picture's top left corner. A square is one unit across, and a hex has radius 1.
    corner: vec2<f32>,
    units_per_pixel: f32,
    // Multiplies the rise in levels per cell, to give the slope that is shaded.
    relief: f32,
    season: frostline_Season,
    // 0 for squares, 1 for hexes.
    hex: u32,
    // 0 for the landscape, 1 to 4 for that channel of the climate texture, and then the fields of the conditions.
    show: u32,
    // The map's lowest and highest levels, which scale the colours of deep water and bare rock.
    deepest: f32,
    highest: f32,
    // 1 if the map's east edge meets its west.
    seam: u32,
    // Colours, each with its value in `w`. The last repeats to fill the array.
    legend: array<vec4<f32>, 8>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var climate: texture_2d<f32>;
// The height map, in levels.
@group(0) @binding(2) var terrain: texture_2d<f32>;
@group(0) @binding(3) var ground_layers: texture_2d_array<f32>;

const FIRST_FIELD: u32 = 5u;
const SUN: vec3<f32> = vec3(-0.53, -0.53, 0.66);
const BACKDROP: vec3<f32> = vec3(0.006, 0.008, 0.012);

@vertex
fn cover_the_picture(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn cell_under(position: vec2<f32>) -> vec2<i32> {
    return select(frostline_square_cell(position, 1.0), frostline_hex_cell(position, 1.0), frame.hex != 0u);
}

fn around(cell: vec2<i32>) -> vec2<i32> {
    return frostline_private_around(terrain, cell, frame.seam != 0u);
}

// The position for noise, scaled with the zoom so that its specks stay a few pixels across.
fn grain_at(position: vec2<f32>) -> vec2<f32> {
    var at = position;
    if frame.seam != 0u {
        // It goes out and back, to end where it began. The slant hides that the way back is a mirror image.
        let width = f32(textureDimensions(terrain).x);
        let laps = position.x / width + vec2(0.0, 0.25);
        at = vec2(0.0, position.y) + abs(laps - round(laps)) * width * vec2(1.0, 0.5);
    }
    return at / exp2(round(log2(frame.units_per_pixel * 3.0)));
}

fn level_of(cell: vec2<i32>) -> f32 {
    return textureLoad(terrain, clamp(around(cell), vec2(0), vec2<i32>(textureDimensions(terrain)) - 1), 0).r;
}

// A cell's level, and the slope of the surface there; the sea is flat.
fn ground_of(cell: vec2<i32>) -> vec3<f32> {
    let ahead = vec2(level_of(cell + vec2(1, 0)), level_of(cell + vec2(0, 1)));
    let behind = vec2(level_of(cell - vec2(1, 0)), level_of(cell - vec2(0, 1)));
    return vec3(level_of(cell), (max(ahead, vec2(0.0)) - max(behind, vec2(0.0))) * 0.5);
}

fn ground_between(position: vec2<f32>) -> vec3<f32> {
    let cell = vec2<i32>(floor(position - 0.5));
    let weight = fract(position - 0.5);
    let above = mix(ground_of(cell), ground_of(cell + vec2(1, 0)), weight.x);
    return mix(above, mix(ground_of(cell + vec2(0, 1)), ground_of(cell + 1), weight.x), weight.y);
}

// `ice` is how much of it is hidden, from 0 to 1.
fn water(here: frostline_Climate, level: f32, ice: f32, grain: vec2<f32>) -> vec3<f32> {
    let depth = clamp(level / frame.deepest, 0.0, 1.0);
    let shallows = mix(vec3(0.035, 0.16, 0.27), vec3(0.03, 0.27, 0.36), here.effective_temperature);
    let open = mix(shallows, vec3(0.004, 0.022, 0.085), pow(depth + 0.0001, 0.42));
    return mix(open, mix(vec3(0.46, 0.62, 0.75), vec3(0.62, 0.75, 0.85), here.snow_depth) + 0.04 * frostline_noise(grain), ice);
}

fn land(now: frostline_Conditions, lush: f32, ground: vec3<f32>, grain: vec2<f32>) -> vec3<f32> {
    let here = now.climate;
    let slope = ground.yz * frame.relief;
    let normal = normalize(vec3(-slope, 1.0));
    let wet = lush + 0.06 * (frostline_noise(grain) - 0.5);

    let soil = mix(vec3(0.52, 0.3, 0.13), vec3(0.56, 0.43, 0.22), smoothstep(0.02, 0.22, wet));
    let grass = mix(vec3(0.2, 0.22, 0.06), vec3(0.09, 0.19, 0.035), smoothstep(0.3, 0.55, wet));
    let green = mix(grass, vec3(0.025, 0.11, 0.025), smoothstep(0.5, 0.95, wet));
    let seasonal = in_season(now, green, wet);
    let petals = seasonal.w * smoothstep(0.62, 0.9, frostline_noise(grain * 1.7));
    let plants = mix(seasonal.rgb, vec3(0.8, 0.52, 0.58), 0.35 * petals);
    var surface = mix(soil, plants, smoothstep(0.2, 0.4, wet));

    let barren = smoothstep(0.45, 1.0, ground.x / frame.highest) * (1.0 - smoothstep(0.25, 0.45, here.temperature));
    surface = mix(surface, vec3(0.2, 0.17, 0.15), max(0.8 * barren, 0.6 * smoothstep(0.9, 2.0, length(slope))));
    surface = frostline_wet_ground(now, surface);
    // The relief is exaggerated for the eye, so snow sheds by a gentler slope.
    let up = inverseSqrt(1.0 + 0.3 * dot(slope, slope));
    surface = mix(surface, frostline_trodden_snow(now, vec3(0.84, 0.86, 0.89)), frostline_snow_cover(here, up, grain));

    let sun = max(dot(normal, SUN), 0.0) / SUN.z;
    return surface * (vec3(0.22, 0.27, 0.37) + vec3(0.78, 0.73, 0.63) * sun);
}

fn false_colour(value: f32) -> vec3<f32> {
    var colour = frame.legend[0].rgb;
    for (var at = 1; at < 8; at++) {
        let low = frame.legend[at - 1].w;
        colour = mix(colour, frame.legend[at].rgb, saturate((value - low) / max(frame.legend[at].w - low, 0.001)));
    }
    return colour;
}

fn one_channel(here: frostline_Climate) -> vec3<f32> {
    return false_colour(vec4(here.temperature, here.moisture, here.snow_depth, here.effective_temperature)[frame.show - 1u]);
}

// 0 in the middle of a hex, and 1 along its edges.
fn hex_edge(position: vec2<f32>, cell: vec2<i32>) -> f32 {
    let inside = abs(position - frostline_hex_center(cell, 1.0));
    return smoothstep(0.76, 0.86, max(inside.x, dot(inside, vec2(0.5, 0.866))));
}

// Cells are not blended and water is not dimmed, so that a colour can be read off the legend.
fn one_field(position: vec2<f32>) -> vec3<f32> {
    let cell = cell_under(position);
    if !frostline_on_map(climate, around(cell)) {
        return BACKDROP;
    }
    let pixel = vec2(frame.units_per_pixel, 0.0);
    let is_water = is_water_cell(cell);
    let is_coast = is_water != is_water_cell(cell_under(position + pixel)) || is_water != is_water_cell(cell_under(position + pixel.yx));
    // Hexes of only a few pixels have no outline.
    let outline = f32(frame.hex) * hex_edge(position, cell) * (1.0 - smoothstep(0.1, 0.3, frame.units_per_pixel));
    return false_colour(field_of(cell)) * select(1.0 - 0.4 * outline, 0.2, is_coast);
}

// `now` and `lush` are those of the pixel's `middle`, and are zero under classic.
fn colour_at(position: vec2<f32>, middle: vec2<f32>, now: frostline_Conditions, lush: f32) -> vec3<f32> {
    var here: frostline_Climate;
    var ground: vec3<f32>;
    var shade = 1.0;
    var grain = grain_at(position);
    if frame.hex != 0u {
        let cell = frostline_hex_cell(position, 1.0);
        here = frostline_at_cell(climate, around(cell));
        ground = ground_of(cell);
        grain = vec2<f32>(around(cell));
        shade -= 0.4 * hex_edge(position, cell);
    } else {
        here = frostline_private_smooth_square(climate, position, 1.0, frame.seam != 0u);
        ground = ground_between(position);
    }
    if !here.on_map {
        return BACKDROP;
    }
    let is_water = is_water_at(now, middle, ground.x);
    if frame.show != 0u {
        return one_channel(here) * shade * select(1.0, 0.6, is_water);
    }
    var drawn = now;
    drawn.climate = here;
    drawn.climate.snow_depth = snow_at(now, here);
    if is_water {
        return water(drawn.climate, ground.x, ice_at(drawn, grain), grain) * shade;
    }
    return land(drawn, select(lush, here.moisture, !now.climate.on_map), ground, grain) * shade;
}

@fragment
fn paint(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let middle = frame.corner + pixel.xy * frame.units_per_pixel;
    if frame.show >= FIRST_FIELD {
        return vec4(pow(one_field(middle), vec3(1.0 / 2.2)), 1.0);
    }
    let now = conditions_at(middle);
    let lush = lushness_at(now);
    var sum = vec3(0.0);
    for (var tap = 0; tap < 4; tap++) {
        let within = vec2(f32(tap & 1), f32(tap >> 1u)) * 0.5 - 0.25;
        sum += colour_at(frame.corner + (pixel.xy + within) * frame.units_per_pixel, middle, now, lush);
    }
    return vec4(under_the_sky(now, pow(with_rivers(now, sum / 4.0, grain_at(middle)), vec3(1.0 / 2.2))), 1.0);
}
