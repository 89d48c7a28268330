// What `ClimateMaterial` does to a surface. It is put after one of the entry points, which differ between Bevy's
// versions. `compat.rs` imports the library's names and `PbrInput` for it, and defines `GROUP`.

// Rust's `ClimateEffects`.
struct Effects {
    snow: f32,
    mud: f32,
    leaves: f32,
    blossom: f32,
    cloud_shadow: f32,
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

fn leaf_has_fallen(here: frostline_Climate, position: vec3<f32>) -> bool {
    let grain = grain_at(position);
    let kept = mix(1.0, frostline_leaves(as_plants_feel_it(here, grain), season()), effects.leaves);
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

fn with_plants(before: Look, here: frostline_Climate, grain: vec2<f32>) -> Look {
    let own = before.colour.rgb;
    let is_green = smoothstep(0.0, 0.2, (own.g - max(own.r, own.b)) / max(own.g, 0.001));
    // Grass only fades, where leaves blaze.
    let amount = effects.leaves * select(1.0, 0.6 * is_green, effects.kind == GROUND);
    var colour = mix(own, frostline_foliage(here, season(), own), amount);
    let petals = smoothstep(0.35, 0.6, frostline_noise(4.0 * grain));
    colour = mix(colour, vec3(0.9, 0.6, 0.68), effects.blossom * frostline_blossom(here, season()) * petals);
    return Look(vec4(colour, before.colour.a), before.roughness, 0.0, before.sunlight);
}

// `up` is the upward part of the mesh's normal.
fn look_of(colour: vec4<f32>, roughness: f32, conditions: frostline_Conditions, position: vec3<f32>, up: f32) -> Look {
    var now = conditions;
    let grain = grain_at(position);
    var look = Look(colour, roughness, 0.0, 1.0);
    var snow = effects.snow * frostline_snow_cover(now.climate, up, grain);
    if frame_texel(4).z > 0.5 {
        look.sunlight = mix(1.0, frostline_cloud_shadow(now), effects.cloud_shadow);
    }

    if effects.kind == WATER {
        // Simulated water keeps its ice in the temperature byte too, at 1 cm a step below freezing. Reading
        // every cell that way gives ice to streams on land, and to classic.
        now.ice_cm = max(now.ice_cm, 255.0 * (frostline_WATER_FREEZE_POINT - now.climate.effective_temperature));
        let ice = frostline_ice_cover(now, 0.25 * grain);
        look = covered_by(look, vec3(0.26, 0.46, 0.62) + 0.08 * frostline_noise(0.5 * grain), 0.3, ice);
        // Wind sweeps ice, so some of it always shows.
        snow *= ice * mix(0.1, 0.85, frostline_noise(grain * vec2(0.07, 0.2)));
    } else {
        look = with_plants(look, as_plants_feel_it(now.climate, grain), grain);
    }
    if effects.kind == GROUND {
        look.colour = vec4(mix(look.colour.rgb, frostline_wet_ground(now, look.colour.rgb), effects.mud), colour.a);
        look.roughness = mix(roughness, min(roughness, 0.55), effects.mud * smoothstep(0.5, 1.0, now.wetness));
    }
    return covered_by(look, frostline_trodden_snow(now, vec3(0.88, 0.9, 0.94)), 0.9 - 0.35 * now.snow_packing, snow);
}

fn weathered(surface: PbrInput) -> PbrInput {
    var after = surface;
    let position = surface.world_position.xyz;
    let now = conditions_at(position);
    if leaf_has_fallen(now.climate, position) {
        discard;
    }
    let normal = normalize(surface.world_normal);
    // Needles and twigs hold snow on slopes that ground would shed it from.
    let up = normal.y + select(0.0, 0.3, effects.kind == FOLIAGE);
    let look = look_of(surface.material.base_color, surface.material.perceptual_roughness, now, position, up);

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
