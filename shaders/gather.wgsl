// Packs what changed for the readback. `words` lists picks of one channel each, and each becomes
// that channel's 32 bytes.

struct Job {
    header: Header,
    width: u32,
}

@group(0) @binding(5) var<storage, read_write> gathered: array<vec4<u32>>;

// Half a segment to an invocation.
@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = invocation(id);
    if index >= job.header.count {
        return;
    }
    let pick = words[index / 2u];
    let start = unpack_pick(pick) + vec2(index % 2u * 16u, 0u);
    let shift = firstTrailingBit(pick) * 8u;
    // A row's last segment may be short; the host ignores the repeats of its last cell.
    let last = vec4(job.width - 1u);
    var packed = vec4(0u);
    for (var byte = 0u; byte < 4u; byte++) {
        let cols = min(vec4(0u, 4u, 8u, 12u) + start.x + byte, last);
        let cells = vec4(
            load_cell(vec2(cols.x, start.y)),
            load_cell(vec2(cols.y, start.y)),
            load_cell(vec2(cols.z, start.y)),
            load_cell(vec2(cols.w, start.y)),
        );
        packed |= ((cells >> vec4(shift)) & vec4(0xffu)) << vec4(8u * byte);
    }
    gathered[index] = packed;
}
