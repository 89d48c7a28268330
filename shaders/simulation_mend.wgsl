// Works out the snow byte again after edits. Its CPU twin is in `src/model/simulation/edits.rs`.
//
// The first setting is the depth of full snow.

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let work = work_of(id.x);
    let due = is_due();
    let gauge = frostline_private_gauge(job.settings[0].x);
    for (var turn = 0u; turn < work.turns; turn++) {
        let cols = cols_of(work, turn);
        let first = load_first(cols, work.row);
        let snow = load_layer(0, cols, work.row);
        let soil = load_layer(1, cols, work.row);
        let terrain = load_layer(2, cols, work.row);
        let bytes = vec4(
            frostline_private_snow_byte(gauge, frostline_private_read(vec4(first.x, snow.x, soil.x, terrain.x)).depth),
            frostline_private_snow_byte(gauge, frostline_private_read(vec4(first.y, snow.y, soil.y, terrain.y)).depth),
            frostline_private_snow_byte(gauge, frostline_private_read(vec4(first.z, snow.z, soil.z, terrain.z)).depth),
            frostline_private_snow_byte(gauge, frostline_private_read(vec4(first.w, snow.w, soil.w, terrain.w)).depth),
        );
        let mended = (first & vec4(0xff00ffffu)) | (vec4<u32>(bytes) << vec4(16u));
        records[work.record + LANES * turn] = select(first, mended, due);
    }
}
