// Packs what changed for the readback. `words` lists picks of one channel each, and each becomes
// that channel's 32 bytes.

struct Job {
    header: Header,
    width: u32,
}

@group(0) @binding(5) var<storage, read_write> gathered: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = invocation(id);
    if index >= job.header.count {
        return;
    }
    let lanes = SEGMENT / 4u;
    let pick = words[index / lanes];
    let start = unpack_pick(pick) + vec2(index % lanes * 4u, 0u);
    let shift = firstTrailingBit(pick) * 8u;
    gathered[index] = byte_at(start, 0u, shift)
        | (byte_at(start, 1u, shift) << 8u)
        | (byte_at(start, 2u, shift) << 16u)
        | (byte_at(start, 3u, shift) << 24u);
}

// A row's last segment may be short; the host ignores the repeats of its last cell.
fn byte_at(start: vec2<u32>, offset: u32, shift: u32) -> u32 {
    let at = vec2(min(start.x + offset, job.width - 1u), start.y);
    return (load_cell(at) >> shift) & 0xffu;
}
