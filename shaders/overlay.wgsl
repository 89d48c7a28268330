
// One cell's word of the overlay, which `src/overlay/mod.rs` describes: the warmth and the precipitation of
// its influences, and its shelter. These names may change.
fn frostline_private_overlay(word: u32) -> vec3<i32> {
    return vec3(bitcast<i32>(word << 20u) >> 20u, bitcast<i32>(word << 8u) >> 20u, i32(word >> 24u));
}

fn frostline_private_let_through(overlay: vec3<i32>, amount: i32) -> i32 {
    return i32(u32(amount * (255 - overlay.z) + 127) / 255u);
}
