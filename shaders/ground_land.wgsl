
// What one tick does to dry land. Its CPU twin, `src/model/simulation/ground/land.rs`, supplies the constants and
// explains every line.

fn drying_sun(sun: i32, tilt: i32) -> i32 {
    return DRYING_AT_EQUATOR + ((sun * DRYING_IN_SUMMER - ((tilt * tilt) >> 8u) * DRYING_BEYOND_TROPICS) >> 8u);
}

fn land(tick: Tick, ground: ptr<function, Ground>, overhead: Overhead, soaking: vec2<i32>) {
    let air = overhead.air;
    let bare = max(256 - (((*ground).depth * BLANKET) >> 10u), 0);
    let through = (air * max(bare, THROUGH_SNOW)) >> 8u;
    let heat = (*ground).heat + closing(tick, through - (*ground).heat, LAND_PACE);

    let fill = ((*ground).soil * PER_SOIL) >> 8u;
    let frost = clamp(-heat, 0, FROZEN_HARD) >> 2u;
    let room = 256 - ((fill * fill * fill) >> 16u);
    let takes = room - ((room * frost * SEALED) >> 16u);
    let gained = (min(soaking.y, MOST_SOAKING) * takes) >> 4u;
    let bared = (fill * bare * (256 - overhead.lie.damp * PER_DAMP)) >> 16u;
    let drying = (clamp(air - DRIES_ABOVE, 0, MOST_DRYING) * tick.drying_sun) >> 12u;
    let lost = (((drying * bared) >> 8u) * tick.length) >> (4u + tick.finer);
    let most = ((*ground).soil + frostline_private_FULL_SOIL + 1) >> 1u;
    (*ground).soil = clamp((*ground).soil + ((gained - lost + tick.dither) >> 12u), 0, most);

    let muddy = (min((soaking.x * MUD) >> 8u, most_wetness) * min(fill + frost + MUD_ON_DRY_SOIL, 256)) >> 8u;
    let sodden = select(((fill - SODDEN) * MUD_PER_SODDEN * overhead.open) >> 8u, 0, (heat | air) < 0);
    let gap = max(muddy, sodden) - (*ground).wetness;
    let firming = (max(air * DRYING_PER_DEGREE, air * -FREEZING_PER_DEGREE) >> 8u) + DRYING_PACE;
    (*ground).wetness += closing(tick, gap, min(select(SOAKING_PACE, firming, gap < 1), tick.fastest_mud));
    (*ground).heat = heat;
    (*ground).stage = next_stage(tick, (*ground).stage, air);
}

fn next_stage(tick: Tick, stage: i32, air: i32) -> i32 {
    let felt = air + tick.budding - GROWING;
    let is_spring = stage < frostline_private_IN_LEAF;
    let chill = select(STILL_FALLING, -felt, stage < frostline_private_FALLING);
    let next = stage + amount(tick, select(chill * AGEING, felt * OPENING, is_spring) >> 12u);
    let of_autumn = select(0, max(next, frostline_private_IN_LEAF), next < 256);
    return select(of_autumn, clamp(next, 0, frostline_private_IN_LEAF), is_spring);
}
