// Every edit of a simulated climate. Its CPU twin is `src/model/simulation/ground/edits.rs`, and `paint.wgsl`
// describes its input.
//
// The settings are the depth of full snow, and how many planes the job writes.

fn edit(ground: ptr<function, Ground>, verb: u32, number: i32, gauge: Gauge) {
    let old = *ground;
    let kept = i32((verb & ADDING) != 0u);
    let what = verb & ~ADDING;
    if what == RESHAPE {
        reshape(ground, bitcast<u32>(number));
    }
    if what == RESTART {
        *ground = bare(old, number);
    }
    if what == THAW {
        (*ground).heat = max(old.heat, 0);
    }
    if what == TEMPERATURE_BYTE || what == BOTH_BYTES {
        take_temperature_byte(ground, select(number, number >> 8u, what == BOTH_BYTES) & 255);
    }
    let byte = number & 255;
    let sets_byte = (what == SNOW_BYTE || what == BOTH_BYTES) && byte != snow_byte(gauge, old.depth);
    if what == DEPTH || what == THAW || sets_byte {
        let wanted = select(number + kept * old.depth, 0, what == THAW);
        take_depth(ground, select(wanted, max(byte * gauge.full / 255, min(byte, 1)), sets_byte));
    }
    if what == WATER {
        take_water(ground, number + kept * old.water);
    }
    let is_land = frostline_private_is_land(old);
    if what == ICE && !is_land {
        let ice = min(number + kept * frostline_private_ice(old), most_heat);
        (*ground).heat = select(max(old.heat, 0), -ice, ice > 0);
    }
    if what == CELSIUS && (is_land || old.heat >= 0) {
        let heat = number + select(-frostline_private_freezing(old), old.heat, kept == 1);
        (*ground).heat = clamp(heat, select(0, -most_heat - 1, is_land), most_heat);
    }
    if what == WETNESS {
        (*ground).wetness = clamp(number + kept * old.wetness, 0, most_wetness);
    }
    if what == SOIL {
        (*ground).soil = clamp(number + kept * old.soil, 0, frostline_private_FULL_SOIL);
    }
    if what == PACKING {
        take_packing(ground, clamp(number + kept * frostline_private_packing(old), 0, 255));
    }
    if (*ground).depth != old.depth {
        (*ground).snow_before = snow_byte(gauge, (*ground).depth);
    }
    sink(ground);
}

fn take_depth(ground: ptr<function, Ground>, wanted: i32) {
    let old = (*ground).depth;
    let depth = clamp(wanted, 0, most_depth);
    let loose = (16 * vec2(depth, old) + SHOVELLED - 1) / SHOVELLED;
    let more = min((*ground).water + loose.x - loose.y, most_water);
    (*ground).water = select(more, share_of((*ground).water, depth, old), depth < old);
    (*ground).depth = depth;
}

fn take_water(ground: ptr<function, Ground>, wanted: i32) {
    let old = (*ground).water;
    let water = clamp(wanted, 0, most_water);
    let loose = (vec2(water, old) * SHOVELLED) >> vec2(4u);
    let more = min((*ground).depth + loose.x - loose.y, most_depth);
    (*ground).depth = select(more, share_of((*ground).depth, water, old), water < old);
    (*ground).water = water;
}

fn take_packing(ground: ptr<function, Ground>, packing: i32) {
    let depths = frostline_private_packed_depths(*ground);
    let old = frostline_private_packing(*ground);
    if packing != old {
        (*ground).depth = depths.x - (packing * (depths.x - depths.y) + 254 * i32(packing > old)) / 255;
    }
}

fn share_of(amount: i32, part: i32, whole: i32) -> i32 {
    return max(i32((u32(amount) * u32(part) + u32(whole) / 2u) / u32(max(whole, 1))), min(part, 1));
}

fn take_temperature_byte(ground: ptr<function, Ground>, byte: i32) {
    if byte != temperature_byte(*ground) {
        let of_ice = (byte - frostline_private_FROZEN) * frostline_private_ICE_CM - frostline_private_ICE_CM / 2;
        let of_water = select(max((*ground).heat, 0), of_ice, byte <= frostline_private_FROZEN);
        (*ground).heat = select(of_water, heat_of_byte(byte), frostline_private_is_land(*ground));
    }
}

fn reshape(ground: ptr<function, Ground>, terrain: u32) {
    let old = *ground;
    *ground = frostline_private_with_terrain(old, terrain);
    if frostline_private_is_land(old) != frostline_private_is_land(*ground) {
        (*ground).heat = select(heat_of_byte(temperature_byte(old)), max(old.heat, 0), frostline_private_is_land(old));
    }
}

fn heat_of_byte(byte: i32) -> i32 {
    return (byte * HEAT_PER_BYTE + HEAT_AT_ZERO) >> 8u;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let work = work_of(id.x);
    let due = is_due();
    let setup = set_up(work);
    let gauge = new_gauge(job.settings[0].x);
    let planes = u32(job.settings[0].y);
    let quads = job.quads;
    for (var turn = 0u; turn < work.turns; turn++) {
        let cols = cols_of(work, turn);
        var first = load_first(cols, work.row);
        var a = load_ground(cols.x, work.row);
        var b = load_ground(cols.y, work.row);
        var c = load_ground(cols.z, work.row);
        var d = load_ground(cols.w, work.row);
        var at = setup.first_piece;
        for (var is_last = !due; !is_last; at++) {
            let piece = input[at];
            let painted = paint(setup, piece, first, cols);
            let verb = (piece.w & ~LAST) >> VERB;
            let is_covered = (cols == nearest_in(piece, cols)) & vec4(verb != 0u);
            let numbers = bitcast<vec4<i32>>(painted);
            if is_covered.x {
                edit(&a, verb, numbers.x, gauge);
            }
            if is_covered.y {
                edit(&b, verb, numbers.y, gauge);
            }
            if is_covered.z {
                edit(&c, verb, numbers.z, gauge);
            }
            if is_covered.w {
                edit(&d, verb, numbers.w, gauge);
            }
            first = select(painted, first, verb != 0u);
            is_last = is_last_piece(piece);
        }
        let record = work.record + LANES * turn;
        records[record] = select(first, texels(a, b, c, d, first, gauge), due);
        write_layers(record, quads, planes, a, b, c, d);
    }
}
