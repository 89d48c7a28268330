// Lays the climate's snow over eight authored layers, in integers. Its CPU twin is `src/splat/snow.rs`.
// The host puts the constants `HEX` and `BARE_WATER` before it, so that an option that is off costs nothing. It adds
// the model's `snow_in`, which gives a cell's snow.

struct Job {
    snow_layer: u32,
    // Never zero. The host reads it back, to learn that the pass ran.
    proof: u32,
    // 1 if the climate's east edge meets its west.
    seam: u32,
    // The channel of `water` that is 255 exactly on water.
    water_channel: u32,
    // How far the simulation's rows have got through their tick.
    sweep: vec4<u32>,
}

@group(0) @binding(0) var<uniform> job: Job;
// A count, and then each row to redo, or the row and column of each texel. To `rows`, a count of 0 means all.
@group(0) @binding(1) var<storage, read> list: array<u32>;
@group(0) @binding(2) var climate: texture_2d<f32>;
@group(0) @binding(3) var authored_first: texture_2d<f32>;
@group(0) @binding(4) var authored_second: texture_2d<f32>;
@group(0) @binding(5) var first: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(6) var second: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(7) var water: texture_2d<f32>;

fn bytes_at(source: texture_2d<f32>, col: u32, row: u32) -> vec4<u32> {
    return vec4<u32>(textureLoad(source, vec2(col, row), 0) * 255.0 + 0.5);
}

// The two texels of a side that `at` lies between, and the weight of the second in 256ths. A `shift` of 1
// moves the source half a texel on.
fn tap(at: u32, source: u32, size: u32, shift: u32, wraps: bool) -> vec3<u32> {
    let position = (2u * at + 1u) * source + size * (1u - shift);
    let far = position / (2u * size);
    let ends = select(vec2(0u, source - 1u), vec2(source - 1u, 0u), wraps);
    let weight = (position - far * 2u * size) * 128u / size;
    return vec3(select(far - 1u, ends.x, far == 0u), select(far, ends.y, far == source), weight);
}

// The four texels around a texel of the output: the column and row of each, and how far across and down it is
// in 256ths.
fn corners(source: vec2<u32>, at: vec2<u32>, size: vec2<u32>, hex: bool) -> array<vec4<u32>, 4> {
    let rows = tap(at.y, source.y, size.y, 0u, false);
    var above = tap(at.x, source.x, size.x, 0u, job.seam != 0u);
    var below = above;
    if hex {
        let odd = tap(at.x, source.x, size.x, 1u, job.seam != 0u);
        above = select(above, odd, (rows.x & 1u) == 1u);
        below = select(below, odd, (rows.y & 1u) == 1u);
    }
    return array(
        vec4(above.x, rows.x, above.z, rows.z),
        vec4(above.y, rows.x, 256u - above.z, rows.z),
        vec4(below.x, rows.y, below.z, 256u - rows.z),
        vec4(below.y, rows.y, 256u - below.z, 256u - rows.z),
    );
}

fn weighed(source: texture_2d<f32>, corner: vec4<u32>) -> vec4<u32> {
    return bytes_at(source, corner.x, corner.y) * ((256u - corner.z) * (256u - corner.w));
}

// Bilinear, between texel centres.
fn resample(source: texture_2d<f32>, at: vec2<u32>, size: vec2<u32>) -> vec4<u32> {
    let four = corners(textureDimensions(source), at, size, false);
    return (weighed(source, four[0]) + weighed(source, four[1]) + weighed(source, four[2]) + weighed(source, four[3]) + 32768u) >> vec4(16u);
}

// With bare water: no snow if the nearest cell is water, and otherwise a blend of the land alone.
fn snow_at(at: vec2<u32>, size: vec2<u32>) -> u32 {
    var four = corners(textureDimensions(climate), at, size, HEX);
    var sum = 0u;
    var total = 0u;
    var nearest = 0xffffffffu;
    var on_water = false;
    for (var turn = 0; turn < 4; turn++) {
        let corner = four[turn];
        let is_water = BARE_WATER && bytes_at(water, corner.x, corner.y)[job.water_channel] == 255u;
        // Rows of hexes are √3 / 2 of a cell apart.
        let distance = 4u * corner.z * corner.z + (4u - u32(HEX)) * corner.w * corner.w;
        if distance <= nearest {
            nearest = distance;
            on_water = is_water;
        }
        let weight = select((256u - corner.z) * (256u - corner.w), 0u, is_water);
        sum += snow_in(corner.x, corner.y) * weight;
        total += weight;
    }
    return select((sum + total / 2u) / max(total, 1u), 0u, on_water);
}

fn running_sums(weights: vec4<u32>) -> vec4<u32> {
    let pairs = weights + vec4(0u, weights.xyz);
    return pairs + vec4(0u, 0u, pairs.xy);
}

@compute @workgroup_size(WORKGROUP)
fn rows(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < textureDimensions(first).x {
        lay_snow(vec2(id.x, select(list[min(id.y, list[0]) + 1u], id.y, list[0] == 0u)));
    }
}

@compute @workgroup_size(WORKGROUP)
fn texels(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < list[0] {
        let texel = list[id.x + 1u];
        lay_snow(vec2(texel & 0xffffu, texel >> 16u));
    }
}

fn lay_snow(at: vec2<u32>) {
    let size = textureDimensions(first);
    let snow = snow_at(at, size);
    var low = running_sums(resample(authored_first, at, size));
    var high = running_sums(resample(authored_second, at, size)) + low.w;
    if high.w == 0u {
        low = vec4(1u);
        high = vec4(1u);
    }
    // Rounding the running sums, not the weights, makes the total exact.
    let total = high.w;
    low = (low * (255u - snow) + total / 2u) / total;
    high = (high * (255u - snow) + total / 2u) / total;
    let layers = vec4(0u, 1u, 2u, 3u);
    let low_snow = vec4<u32>(layers == vec4(job.snow_layer)) * snow;
    let high_snow = vec4<u32>(layers + 4u == vec4(job.snow_layer)) * snow;
    textureStore(first, at, vec4<f32>(low - vec4(0u, low.xyz) + low_snow) / 255.0);
    textureStore(second, at, vec4<f32>(high - vec4(low.w, high.xyz) + high_snow) / 255.0);
}
