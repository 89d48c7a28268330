//! Drawing a map whose east edge meets its west, or whose terrain changes.

use frostline::{ClimateData, ClimateGrid, Error, HeightMap, Layout, Preview, PreviewView, wgpu};

use super::host::{Host, on_every_adapter};
use crate::support::{at_phase, map_of};
use crate::wrap::{region, ring};

const LAYOUTS: [Layout; 2] = [Layout::Square { size: 1.0 }, Layout::Hex { radius: 1.0 }];

fn in_winter(map: &HeightMap, is_simulated: bool) -> ClimateGrid {
    let mut grid = match is_simulated {
        true => ClimateGrid::simulate(map, &region(50_000.0)).unwrap(),
        false => ClimateGrid::generate(map, 3, &Default::default(), &Default::default()).unwrap(),
    };
    at_phase(0.1).apply(&mut grid);
    grid
}

/// Evaluates a `vec4` expression at each position `at`.
fn run(
    host: &Host,
    climate: &ClimateData,
    expression: &str,
    positions: &[[f32; 2]],
) -> Vec<[f32; 4]> {
    let source = format!(
        "{}
        @group(0) @binding(0) var<storage, read_write> results: array<vec4<f32>>;
        @group(0) @binding(1) var<storage> positions: array<vec2<f32>>;
        @group(0) @binding(2) var climate: texture_2d<f32>;
        @group(0) @binding(3) var ground: texture_2d_array<f32>;
        @group(0) @binding(4) var sky: texture_2d<u32>;
        fn bytes(c: frostline_Climate) -> vec4<f32> {{
            return vec4(c.temperature, c.moisture, c.snow_depth, c.effective_temperature);
        }}
        fn air(now: frostline_Conditions) -> vec4<f32> {{
            return vec4(now.celsius / 10.0, now.private_cloud, frostline_private_cloud_detail(now), now.climate.temperature);
        }}
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3<u32>) {{
            let at = positions[id.x];
            _ = ground;
            _ = sky;
            results[id.x] = {expression};
        }}",
        frostline::WGSL
    );
    let input = host.buffer(
        size_of_val(positions) as u64,
        wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST,
    );
    host.queue.write_buffer(&input, 0, bytemuck::cast_slice(positions));
    let [first, ground, sky] =
        [Some(climate.texture()), climate.ground_texture(), climate.sky_texture()]
            .map(|texture| texture.unwrap().create_view(&Default::default()));
    let view = wgpu::BindingResource::TextureView;
    let bindings = [input.as_entire_binding(), view(&first), view(&ground), view(&sky)];
    bytemuck::pod_collect_to_vec(&host.compute(
        &source,
        &bindings,
        2 * input.size(),
        [positions.len() as u32, 1],
    ))
}

#[test]
fn lookups_repeat_around_the_map_and_never_jump() {
    on_every_adapter(|host| {
        // The sky has a point for each cell of the first, and fewer than that on the second.
        for width in [30, 250] {
            let mut climate = host.climate(&in_winter(&ring(width, 12, 0), true));
            host.frame(&mut climate);
            for (lookup, pitch, glides) in [
                (
                    "bytes(frostline_at_cell(climate, frostline_wrap_cell(climate, frostline_square_cell(at, 1.0))))",
                    1.0,
                    false,
                ),
                (
                    "air(frostline_conditions_at_cell(climate, ground, sky, frostline_square_cell(at, 1.0)))",
                    1.0,
                    false,
                ),
                ("bytes(frostline_smooth_square_wrapped(climate, at, 1.0))", 1.0, true),
                ("bytes(frostline_smooth_hex_wrapped(climate, at, 1.0))", 1.732_050_8, true),
                (
                    "air(frostline_conditions_smooth_square(climate, ground, sky, at, 1.0))",
                    1.0,
                    true,
                ),
                (
                    "air(frostline_conditions_smooth_hex(climate, ground, sky, at, 1.0))",
                    1.732_050_8,
                    true,
                ),
            ] {
                let line = |lap: f32| {
                    (0..2000).map(move |at| {
                        [(lap * width as f32 + at as f32 / 500.0 - 1.999) * pitch, 7.3]
                    })
                };
                let found = run(
                    host,
                    &climate,
                    lookup,
                    &[0.0, 1.0, -2.0].into_iter().flat_map(line).collect::<Vec<_>>(),
                );
                let near = |a: &[f32; 4], b: &[f32; 4]| {
                    a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.015)
                };
                assert!(
                    found.iter().all(|values| values[0] != 0.0 || values[3] != 0.0),
                    "{lookup}"
                );
                assert!(found.iter().zip(&found[2000..]).all(|(a, b)| near(a, b)), "{lookup}");
                assert!(
                    !glides || found[..2000].windows(2).all(|pair| near(&pair[0], &pair[1])),
                    "{lookup}"
                );
            }
        }
    });
}

fn draw(
    host: &Host,
    preview: &mut Preview,
    climate: &mut ClimateData,
    view: &PreviewView,
) -> Vec<u8> {
    let mut encoder = host.record(climate);
    preview.draw(&mut encoder, climate, &at_phase(0.1), view).unwrap();
    host.submit(encoder);
    frostline::read_texture(&host.device, &host.queue, preview.texture()).unwrap()
}

#[test]
fn a_preview_panned_half_way_round_is_the_same_picture_rolled() {
    on_every_adapter(|host| {
        let map = ring(20, 10, 0);
        let mut preview = Preview::new(&host.device, &host.queue, &map, [1, 1]).unwrap();
        for (is_simulated, layout) in
            [false, true].into_iter().flat_map(|model| LAYOUTS.map(|layout| (model, layout)))
        {
            let mut climate = host.climate(&in_winter(&map, is_simulated));
            let (mut view, size) = PreviewView::whole(&map, layout, 160);
            preview.resize(size).unwrap();
            let mut rolled = draw(host, &mut preview, &mut climate, &view);
            rolled.chunks_mut(4 * 160).for_each(|row| row.rotate_right(4 * 80));
            view.corner[0] -= 80.0 * view.units_per_pixel;
            let panned = draw(host, &mut preview, &mut climate, &view);
            // A sample on the very edge of a hex may round either way.
            let unlike = panned.iter().zip(&rolled).filter(|(a, b)| a.abs_diff(**b) > 2).count();
            assert!(unlike < 30, "{unlike} bytes differ on {layout:?}");
        }
    });
}

#[test]
fn a_preview_follows_changes_of_terrain() {
    on_every_adapter(|host| {
        let pond = |is_dug: bool| {
            let is_inside = |col, row| is_dug && !(2..18).contains(&col) && (3..6).contains(&row);
            map_of(
                20,
                10,
                |col, row| if is_inside(col, row) || (col, row) == (9, 9) { -1.0 } else { 1.0 },
            )
            .with_wrap(true)
        };
        let (plain, dug) = (pond(false), pond(true));
        let (view, size) = PreviewView::whole(&plain, LAYOUTS[0], 80);
        let mut climate = host.climate(&in_winter(&plain, false));
        let [mut preview, mut fresh] =
            [&plain, &dug].map(|map| Preview::new(&host.device, &host.queue, map, size).unwrap());
        let mut draw = |preview: &mut Preview| draw(host, preview, &mut climate, &view);
        let (before, after) = (draw(&mut preview), draw(&mut fresh));
        assert!(before != after);

        assert!(matches!(preview.set_terrain(&ring(10, 20, 0)), Err(Error::SizeMismatch { .. })));
        preview.set_terrain_in(&dug, [i32::MIN, i32::MAX], [u32::MAX; 2]).unwrap();
        assert!(draw(&mut preview) == before);
        preview.set_terrain_in(&dug, [-2, 3], [4, 3]).unwrap();
        assert!(draw(&mut preview) == after);
        preview.set_terrain(&plain).unwrap();
        assert!(draw(&mut preview) == before);
    });
}
