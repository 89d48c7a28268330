// Takes cells through some ticks. Its CPU twin is `src/model/simulation/step/cpu.rs`, and `jobs.rs` beside that
// makes its input.
//
// The settings are the lattice's start and pitch across and down; the intervals in a row of it; the words
// for each tick; the depth of full snow; and the flags. A tick's first word is its own. Each of the others
// is the four corners of an interval, with the temperature in the high half and precipitation in the low.
// A span's tag is its row's first tick, the tick after its last, and its tilt.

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
    if (setup.flags & IS_TYPICAL) != 0 {
        (*ground).snow_before = snow_byte(setup.gauge, (*ground).depth);
    }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let work = work_of(id.x);
    let due = is_due();
    let lattice = job.settings[0];
    let sizes = job.settings[1];
    let words_at = job.words_at;
    let quads = job.quads;
    let y = lattice.z + i32(work.row) * lattice.w;
    let setup = Setup(new_gauge(sizes.z), sizes.w, (y >> (LATTICE_BITS - 8u)) & 255);
    let tilt = bitcast<i32>(work.tag) >> 16u;
    let end = select(0u, (work.tag >> 8u) & 0xffu, due);
    for (var turn = 0u; turn < work.turns; turn++) {
        let cols = cols_of(work, turn);
        let x = lattice.x + vec4<i32>(cols) * lattice.y;
        let intervals = vec4<u32>(1 + (y >> LATTICE_BITS) * sizes.x + (x >> vec4(LATTICE_BITS)));
        let across = (x >> vec4(LATTICE_BITS - 8u)) & vec4(255);

        let first = load_first(cols, work.row);
        var over = vec4(0u);
        if (setup.flags & HAS_OVERLAY) != 0 {
            over = load_layer(frostline_private_OVERLAY_LAYER, cols, work.row);
        }
        var a = load_ground(cols.x, work.row);
        var b = load_ground(cols.y, work.row);
        var c = load_ground(cols.z, work.row);
        var d = load_ground(cols.w, work.row);
        let place_a = new_place(setup, a, across.x, over.x);
        let place_b = new_place(setup, b, across.y, over.y);
        let place_c = new_place(setup, c, across.z, over.z);
        let place_d = new_place(setup, d, across.w, over.w);
        for (var at = work.tag & 0xffu; at < end; at++) {
            let sky = words_at + at * u32(sizes.y);
            let tick = new_tick(input[sky], tilt);
            let is_first = (at == 0u) & ((setup.flags & STARTS_BARE) != 0);
            // Neighbours nearly always share an interval, and a load is the slowest thing here on a software adapter.
            var ends = ends_of(input[sky + intervals.x], setup.down);
            step_cell(setup, tick, is_first, &a, place_a, ends);
            if intervals.y != intervals.x {
                ends = ends_of(input[sky + intervals.y], setup.down);
            }
            step_cell(setup, tick, is_first, &b, place_b, ends);
            if intervals.z != intervals.y {
                ends = ends_of(input[sky + intervals.z], setup.down);
            }
            step_cell(setup, tick, is_first, &c, place_c, ends);
            if intervals.w != intervals.z {
                ends = ends_of(input[sky + intervals.w], setup.down);
            }
            step_cell(setup, tick, is_first, &d, place_d, ends);
        }
        let record = work.record + LANES * turn;
        records[record] = select(first, texels(a, b, c, d, first, setup.gauge), due);
        write_layers(record, quads, TERRAIN, a, b, c, d);
    }
}
