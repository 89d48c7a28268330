// The second half of a job: puts its records in the texture. `src/gpu/shader.rs` supplies `store`, for the
// first plane or for a layer.

@group(1) @binding(1) var<storage, read_write> ledger: vec4<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    // The end of a batch moves the ledger on if the batch was due. It also leaves a copy of the ledger,
    // the stamp, before the records, so that the host learns what ran.
    if id.x == 0u && job.signature != 0u {
        if ledger.x + 1u == job.batch {
            ledger.x = job.batch;
        }
        records[0] = vec4(ledger.x, job.signature, 0u, 0u);
    }
    let work = work_of(id.x);
    for (var turn = 0u; turn < work.turns; turn++) {
        let cols = cols_of(work, turn);
        let cells = records[work.record + LANES * turn];
        store(vec2(cols.x, work.row), unpack4x8unorm(cells.x));
        store(vec2(cols.y, work.row), unpack4x8unorm(cells.y));
        store(vec2(cols.z, work.row), unpack4x8unorm(cells.z));
        store(vec2(cols.w, work.row), unpack4x8unorm(cells.w));
    }
}
