// The first half of a job reads cells and writes their records. This is what every such kernel shares.

// The number of the last batch that took effect.
@group(1) @binding(1) var<uniform> ledger: vec4<u32>;
@group(1) @binding(2) var first_plane: texture_2d<f32>;

fn load_first(cols: vec4<u32>, row: u32) -> vec4<u32> {
    return vec4(
        frostline_private_word(textureLoad(first_plane, vec2(cols.x, row), 0)),
        frostline_private_word(textureLoad(first_plane, vec2(cols.y, row), 0)),
        frostline_private_word(textureLoad(first_plane, vec2(cols.z, row), 0)),
        frostline_private_word(textureLoad(first_plane, vec2(cols.w, row), 0)),
    );
}

// A batch takes effect only straight after the one before it. At any other time its records are the
// cells as they stand. So a batch can be recorded any number of times, and runs once and in order.
fn is_due() -> bool {
    return ledger.x + 1u == job.batch;
}
