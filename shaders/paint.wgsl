// Every edit: paints a span's pieces of strokes, in order. Its CPU twin is `src/edit/stroke.rs`, and
// `src/edit/encode.rs` makes its input.
//
// The words hold the bytes to copy, and then the pieces. A span's tag is its first piece. A piece is:
//   x  its first and last column
//   y  the bits of a cell to keep
//   z  the bits to set, or where its bytes start if it copies
//   w  16 bits to add; 8 for the channels that it copies; 2 for its first channel; 5 for a verb; and whether it is the last

struct Setup {
    words_at: u32,
    first_piece: u32,
}

fn set_up(work: Work) -> Setup {
    return Setup(job.words_at, job.words_at + work.tag);
}

// The bytes of a quad with `count` for each cell, which start at byte `at`. Each cell's are the lowest
// of its word.
fn bytes_at(setup: Setup, at: u32, count: u32) -> vec4<u32> {
    let words = input[setup.words_at + at / 16u];
    let pair = select(words.xy, words.zw, (at & 8u) != 0u);
    let one = vec4(select(pair.x, pair.y, (at & 4u) != 0u)) >> vec4(0u, 8u, 16u, 24u);
    let two = pair.xxyy >> vec4(0u, 16u, 0u, 16u);
    return select(select(one, two, count == 2u), words, count == 4u);
}

// Each column if the piece covers it, or else the nearest that it does.
fn nearest_in(piece: vec4<u32>, cols: vec4<u32>) -> vec4<u32> {
    return clamp(cols, vec4(piece.x & 0xffffu), vec4(piece.x >> 16u));
}

fn amount_of(piece: vec4<u32>) -> i32 {
    return bitcast<i32>(piece.w << 16u) >> 16u;
}

fn is_last_piece(piece: vec4<u32>) -> bool {
    return (piece.w & LAST) != 0u;
}

fn paint(setup: Setup, piece: vec4<u32>, cells: vec4<u32>, cols: vec4<u32>) -> vec4<u32> {
    let inside = nearest_in(piece, cols);
    let shift = vec4(((piece.w >> FIRST_CHANNEL) & 3u) * 8u);
    let copied = (piece.w >> COPIED_CHANNELS) & 0xffu;
    var bits = vec4(piece.z);
    if copied != 0u {
        let quads_before = inside.x / 4u - (piece.x & 0xffffu) / 4u;
        bits = (bytes_at(setup, piece.z + quads_before * 4u * copied, copied) << shift) & vec4(~piece.y);
    }
    let kept = (cells & vec4(piece.y)) | bits;
    let sum = clamp(vec4<i32>((kept >> shift) & vec4(0xffu)) + amount_of(piece), vec4(0), vec4(255));
    let painted = (kept & ~(vec4(0xffu) << shift)) | (vec4<u32>(sum) << shift);
    return select(cells, painted, cols == inside);
}

fn change(setup: Setup, cells: vec4<u32>, cols: vec4<u32>) -> vec4<u32> {
    var painted = cells;
    var at = setup.first_piece;
    for (var is_last = false; !is_last; at++) {
        let piece = input[at];
        painted = paint(setup, piece, painted, cols);
        is_last = is_last_piece(piece);
    }
    return painted;
}
