
// What a `ClimateMaterial`'s passes share. The library's `look.wgsl` has the effects themselves.

fn effects() -> frostline_private_Effects {
    let amounts = own_value(0u);
    let more = own_value(1u);
    return frostline_private_Effects(amounts.x, amounts.y, amounts.z, amounts.w, more.x, more.y, more.z, u32(more.w));
}

fn conditions_at(position: vec3<f32>) -> frostline_Conditions {
    return frostline_private_conditions_under(climate_image, ground_image, sky_image, climate_frame(), position);
}

fn leaf_has_fallen(now: frostline_Conditions, position: vec3<f32>) -> bool {
    return frostline_private_has_fallen(climate_frame(), effects(), now, position);
}
