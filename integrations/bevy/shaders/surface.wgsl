
// The climate on one of Bevy's surfaces, and in its light.

struct Weathered {
    surface: PbrInput,
    // The share of the sun's light that clouds let through.
    sunlight: f32,
}

fn weathered(surface: PbrInput, instance: u32) -> Weathered {
    let position = surface.world_position.xyz;
    let pixel = min(length(dpdx(position)), length(dpdy(position)));
    let below = conditions_at(position);
    if leaf_has_fallen(below, position) {
        discard;
    }
    // `roofs.rs` gives a roof the bits of a height. A game's own small number would have no exponent.
    let tag = get_tag(instance);
    let is_roof = (tag & 0x7f800000u) != 0u && position.y > bitcast<f32>(tag);
    let now = frostline_private_on_top(climate_image, ground_image, sky_image, climate_frame(), effects(), below, position, is_roof);
    let normal = normalize(surface.world_normal);
    let look = frostline_private_look(sky_image, climate_frame(), effects(), now, surface.material.base_color, surface.material.perceptual_roughness, position, normal, pixel);

    var after = surface;
    after.material.base_color = look.colour;
    after.material.perceptual_roughness = look.roughness;
    after.material.metallic *= 1.0 - look.covered;
    after.material.specular_transmission *= 1.0 - look.covered;
    after.N = normalize(mix(surface.N, normal, look.covered));
    return Weathered(after, look.sunlight);
}

// Bevy has no hook for a shadow of ours. So this works out what the directional lights gave, and takes the clouds' share back.
fn under_clouds(lit: vec4<f32>, surface: PbrInput, sunlight: f32) -> vec4<f32> {
    if sunlight >= 1.0 {
        return lit;
    }
    let own = surface.material;
    var input: LightingInput;
    input.layers[0] = layer_of(surface.N, surface.V, own.perceptual_roughness);
    input.P = surface.world_position.xyz;
    input.V = surface.V;
    input.diffuse_color = calculate_diffuse_color(own.base_color.rgb, own.metallic, own.specular_transmission, own.diffuse_transmission);
    input.metallic = own.metallic;
    input.F0_dielectric = calculate_F0_dielectric(own.reflectance);
    input.F0_metallic = own.base_color.rgb;
    input.F_ab = F_AB(own.perceptual_roughness, input.layers[0].NdotV);
    add_extras(&input, surface);

    let depth = (view.view_from_world * surface.world_position).z;
    var suns = vec3(0.0);
    for (var light = 0u; light < lights.n_directional_lights; light++) {
        var shadow = 1.0;
        if (surface.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u && (lights.directional_lights[light].flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
            shadow = fetch_directional_shadow(light, surface.world_position, surface.world_normal, depth, surface.frag_coord.xy);
        }
        suns += directional_light(light, &input, true) * shadow;
    }
    // A contact shadow may already have taken some of that light.
    return vec4(lit.rgb - (1.0 - sunlight) * min(suns * view.exposure, lit.rgb), lit.a);
}

fn layer_of(normal: vec3<f32>, to_eye: vec3<f32>, roughness: f32) -> LayerLightingInput {
    return LayerLightingInput(normal, reflect(-to_eye, normal), max(dot(normal, to_eye), 0.0001), roughness, perceptualRoughnessToRoughness(roughness));
}
