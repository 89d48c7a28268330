//! The WGSL library, run and compared with the CPU.

use frostline::{
    Climate, ClimateData, ClimateGrid, Layout, SeasonCycle, SeasonOptions, ShaderSeason, wgpu,
};

use super::host::{Host, on_every_adapter};
use crate::support::{at_phase, grid};

struct Bench<'a> {
    host: &'a Host,
    climate: ClimateData,
    seasons: SeasonCycle,
}

impl<'a> Bench<'a> {
    fn new(host: &'a Host, grid: &ClimateGrid) -> Self {
        Self { host, climate: host.climate(grid), seasons: SeasonCycle::default() }
    }

    /// Column `n` has snow and effective temperature `n / 255`, in each of 18 rows from pole to pole.
    fn ramp(host: &'a Host) -> Self {
        let mut grid = ClimateGrid::new(256, 18).unwrap();
        for (col, row) in (0..256 * 18).map(|at| (at % 256, at / 256)) {
            grid.set_snow_depth(col, row, col as f32 / 255.0);
            grid.set_effective_temperature(col, row, col as f32 / 255.0);
        }
        Self::new(host, &grid)
    }

    /// Evaluates a `vec4` expression for each `x`. `here` is the cell at `x.xy`.
    fn run(&self, expression: &str, inputs: impl IntoIterator<Item = [f32; 4]>) -> Vec<[f32; 4]> {
        let source = format!(
            "{}
            @group(0) @binding(0) var<storage, read_write> results: array<vec4<f32>>;
            @group(0) @binding(1) var<storage> inputs: array<vec4<f32>>;
            @group(0) @binding(2) var<uniform> season: frostline_Season;
            @group(0) @binding(3) var climate: texture_2d<f32>;
            fn all_of(c: frostline_Climate) -> vec4<f32> {{
                return vec4(c.temperature, c.moisture, c.snow_depth, c.effective_temperature);
            }}
            @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3<u32>) {{
                if id.x >= arrayLength(&inputs) {{ return; }}
                let x = inputs[id.x];
                let here = frostline_at_cell(climate, vec2<i32>(x.xy));
                _ = season;
                results[id.x] = vec4<f32>({expression});
            }}",
            frostline::WGSL
        );
        let inputs: Vec<[f32; 4]> = inputs.into_iter().collect();
        let buffer = |bytes: &[u8], usage| {
            let buffer = self.host.buffer(bytes.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
            self.host.queue.write_buffer(&buffer, 0, bytes);
            buffer
        };
        let input = buffer(bytemuck::cast_slice(&inputs), wgpu::BufferUsages::STORAGE);
        let season = buffer(
            ShaderSeason::new(&self.seasons, &self.climate).as_bytes(),
            wgpu::BufferUsages::UNIFORM,
        );
        let view = self.climate.texture().create_view(&Default::default());
        let bindings = [
            input.as_entire_binding(),
            season.as_entire_binding(),
            wgpu::BindingResource::TextureView(&view),
        ];
        let bytes = self.host.compute(
            &source,
            &bindings,
            input.size(),
            [inputs.len().div_ceil(64) as u32, 1],
        );
        bytemuck::pod_collect_to_vec(&bytes)
    }

    fn assert_reads(&self, found: [f32; 4], (col, row): (i32, i32)) {
        let c = &self.climate;
        let expected = [
            c.temperature(col, row),
            c.moisture(col, row),
            c.snow_depth(col, row),
            c.effective_temperature(col, row),
        ];
        assert!(near(found, expected), "{found:?} at {col}, {row}");
    }
}

fn near<const N: usize>(a: [f32; N], b: [f32; N]) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-4)
}

fn spring(width: u32, height: u32) -> ClimateGrid {
    let mut grid = grid(width, height);
    grid.set_moisture(&(0..width * height).map(|at| (at % 13) as f32 / 12.0).collect::<Vec<_>>())
        .unwrap();
    at_phase(0.25).apply(&mut grid);
    grid
}

#[test]
fn lookups_by_cell_index_and_position_match_the_cpu_on_and_off_the_map() {
    on_every_adapter(|host| {
        let bench = Bench::new(host, &spring(13, 21));
        let cells: Vec<(i32, i32)> = (0..17 * 25).map(|at| (at % 17 - 2, at / 17 - 2)).collect();
        let as_inputs = || cells.iter().map(|&(col, row)| [col as f32, row as f32, 0.0, 0.0]);
        bench
            .run("all_of(here)", as_inputs())
            .into_iter()
            .zip(&cells)
            .for_each(|(found, &cell)| bench.assert_reads(found, cell));
        let by_index = bench.run(
            "all_of(frostline_at_index(climate, u32(x.x)))",
            (0..300).map(|at| [at as f32; 4]),
        );
        (0..).zip(by_index).for_each(|(at, found)| bench.assert_reads(found, (at % 13, at / 13)));

        let mut rng = fastrand::Rng::with_seed(11);
        for (name, layout) in
            [("square", Layout::Square { size: 2.5 }), ("hex", Layout::Hex { radius: 2.5 })]
        {
            let points: Vec<[f32; 4]> =
                (0..3000).map(|_| [(); 4].map(|()| rng.f32() * 100.0 - 10.0)).collect();
            let picked = bench
                .run(&format!("vec2<f32>(frostline_{name}_cell(x.xy, 2.5)), 0, 0"), points.clone());
            let read = bench
                .run(&format!("all_of(frostline_at_{name}(climate, x.xy, 2.5))"), points.clone());
            for ((point, picked), read) in points.iter().zip(picked).zip(read) {
                let (col, row) = layout.cell_at([point[0], point[1]]);
                assert_eq!((picked[0] as i32, picked[1] as i32), (col, row));
                bench.assert_reads(read, (col, row));
                let away = |[x, y]: [f32; 2]| (x - point[0]).hypot(y - point[1]);
                assert!((0..9).all(|at| away(layout.center(col, row))
                    <= away(layout.center(col + at % 3 - 1, row + at / 3 - 1))));
            }
            let centers = bench
                .run(&format!("frostline_{name}_center(vec2<i32>(x.xy), 2.5), 0, 0"), as_inputs());
            assert!(
                centers.iter().zip(&cells).all(|(found, &(col, row))| near(
                    [found[0], found[1]],
                    layout.center(col, row)
                ))
            );
        }
        assert!(near(Layout::Hex { radius: 1.0 }.center(2, 1), [2.5 * 3f32.sqrt(), 1.5]));
    });
}

#[test]
fn an_index_past_two_to_the_24_is_exact() {
    on_every_adapter(|host| {
        let mut grid = ClimateGrid::new(4099, 4100).unwrap();
        grid.set_snow_depth(4097, 4099, 1.0);
        let index = 4099 * 4099 + 4097;
        let expression = "frostline_at_index(climate, bitcast<u32>(x.z)).snow_depth";
        let inputs = [index - 1, index, index + 1, u32::MAX >> 2]
            .map(|index| [0.0, 0.0, f32::from_bits(index), 0.0]);
        let snow: Vec<f32> =
            Bench::new(host, &grid).run(expression, inputs).iter().map(|found| found[0]).collect();
        assert_eq!(snow, [0.0, 1.0, 0.0, 0.0]);
    });
}

#[test]
fn smooth_lookups_show_no_edges_keep_a_ramp_and_are_zero_off_the_map() {
    on_every_adapter(|host| {
        let (rough, ramp) = (Bench::new(host, &spring(13, 21)), Bench::ramp(host));
        for (name, layout) in
            [("square", Layout::Square { size: 1.0 }), ("hex", Layout::Hex { radius: 1.0 })]
        {
            let expression = format!("all_of(frostline_smooth_{name}(climate, x.xy, 1.0))");
            let line = rough.run(
                &expression,
                (0..1100).map(|at| [0.3 + at as f32 * 0.01, 0.3 + at as f32 * 0.013, 0.0, 0.0]),
            );
            let moisture: Vec<f32> = line.iter().map(|found| found[1]).collect();
            assert!(moisture.windows(3).all(|w| (w[0] - w[1]).abs() < 0.02 && (w[0] - 2.0 * w[1] + w[2]).abs() < 0.001));
            assert!(moisture.iter().any(|&wet| wet > 0.5) && moisture.iter().any(|&wet| wet < 0.3));

            let ([x, y], [corner_x, corner_y]) = (layout.center(100, 5), layout.center(255, 17));
            let found = ramp.run(
                &expression,
                [[x, y, 0.0, 0.0], [corner_x, corner_y, 0.0, 0.0], [x, -3.0, 0.0, 0.0]],
            );
            assert!(
                (found[0][2] * 255.0 - 100.0).abs() < 0.2
                    && found[1][2] > 0.998
                    && found[2] == [0.0; 4],
                "{found:?}"
            );
        }
    });
}

#[test]
fn ice_agrees_with_the_cpu_for_every_byte_and_freeze_point() {
    on_every_adapter(|host| {
        let bench = Bench::ramp(host);
        let ties = (0..256)
            .map(|byte| byte as f32 / 255.0)
            .flat_map(|point| [point.next_down(), point, point.next_up()]);
        let points = ties.chain([
            0.12,
            -0.0,
            -1.0,
            0.001,
            1.5,
            f32::MAX,
            f32::INFINITY,
            f32::NEG_INFINITY,
            f32::NAN,
        ]);
        let inputs: Vec<[f32; 4]> = points
            .flat_map(|point| (-1..=256).map(move |col| [col as f32, 0.0, point, 0.0]))
            .collect();
        let expression = "f32(frostline_is_frozen(here, x.z)), frostline_ice(here, x.z), frostline_ice_with_band(here, x.z, 0.0), 0";
        for (input, [frozen, soft, hard, _]) in
            inputs.iter().zip(bench.run(expression, inputs.clone()))
        {
            let expected = bench.climate.is_frozen(input[0] as i32, 0, Some(input[2]));
            assert_eq!(
                (frozen == 1.0, soft >= 0.5, hard),
                (expected, expected, f32::from(expected)),
                "{input:?}"
            );
        }
        let expression = "frostline_ice(here, frostline_WATER_FREEZE_POINT), frostline_ice(here, frostline_NEVER_FREEZES), 0, 0";
        let edge =
            bench.run(expression, [0.0, 22.0, 26.0, 35.0, 39.0].map(|col| [col, 0.0, 0.0, 0.0]));
        assert!(edge.iter().all(|found| found[1] == 0.0));
        assert!(
            edge[1][0] == 1.0
                && (edge[2][0] - 0.89).abs() < 0.01
                && (edge[3][0] - 0.11).abs() < 0.01
                && edge[4][0] == 0.0
        );
    });
}

#[test]
fn snow_sheds_from_slopes_and_frays_at_its_edge() {
    on_every_adapter(|host| {
        let bench = Bench::ramp(host);
        let cover = |depth: f32, up: f32| {
            let found = bench.run(
                "frostline_snow_cover(here, x.z, vec2(x.w, -0.7 * x.w))",
                (0..500).map(|at| [depth, 0.0, up, at as f32 * 0.37]),
            );
            let all = || found.iter().map(|found| found[0]);
            [all().fold(1.0, f32::min), all().sum::<f32>() / 500.0, all().fold(0.0, f32::max)]
        };
        assert_eq!(
            [cover(0.0, 1.0), cover(255.0, 1.0), cover(255.0, 0.45)],
            [[0.0; 3], [1.0; 3], [0.0; 3]]
        );
        for [least, mean, most] in [cover(128.0, 1.0), cover(255.0, 0.66)] {
            assert!(
                least < 0.05 && (0.4..0.6).contains(&mean) && most > 0.95,
                "{least} {mean} {most}"
            );
        }
        let falls = bench.run(
            "f32(frostline_falls_as_snow(here, season))",
            [-1.0, 0.0, 56.0, 57.0].map(|col| [col, 0.0, 0.0, 0.0]),
        );
        assert_eq!(falls.iter().map(|found| found[0]).collect::<Vec<_>>(), [0.0, 1.0, 1.0, 0.0]);
    });
}

#[test]
fn foliage_and_blossom_follow_each_hemispheres_year() {
    on_every_adapter(|host| {
        let (mut bench, authored) = (Bench::ramp(host), [0.1, 0.3, 0.05]);
        for turn in 0..16 {
            let options = SeasonOptions::default().with_opposite_hemispheres(true);
            bench.seasons = SeasonCycle::new(options.with_phase(f64::from(turn) / 16.0)).unwrap();
            for (row, local) in [(3.0, turn), (15.0, (turn + 8) % 16)] {
                let cells = [60.0, 95.0, 130.0].map(|col| [col, row, 0.0, 0.0]);
                let colours =
                    bench.run("frostline_foliage(here, season, vec3(0.1, 0.3, 0.05)), 0", cells);
                let [bare, turning, green] =
                    [0, 1, 2].map(|at| [0, 1, 2].map(|channel| colours[at][channel]));
                assert!(green == authored && bare[0] > bare[1] && bare[1] > bare[2]);
                match local {
                    1..=7 => assert!(
                        turning[1] > 1.5 * turning[0] && turning[1] > authored[1],
                        "fresh: {turning:?}"
                    ),
                    9.. => assert!(
                        turning[0] > 1.8 * turning[1] && turning[1] > 4.0 * turning[2],
                        "gold: {turning:?}"
                    ),
                    _ => assert_eq!(turning, authored),
                }
                let expression = "frostline_winter(here, season), frostline_warming(here, season), frostline_leaves(here, season), frostline_blossom(here, season)";
                let (year, expected) =
                    (bench.run(expression, cells), at_phase(f64::from(local) / 16.0).evaluate());
                assert!(near(
                    [year[0][0], year[0][1]],
                    [expected.winter as f32, expected.warming as f32]
                ));
                assert_eq!((year[0][2], year[0][3], year[2][2]), (0.0, 0.0, 1.0));
                assert_eq!(year[1][3] > 0.0, (3..=5).contains(&local), "blossom at {local}");
            }
        }
    });
}

#[test]
fn drawn_pixels_agree_with_gameplay_cell_for_cell() {
    let material = "
        @group(0) @binding(0) var climate: texture_2d<f32>;
        struct Corner { @builtin(position) at: vec4<f32>, @location(0) @interpolate(flat, either) snow: f32 }
        @vertex fn corner(@builtin(vertex_index) turn: u32, @builtin(instance_index) index: u32) -> Corner {
            let at = vec2<f32>(frostline_index_cell(climate, index)) + vec2(f32(turn & 1u), f32(turn >> 1u));
            let clip = (at / vec2<f32>(textureDimensions(climate)) * 2.0 - 1.0) * vec2(1.0, -1.0);
            return Corner(vec4(clip, 0.0, 1.0), frostline_at_index(climate, index).snow_depth);
        }
        @fragment fn paint(corner: Corner) -> @location(0) vec4<f32> {
            let here = frostline_at_square(climate, corner.at.xy, 1.0);
            let lava = frostline_ice(here, frostline_NEVER_FREEZES);
            return vec4(corner.snow, frostline_ice(here, frostline_WATER_FREEZE_POINT), frostline_ice(here, 0.03), lava);
        }";
    on_every_adapter(|host| {
        let mut climate = host.climate(&grid(65, 120));
        at_phase(0.2).apply(&mut climate);
        let (encoder, source) = (host.record(&mut climate), [frostline::WGSL, material].concat());
        let pixels = host.draw_cells(encoder, &source, climate.texture());
        climate.sync().unwrap();
        let mut only_water_frozen = 0;
        for (at, pixel) in (0..).zip(pixels.chunks(4)) {
            let (col, row) = (at % 65, at / 65);
            let frozen =
                [Some(0.12), Some(0.03), None].map(|point| climate.is_frozen(col, row, point));
            assert_eq!(f32::from(pixel[0]) / 255.0, climate.snow_depth(col, row));
            assert_eq!([1, 2, 3].map(|liquid| pixel[liquid] >= 128), frozen);
            only_water_frozen += u32::from(frozen == [true, false, false]);
        }
        assert!(only_water_frozen > 100);
    });
}
