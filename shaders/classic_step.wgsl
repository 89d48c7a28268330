// One step of the classic model, in integers. Its CPU twin is `src/model/classic/step.rs`.
//
// The tag of each span and point is its row's term. The twin's file supplies the constants and `load_overlay`.

// The snow curve. It is a texture because each cell reads another entry: NVIDIA serialises that in a
// uniform, and software adapters are slow at it in a storage buffer.
@group(2) @binding(0) var table: texture_2d<u32>;

struct Setup {
    row: u32,
    term: i32,
    gain: i32,
    bare: i32,
    deep: i32,
    shift: u32,
    up: i32,
    down: i32,
}

fn load(cols: vec4<u32>, row: u32) -> vec4<u32> {
    return load_first(cols, row);
}

fn set_up(work: Work) -> Setup {
    let rule = job.settings[0];
    let ease = job.settings[1];
    return Setup(work.row, bitcast<i32>(work.tag), rule.x, rule.y, rule.z, u32(rule.w), ease.x, ease.y);
}

fn target_snow(setup: Setup, effective: i32) -> i32 {
    let cold = u32(setup.bare - clamp(effective, setup.deep, setup.bare));
    let entry = textureLoad(table, vec2(cold >> setup.shift, 0u), 0).r;
    return i32((entry + (cold & ((1u << setup.shift) - 1u))) >> setup.shift);
}

fn step_cell(setup: Setup, cell: u32, overlaid: u32) -> u32 {
    let overlay = frostline_private_overlay(overlaid);
    var effective = setup.gain * i32(cell & 0xffu) + setup.term;
    if HAS_OVERLAY {
        let added = overlay.x * WARMTH;
        effective = clamp(effective, -LIMIT - min(added, 0), LIMIT - max(added, 0)) + added;
    }
    var goal = target_snow(setup, effective);
    if HAS_OVERLAY {
        goal = frostline_private_let_through(overlay, goal);
    }
    let whole = (effective + (1 << (FRACTION_BITS - 1u))) >> FRACTION_BITS;
    let old_snow = i32((cell >> 16u) & 0xffu);
    let snow = clamp(goal, old_snow - setup.down, old_snow + setup.up);
    return (cell & 0xffffu) | (u32(snow) << 16u) | (u32(clamp(whole, 0, 255)) << 24u);
}

fn change(setup: Setup, cells: vec4<u32>, cols: vec4<u32>) -> vec4<u32> {
    let over = load_overlay(cols, setup.row);
    return vec4(step_cell(setup, cells.x, over.x), step_cell(setup, cells.y, over.y), step_cell(setup, cells.z, over.z), step_cell(setup, cells.w, over.w));
}
