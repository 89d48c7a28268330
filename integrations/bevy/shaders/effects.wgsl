// What `ClimateMaterial` does to a surface. It is put after one of the entry points, which differ between Bevy's
// versions. `compat.rs` imports the library's names and `PbrInput` for it, and defines `GROUP`.

// Rust's `ClimateEffects`.
struct Effects {
    snow: f32,
    mud: f32,
    leaves: f32,
    blossom: f32,
    cloud_shadow: f32,
    rivers: f32,
    patch_size: f32,
    kind: u32,
}

const GROUND = 0u;
const FOLIAGE = 1u;
const WATER = 2u;

@group(GROUP) @binding(100) var<uniform> effects: Effects;
@group(GROUP) @binding(101) var climate_image: texture_2d<f32>;
@group(GROUP) @binding(102) var ground_image: texture_2d_array<f32>;
@group(GROUP) @binding(103) var sky_image: texture_2d<u32>;
@group(GROUP) @binding(104) var frame_image: texture_2d<u32>;

// The radius of hexes that are one unit apart.
const HEX = 0.57735027;

// `texels` in `frame.rs` writes these.
fn frame_texel(at: i32) -> vec4<f32> {
    return bitcast<vec4<f32>>(textureLoad(frame_image, vec2(at, 0), 0));
}

fn season() -> frostline_Season {
    let year = frame_texel(0);
    let tilt = frame_texel(1);
    return frostline_Season(year.x, year.y, year.z, year.w, tilt.x, tilt.y, tilt.zw);
}

// Under classic, only `climate` is filled in.
fn conditions_at(position: vec3<f32>) -> frostline_Conditions {
    let flags = frame_texel(4) > vec4(0.5);
    let is_hex = flags.x;
    let wraps = flags.y;
    let place = vec2(dot(frame_texel(2), vec4(position, 1.0)), dot(frame_texel(3), vec4(position, 1.0)));

    // Keep to the cells' centres, so that what overhangs the map's edge looks like what stands on it.
    let cells = vec2<f32>(textureDimensions(climate_image));
    let first = select(vec2(0.5), vec2(0.01, 0.0), is_hex);
    var at = clamp(place, first, max(first, select(cells - 0.5, vec2(cells.x - 0.51, (cells.y - 1.0) * 1.5 * HEX), is_hex)));
    at.x = select(at.x, place.x, wraps);

    if flags.z {
        if is_hex {
            return frostline_conditions_smooth_hex(climate_image, ground_image, sky_image, at, HEX);
        }
        return frostline_conditions_smooth_square(climate_image, ground_image, sky_image, at, 1.0);
    }
    var now = frostline_Conditions();
    if is_hex && wraps {
        now.climate = frostline_smooth_hex_wrapped(climate_image, at, HEX);
    } else if is_hex {
        now.climate = frostline_smooth_hex(climate_image, at, HEX);
    } else if wraps {
        now.climate = frostline_smooth_square_wrapped(climate_image, at, 1.0);
    } else {
        now.climate = frostline_smooth_square(climate_image, at, 1.0);
    }
    return now;
}

// Height counts too, or patches would be streaks on anything upright.
fn grain_at(position: vec3<f32>) -> vec2<f32> {
    let cells_per_unit = length(frame_texel(2).xyz);
    return (position.xz + position.y * vec2(0.73, -0.59)) * cells_per_unit / effects.patch_size;
}

// Some plants are a degree ahead of their neighbours, so that a wood does not turn all at once.
fn as_plants_feel_it(climate: frostline_Climate, grain: vec2<f32>) -> frostline_Climate {
    var here = climate;
    here.effective_temperature += 0.08 * (frostline_noise(0.12 * grain) - 0.5);
    return here;
}

fn is_simulated() -> bool {
    return frame_texel(4).z > 0.5;
}

fn leaf_has_fallen(now: frostline_Conditions, position: vec3<f32>) -> bool {
    let grain = grain_at(position);
    let leaves = select(frostline_leaves(as_plants_feel_it(now.climate, grain), season()), frostline_leaf_cover(now), is_simulated());
    let kept = mix(1.0, leaves, effects.leaves);
    return effects.kind == FOLIAGE && kept < mix(0.01, 0.99, frostline_noise(2.0 * grain));
}

// The parts of a material that the climate changes.
struct Look {
    colour: vec4<f32>,
    roughness: f32,
    // How much of the mesh's own surface is hidden under snow or ice.
    covered: f32,
    // What to multiply direct light by.
    sunlight: f32,
}

fn covered_by(under: Look, colour: vec3<f32>, roughness: f32, amount: f32) -> Look {
    let blended = mix(under.colour, vec4(colour, 1.0), amount);
    return Look(blended, mix(under.roughness, roughness, amount), mix(under.covered, 1.0, amount), under.sunlight);
}

fn with_plants(before: Look, now: frostline_Conditions, grain: vec2<f32>) -> Look {
    let own = before.colour.rgb;
    let is_green = smoothstep(0.0, 0.2, (own.g - max(own.r, own.b)) / max(own.g, 0.001));
    let here = as_plants_feel_it(now.climate, grain);
    // Grass only fades, where leaves blaze.
    let of_classic = mix(own, frostline_foliage(here, season(), own), select(1.0, 0.6, effects.kind == GROUND));
    let of_simulation = select(frostline_leaf_colour(now, own), frostline_grass_colour(now, own), effects.kind == GROUND);
    let amount = effects.leaves * select(1.0, is_green, effects.kind == GROUND);
    var colour = mix(own, select(of_classic, of_simulation, is_simulated()), amount);
    let blossom = select(frostline_blossom(here, season()), frostline_blossom_cover(now), is_simulated());
    colour = mix(colour, vec3(0.9, 0.6, 0.68), effects.blossom * blossom * smoothstep(0.35, 0.6, frostline_noise(4.0 * grain)));
    return Look(vec4(colour, before.colour.a), before.roughness, 0.0, before.sunlight);
}

// `up` is the upward part of the mesh's normal, and `pixel` is the side of a pixel in cells.
fn look_of(colour: vec4<f32>, roughness: f32, conditions: frostline_Conditions, position: vec3<f32>, up: f32, pixel: f32) -> Look {
    var now = conditions;
    let grain = grain_at(position);
    var look = Look(colour, roughness, 0.0, 1.0);
    var snow = effects.snow * frostline_snow_cover(now.climate, up, grain);
    if is_simulated() {
        look.sunlight = mix(1.0, frostline_cloud_shadow(now), effects.cloud_shadow);
    }

    if effects.kind == WATER {
        // Simulated water keeps its ice in the temperature byte too, at 1 cm a step below freezing. Reading
        // every cell that way gives ice to ponds on land, and to classic. A river has its own.
        var of_ground = 255.0 * (frostline_WATER_FREEZE_POINT - now.climate.effective_temperature);
        if is_simulated() {
            let river = frostline_water(sky_image, now, 1.0);
            of_ground = select(of_ground, river.ice_cm, river.cover > 0.0);
        }
        now.ice_cm = max(now.ice_cm, of_ground);
        let ice = frostline_ice_cover(now, 0.25 * grain);
        look = covered_by(look, vec3(0.26, 0.46, 0.62) + 0.08 * frostline_noise(0.5 * grain), 0.3, ice);
        // Wind sweeps ice, so some of it always shows.
        snow *= ice * mix(0.1, 0.85, frostline_noise(grain * vec2(0.07, 0.2)));
    } else {
        look = with_plants(look, now, grain);
    }
    if effects.kind == GROUND {
        look.colour = vec4(mix(look.colour.rgb, frostline_wet_ground(now, look.colour.rgb), effects.mud), colour.a);
        look.roughness = mix(roughness, min(roughness, 0.55), effects.mud * smoothstep(0.5, 1.0, now.wetness));
    }
    look = covered_by(look, frostline_trodden_snow(now, vec3(0.88, 0.9, 0.94)), 0.9 - 0.35 * now.snow_packing, snow);
    if effects.kind == GROUND && is_simulated() {
        look = with_water(look, now, grain, up, pixel);
    }
    return look;
}

fn with_water(before: Look, now: frostline_Conditions, grain: vec2<f32>, up: f32, pixel: f32) -> Look {
    // Walls and roofs may have this material too, and water lies on neither.
    let is_level = smoothstep(0.9, 0.97, up);
    let puddles = effects.mud * is_level * frostline_puddle_cover(now, grain);
    let look = covered_by(before, 0.5 * before.colour.rgb + vec3(0.02, 0.035, 0.05), 0.15, puddles);

    let river = frostline_water(sky_image, now, pixel);
    let lies = select(is_level, smoothstep(0.5, 0.7, up), river.width > 0.0) * (1.0 - now.shelter);
    let ice = frostline_water_ice_cover(river, 0.25 * grain);
    let colour = mix(frostline_water_colour(river, min(look.colour.rgb, vec3(0.2))), vec3(0.36, 0.54, 0.68), ice);
    return covered_by(look, colour, mix(0.15, 0.3, ice), effects.rivers * lies * river.cover);
}

fn weathered(surface: PbrInput) -> PbrInput {
    var after = surface;
    let position = surface.world_position.xyz;
    let now = conditions_at(position);
    let pixel = min(length(dpdx(position)), length(dpdy(position))) * length(frame_texel(2).xyz);
    if leaf_has_fallen(now, position) {
        discard;
    }
    let normal = normalize(surface.world_normal);
    // Needles and twigs hold snow on slopes that ground would shed it from.
    let up = normal.y + select(0.0, 0.3, effects.kind == FOLIAGE);
    let look = look_of(surface.material.base_color, surface.material.perceptual_roughness, now, position, up, pixel);

    after.material.perceptual_roughness = look.roughness;
    after.material.metallic *= 1.0 - look.covered;
    after.material.specular_transmission *= 1.0 - look.covered;
    after.N = normalize(mix(surface.N, normal, look.covered));
    // Bevy has no hook for a shadow of ours. So darken the surface, and give the sky's light back.
    after.material.base_color = vec4(look.colour.rgb * look.sunlight, look.colour.a);
    after.material.reflectance *= sqrt(look.sunlight);
    after.diffuse_occlusion /= look.sunlight;
    after.specular_occlusion /= look.sunlight;
    return after;
}
