// One season step, in integers. Its CPU twin is `src/grid/step.rs`.
//
// `words` holds the snow curve's table, then one term for each row, then the picked segments.

const BUCKETS: u32 = 1024u;
const FRACTION_BITS: u32 = 20u;
// Cells to an invocation.
const SPAN: u32 = 4u;

struct Job {
    header: Header,
    width: u32,
    // Where the picks start in `words`, or 0 to step every segment.
    picks: u32,
    gain: i32,
    bare: i32,
    deep: i32,
    shift: u32,
    up: i32,
    down: i32,
}

fn target_snow(effective: i32) -> i32 {
    let cold = u32(job.bare - clamp(effective, job.deep, job.bare));
    let entry = words[cold >> job.shift];
    return i32((entry + (cold & ((1u << job.shift) - 1u))) >> job.shift);
}

fn step_cell(cell: u32, term: i32) -> u32 {
    let effective = job.gain * i32(cell & 0xffu) + term;
    let whole = (effective + (1 << (FRACTION_BITS - 1u))) >> FRACTION_BITS;
    let old_snow = i32((cell >> 16u) & 0xffu);
    let snow = clamp(target_snow(effective), old_snow - job.down, old_snow + job.up);
    return (cell & 0xffffu) | (u32(snow) << 16u) | (u32(clamp(whole, 0, 255)) << 24u);
}

fn segment_start(segment: u32) -> vec2<u32> {
    if job.picks != 0u {
        return unpack_pick(words[job.picks + segment]);
    }
    let per_row = (job.width + SEGMENT - 1u) / SEGMENT;
    return vec2(segment % per_row * SEGMENT, segment / per_row);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = invocation(id);
    if !has_work(index) {
        return;
    }
    let lanes = SEGMENT / SPAN;
    let start = segment_start(index / lanes);
    let term = bitcast<i32>(words[BUCKETS + start.y]);
    let end = min(start.x + SEGMENT, job.width);
    // Neighbouring invocations take neighbouring cells on each turn.
    for (var col = start.x + index % lanes; col < end; col += lanes) {
        let at = vec2(col, start.y);
        let cell = load_cell(at);
        let stepped = step_cell(cell, term);
        if stepped != cell {
            store_cell(at, stepped);
        }
    }
}
