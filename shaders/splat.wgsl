// Lays the climate's snow over eight authored layers, in integers. Its CPU twin is `src/splat/snow.rs`.

struct Job {
    snow_layer: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var climate: texture_2d<f32>;
@group(0) @binding(2) var authored_first: texture_2d<f32>;
@group(0) @binding(3) var authored_second: texture_2d<f32>;
@group(0) @binding(4) var first: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(5) var second: texture_storage_2d<rgba8unorm, write>;
// A count, and then the row and column of each texel to redo.
@group(0) @binding(6) var<storage, read> list: array<u32>;

fn bytes_at(source: texture_2d<f32>, col: u32, row: u32) -> vec4<u32> {
    return vec4<u32>(textureLoad(source, vec2(col, row), 0) * 255.0 + 0.5);
}

// Bilinear, between texel centres, with weights in 256ths.
fn resample(source: texture_2d<f32>, at: vec2<u32>, size: vec2<u32>) -> vec4<u32> {
    let source_size = textureDimensions(source);
    let position = max((2u * at + 1u) * source_size, size) - size;
    let near = position / (2u * size);
    let far = min(near + 1u, source_size - 1u);
    let weight = position % (2u * size) * 128u / size;
    let above = bytes_at(source, near.x, near.y) * (256u - weight.x) + bytes_at(source, far.x, near.y) * weight.x;
    let below = bytes_at(source, near.x, far.y) * (256u - weight.x) + bytes_at(source, far.x, far.y) * weight.x;
    return (above * (256u - weight.y) + below * weight.y + 32768u) >> vec4(16u);
}

fn running_sums(weights: vec4<u32>) -> vec4<u32> {
    let pairs = weights + vec4(0u, weights.xyz);
    return pairs + vec4(0u, 0u, pairs.xy);
}

@compute @workgroup_size(8, 8)
fn whole(@builtin(global_invocation_id) id: vec3<u32>) {
    if all(id.xy < textureDimensions(first)) {
        lay_snow(id.xy);
    }
}

@compute @workgroup_size(64)
fn listed(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < list[0] {
        let texel = list[id.x + 1u];
        lay_snow(vec2(texel & 0xffffu, texel >> 16u));
    }
}

fn lay_snow(at: vec2<u32>) {
    let size = textureDimensions(first);
    let snow = resample(climate, at, size).b;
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
