// What one tick does to one cell. Its CPU twin, `src/model/simulation/tick.rs`, explains every number.

alias Ground = frostline_private_Ground;

const HALF_SNOW: i32 = 77;
const SUN_DEGREES: i32 = 602;
const MELT: i32 = 101;
const SUMMER_MELT: i32 = 67;
const THIN: i32 = 1024;
const GROUND_PACE: i32 = 410;
const LAKE_PACE: i32 = 144;
const SEA_PACE: i32 = 46;
const SETTLING_PACE: i32 = 205;
const SOAKING_PACE: i32 = 4096;
const DRYING_PACE: i32 = 410;
const FREEZING: i32 = 589;
const ICE_SKIN: i32 = 512;
const LAKE_THAW: i32 = 246;
const SEA_THAW: i32 = 717;
const LAKE_SUN: i32 = 1812;
const SEA_BELOW: i32 = 614;

struct Tick {
    length: i32,
    dither: i32,
    sun: i32,
    spread: i32,
    per_spread: i32,
    soaking_pace: i32,
}

fn new_tick(words: vec4<u32>, tilt: i32) -> Tick {
    let polar = i32(select(words.z & 0xffffu, words.z >> 16u, tilt < 0));
    let equator = i32(words.w);
    let spread = equator + (((polar - equator) * abs(tilt)) >> 8u);
    let sun = (bitcast<i32>(words.y) * tilt) >> 8u;
    let real = i32(words.x & 0xffffu);
    return Tick(real, i32(words.x >> 16u), sun, spread, (1 << 19u) / spread, clamp(160000 / (1 + real), 640, SOAKING_PACE));
}

fn over(tick: Tick, rate: i32) -> i32 {
    return (clamp(rate, -0x70000, 0x70000) * tick.length + tick.dither) >> 12u;
}

fn closing(tick: Tick, gap: i32, pace: i32) -> i32 {
    return clamp(over(tick, (gap * pace) >> 8u), min(gap, 0), max(gap, 0));
}

fn share_above(tick: Tick, degrees: i32) -> i32 {
    return clamp(((degrees + tick.spread) * tick.per_spread) >> 12u, 0, 256);
}

fn take(tick: Tick, ground: ptr<function, Ground>, air: i32, falling: i32) {
    let soaking = snow(tick, ground, air, falling);
    if (*ground).surface == 0 {
        land(tick, ground, air, soaking);
    } else {
        water(tick, ground, air - frostline_private_freezing(*ground));
    }
}

fn snow(tick: Tick, ground: ptr<function, Ground>, air: i32, falling: i32) -> i32 {
    let snowing = (falling * share_above(tick, HALF_SNOW - air)) >> 6u;
    let fallen = over(tick, snowing);
    let lying = (*ground).water + fallen;

    let felt = air + ((tick.sun * SUN_DEGREES) >> 8u);
    let thawing = share_above(tick, felt);
    let warmth = ((((thawing * thawing) >> 4u) * tick.spread) >> 12u) + max(felt - tick.spread, 0);
    let on_flat = MELT + ((tick.sun * SUMMER_MELT) >> 8u) + ((max(THIN - lying, 0) * tick.per_spread) >> 12u);
    let melting = select(0, (warmth * ((on_flat * (256 + (*ground).sun)) >> 8u)) >> 6u, lying > 0);
    let melted = min(over(tick, melting), lying);
    let left = min(lying - melted, 0xffff);

    let settled = (9 * left + 15) >> 4u;
    var depth = (*ground).depth + 2 * fallen - ((5 * melted) >> 2u);
    depth += closing(tick, settled - min(depth, 0x1ffff), SETTLING_PACE);
    (*ground).water = left;
    (*ground).depth = min(min(max(depth, settled), 2 * left), 0xffff);
    return 4 * falling - snowing + melting;
}

fn land(tick: Tick, ground: ptr<function, Ground>, air: i32, soaking: i32) {
    (*ground).heat += closing(tick, air - (*ground).heat, GROUND_PACE);
    let gap = min(soaking >> 3u, 255) - (*ground).wetness;
    let pace = select(DRYING_PACE + ((abs(air) * 5) >> 4u), SOAKING_PACE, gap > 0);
    (*ground).wetness += closing(tick, gap, min(pace, tick.soaking_pace));
}

fn water(tick: Tick, ground: ptr<function, Ground>, air: i32) {
    let is_sea = (*ground).surface == 2;
    var heat = (*ground).heat;
    let was_open = heat >= 0;
    if was_open {
        heat = clamp(heat + closing(tick, air - heat, select(LAKE_PACE, SEA_PACE, is_sea)), -0x7fff, 0x7fff);
    }
    if heat < 0 {
        let frost = max(-air, 0);
        let growing = frost * FREEZING / (ICE_SKIN - heat + ((frost * tick.length) >> 14u));
        let sunlight = (max(tick.sun + 128, 0) * clamp(air + 2048, 0, 2048)) >> 11u;
        let of_lake = (max(air, 0) * LAKE_THAW + sunlight * LAKE_SUN) >> 8u;
        let thawing = select(of_lake, ((max(air, 0) * SEA_THAW) >> 8u) + SEA_BELOW, is_sea);
        if !was_open {
            heat = clamp(heat + over(tick, thawing - growing), -0x7fff, 0);
        } else if thawing >= growing {
            heat = 0;
        }
    }
    (*ground).heat = heat;
    if heat >= 0 {
        (*ground).water = 0;
        (*ground).depth = 0;
    }
}
