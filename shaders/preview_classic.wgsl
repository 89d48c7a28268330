// The preview of a classic climate, which has no weather.

fn conditions_at(position: vec2<f32>) -> frostline_Conditions {
    return frostline_Conditions();
}

// Shelter is its only field.
fn field_of(cell: vec2<i32>) -> f32 {
    return frostline_shelter(ground_layers, around(cell));
}

fn is_water_cell(cell: vec2<i32>) -> bool {
    return level_of(cell) < 0.0;
}

fn is_water_at(now: frostline_Conditions, middle: vec2<f32>, level: f32) -> bool {
    return level < 0.0;
}

fn lushness_at(now: frostline_Conditions) -> f32 {
    return 0.0;
}

// The colour of plants, and their blossom.
fn in_season(now: frostline_Conditions, green: vec3<f32>, lush: f32) -> vec4<f32> {
    return vec4(frostline_foliage(now.climate, frame.season, green), frostline_blossom(now.climate, frame.season));
}

fn with_rivers(now: frostline_Conditions, colour: vec3<f32>, grain: vec2<f32>) -> vec3<f32> {
    return colour;
}

fn snow_at(now: frostline_Conditions, here: frostline_Climate) -> f32 {
    return here.snow_depth;
}

// Noise breaks the soft edge of the ice into floes.
fn ice_at(now: frostline_Conditions, grain: vec2<f32>) -> f32 {
    let floes = frostline_ice(now.climate, frostline_WATER_FREEZE_POINT) * (0.7 + 0.6 * frostline_noise(grain * 1.3));
    return smoothstep(0.1, 0.7, floes);
}

fn under_the_sky(now: frostline_Conditions, colour: vec3<f32>) -> vec3<f32> {
    return colour;
}
