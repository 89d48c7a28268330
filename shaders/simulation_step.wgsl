// Takes cells through some ticks. Its CPU twin is `src/model/simulation/step/cpu.rs`, and `simulation_place.wgsl`
// describes its input.
//
// An ordinary frame takes each of its rows through one tick, and most climates have no overlay. A software adapter
// pays for a loop or a branch even when it is not taken, so `IS_ONE_TICK` and `HAS_OVERLAY` leave those out.

fn step_cell(setup: Setup, tick: Tick, is_first: bool, ground: ptr<function, Ground>, place: Place, ends: vec4<i32>) {
    let overhead = overhead_of(tick, place, ends);
    if is_first {
        *ground = bare(*ground, FIRST_SOIL);
        (*ground).heat = select(max(overhead.air, 0), overhead.air, frostline_private_is_land(*ground));
    }
    (*ground).snow_before = snow_byte(setup.gauge, (*ground).depth);
    take(tick, ground, overhead);
    if !IS_ONE_TICK && (setup.flags & IS_TYPICAL) != 0 {
        (*ground).snow_before = snow_byte(setup.gauge, (*ground).depth);
    }
}

// Four neighbouring cells.
struct Quad {
    a: Ground,
    b: Ground,
    c: Ground,
    d: Ground,
}

// `corners` says where each cell's interval is among the words. Neighbours nearly always share one, and a load is
// the slowest thing here on a software adapter. So `held` is the last one loaded, and `ends` is what it gave.
fn step_quad(setup: Setup, tick: Tick, is_first: bool, quad: Quad, places: array<Place, 4>, corners: vec4<u32>, held: u32, ends: ptr<function, vec4<i32>>) -> Quad {
    var a = quad.a;
    var b = quad.b;
    var c = quad.c;
    var d = quad.d;
    if corners.x != held {
        *ends = ends_of(input[corners.x], setup.down);
    }
    step_cell(setup, tick, is_first, &a, places[0], *ends);
    if corners.y != corners.x {
        *ends = ends_of(input[corners.y], setup.down);
    }
    step_cell(setup, tick, is_first, &b, places[1], *ends);
    if corners.z != corners.y {
        *ends = ends_of(input[corners.z], setup.down);
    }
    step_cell(setup, tick, is_first, &c, places[2], *ends);
    if corners.w != corners.z {
        *ends = ends_of(input[corners.w], setup.down);
    }
    step_cell(setup, tick, is_first, &d, places[3], *ends);
    return Quad(a, b, c, d);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let work = work_of(id.x);
    let due = is_due();
    let sizes = job.settings[1];
    let quads = job.quads;
    let setup = set_up(work);
    let start = work.tag & 0xffu;
    let end = select(0u, (work.tag >> 8u) & 0xffu, due);
    let first_sky = job.words_at + start * u32(sizes.y);
    let first_tick = new_tick(input[first_sky], setup.tilt);
    var held = 0u;
    var ends = vec4(0);
    for (var turn = 0u; turn < work.turns; turn++) {
        let cols = cols_of(work, turn);
        let first = load_first(cols, work.row);
        var overlaid = vec4(0u);
        if HAS_OVERLAY {
            overlaid = load_layer(frostline_private_OVERLAY_LAYER, cols, work.row);
        }
        var quad = Quad(load_ground(cols.x, work.row), load_ground(cols.y, work.row), load_ground(cols.z, work.row), load_ground(cols.w, work.row));
        let places = array(
            new_place(setup, quad.a, cols.x, overlaid.x),
            new_place(setup, quad.b, cols.y, overlaid.y),
            new_place(setup, quad.c, cols.z, overlaid.z),
            new_place(setup, quad.d, cols.w, overlaid.w),
        );
        let intervals = vec4(places[0].interval, places[1].interval, places[2].interval, places[3].interval);
        if IS_ONE_TICK {
            if due {
                quad = step_quad(setup, first_tick, false, quad, places, first_sky + intervals, held, &ends);
                held = first_sky + intervals.w;
            }
        } else {
            var sky = first_sky;
            for (var at = start; at < end; at++) {
                let is_first = (at == 0u) & ((setup.flags & STARTS_BARE) != 0);
                quad = step_quad(setup, new_tick(input[sky], setup.tilt), is_first, quad, places, sky + intervals, 0u, &ends);
                sky += u32(sizes.y);
            }
        }
        let record = work.record + LANES * turn;
        records[record] = select(first, texels(quad.a, quad.b, quad.c, quad.d, first, setup.gauge), due);
        write_layers(record, quads, TERRAIN, quad.a, quad.b, quad.c, quad.d);
    }
}
