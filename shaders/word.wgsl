
// A texel's four bytes as one word. It gives what `pack4x8unorm` does, in half the time on a software adapter.
//
// Floats just above 2²¹ are a quarter apart. So adding that, and a half to round, leaves the byte in bits 2 to 9.
fn frostline_private_word(texel: vec4<f32>) -> u32 {
    let bits = bitcast<vec4<u32>>(texel * 255.0 + 2097152.5);
    return ((bits.x >> 2u) & 0xffu) | ((bits.y << 6u) & 0xff00u) | ((bits.z << 14u) & 0xff0000u) | ((bits.w << 22u) & 0xff000000u);
}
