// What every kernel shares: the job, and which of its cells an invocation takes.
//
// An `rgba8unorm` texture cannot be read and written in one dispatch. So a job is two: its kernel
// writes the new cells to a buffer of records, and `store.wgsl` puts those in the texture. The same
// records are what the host reads back.

struct Header {
    // The number of the batch that it belongs to.
    batch: u32,
    // Not 0 in a batch's last store, where it names the climate in the stamp.
    signature: u32,
    // How many points and spans its area has, and where they start in `input`.
    points: u32,
    spans: u32,
    area_at: u32,
    // Where the kernel's own data starts in `input`.
    words_at: u32,
    // Where its records start, and how many each plane has, for a kernel that writes several.
    records_at: u32,
    quads: u32,
    // What these mean is up to the kernel.
    settings: array<vec4<i32>, 2>,
}

@group(0) @binding(0) var<uniform> job: Header;
@group(0) @binding(1) var<storage, read> input: array<vec4<u32>>;
@group(1) @binding(0) var<storage, read_write> records: array<vec4<u32>>;

// An invocation's share of the area.
struct Work {
    row: u32,
    // The columns of its first quad. A short quad repeats `last_col`.
    cols: vec4<u32>,
    last_col: u32,
    // Its first record, and how many quads it has.
    record: u32,
    turns: u32,
    tag: u32,
}

// Reads `Points` and `Span` of `src/base/area/mod.rs`.
fn work_of(invocation: u32) -> Work {
    let is_span = invocation >= job.points;
    let among_spans = invocation - job.points;
    let index = select(invocation, job.points + among_spans / LANES, is_span);
    if index >= job.points + job.spans {
        return Work();
    }
    let item = input[job.area_at + index];
    let row = item.x >> 16u;
    if is_span {
        let lane = among_spans % LANES;
        let col = item.x & 0xffffu;
        let turns = ((item.y + 3u) / 4u + LANES - 1u - lane) / LANES;
        let record = job.records_at + job.points + item.z + lane;
        return Work(row, col + 4u * lane + vec4(0u, 1u, 2u, 3u), col + item.y - 1u, record, turns, item.w);
    }
    let cols = (item.yyzz >> vec4(0u, 16u, 0u, 16u)) & vec4(0xffffu);
    return Work(row, cols, 0xffffu, job.records_at + index, 1u, item.w);
}

fn cols_of(work: Work, turn: u32) -> vec4<u32> {
    return min(work.cols + 4u * LANES * turn, vec4(work.last_col));
}
