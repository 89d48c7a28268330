// What one tick does to one cell. Its CPU twin, `src/model/simulation/ground/rule.rs`, supplies the constants and
// explains every line.

// The quotient, rounded down, for numbers under 2²⁴. GPUs divide integers slowly, and floats only nearly.
fn over(number: i32, divisor: i32) -> i32 {
    let nearly = i32(f32(number) / f32(divisor));
    let rest = number - nearly * divisor;
    return nearly + i32(rest >= divisor) - i32(rest < 0);
}

struct Overhead {
    air: i32,
    aloft: i32,
    falling: i32,
    fire: i32,
    blizzard: i32,
    lie: Lie,
    open: i32,
}

struct Tick {
    length: i32,
    finer: u32,
    hours: i32,
    dither: i32,
    sun: i32,
    spread: i32,
    per_spread: i32,
    thin_melt: i32,
    fastest_mud: i32,
    drying_sun: i32,
    budding: i32,
    lake_sun: i32,
    limits: vec2<i32>,
    uplift: vec2<i32>,
}

fn new_tick(words: vec4<u32>, tilt: i32) -> Tick {
    let polar = i32(select(words.z, words.z >> 12u, tilt < 0) & 0xfffu);
    let equator = i32(words.w & 0xfffu);
    let spread = equator + (((polar - equator) * abs(tilt)) >> 8u);
    let sun = ((bitcast<i32>(words.y) >> 22u) * tilt) >> 8u;
    let real = i32(words.x & 0xffffu);
    return Tick(
        real,
        0u,
        i32(words.w >> 12u),
        i32((words.x >> 16u) & 0xfffu),
        sun,
        spread,
        over(1 << 19u, spread),
        over((THIN_MELT << 12u) / THIN * LEAST_SPREAD, spread),
        clamp(over(STEADY_PACE * REAL_DAY, 1 + real), STEADY_PACE, SOAKING_PACE),
        drying_sun(sun, tilt),
        ((bitcast<i32>(words.z) >> 24u) * tilt) >> 3u,
        over(max(sun - WEAKEST_SUN, 0) * LAKE_SUN, SUNLESS_FROST),
        (bitcast<vec2<i32>>(vec2(words.y << 24u, words.y << 16u)) >> vec2(24u)) * frostline_private_DEGREE,
        vec2<i32>(vec2((words.y >> 16u) & 63u, 4u * (words.x >> 28u))),
    );
}

fn part_of(tick: Tick, parts: i32) -> Tick {
    var part = tick;
    part.finer = PART_BITS - min(firstLeadingBit(u32(tick.length | 1)), PART_BITS);
    part.length = (tick.length * parts) >> (PART_BITS - part.finer);
    part.hours = (tick.hours * parts) >> PART_BITS;
    return part;
}

fn amount(tick: Tick, rate: i32) -> i32 {
    return (clamp(rate, -FASTEST, FASTEST) * tick.length + (tick.dither << tick.finer)) >> (12u + tick.finer);
}

fn closing(tick: Tick, gap: i32, pace: i32) -> i32 {
    return clamp(amount(tick, (gap * pace) >> 8u), min(gap, 0), max(gap, 0));
}

fn finely(tick: Tick, rate: i32) -> i32 {
    return (min(rate, FASTEST) * tick.length) >> (8u + tick.finer);
}

fn share_above(tick: Tick, degrees: i32) -> i32 {
    return clamp(((degrees + tick.spread) * tick.per_spread) >> 12u, 0, 256);
}

fn take(tick: Tick, ground: ptr<function, Ground>, overhead: Overhead) {
    let air = overhead.air;
    // Both come to 0 anyway, but `select` lets a kernel with no overlay leave them out.
    let burnt = select(((overhead.fire * tick.hours + tick.dither) >> 12u) * BURNING, 0, overhead.fire == 0);
    let blown = select((overhead.blizzard * tick.hours + (tick.dither << (BLOWN_BITS - 12u))) >> BLOWN_BITS, 0, overhead.blizzard == 0);
    let soaking = snow(tick, ground, overhead, burnt, blown);
    if frostline_private_is_land(*ground) {
        land(tick, ground, overhead, soaking);
    } else {
        water(tick, ground, air - frostline_private_freezing(*ground), overhead.lie, burnt);
    }
}

fn snow(tick: Tick, ground: ptr<function, Ground>, overhead: Overhead, burnt: i32, of_blizzard: i32) -> vec2<i32> {
    let falling = overhead.falling * RATE_PER_FALLING;
    let snowing = (falling * share_above(tick, HALF_SNOW - overhead.aloft)) >> 8u;
    let gathers = select(0, overhead.lie.gathers, frostline_private_is_land(*ground));
    let gathering = snowing + ((snowing * gathers) >> GATHERS_BITS);
    let fallen = amount(tick, gathering);
    let blown = of_blizzard + ((of_blizzard * gathers) >> GATHERS_BITS);
    let lying = (*ground).water + fallen + blown;

    let felt = overhead.air + overhead.lie.sun * SLOPE_DEGREES + ((tick.sun * SUN_DEGREES) >> 8u);
    let thawing = share_above(tick, felt);
    let warmth = ((((thawing * thawing) >> 4u) * tick.spread) >> 12u) + max(felt - tick.spread, 0);
    let on_flat = ((max(THIN - lying, 0) * tick.thin_melt) >> 12u) + MELT + ((tick.sun * SUMMER_MELT) >> 8u);
    let on_slope = (on_flat * (overhead.lie.sun * SLOPE_MELT + 4096)) >> 12u;
    let meltwater = min(finely(tick, (warmth * on_slope) >> 6u), ((*ground).water << 4u) + finely(tick, gathering));
    let melting = select((warmth * on_slope) >> 6u, 0, lying == 0);
    let melted = min(amount(tick, melting) + burnt, lying);
    let left = min(lying - melted, most_water);

    let settled = (left * SETTLED + 15) >> 4u;
    let packed = (*ground).depth + (((fallen + blown) * SETTLED + 15) >> 4u) - ((melted * frostline_private_FIRM) >> 4u);
    let least = clamp(packed, (left * frostline_private_HARD + 15) >> 4u, settled);
    var depth = (*ground).depth + ((fallen * FRESH) >> 4u) - (((melted - blown) * MELTING) >> 4u);
    depth += closing(tick, settled - clamp(depth, settled, 2 * most_depth), SETTLING_PACE);
    (*ground).water = left;
    (*ground).depth = min(min(max(depth, least), (left * FRESH) >> 4u), most_depth);
    return vec2(falling - snowing + melting, finely(tick, falling - snowing) + meltwater);
}

fn water(tick: Tick, ground: ptr<function, Ground>, still_air: i32, lie: Lie, burnt: i32) {
    let air = max(still_air, min(still_air + lie.damp * STIRRED, JUST_OPEN));
    let is_sea = (*ground).surface == frostline_private_SALT_WATER;
    var heat = (*ground).heat;
    let had_ice = heat < 0;
    let response = lie.gathers + frostline_private_LAKE_RESPONSE;
    let following = closing(tick, air - heat, select((response * response) >> 3u, SEA_PACE, is_sea));
    heat = select(clamp(heat + following, -most_heat, most_heat), heat, had_ice);
    if heat < 0 {
        let frost = clamp(-air, 0, DEEPEST_FROST);
        let shield = ICE_SKIN - min((*ground).heat, 0) + (((*ground).depth * SNOW_SHIELD) >> 4u) + ((frost * tick.length) >> (OWN_SHIELD_BITS + tick.finer));
        let piled = ((max(frost - CRACKS_FREEZE, 0) * PILED_PER_DEGREE) >> 8u) + PILED;
        let growing = (over(frost * FREEZING, shield) * select(64, piled, is_sea)) >> 6u;
        let sunlit = clamp(air + SUNLESS_FROST, 0, SUNLESS_FROST) * tick.lake_sun;
        let thawing = select((max(air, 0) * LAKE_THAW + sunlit) >> 8u, ((max(air, 0) * SEA_THAW) >> 8u) + SEA_BELOW, is_sea);
        let thinned = amount(tick, thawing - growing) + (burnt >> BURNT_ICE_BITS);
        heat = clamp(select(max(heat, thinned), heat + thinned, had_ice), -most_heat, 0);

        let flooded = max((*ground).water - ((-heat * FLOATED) >> 8u), 0);
        (*ground).water -= flooded;
        let settled = min(((*ground).water * SETTLED + 15) >> 4u, (*ground).depth);
        (*ground).depth = max((*ground).depth - ((flooded * FRESH) >> 4u), settled);
    }
    (*ground).heat = heat;
    sink(ground);
}
