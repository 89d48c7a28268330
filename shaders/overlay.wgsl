
// Classic's warmth, and the shelter, in one cell's word of the overlay. `src/overlay/mod.rs` describes it. These names
// may change.
fn frostline_private_overlay(word: u32) -> vec2<i32> {
    return vec2(bitcast<i32>(word << 20u) >> 20u, i32(word >> 24u));
}

fn frostline_private_let_through(overlay: vec2<i32>, amount: i32) -> i32 {
    return i32(u32(amount * (255 - overlay.y) + 127) / 255u);
}
