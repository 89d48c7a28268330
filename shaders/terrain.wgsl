
// ---- What can be seen from a place. It is the twin of `src/model/simulation/terrain/lookout.rs`, and every name here
// may change. Places are in cells, and heights in metres. ----

// One word of a table that starts at a row of the sky.
fn frostline_private_listed(sky: texture_2d<u32>, top: u32, at: i32) -> u32 {
    let words = frostline_private_entry(sky, top, at >> 2u);
    let pair = select(words.xy, words.zw, (at & 2) != 0);
    return select(pair.x, pair.y, (at & 1) != 0);
}

// Its twin is `look_up` in `src/map/margin.rs`.
fn frostline_private_top(ground: texture_2d_array<f32>, sky: texture_2d<u32>, asked: vec2<i32>) -> f32 {
    let size = vec2<i32>(textureDimensions(ground));
    let margin = frostline_private_MARGIN_CELLS;
    let cell = vec2(select(asked.x, (asked.x + margin * 2 * size.x) % size.x, frostline_private_has_seam(sky)), asked.y);
    let nearest = clamp(cell, vec2(0), size - 1);
    let top = frostline_private_header(sky, 4).z;
    if top == 0u || all(nearest == cell) {
        return f32(frostline_private_height_of_top(frostline_private_load(ground, nearest))) / frostline_private_per_height;
    }
    let past = clamp(cell - nearest, vec2(-margin), vec2(margin));
    let place = margin + past - vec2<i32>(past > vec2(0));
    let length = size.x + 2 * margin;
    let at = select(place.y * length + margin + nearest.x + past.x, 2 * margin * (length + cell.y) + place.x, past.y == 0);
    return f32(bitcast<i32>(frostline_private_listed(sky, top, at))) / frostline_private_per_height;
}

fn frostline_private_blend(corners: vec4<f32>, at: vec2<f32>) -> f32 {
    let rows = corners.xz + (corners.yw - corners.xz) * fract(at.x);
    return rows.x + (rows.y - rows.x) * fract(at.y);
}

// `offset` is kept apart from `at`, so that it stays exact on a large map.
fn frostline_private_near(ground: texture_2d_array<f32>, sky: texture_2d<u32>, at: vec2<f32>, offset: vec2<f32>) -> f32 {
    let within = fract(at) + offset;
    let cell = vec2<i32>(floor(at) + floor(within));
    let corners = vec4(
        frostline_private_top(ground, sky, cell),
        frostline_private_top(ground, sky, cell + vec2(1, 0)),
        frostline_private_top(ground, sky, cell + vec2(0, 1)),
        frostline_private_top(ground, sky, cell + 1),
    );
    return frostline_private_blend(corners, within);
}

// On the relief: the height of the ground if `shift` is 0, and that of the ground around if it is 16.
fn frostline_private_afar(sky: texture_2d<u32>, at: vec2<f32>, shift: u32) -> f32 {
    let relief = frostline_private_header(sky, 11);
    let placing = frostline_private_floats(sky, 12);
    let point = placing.xy + at * placing.zw;
    let size = vec2<f32>(relief.xy);
    let ends = floor(point).xxyy + vec4(0.0, 1.0, 0.0, 1.0);
    let around = select(ends.xy, ends.xy - size.x * floor((ends.xy + 0.5) / size.x), relief.w != 0u);
    let points = vec4<i32>(clamp(vec4(around, ends.zw), vec4(0.0), size.xxyy - 1.0));
    let places = points.xyxy + points.zzww * i32(relief.x);
    let words = vec4(
        frostline_private_listed(sky, relief.z, places.x),
        frostline_private_listed(sky, relief.z, places.y),
        frostline_private_listed(sky, relief.z, places.z),
        frostline_private_listed(sky, relief.z, places.w),
    );
    let span = frostline_private_floats(sky, 13).xy;
    return span.x + (span.y - span.x) * (frostline_private_blend(vec4<f32>((words >> vec4(shift)) & vec4(0xffffu)), point) / 65535.0);
}

fn frostline_private_has_relief(sky: texture_2d<u32>) -> bool {
    return frostline_private_header(sky, 11).x != 0u;
}

fn frostline_private_slope(ground: texture_2d_array<f32>, sky: texture_2d<u32>, at: vec2<f32>) -> vec2<f32> {
    var rise = vec2(0.0);
    for (var side = 0; side < 4; side++) {
        let way = select(vec2(1.0, 0.0), vec2(0.0, 1.0), side > 1) * f32(2 * (side & 1) - 1);
        rise += way * frostline_private_near(ground, sky, at, way);
    }
    return rise / (2.0 * frostline_private_floats(sky, 4).y);
}

// From a place that has this `height`.
fn frostline_private_horizon(ground: texture_2d_array<f32>, sky: texture_2d<u32>, at: vec2<f32>, height: f32, way: vec2<f32>, least: f32, growth: f32) -> f32 {
    let metres = frostline_private_floats(sky, 4).y;
    var steepest = least;
    for (var near = 1; near < frostline_private_MARGIN_CELLS; near++) {
        steepest = max(steepest, (frostline_private_near(ground, sky, at, way * f32(near)) - height) / (f32(near) * metres));
    }
    let pitch = frostline_private_floats(sky, 12).zw;
    let highest = frostline_private_floats(sky, 13).y;
    var cells = max(1.5 / max(min(pitch.x, pitch.y), 0.000001), f32(frostline_private_MARGIN_CELLS));
    let looks = select(0, frostline_private_LOOKS, frostline_private_has_relief(sky));
    for (var look = 0; look < looks && height + steepest * cells * metres < highest; look++) {
        steepest = max(steepest, (frostline_private_afar(sky, at + way * cells, 0u) - height) / (cells * metres));
        cells *= growth;
    }
    return steepest;
}
