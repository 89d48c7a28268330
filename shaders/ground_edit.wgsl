// Every edit of a simulated climate. Its CPU twin is `src/model/simulation/ground/edits.rs`, and `paint.wgsl`
// describes its input.
//
// The settings are the depth of full snow, and how many planes the job writes.

fn edit(ground: ptr<function, Ground>, piece: vec4<u32>, painted: u32, gauge: Gauge) {
    if (piece.w & ON_TERRAIN) != 0u {
        reshape(ground, painted);
    } else if (piece.w & RESETS) != 0u {
        *ground = bare(*ground);
    } else if (piece.w & CLEARS) != 0u {
        lay(ground, 0, gauge);
        (*ground).heat = max((*ground).heat, 0);
    } else {
        let written = ~piece.y;
        if (written >> 24u) != 0u {
            take_temperature(ground, i32(painted >> 24u));
        }
        if (written & 0xff0000u) != 0u {
            lay(ground, i32((painted >> 16u) & 0xffu), gauge);
        }
        // A piece that does not add has an amount of 0.
        shovel(ground, amount_of(piece), gauge);
    }
    sink(ground);
}

fn lay(ground: ptr<function, Ground>, byte: i32, gauge: Gauge) {
    (*ground).water = 0;
    (*ground).depth = 0;
    (*ground).snow_before = 0;
    shovel(ground, byte, gauge);
}

fn shovel(ground: ptr<function, Ground>, steps: i32, gauge: Gauge) {
    let old = (*ground).depth;
    let depth = clamp(old + sign(steps) * (abs(steps) * gauge.full / 255), 0, most_depth);
    let less = i32(u32((*ground).water) * u32(depth) / u32(max(old, 1)));
    let more = min((*ground).water + 16 * max(depth - old, 0) / SHOVELLED, most_water);
    (*ground).water = select(more, less, depth < old);
    (*ground).depth = depth;
    (*ground).snow_before = clamp((*ground).snow_before + steps, 0, 255);
}

fn take_temperature(ground: ptr<function, Ground>, byte: i32) {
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
            let is_covered = cols == nearest_in(piece, cols);
            if is_covered.x {
                edit(&a, piece, painted.x, gauge);
            }
            if is_covered.y {
                edit(&b, piece, painted.y, gauge);
            }
            if is_covered.z {
                edit(&c, piece, painted.z, gauge);
            }
            if is_covered.w {
                edit(&d, piece, painted.w, gauge);
            }
            first = select(painted, first, (piece.w & ON_TERRAIN) != 0u);
            is_last = is_last_piece(piece);
        }
        let record = work.record + LANES * turn;
        records[record] = select(first, texels(a, b, c, d, first, gauge), due);
        write_layers(record, quads, planes, a, b, c, d);
    }
}
