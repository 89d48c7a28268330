// Steps every cell. Eight invocations share a strip of a row, and take neighbouring cells on each turn.

const LANES: u32 = 8u;
const STRIP: u32 = 512u;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = invocation(id);
    if !has_work(index) {
        return;
    }
    let per_row = (job.width + STRIP - 1u) / STRIP;
    let row = index / LANES / per_row;
    let start = (index / LANES - row * per_row) * STRIP;
    let end = min(start + STRIP, job.width);
    let rule = rule_of(row);
    for (var col = start + index % LANES; col < end; col += LANES) {
        step_cell(rule, vec2(col, row));
    }
}
