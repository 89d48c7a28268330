// What the simulation's steps share: where a cell lies under the sky, and what it is under. Its CPU twin is
// `src/model/simulation/step/place.rs`, and `jobs.rs` beside that makes its input.
//
// The settings are the lattice's start and pitch across and down; the intervals in a row of it; the words
// for each tick; the depth of full snow; and the flags, with the first row of the table above them. A tick's first word is its own. Each of the others
// is the four corners of an interval, with the temperature in the high half and precipitation in the low.
// A span's tag is its row's first tick, the tick after its last, and its tilt.

// The `Lie` of each cell in some rows, two to a texel.
@group(2) @binding(0) var table: texture_2d<u32>;

alias Forcing = frostline_private_Forcing;

struct Setup {
    gauge: Gauge,
    flags: i32,
    across: vec2<i32>,
    // The weight of the lower corners, and the word of the row's first interval among a tick's words.
    down: i32,
    first_interval: i32,
    tilt: i32,
    table_row: u32,
}

fn set_up(work: Work) -> Setup {
    let sizes = job.settings[1];
    let y = job.settings[0].z + i32(work.row) * job.settings[0].w;
    let first_interval = 1 + (y >> frostline_private_LATTICE_BITS) * sizes.x;
    return Setup(new_gauge(sizes.z), sizes.w, job.settings[0].xy, weight_at(y), first_interval, bitcast<i32>(work.tag) >> 16u, work.row - (u32(sizes.w) >> FLAG_BITS));
}

fn weight_at(position: i32) -> i32 {
    return (position >> (frostline_private_LATTICE_BITS - 8u)) & 255;
}

// How one cell's air follows from that of the lattice.
struct Place {
    // The word of its interval among a tick's words.
    interval: u32,
    across: i32,
    colder: i32,
    lie: Lie,
    painted: i32,
    wetter: vec3<i32>,
    open: i32,
    forcing: Forcing,
}

fn new_place(setup: Setup, ground: Ground, col: u32, overlaid: u32) -> Place {
    let x = setup.across.x + i32(col) * setup.across.y;
    let pair = textureLoad(table, vec2(col >> 1u, setup.table_row), 0).r;
    let shelter = frostline_private_overlay(overlaid).y;
    var forcing = frostline_private_forcing(overlaid);
    forcing.blizzard = select(forcing.blizzard, 0, (setup.flags & STARTS_BARE) != 0);
    return Place(
        u32(setup.first_interval + (x >> frostline_private_LATTICE_BITS)),
        weight_at(x),
        frostline_private_colder(ground),
        unpack_lie(bitcast<i32>(pair >> (16u * (col & 1u)))),
        frostline_private_painted_heat(ground),
        frostline_private_wetter(ground),
        256 - shelter - (shelter >> 7u),
        forcing,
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

fn overhead_of(tick: Tick, place: Place, ends: vec4<i32>) -> Overhead {
    let forcing = place.forcing;
    let air = min(max(mix_points(ends.x, ends.y, place.across) - place.colder, tick.limits.x), tick.limits.y);
    let chilled = air + place.painted + min(forcing.warmth, 0);
    let frozen = chilled - ((max(chilled - frostline_private_BLIZZARD_AIR, 0) * min(forcing.blizzard, 128)) >> 7u);
    let aloft = clamp(frozen, -most_heat, most_heat);
    let wetter = place.wetter.x + ((place.wetter.y * tick.uplift.x + place.wetter.z * tick.uplift.y) >> 5u);
    let from_sky = (mix_points(ends.z, ends.w, place.across) * max(wetter, 0)) >> 8u;
    return Overhead(
        clamp(aloft + place.lie.sun * WARMER_PER_SUN + max(forcing.warmth, 0), -most_heat, most_heat),
        aloft,
        (max(((from_sky * (128 - min(forcing.blizzard, 128))) >> 7u) + forcing.falling, 0) * place.open) >> 8u,
        forcing.fire,
        (forcing.blizzard * place.open) >> 8u,
        place.lie,
        place.open,
    );
}
