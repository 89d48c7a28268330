
// ---- What influences do to a simulated cell. It is the twin of `src/model/simulation/forcing.rs`. ----

struct frostline_private_Forcing {
    warmth: i32,
    falling: i32,
    fire: i32,
    blizzard: i32,
}

fn frostline_private_quarters(code: i32, knee: i32, wider: i32) -> i32 {
    return code + (code - clamp(code, -knee, knee)) * (wider - 1);
}

fn frostline_private_forcing(word: u32) -> frostline_private_Forcing {
    let codes = bitcast<vec2<i32>>(vec2(word << 23u, word << 13u)) >> vec2(23u, 22u);
    let warmth = frostline_private_quarters(codes.x, frostline_private_WARMTH_KNEE, frostline_private_WARMTH_STEP) * frostline_private_QUARTER_DEGREE;
    return frostline_private_Forcing(
        warmth,
        frostline_private_quarters(codes.y, frostline_private_FALLING_KNEE, frostline_private_FALLING_STEP) * frostline_private_QUARTER_MM_A_DAY,
        max(warmth - frostline_private_KINDLING, 0) >> 4u,
        (i32((word >> 19u) & 31u) * frostline_private_BLIZZARD_STEP) >> 6u,
    );
}
