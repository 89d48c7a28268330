// Steps the picked segments, one to an invocation.
//
// After the terms, `words` holds for each row one bit for each base byte (modulo 32) that can change,
// and then the picks.

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = invocation(id);
    if !has_work(index) {
        return;
    }
    let start = unpack_pick(words[2u * job.height + index]);
    let residues = words[job.height + start.y];

    // Usually only a cell or two can change. Finding them first keeps invocations that run in
    // lockstep from all paying for a store on every turn.
    var due = 0u;
    let count = min(SEGMENT, job.width - start.x);
    for (var offset = 0u; offset < count; offset++) {
        let residue = load_cell(start + vec2(offset, 0u)) & 31u;
        due |= ((residues >> residue) & 1u) << offset;
    }
    let rule = rule_of(start.y);
    for (; due != 0u; due &= due - 1u) {
        step_cell(rule, start + vec2(firstTrailingBit(due), 0u));
    }
}
