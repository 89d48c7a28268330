
// ---- What the ready-made materials of Bevy and three.js do to a surface. Every name here may change. ----

// What a climate's materials share.
struct frostline_private_Frame {
    // A `frostline_Season`.
    year: vec4<f32>,
    tilt: vec4<f32>,
    // They take a position in the world to one on the map, where neighbours in a row are one unit apart.
    across: vec4<f32>,
    down: vec4<f32>,
    // The map's upward direction in the world, of length 1.
    up: vec4<f32>,
    // Each is 1 if so: the cells are hexes; the map wraps; it is simulated; it has a ground texture.
    flags: vec4<f32>,
}

// A material's settings.
struct frostline_private_Effects {
    snow: f32,
    mud: f32,
    leaves: f32,
    blossom: f32,
    cloud_shadow: f32,
    rivers: f32,
    patch_size: f32,
    kind: u32,
}

const frostline_private_OF_GROUND: u32 = 0u;
const frostline_private_OF_FOLIAGE: u32 = 1u;
const frostline_private_OF_WATER: u32 = 2u;

// The radius of hexes that are one unit apart.
const frostline_private_HEX: f32 = 0.57735027;

// The parts of a material that the climate changes.
struct frostline_private_Look {
    colour: vec4<f32>,
    roughness: f32,
    // How much of the mesh's own surface is hidden under snow, ice or water.
    covered: f32,
    // What to multiply the sun's light by.
    sunlight: f32,
}

// It keeps to the cells' centres, so that what overhangs the map's edge looks like what stands on it.
fn frostline_private_place_under(climate: texture_2d<f32>, frame: frostline_private_Frame, position: vec3<f32>) -> vec2<f32> {
    let is_hex = frame.flags.x > 0.5;
    let place = vec2(dot(frame.across, vec4(position, 1.0)), dot(frame.down, vec4(position, 1.0)));
    let cells = vec2<f32>(textureDimensions(climate));
    let first = select(vec2(0.5), vec2(0.01, 0.0), is_hex);
    let last = select(cells - 0.5, vec2(cells.x - 0.51, (cells.y - 1.0) * 1.5 * frostline_private_HEX), is_hex);
    let at = clamp(place, first, max(first, last));
    return vec2(select(at.x, place.x, frame.flags.y > 0.5), at.y);
}

fn frostline_private_cell_at(frame: frostline_private_Frame, place: vec2<f32>) -> vec2<i32> {
    return select(frostline_square_cell(place, 1.0), frostline_hex_cell(place, frostline_private_HEX), frame.flags.x > 0.5);
}

// Under classic, only `climate` is filled in.
fn frostline_private_conditions_under(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, frame: frostline_private_Frame, position: vec3<f32>) -> frostline_Conditions {
    let at = frostline_private_place_under(climate, frame, position);
    let is_hex = frame.flags.x > 0.5;
    if frame.flags.z > 0.5 {
        let in_cells = select(at - 0.5, at / vec2(1.0, 1.5 * frostline_private_HEX), is_hex);
        var now = frostline_private_between(climate, ground, sky, frostline_private_cell_at(frame, at), in_cells, 0.5 * f32(is_hex));
        // The clouds go on past the edge, or a wide sea would have streaks of shadow.
        let past = vec2(dot(frame.across, vec4(position, 1.0)), dot(frame.down, vec4(position, 1.0))) - at;
        let pitch = vec2<f32>(frostline_private_header(sky, 0).yw) / f32(1u << frostline_private_LATTICE_BITS);
        now.private_detail += vec4(past * pitch * frostline_private_floats(sky, 3).w, 0.0, 0.0);
        return now;
    }
    var now = frostline_Conditions();
    if is_hex {
        now.climate = frostline_private_smooth_hex(climate, at, frostline_private_HEX, frame.flags.y > 0.5);
    } else {
        now.climate = frostline_private_smooth_square(climate, at, 1.0, frame.flags.y > 0.5);
    }
    return now;
}

// What a roof keeps off its floor lies on the roof, and a tree's crown holds what it keeps off the ground. No cell has that
// snow, so they show that of the nearest open ground.
fn frostline_private_on_top(climate: texture_2d<f32>, ground: texture_2d_array<f32>, sky: texture_2d<u32>, frame: frostline_private_Frame, effects: frostline_private_Effects, below: frostline_Conditions, position: vec3<f32>, is_roof: bool) -> frostline_Conditions {
    var now = below;
    let wraps = frame.flags.y > 0.5;
    let cell = frostline_private_cell_at(frame, frostline_private_place_under(climate, frame, position));
    var is_on_top = is_roof;
    if effects.kind == frostline_private_OF_FOLIAGE {
        // A plant under a whole roof is indoors.
        let shelter = frostline_shelter(ground, frostline_private_around(climate, cell, wraps));
        is_on_top = shelter > 0.0 && shelter < 1.0;
    }
    if !is_on_top || frame.flags.w < 0.5 {
        return now;
    }
    for (var side = 0; side < 4; side++) {
        let way = select(vec2(1, 0), vec2(0, 1), side > 1) * (2 * (side & 1) - 1);
        var away = 1;
        while away < 256 && frostline_shelter(ground, frostline_private_around(climate, cell + way * away, wraps)) > 0.0 {
            away += 1 + away / 4;
        }
        let open = frostline_private_around(climate, cell + way * away, wraps);
        var snow = frostline_private_texel(climate, open).b;
        if frame.flags.z > 0.5 {
            snow = frostline_private_gliding(climate, ground, sky, open).b;
        }
        // The deepest, since a path or a fire may lie on one side.
        now.climate.snow_depth = max(now.climate.snow_depth, snow);
    }
    now.snow_packing = 0.0;
    now.puddles = 0.0;
    // No river runs over it.
    now.shelter = 1.0;
    return now;
}

// The map's own directions in the world.
fn frostline_private_axes(frame: frostline_private_Frame) -> mat3x3<f32> {
    return mat3x3(normalize(frame.across.xyz), frame.up.xyz, normalize(frame.down.xyz));
}

// Height counts too, or patches would be streaks on anything upright.
fn frostline_private_grain(frame: frostline_private_Frame, effects: frostline_private_Effects, position: vec3<f32>) -> vec2<f32> {
    let turned = position * frostline_private_axes(frame);
    return (turned.xz + turned.y * vec2(0.73, -0.59)) * length(frame.across.xyz) / effects.patch_size;
}

fn frostline_private_season(frame: frostline_private_Frame) -> frostline_Season {
    return frostline_Season(frame.year.x, frame.year.y, frame.year.z, frame.year.w, frame.tilt.x, frame.tilt.y, frame.tilt.zw);
}

// Under classic some plants are a degree ahead of their neighbours, so that a wood does not turn all at once.
fn frostline_private_as_plants_feel_it(climate: frostline_Climate, grain: vec2<f32>) -> frostline_Climate {
    var here = climate;
    here.effective_temperature += 0.08 * (frostline_noise(0.12 * grain) - 0.5);
    return here;
}

fn frostline_private_has_fallen(frame: frostline_private_Frame, effects: frostline_private_Effects, now: frostline_Conditions, position: vec3<f32>) -> bool {
    let grain = frostline_private_grain(frame, effects, position);
    let of_classic = frostline_leaves(frostline_private_as_plants_feel_it(now.climate, grain), frostline_private_season(frame));
    let kept = mix(1.0, select(of_classic, frostline_leaf_cover(now), frame.flags.z > 0.5), effects.leaves);
    return effects.kind == frostline_private_OF_FOLIAGE && kept < mix(0.01, 0.99, frostline_noise(2.0 * grain));
}

fn frostline_private_covered(under: frostline_private_Look, colour: vec3<f32>, roughness: f32, amount: f32) -> frostline_private_Look {
    let blended = mix(under.colour, vec4(colour, 1.0), amount);
    return frostline_private_Look(blended, mix(under.roughness, roughness, amount), mix(under.covered, 1.0, amount), under.sunlight);
}

fn frostline_private_in_season(frame: frostline_private_Frame, effects: frostline_private_Effects, now: frostline_Conditions, own: vec3<f32>, grain: vec2<f32>) -> vec3<f32> {
    let is_ground = effects.kind == frostline_private_OF_GROUND;
    let is_simulated = frame.flags.z > 0.5;
    let is_green = smoothstep(0.0, 0.2, (own.g - max(own.r, own.b)) / max(own.g, 0.001));
    let here = frostline_private_as_plants_feel_it(now.climate, grain);
    // Grass only fades, where leaves blaze.
    let of_classic = mix(own, frostline_foliage(here, frostline_private_season(frame), own), select(1.0, 0.6, is_ground));
    let of_simulation = select(frostline_leaf_colour(now, own), frostline_grass_colour(now, own), is_ground);
    let colour = mix(own, select(of_classic, of_simulation, is_simulated), effects.leaves * select(1.0, is_green, is_ground));
    let blossom = select(frostline_blossom(here, frostline_private_season(frame)), frostline_blossom_cover(now), is_simulated);
    return mix(colour, vec3(0.9, 0.6, 0.68), effects.blossom * blossom * smoothstep(0.35, 0.6, frostline_noise(4.0 * grain)));
}

// `normal` is the mesh's own, and `pixel` is the side of a pixel in the world.
fn frostline_private_look(sky: texture_2d<u32>, frame: frostline_private_Frame, effects: frostline_private_Effects, conditions: frostline_Conditions, colour: vec4<f32>, roughness: f32, position: vec3<f32>, normal: vec3<f32>, pixel: f32) -> frostline_private_Look {
    var now = conditions;
    let up = dot(normal, frame.up.xyz);
    let is_ground = effects.kind == frostline_private_OF_GROUND;
    let grain = frostline_private_grain(frame, effects, position);
    var look = frostline_private_Look(colour, roughness, 0.0, 1.0);
    // Needles and twigs hold snow on slopes that ground would shed it from.
    var snow = effects.snow * frostline_snow_cover(now.climate, up + select(0.0, 0.3, effects.kind == frostline_private_OF_FOLIAGE), grain);
    var river = frostline_Water();
    if frame.flags.z > 0.5 {
        look.sunlight = mix(1.0, frostline_cloud_shadow(now), effects.cloud_shadow);
        if effects.kind != frostline_private_OF_FOLIAGE {
            river = frostline_water(sky, now, select(1.0, pixel * length(frame.across.xyz), is_ground));
        }
    }

    if effects.kind == frostline_private_OF_WATER {
        // Simulated water keeps its ice in the temperature byte too, at 1 cm a step below freezing. Reading
        // every cell that way gives ice to ponds on land, and to classic. A river has its own.
        let of_ground = 255.0 * (frostline_WATER_FREEZE_POINT - now.climate.effective_temperature);
        now.ice_cm = max(now.ice_cm, select(of_ground, river.ice_cm, river.cover > 0.0));
        let ice = frostline_ice_cover(now, 0.25 * grain);
        look = frostline_private_covered(look, vec3(0.26, 0.46, 0.62) + 0.08 * frostline_noise(0.5 * grain), 0.3, ice);
        // Wind sweeps ice, so some of it always shows.
        snow *= ice * mix(0.1, 0.85, frostline_noise(grain * vec2(0.07, 0.2)));
    } else {
        look.colour = vec4(frostline_private_in_season(frame, effects, now, colour.rgb, grain), colour.a);
    }
    if is_ground {
        look.colour = vec4(mix(look.colour.rgb, frostline_wet_ground(now, look.colour.rgb), effects.mud), colour.a);
        look.roughness = mix(roughness, min(roughness, 0.55), effects.mud * smoothstep(0.5, 1.0, now.wetness));
    }
    look = frostline_private_covered(look, frostline_trodden_snow(now, vec3(0.88, 0.9, 0.94)), 0.9 - 0.35 * now.snow_packing, snow);
    if !is_ground {
        return look;
    }

    // Walls and roofs may have this material too, and water lies on neither.
    let is_level = smoothstep(0.9, 0.97, up);
    let puddles = effects.mud * is_level * frostline_puddle_cover(now, grain);
    look = frostline_private_covered(look, 0.5 * look.colour.rgb + vec3(0.02, 0.035, 0.05), 0.15, puddles);
    let lies = select(is_level, smoothstep(0.5, 0.7, up), river.width > 0.0) * (1.0 - now.shelter);
    let ice = frostline_water_ice_cover(river, 0.25 * grain);
    let water = mix(frostline_water_colour(river, min(look.colour.rgb, vec3(0.2))), vec3(0.36, 0.54, 0.68), ice);
    return frostline_private_covered(look, water, mix(0.15, 0.3, ice), effects.rivers * lies * river.cover);
}
