// Sets or adds snow over a region. Its CPU twin is `src/grid/brush.rs`.
//
// The dispatch covers the region's bounding box. `words` holds each row's first column and its end.

struct Job {
    header: Header,
    col: u32,
    row: u32,
    width: u32,
    // 1 to add to the snow that is there, and 0 to replace it.
    keep: i32,
    add: i32,
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = invocation(id);
    if !has_work(index) {
        return;
    }
    let line = index / job.width;
    let at = vec2(job.col + index % job.width, job.row + line);
    if at.x >= words[2u * line] && at.x < words[2u * line + 1u] {
        let cell = load_cell(at);
        let snow = clamp(i32((cell >> 16u) & 0xffu) * job.keep + job.add, 0, 255);
        store_cell(at, (cell & 0xff00ffffu) | (u32(snow) << 16u));
    }
}
