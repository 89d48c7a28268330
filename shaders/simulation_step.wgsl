// Takes cells through some ticks. Its CPU twin is `src/model/simulation/step/cpu.rs`, and `jobs.rs` beside that
// makes its input.
//
// The settings are the lattice's start and pitch across and down; the intervals in a row of it; the words
// for each tick; the depth of full snow; and the flags. A tick's first word is its own. Each of the others
// is the four corners of an interval, with the temperature in the high half and precipitation in the low.
// A span's tag is its row's first tick, the tick after its last, and its tilt.
//
// An ordinary frame takes each of its rows through one tick, and most climates have no overlay. A software adapter
// pays for a loop or a branch even when it is not taken, so `IS_ONE_TICK` and `HAS_OVERLAY` leave those out.

struct Setup {
    gauge: Gauge,
    flags: i32,
    // The weight of the lower corners.
    down: i32,
}

// How one cell's air follows from that of the lattice.
struct Place {
    across: i32,
    warmer: i32,
    wetter: i32,
    storm: i32,
    open: i32,
}

fn new_place(setup: Setup, ground: Ground, across: i32, overlaid: u32) -> Place {
    let overlay = frostline_private_overlay(overlaid);
    return Place(
        across,
        frostline_private_warmer(ground) + overlay.x * WARMER_PER_WARMTH,
        select(frostline_private_wetter(ground), 256, (setup.flags & HAS_OWN_WEATHER) != 0),
        select(overlay.y * FALLING_PER_STORM, 0, (setup.flags & IS_TYPICAL) != 0),
        256 - overlay.z - (overlay.z >> 7u),
    );
}

fn mix_points(first: i32, second: i32, weight: i32) -> i32 {
    return first + (((second - first) * weight) >> 8u);
}

// The temperature at the left and the right of an interval, and then the precipitation, where the row crosses it.
fn ends_of(corners: vec4<u32>, down: i32) -> vec4<i32> {
    let airs = bitcast<vec4<i32>>(corners) >> vec4(16u);
    let falls = vec4<i32>(corners & vec4(0xffffu));
    let top = vec4(airs.xy, falls.xy);
    return top + (((vec4(airs.zw, falls.zw) - top) * down) >> vec4(8u));
}

fn step_cell(setup: Setup, tick: Tick, is_first: bool, ground: ptr<function, Ground>, place: Place, ends: vec4<i32>) {
    let air = clamp(mix_points(ends.x, ends.y, place.across) + place.warmer, -most_heat, most_heat);
    if is_first {
        *ground = bare(*ground);
        (*ground).heat = select(max(air, 0), air, frostline_private_is_land(*ground));
    }
    let from_sky = (mix_points(ends.z, ends.w, place.across) * place.wetter) >> 8u;
    (*ground).snow_before = snow_byte(setup.gauge, (*ground).depth);
    take(tick, ground, air, (max(from_sky + place.storm, 0) * place.open) >> 8u);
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
    let lattice = job.settings[0];
    let sizes = job.settings[1];
    let quads = job.quads;
    let y = lattice.z + i32(work.row) * lattice.w;
    let setup = Setup(new_gauge(sizes.z), sizes.w, (y >> (LATTICE_BITS - 8u)) & 255);
    let tilt = bitcast<i32>(work.tag) >> 16u;
    let start = work.tag & 0xffu;
    let end = select(0u, (work.tag >> 8u) & 0xffu, due);
    let first_sky = job.words_at + start * u32(sizes.y);
    let first_tick = new_tick(input[first_sky], tilt);
    var held = 0u;
    var ends = vec4(0);
    for (var turn = 0u; turn < work.turns; turn++) {
        let cols = cols_of(work, turn);
        let x = lattice.x + vec4<i32>(cols) * lattice.y;
        let intervals = vec4<u32>(1 + (y >> LATTICE_BITS) * sizes.x + (x >> vec4(LATTICE_BITS)));
        let across = (x >> vec4(LATTICE_BITS - 8u)) & vec4(255);

        let first = load_first(cols, work.row);
        var overlaid = vec4(0u);
        if HAS_OVERLAY {
            overlaid = load_layer(frostline_private_OVERLAY_LAYER, cols, work.row);
        }
        var quad = Quad(load_ground(cols.x, work.row), load_ground(cols.y, work.row), load_ground(cols.z, work.row), load_ground(cols.w, work.row));
        let places = array(
            new_place(setup, quad.a, across.x, overlaid.x),
            new_place(setup, quad.b, across.y, overlaid.y),
            new_place(setup, quad.c, across.z, overlaid.z),
            new_place(setup, quad.d, across.w, overlaid.w),
        );
        if IS_ONE_TICK {
            if due {
                quad = step_quad(setup, first_tick, false, quad, places, first_sky + intervals, held, &ends);
                held = first_sky + intervals.w;
            }
        } else {
            var sky = first_sky;
            for (var at = start; at < end; at++) {
                let is_first = (at == 0u) & ((setup.flags & STARTS_BARE) != 0);
                quad = step_quad(setup, new_tick(input[sky], tilt), is_first, quad, places, sky + intervals, 0u, &ends);
                sky += u32(sizes.y);
            }
        }
        let record = work.record + LANES * turn;
        records[record] = select(first, texels(quad.a, quad.b, quad.c, quad.d, first, setup.gauge), due);
        write_layers(record, quads, TERRAIN, quad.a, quad.b, quad.c, quad.d);
    }
}
