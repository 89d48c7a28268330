// New bytes for some channels of a rectangle. Its CPU twin is `src/grid/patch.rs`.
//
// `words` holds `channels` bytes for each cell (0, 1, 2 or 4, so none straddles a word), row by row.

struct Job {
    header: Header,
    col: u32,
    row: u32,
    width: u32,
    first_channel: u32,
    channels: u32,
    // The bits of each cell that stay, and what the others are set to besides its own bytes.
    keep: u32,
    fill: u32,
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = invocation(id);
    if !has_work(index) {
        return;
    }
    let at = vec2(job.col + index % job.width, job.row + index / job.width);
    let byte = index * job.channels;
    let bytes = (words[byte / 4u] >> (byte % 4u * 8u)) << (job.first_channel * 8u);
    store_cell(at, (load_cell(at) & job.keep) | ((bytes | job.fill) & ~job.keep));
}
