// The preview of a simulated climate.

@group(0) @binding(4) var sky: texture_2d<u32>;

fn conditions_at(position: vec2<f32>) -> frostline_Conditions {
    if frame.hex == 0u {
        return frostline_conditions_smooth_square(climate, ground_layers, sky, position, 1.0);
    }
    // Each hex is one flat colour, but clouds and rivers pass over them freely.
    var now = frostline_conditions_at_cell(climate, ground_layers, sky, frostline_hex_cell(position, 1.0));
    let above = frostline_conditions_smooth_hex(climate, ground_layers, sky, position, 1.0);
    now.private_cloud = above.private_cloud;
    now.private_detail = above.private_detail;
    now.private_place = vec3(above.private_place.xy, now.private_place.z);
    return now;
}

fn field_of(cell: vec2<i32>) -> f32 {
    let now = frostline_conditions_at_cell(climate, ground_layers, sky, cell);
    var fields = array(now.celsius, now.precipitation_mm_per_day, now.cloud, now.wind, now.snow_cm, now.ice_cm, now.wetness, now.shelter, now.sunlight, now.fog, now.snow_packing, now.soil_water, now.leaves, now.growth, now.flood_cm);
    return fields[frame.show - FIRST_FIELD];
}

fn is_water_cell(cell: vec2<i32>) -> bool {
    return frostline_private_lying(climate, ground_layers, sky, around(cell)).surface != frostline_LAND;
}

// The levels give a smoother coast than the cells do, so they decide wherever the two nearly agree.
fn is_water_at(now: frostline_Conditions, middle: vec2<f32>, level: f32) -> bool {
    let is_water = now.surface != frostline_LAND;
    return select(is_water, level < 0.0, is_water == (level_of(cell_under(middle)) < 0.0));
}

fn lushness_at(now: frostline_Conditions) -> f32 {
    return frostline_lushness(sky, now);
}

// The colour of plants, and their blossom. Lush land is wooded.
fn in_season(now: frostline_Conditions, green: vec3<f32>, lush: f32) -> vec4<f32> {
    let wooded = 0.65 * smoothstep(0.35, 0.65, lush);
    return vec4(mix(frostline_grass_colour(now, green), frostline_leaf_colour(now, green), wooded), frostline_blossom_cover(now));
}

fn with_rivers(now: frostline_Conditions, colour: vec3<f32>, grain: vec2<f32>) -> vec3<f32> {
    if frame.show != 0u || now.surface != frostline_LAND {
        return colour;
    }
    let river = frostline_water(sky, now, frame.units_per_pixel * select(1.0, 0.6, frame.hex != 0u));
    let seen = mix(frostline_water_colour(river, min(colour, vec3(0.2))), vec3(0.46, 0.62, 0.75), frostline_water_ice_cover(river, grain));
    // From far away, puddles are too small to tell apart.
    let metres = frame.units_per_pixel * frostline_private_floats(sky, 4).y;
    let puddles = mix(frostline_puddle_cover(now, grain), 0.4 * now.puddles, smoothstep(0.5, 4.0, metres));
    return mix(mix(colour, vec3(0.12, 0.2, 0.3), 0.7 * puddles), seen, river.cover);
}

fn snow_at(now: frostline_Conditions, here: frostline_Climate) -> f32 {
    return now.climate.snow_depth;
}

fn ice_at(now: frostline_Conditions, grain: vec2<f32>) -> f32 {
    return frostline_ice_cover(now, grain * 1.3);
}

// Clouds are drawn thinner than they are, so that the ground shows through. The colours are gamma-encoded,
// or the thinnest cloud would turn a dark sea grey.
fn under_the_sky(now: frostline_Conditions, colour: vec3<f32>) -> vec3<f32> {
    if frame.show != 0u {
        return colour;
    }
    let detail = frostline_private_cloud_detail(now);
    let thickness = smoothstep(0.3, 2.8, now.private_cloud + 1.8 * detail);
    let shadow = 1.0 - 0.07 * smoothstep(0.0, 1.0, now.private_cloud + 2.0 * detail);
    let misty = mix(colour, vec3(0.82, 0.84, 0.86), 0.6 * now.fog);
    return mix(misty * shadow, vec3(0.92, 0.93, 0.96) + 0.15 * detail, 0.7 * thickness);
}
