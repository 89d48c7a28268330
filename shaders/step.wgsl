// The season's rule for one cell, in integers, shared by `step_dense.wgsl` and `step_sparse.wgsl`.
// Its CPU twin is `src/grid/step.rs`.
//
// `words` starts with one term for each row.

const BUCKETS: u32 = 1024u;
const FRACTION_BITS: u32 = 20u;

struct Job {
    header: Header,
    width: u32,
    height: u32,
    gain: i32,
    bare: i32,
    deep: i32,
    shift: u32,
    up: i32,
    down: i32,
    // The snow curve. In `words`, a software adapter can take as long to read it as to do all the rest.
    table: array<vec4<u32>, BUCKETS / 4u>,
}

// All that a row's cells need. Software adapters read a uniform anew on every turn of a loop,
// which costs a third of the pass, so it is copied out first.
struct Rule {
    term: i32,
    gain: i32,
    bare: i32,
    deep: i32,
    shift: u32,
    up: i32,
    down: i32,
}

fn rule_of(row: u32) -> Rule {
    let term = bitcast<i32>(words[row]);
    return Rule(term, job.gain, job.bare, job.deep, job.shift, job.up, job.down);
}

fn target_snow(rule: Rule, effective: i32) -> i32 {
    let cold = u32(rule.bare - clamp(effective, rule.deep, rule.bare));
    let bucket = cold >> rule.shift;
    let entry = job.table[bucket / 4u][bucket % 4u];
    return i32((entry + (cold & ((1u << rule.shift) - 1u))) >> rule.shift);
}

fn step_cell(rule: Rule, at: vec2<u32>) {
    let cell = load_cell(at);
    let effective = rule.gain * i32(cell & 0xffu) + rule.term;
    let whole = (effective + (1 << (FRACTION_BITS - 1u))) >> FRACTION_BITS;
    let old_snow = i32((cell >> 16u) & 0xffu);
    let snow = clamp(target_snow(rule, effective), old_snow - rule.down, old_snow + rule.up);
    let stepped = (cell & 0xffffu) | (u32(snow) << 16u) | (u32(clamp(whole, 0, 255)) << 24u);
    if stepped != cell {
        store_cell(at, stepped);
    }
}
