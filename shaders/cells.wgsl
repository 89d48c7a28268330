// Scattered writes. `words` holds three for each cell, and no cell twice: its row and column, the
// bits to keep, and the bits to set.

struct Job {
    header: Header,
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = invocation(id);
    if !has_work(index) {
        return;
    }
    let place = words[3u * index];
    let at = vec2(place & 0xffffu, place >> 16u);
    store_cell(at, (load_cell(at) & words[3u * index + 1u]) | words[3u * index + 2u]);
}
