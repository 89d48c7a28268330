// For kernels that read the planes after the first, which are the layers of one texture.

@group(1) @binding(3) var layers: texture_2d_array<f32>;

fn load_layer(layer: i32, cols: vec4<u32>, row: u32) -> vec4<u32> {
    return vec4(
        frostline_private_word(textureLoad(layers, vec2(cols.x, row), layer, 0)),
        frostline_private_word(textureLoad(layers, vec2(cols.y, row), layer, 0)),
        frostline_private_word(textureLoad(layers, vec2(cols.z, row), layer, 0)),
        frostline_private_word(textureLoad(layers, vec2(cols.w, row), layer, 0)),
    );
}
