// Takes cells whose influences have changed through one tick. Its CPU twin is `take_dose` in
// `src/model/simulation/step/cpu.rs`, and `doses.rs` beside that explains it.
//
// The input is as `simulation_place.wgsl` describes, but first come four words for each record. Each is one cell's
// `Forcing`, with the parts of the tick for which it had that in the high half of the last number.

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let work = work_of(id.x);
    let due = is_due();
    let setup = set_up(work);
    let sky = job.words_at + 4u * job.quads + (work.tag & 0xffu) * u32(job.settings[1].y);
    let tick = new_tick(input[sky], setup.tilt);
    for (var turn = 0u; turn < work.turns; turn++) {
        let cols = cols_of(work, turn);
        let record = work.record + LANES * turn;
        let overlaid = load_layer(frostline_private_OVERLAY_LAYER, cols, work.row);
        var cells: array<Ground, 4>;
        for (var at = 0u; at < 4u; at++) {
            var ground = load_ground(cols[at], work.row);
            let dose = bitcast<vec4<i32>>(input[job.words_at + 4u * (record - job.records_at) + at]);
            var place = new_place(setup, ground, cols[at], overlaid[at]);
            let ends = ends_of(input[sky + place.interval], setup.down);
            place.forcing = Forcing(dose.x, dose.y, dose.z, dose.w & 0xffff);
            var parts = dose.w >> 16u;
            ground.snow_before = select(ground.snow_before, snow_byte(setup.gauge, ground.depth), due);
            for (var left = select(0, 2, due); left > 0; left--) {
                if parts > 0 {
                    take(part_of(tick, parts), &ground, overhead_of(tick, place, ends));
                }
                parts = i32(1u << PART_BITS) - parts;
                place.forcing = Forcing();
            }
            cells[at] = ground;
        }
        let first = load_first(cols, work.row);
        records[record] = select(first, texels(cells[0], cells[1], cells[2], cells[3], first, setup.gauge), due);
        write_layers(record, job.quads, TERRAIN, cells[0], cells[1], cells[2], cells[3]);
    }
}
