// The first half of a job: reads cells and writes their records. The file that follows it supplies
// `Setup`, `set_up` and `change`.

// The number of the last batch that took effect.
@group(1) @binding(1) var<uniform> ledger: vec4<u32>;
@group(1) @binding(2) var plane: texture_2d<f32>;

fn load_quad(source: texture_2d<f32>, cols: vec4<u32>, row: u32) -> vec4<u32> {
    return vec4(
        pack4x8unorm(textureLoad(source, vec2(cols.x, row), 0)),
        pack4x8unorm(textureLoad(source, vec2(cols.y, row), 0)),
        pack4x8unorm(textureLoad(source, vec2(cols.z, row), 0)),
        pack4x8unorm(textureLoad(source, vec2(cols.w, row), 0)),
    );
}

// A batch takes effect only straight after the one before it. At any other time its records are the
// cells as they stand. So a batch can be recorded any number of times, and runs once and in order.
fn is_due() -> bool {
    return ledger.x + 1u == job.batch;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let work = work_of(id.x);
    // Software adapters read a uniform anew on every turn of a loop, so these are read before it.
    let due = is_due();
    let setup = set_up(work);
    for (var turn = 0u; turn < work.turns; turn++) {
        let cols = cols_of(work, turn);
        let cells = load_quad(plane, cols, work.row);
        records[work.record + LANES * turn] = select(cells, change(setup, cells, cols), due);
    }
}
