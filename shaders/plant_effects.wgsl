
// ---- What a material can draw of the simulation's plants. Leave evergreens as they are. ----

// How much grows here in the long run: about 0.15 at the edge of a desert, and 0.6 in a temperate forest. It weighs a normal
// year's rain against its heat, so unlike `moisture` it does not change with the weather.
fn frostline_lushness(sky: texture_2d<u32>, now: frostline_Conditions) -> f32 {
    let listed = frostline_private_header(sky, 15);
    let first = i32(now.private_usual.y) * i32(listed.y) + i32(now.private_usual.x);
    var words = vec4(0u);
    for (var corner = 0; corner < 4; corner++) {
        words[corner] = frostline_private_listed(sky, listed.x, first + (corner & 1) + (corner >> 1u) * i32(listed.y));
    }
    let mean = frostline_private_blend(vec4<f32>(bitcast<vec4<i32>>(words << vec4(16u)) >> vec4(16u)), now.private_usual.xy);
    let fallen = frostline_private_blend(vec4<f32>(words >> vec4(16u)), now.private_usual.xy) * now.private_usual.w;
    let dried = 380.0 + 22.0 * max(mean / frostline_private_per_heat + now.private_usual.z, 0.0);
    return fallen * fallen / (fallen * fallen + dried * dried);
}

// How much of their leaves broadleaf trees have on them, of any colour. They drop half in a drought.
fn frostline_leaf_cover(now: frostline_Conditions) -> f32 {
    return saturate(now.private_in_leaf + now.autumn_leaves) * (1.0 - 0.5 * now.parched);
}

// The colour of such a tree, if that is `authored` in a good summer: fresh, gold, brown in a drought, or bare wood.
fn frostline_leaf_colour(now: frostline_Conditions, authored: vec3<f32>) -> vec3<f32> {
    let fresh = frostline_private_tinted(authored, vec3(1.05, 1.9, 0.2), 1.0 - now.private_in_leaf);
    var leaf = select(fresh, authored, now.autumn_leaves > 0.0);
    leaf = frostline_private_tinted(leaf, vec3(1.9, 1.2, 0.4), now.parched);
    leaf = frostline_private_tinted(leaf, vec3(2.4, 1.15, 0.14), now.autumn_leaves / max(now.autumn_leaves + now.private_in_leaf, 0.001));
    return frostline_private_tinted(leaf, vec3(1.15, 0.85, 0.58), 1.0 - saturate(now.private_in_leaf + now.autumn_leaves));
}

// The same for grass, which only dulls in winter, and turns to straw in a drought.
fn frostline_grass_colour(now: frostline_Conditions, authored: vec3<f32>) -> vec3<f32> {
    let dulled = frostline_private_tinted(authored, vec3(1.2, 0.98, 0.5), 0.6 * (1.0 - now.private_in_leaf));
    return frostline_private_tinted(dulled, vec3(2.3, 1.7, 0.65), now.parched);
}

// How much blossom there is: only while the leaves are coming out.
fn frostline_blossom_cover(now: frostline_Conditions) -> f32 {
    return select(saturate(6.0 * now.private_in_leaf * (1.0 - now.private_in_leaf)), 0.0, now.autumn_leaves > 0.0) * (1.0 - now.parched);
}

// A tint keeps the colour's brightness, and so its detail.
fn frostline_private_tinted(colour: vec3<f32>, tint: vec3<f32>, amount: f32) -> vec3<f32> {
    return mix(colour, min(tint * dot(colour, vec3(0.2126, 0.7152, 0.0722)), vec3(1.0)), amount);
}
