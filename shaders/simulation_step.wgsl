// Takes cells through some ticks. Its CPU twin is `step_row` in `src/model/simulation/plan.rs`.
//
// The settings are the lattice's start and pitch across and down; the intervals in a row of it; the words
// for each tick; the depth of full snow; and the flags. A tick's first word is its own. Each of the others
// is the four corners of an interval, with the temperature in the high half and precipitation in the low.
// A span's tag is its row's first tick, the tick after its last, and its tilt.

const IS_TYPICAL: i32 = 1;
const HAS_OWN_WEATHER: i32 = 2;
const STARTS_BARE: i32 = 4;

struct Setup {
    gauge: vec2<i32>,
    flags: i32,
    // The weight of the lower corners.
    down: i32,
}

fn mix_points(first: i32, second: i32, weight: i32) -> i32 {
    return first + (((second - first) * weight) >> 8u);
}

fn blend(corners: vec4<i32>, across: i32, down: i32) -> i32 {
    return mix_points(mix_points(corners.x, corners.z, down), mix_points(corners.y, corners.w, down), across);
}

fn step_cell(setup: Setup, tick: Tick, is_first: bool, ground: ptr<function, Ground>, corners: vec4<u32>, across: i32, overlaid: u32) {
    let overlay = frostline_private_overlay(overlaid);
    let at_sea_level = blend(bitcast<vec4<i32>>(corners) >> vec4(16u), across, setup.down);
    let air = clamp(at_sea_level + frostline_private_warmer(*ground) + 16 * overlay.x, -0x7fff, 0x7fff);
    let wetter = select(frostline_private_wetter(*ground), 256, (setup.flags & HAS_OWN_WEATHER) != 0);
    let is_typical = (setup.flags & IS_TYPICAL) != 0;
    if is_first && (setup.flags & STARTS_BARE) != 0 {
        (*ground).water = 0;
        (*ground).depth = 0;
        (*ground).wetness = 0;
        (*ground).heat = select(max(air, 0), air, (*ground).surface == 0);
    }
    let before = (*ground).depth;
    let from_sky = (blend(vec4<i32>(corners & vec4(0xffffu)), across, setup.down) * wetter) >> 8u;
    take(tick, ground, air, frostline_private_let_through(overlay, max(from_sky + select(16 * overlay.y, 0, is_typical), 0)));
    (*ground).snow_before = frostline_private_snow_byte(setup.gauge, select(before, (*ground).depth, is_typical));
}

fn written(ground: Ground, first: u32, gauge: vec2<i32>) -> vec3<u32> {
    let snow_byte = u32(frostline_private_snow_byte(gauge, ground.depth));
    return vec3(
        (first & 0xffffu) | (snow_byte << 16u) | (u32(frostline_private_temperature_byte(ground)) << 24u),
        u32(ground.water) | (u32(ground.depth) << 16u),
        (bitcast<u32>(ground.heat) & 0xffffu) | (u32(ground.wetness) << 16u) | (u32(ground.snow_before) << 24u),
    );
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
    let setup = Setup(frostline_private_gauge(sizes.z), sizes.w, (y >> 15u) & 255);
    let tilt = bitcast<i32>(work.tag) >> 16u;
    for (var turn = 0u; turn < work.turns; turn++) {
        let cols = cols_of(work, turn);
        let x = lattice.x + vec4<i32>(cols) * lattice.y;
        let intervals = vec4<u32>(1 + (y >> 23u) * sizes.x + (x >> vec4(23u)));
        let across = (x >> vec4(15u)) & vec4(255);

        let first = load_first(cols, work.row);
        let second = load_layer(0, cols, work.row);
        let third = load_layer(1, cols, work.row);
        let terrain = load_layer(2, cols, work.row);
        let over = load_layer(3, cols, work.row);
        var a = frostline_private_read(vec4(first.x, second.x, third.x, terrain.x));
        var b = frostline_private_read(vec4(first.y, second.y, third.y, terrain.y));
        var c = frostline_private_read(vec4(first.z, second.z, third.z, terrain.z));
        var d = frostline_private_read(vec4(first.w, second.w, third.w, terrain.w));
        for (var at = work.tag & 0xffu; at < ((work.tag >> 8u) & 0xffu); at++) {
            let sky = words_at + at * u32(sizes.y);
            let tick = new_tick(input[sky], tilt);
            // Neighbours nearly always share an interval, and a load is the slowest thing here on a software adapter.
            var corners = input[sky + intervals.x];
            step_cell(setup, tick, at == 0u, &a, corners, across.x, over.x);
            if intervals.y != intervals.x {
                corners = input[sky + intervals.y];
            }
            step_cell(setup, tick, at == 0u, &b, corners, across.y, over.y);
            if intervals.z != intervals.y {
                corners = input[sky + intervals.z];
            }
            step_cell(setup, tick, at == 0u, &c, corners, across.z, over.z);
            if intervals.w != intervals.z {
                corners = input[sky + intervals.w];
            }
            step_cell(setup, tick, at == 0u, &d, corners, across.w, over.w);
        }
        let new_a = written(a, first.x, setup.gauge);
        let new_b = written(b, first.y, setup.gauge);
        let new_c = written(c, first.z, setup.gauge);
        let new_d = written(d, first.w, setup.gauge);
        let record = work.record + LANES * turn;
        records[record] = select(first, vec4(new_a.x, new_b.x, new_c.x, new_d.x), due);
        records[record + quads] = select(second, vec4(new_a.y, new_b.y, new_c.y, new_d.y), due);
        records[record + 2u * quads] = select(third, vec4(new_a.z, new_b.z, new_c.z, new_d.z), due);
    }
}
