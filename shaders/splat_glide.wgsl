// The snow that `splat.wgsl` lays under the simulation. Its CPU twin is `src/model/simulation/glide.rs`, which supplies
// the constants.

@group(0) @binding(8) var ground: texture_2d_array<f32>;

fn snow_in(col: u32, row: u32) -> u32 {
    let along = (job.sweep.x + row) % (2u * job.sweep.y);
    let turn = (min(along, 2u * job.sweep.y - 1u - along) + 1u) * TICK / job.sweep.y;
    let stage = (job.sweep.z - turn) % TICK * STAGES / TICK;
    let before = u32(textureLoad(ground, vec2(col, row), LAYER, 0)[CHANNEL] * 255.0 + 0.5);
    return (before * (STAGES - stage) + bytes_at(climate, col, row).b * stage + STAGES / 2u) / STAGES;
}
