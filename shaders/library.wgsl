// frostline's library for materials. It declares no bindings, and works in every shader stage.
// Colours are linear RGB.

// The freeze point of a liquid that has none. Any negative one does the same.
const frostline_NEVER_FREEZES: f32 = -1.0;
const frostline_ICE_BAND: f32 = 0.06;

// The climate at one place. Off the map it is all zero.
struct frostline_Climate {
    temperature: f32,
    moisture: f32,
    snow_depth: f32,
    effective_temperature: f32,
    // Which row it came from, with a fraction after a smooth lookup.
    row: f32,
    on_map: bool,
}

// The time of year. Fill it from Rust's `ShaderSeason` each frame.
struct frostline_Season {
    phase: f32,
    // For the north; `frostline_winter` and `frostline_warming` answer for any place.
    winter: f32,
    warming: f32,
    snow_threshold: f32,
    // How far a row follows the northern year, before clamping to -1 to 1.
    private_tilt_at_top: f32,
    private_tilt_per_row: f32,
    private_unused: vec2<f32>,
}

// ---- Layouts. They match Rust's `Layout`. ----

// Square cells `size` across. Cell (0, 0) has its corner at the origin.
fn frostline_square_cell(position: vec2<f32>, size: f32) -> vec2<i32> {
    return vec2<i32>(floor(position / size));
}

fn frostline_square_center(cell: vec2<i32>, size: f32) -> vec2<f32> {
    return (vec2<f32>(cell) + 0.5) * size;
}

// Pointy-top hexes, `radius` from centre to corner, with odd rows shifted half a cell toward higher
// columns. Cell (0, 0) has its centre at the origin.
fn frostline_hex_cell(position: vec2<f32>, radius: f32) -> vec2<i32> {
    // Even rows form a rectangular lattice, and so do odd ones. The nearer centre of the two wins.
    let pitch = vec2(1.7320508, 3.0);
    let at = position / radius / pitch;
    let even = floor(at + 0.5);
    let odd = floor(at);
    let to_even = (at - even) * pitch;
    let to_odd = (at - odd - 0.5) * pitch;
    if dot(to_even, to_even) <= dot(to_odd, to_odd) {
        return vec2<i32>(even * vec2(1.0, 2.0));
    }
    return vec2<i32>(odd * vec2(1.0, 2.0) + vec2(0.0, 1.0));
}

fn frostline_hex_center(cell: vec2<i32>, radius: f32) -> vec2<f32> {
    return vec2(1.7320508 * (f32(cell.x) + 0.5 * f32(cell.y & 1)), 1.5 * f32(cell.y)) * radius;
}

// The cell whose index is `row * width + col`.
fn frostline_index_cell(climate: texture_2d<f32>, index: u32) -> vec2<i32> {
    let width = textureDimensions(climate).x;
    return vec2<i32>(vec2(index % width, index / width));
}

// ---- Lookups. ----

fn frostline_on_map(climate: texture_2d<f32>, cell: vec2<i32>) -> bool {
    return all(vec2<u32>(cell) < textureDimensions(climate));
}

fn frostline_at_cell(climate: texture_2d<f32>, cell: vec2<i32>) -> frostline_Climate {
    return frostline_private_unpack(frostline_private_texel(climate, cell), f32(cell.y), frostline_on_map(climate, cell));
}

fn frostline_at_index(climate: texture_2d<f32>, index: u32) -> frostline_Climate {
    return frostline_at_cell(climate, frostline_index_cell(climate, index));
}

fn frostline_at_square(climate: texture_2d<f32>, position: vec2<f32>, size: f32) -> frostline_Climate {
    return frostline_at_cell(climate, frostline_square_cell(position, size));
}

fn frostline_at_hex(climate: texture_2d<f32>, position: vec2<f32>, radius: f32) -> frostline_Climate {
    return frostline_at_cell(climate, frostline_hex_cell(position, radius));
}

// Blended between cells, so that no edge shows.
fn frostline_smooth_square(climate: texture_2d<f32>, position: vec2<f32>, size: f32) -> frostline_Climate {
    return frostline_private_smooth_square(climate, position, size, false);
}

fn frostline_smooth_hex(climate: texture_2d<f32>, position: vec2<f32>, radius: f32) -> frostline_Climate {
    return frostline_private_smooth_hex(climate, position, radius, false);
}

// ---- Lookups on a map whose east edge meets its west. ----

// The cell on the map that `cell` stands for: column -1 is the last. Its row is unchanged.
fn frostline_wrap_cell(climate: texture_2d<f32>, cell: vec2<i32>) -> vec2<i32> {
    // GL leaves the remainder of a negative number undefined.
    let width = textureDimensions(climate).x;
    let col = u32(max(cell.x, ~cell.x)) % width;
    return vec2(i32(select(col, width - 1u - col, cell.x < 0)), cell.y);
}

fn frostline_smooth_square_wrapped(climate: texture_2d<f32>, position: vec2<f32>, size: f32) -> frostline_Climate {
    return frostline_private_smooth_square(climate, position, size, true);
}

fn frostline_smooth_hex_wrapped(climate: texture_2d<f32>, position: vec2<f32>, radius: f32) -> frostline_Climate {
    return frostline_private_smooth_hex(climate, position, radius, true);
}

// ---- Ice. ----

// The same answer as Rust's `is_frozen`, for every byte and any freeze point.
fn frostline_is_frozen(here: frostline_Climate, freeze_point: f32) -> bool {
    return here.on_map && i32(here.effective_temperature * 255.0 + 0.5) <= frostline_private_frozen_up_to(freeze_point);
}

// How much ice to draw: at least one half exactly where the liquid is frozen.
fn frostline_ice(here: frostline_Climate, freeze_point: f32) -> f32 {
    return frostline_ice_with_band(here, freeze_point, frostline_ICE_BAND);
}

// `band` is the span of temperature over which ice fades in; 0 gives a hard edge.
fn frostline_ice_with_band(here: frostline_Climate, freeze_point: f32, band: f32) -> f32 {
    let highest = frostline_private_frozen_up_to(freeze_point);
    let below = (f32(highest) + 0.5) / 255.0 - here.effective_temperature;
    let soft = smoothstep(-0.5, 0.5, below / max(band, 0.000001));
    // A margin, so that the halves stay apart even in an 8-bit target.
    let amount = select(min(soft, 0.498), max(soft, 0.502), frostline_is_frozen(here, freeze_point));
    return select(0.0, amount, here.on_map && highest >= 0);
}

// ---- Snow and rain. ----

// How much of a surface snow hides. `up` is the upward part of its unit normal: snow starts to slide
// off at about 35° and is gone at 60°. The edge frays in patches about one unit of `grain` across,
// so pass a world position times a frequency.
fn frostline_snow_cover(here: frostline_Climate, up: f32, grain: vec2<f32>) -> f32 {
    let needed = 0.7 * (0.65 * frostline_noise(grain) + 0.35 * frostline_noise(grain * 2.7 + 19.0));
    return smoothstep(needed, needed + 0.3, here.snow_depth * smoothstep(0.5, 0.82, up));
}

// Whether precipitation is snow rather than rain.
fn frostline_falls_as_snow(here: frostline_Climate, season: frostline_Season) -> bool {
    return here.on_map && here.effective_temperature < season.snow_threshold;
}

// ---- The year and its plants. ----

// 1 at this place's midwinter and 0 at its midsummer.
fn frostline_winter(here: frostline_Climate, season: frostline_Season) -> f32 {
    return 0.5 + (season.winter - 0.5) * frostline_private_tilt(here, season);
}

// 1 at this place's mid-spring and 0 at its mid-autumn.
fn frostline_warming(here: frostline_Climate, season: frostline_Season) -> f32 {
    return 0.5 + (season.warming - 0.5) * frostline_private_tilt(here, season);
}

// How much of their leaves plants have: none below 0.26 effective temperature.
fn frostline_leaves(here: frostline_Climate, season: frostline_Season) -> f32 {
    // Whatever grows at all is in full leaf at high summer.
    let ramp = mix(0.001, 0.08, smoothstep(0.0, 0.15, frostline_winter(here, season)));
    return smoothstep(0.26, 0.26 + ramp, here.effective_temperature);
}

// The colour of plants that are `authored` in high summer. It is untouched above 0.5 effective
// temperature, and bare wood below 0.26. Between, it is fresh green while the year warms and gold
// while it cools.
fn frostline_foliage(here: frostline_Climate, season: frostline_Season, authored: vec3<f32>) -> vec3<f32> {
    let trend = 2.0 * frostline_warming(here, season) - 1.0;
    let turned = smoothstep(0.02, 0.3, abs(trend)) * (1.0 - smoothstep(0.38, 0.5, here.effective_temperature));
    // Tints keep the authored brightness, and so its detail.
    let brightness = dot(authored, vec3(0.2126, 0.7152, 0.0722));
    let tint = select(vec3(2.4, 1.15, 0.14), vec3(1.05, 1.9, 0.2), trend > 0.0);
    let leaf = authored + (min(tint * brightness, vec3(1.0)) - authored) * turned;
    let bare = vec3(1.15, 0.85, 0.58) * brightness;
    return leaf + (bare - leaf) * (1.0 - frostline_leaves(here, season));
}

// How much blossom there is: only in spring, and only where the leaves are coming out.
fn frostline_blossom(here: frostline_Climate, season: frostline_Season) -> f32 {
    // Warming is above 0.854 exactly in spring.
    let spring = smoothstep(0.86, 0.96, frostline_warming(here, season));
    let warmth = here.effective_temperature;
    return spring * smoothstep(0.3, 0.38, warmth) * (1.0 - smoothstep(0.46, 0.56, warmth));
}

// Value noise from 0 to 1, with features one unit across.
fn frostline_noise(position: vec2<f32>) -> f32 {
    let corner = vec2<i32>(floor(position));
    let weight = smoothstep(vec2(0.0), vec2(1.0), fract(position));
    let above = mix(frostline_private_hash(corner), frostline_private_hash(corner + vec2(1, 0)), weight.x);
    let below = mix(frostline_private_hash(corner + vec2(0, 1)), frostline_private_hash(corner + vec2(1, 1)), weight.x);
    return mix(above, below, weight.y);
}

// ---- Helpers of the above, which may change. ----

fn frostline_private_hash(point: vec2<i32>) -> f32 {
    var bits = (u32(point.x) * 0x9e3779b1u) ^ (u32(point.y) * 0x85ebca77u);
    bits = (bits ^ (bits >> 15u)) * 0xc2b2ae3du;
    return f32((bits ^ (bits >> 13u)) & 0xffffu) / 65535.0;
}

fn frostline_private_around(climate: texture_2d<f32>, cell: vec2<i32>, wraps: bool) -> vec2<i32> {
    if wraps {
        return frostline_wrap_cell(climate, cell);
    }
    return cell;
}

// A quadratic B-spline over nine cells: neither the value nor its slope jumps at a cell's edge.
fn frostline_private_smooth_square(climate: texture_2d<f32>, position: vec2<f32>, size: f32, wraps: bool) -> frostline_Climate {
    let cell = frostline_square_cell(position, size);
    let within = position / size - vec2<f32>(cell);
    let before = 0.5 * (1.0 - within) * (1.0 - within);
    let after = 0.5 * within * within;
    var of_cols = vec3(before.x, 1.0 - before.x - after.x, after.x);
    var of_rows = vec3(before.y, 1.0 - before.y - after.y, after.y);
    var sum = vec4(0.0);
    for (var down = 0; down < 3; down++) {
        for (var across = 0; across < 3; across++) {
            sum += frostline_private_texel(climate, frostline_private_around(climate, cell + vec2(across, down) - 1, wraps)) * of_cols[across] * of_rows[down];
        }
    }
    return frostline_private_unpack(sum, position.y / size - 0.5, frostline_on_map(climate, frostline_private_around(climate, cell, wraps)));
}

// A blend of a hex and its neighbours, whose weights fade to nothing before any other could count.
fn frostline_private_smooth_hex(climate: texture_2d<f32>, position: vec2<f32>, radius: f32, wraps: bool) -> frostline_Climate {
    let cell = frostline_hex_cell(position, radius);
    var sum = vec4(0.0);
    var total = 0.0;
    for (var at = 0; at < 9; at++) {
        let other = cell + vec2(at % 3, at / 3) - 1;
        let apart = (position - frostline_hex_center(other, radius)) / (2.0 * radius);
        let near = max(1.0 - dot(apart, apart), 0.0);
        sum += frostline_private_texel(climate, frostline_private_around(climate, other, wraps)) * near * near;
        total += near * near;
    }
    return frostline_private_unpack(sum / total, position.y / (1.5 * radius), frostline_on_map(climate, frostline_private_around(climate, cell, wraps)));
}

// The texel of the nearest cell on the map.
fn frostline_private_texel(climate: texture_2d<f32>, cell: vec2<i32>) -> vec4<f32> {
    return textureLoad(climate, clamp(cell, vec2(0), vec2<i32>(textureDimensions(climate)) - 1), frostline_private_MIP);
}

fn frostline_private_unpack(texel: vec4<f32>, row: f32, on_map: bool) -> frostline_Climate {
    let values = select(vec4(0.0), texel, on_map);
    return frostline_Climate(values.r, values.g, values.b, values.a, select(0.0, row, on_map), on_map);
}

fn frostline_private_tilt(here: frostline_Climate, season: frostline_Season) -> f32 {
    return clamp(season.private_tilt_at_top + season.private_tilt_per_row * here.row, -1.0, 1.0);
}

// The highest byte that is frozen, or -1. GPUs may round `byte / 255` either way, so this builds the
// bits of the correctly rounded quotient, which in binary is the byte repeated, and compares those.
fn frostline_private_frozen_up_to(freeze_point: f32) -> i32 {
    let bits = bitcast<u32>(freeze_point);
    // Negative or NaN, but for -0.
    if bits > 0x7f800000u {
        return select(-1, 0, bits == 0x80000000u);
    }
    let nearest = max(u32(bitcast<f32>(min(bits, 0x3f800000u)) * 255.0 + 0.5), 1u);
    // WebGL has no `firstLeadingBit`, but a float's exponent says the same.
    let zeroes = 134u - (bitcast<u32>(f32(nearest)) >> 23u);
    let fraction = (nearest << zeroes) * 0x01010101u;
    let quotient = ((125u - zeroes) << 23u) + (fraction >> 8u) + ((fraction >> 7u) & 1u);
    return i32(nearest) - i32(quotient > bits);
}
