// Changes nothing. Its records bring the mirror cells that changed while no readback was made.

alias Setup = u32;

fn set_up(work: Work) -> Setup {
    return 0u;
}

fn change(setup: Setup, cells: vec4<u32>, cols: vec4<u32>) -> vec4<u32> {
    return cells;
}
