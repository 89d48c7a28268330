// The loop of a kernel that changes one plane. What follows it supplies `load`,
// `Setup`, `set_up` and `change`.

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let work = work_of(id.x);
    // Software adapters read a uniform anew on every turn of a loop, so these are read before it.
    let due = is_due();
    let setup = set_up(work);
    for (var turn = 0u; turn < work.turns; turn++) {
        let cols = cols_of(work, turn);
        let cells = load(cols, work.row);
        records[work.record + LANES * turn] = select(cells, change(setup, cells, cols), due);
    }
}
