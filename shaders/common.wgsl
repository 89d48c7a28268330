// What every kernel shares. The host puts this before the kernel's own file, which declares `Job`.

const WORKGROUP: u32 = 64u;
const SEGMENT: u32 = 32u;

// The start of every `Job`.
struct Header {
    // The job's sequence number, from 1.
    number: u32,
    // Invocations with work to do, and invocations in one row of the dispatch.
    count: u32,
    stride: u32,
    unused: u32,
}

struct Ledger {
    // The sequence number of the last job that took effect.
    applied: u32,
    // Names the update that last ran, so that the host can tell a fresh readback from a stale one.
    token: u32,
    // The sequence number just before the batch now running, copied in ahead of it.
    batch: u32,
    unused: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> words: array<u32>;
// `rgba8unorm` storage is only portably write-only, so the cells also live packed in `r32uint`.
@group(0) @binding(2) var state: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(3) var visible: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(4) var<uniform> ledger: Ledger;

// A job takes effect only if its batch picks up at or before where the GPU stands, and the GPU has
// not passed it. So a job can be recorded any number of times, and runs once and in order.
fn is_due(now: Ledger) -> bool {
    return now.applied - now.batch < job.header.number - now.batch;
}

// Large jobs are dispatched in two dimensions, because one holds at most 65,535 workgroups.
fn invocation(id: vec3<u32>) -> u32 {
    return id.y * job.header.stride + id.x;
}

fn has_work(index: u32) -> bool {
    return index < job.header.count && is_due(ledger);
}

// The first cell of a picked segment.
fn unpack_pick(pick: u32) -> vec2<u32> {
    return vec2(((pick >> 4u) & 0xfffu) * SEGMENT, pick >> 16u);
}

fn load_cell(at: vec2<u32>) -> u32 {
    return textureLoad(state, at).r;
}

fn store_cell(at: vec2<u32>, cell: u32) {
    textureStore(state, at, vec4(cell));
    textureStore(visible, at, unpack4x8unorm(cell));
}
