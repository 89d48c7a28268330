// The benchmark's baseline: the model in floats on every cell, from one rgba8unorm texture to another.

struct Season {
    winter: f32,
    up: f32,
    down: f32,
    local: f32,
    anomaly: f32,
}

@group(0) @binding(0) var<uniform> season: Season;
@group(0) @binding(1) var before: texture_2d<f32>;
@group(0) @binding(2) var after: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(before);
    if any(id.xy >= size) {
        return;
    }
    let cell = textureLoad(before, id.xy, 0);
    let latitude = 1.0 - abs(2.0 * f32(id.y) / f32(size.y) - 1.0);
    let continental = cell.r - mix(0.55, 0.08, latitude) * season.winter;
    let local = 0.78 - 0.72 * season.winter + (cell.r - 0.5) * 0.1;
    let effective = select(continental, local, season.local > 0.0) + season.anomaly;
    let goal = smoothstep(0.0, 0.1, 0.22 - effective);
    let snow = clamp(goal, cell.b - season.down, cell.b + season.up);
    textureStore(after, id.xy, vec4(cell.rg, snow, effective));
}
