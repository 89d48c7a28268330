//! The WGSL library's view of the simulation, run and compared with what gameplay reads.

use frostline::{
    Climate, ClimateData, Conditions, Field, Influence, Layout, Readback, Region,
    SimulationOptions, Weather, WeatherKind, wgpu,
};

use super::host::{Host, both, on_every_adapter};
use crate::simulation::{calendar, cells, pass, simulate, valley};
use crate::support::shores;

/// Evaluates a `vec4` expression for each `x`. `now` is the cell at `x.xy`.
fn run(host: &Host, climate: &ClimateData, expression: &str, inputs: &[[f32; 4]]) -> Vec<[f32; 4]> {
    let source = format!(
        "{}
        @group(0) @binding(0) var<storage, read_write> results: array<vec4<f32>>;
        @group(0) @binding(1) var<storage> inputs: array<vec4<f32>>;
        @group(0) @binding(2) var climate: texture_2d<f32>;
        @group(0) @binding(3) var ground: texture_2d_array<f32>;
        @group(0) @binding(4) var sky: texture_2d<u32>;
        fn part(now: frostline_Conditions, which: f32) -> vec4<f32> {{
            let turned = radians(now.wind_from);
            var parts = array(
                vec4(now.celsius, now.precipitation_mm_per_day, now.cloud, now.snow_share),
                vec4(now.wind * vec2(sin(turned), cos(turned)), f32(now.surface) + now.ground_celsius, now.shelter),
                vec4(now.snow_cm, now.snow_water_mm, now.ice_cm, now.wetness),
                vec4(now.humidity, now.fog, now.thunder, now.felt_celsius / 4.0),
                vec4(frostline_sun_direction(now), now.day_hours / 24.0),
                vec4(cos(6.2831853 * now.local_time), now.warmer_celsius, now.precipitation_scale, f32(now.kind)),
            );
            return parts[u32(which)];
        }}
        @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3<u32>) {{
            if id.x >= arrayLength(&inputs) {{ return; }}
            let x = inputs[id.x];
            let now = frostline_conditions_at_cell(climate, ground, sky, vec2<i32>(x.xy));
            results[id.x] = vec4<f32>({expression});
        }}",
        frostline::WGSL
    );
    let input = host.buffer(
        size_of_val(inputs) as u64,
        wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST,
    );
    host.queue.write_buffer(&input, 0, bytemuck::cast_slice(inputs));
    let views = [Some(climate.texture()), climate.ground_texture(), climate.sky_texture()]
        .map(|texture| texture.unwrap().create_view(&Default::default()));
    let bindings: Vec<_> = [input.as_entire_binding()]
        .into_iter()
        .chain(views.iter().map(wgpu::BindingResource::TextureView))
        .collect();
    bytemuck::pod_collect_to_vec(&host.compute(
        &source,
        &bindings,
        input.size(),
        [inputs.len().div_ceil(64) as u32, 1],
    ))
}

fn parts(now: Conditions, surface: f32) -> [[f32; 4]; 6] {
    let [(up, level), (right, back)] =
        [now.sun_height, now.sun_bearing].map(|degrees| degrees.to_radians().sin_cos());
    let (sin, cos) = now.wind_from.to_radians().sin_cos();
    [
        [now.celsius, now.precipitation_mm_per_day, now.cloud, now.snow_share],
        [now.wind * sin, now.wind * cos, surface + now.ground_celsius, now.shelter],
        [now.snow_cm, now.snow_water_mm, now.ice_cm, now.wetness],
        [now.humidity, now.fog, now.thunder, now.felt_celsius / 4.0],
        [level * right, up, -level * back, now.day_hours / 24.0],
        [
            (std::f32::consts::TAU * now.local_time).cos(),
            now.warmer_celsius,
            now.precipitation_scale,
            now.kind as u8 as f32,
        ],
    ]
}

#[track_caller]
fn assert_near(found: &[[f32; 4]], expected: &[[f32; 4]], within: f32) {
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(
            found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within),
            "{at}: {found:?}, not {expected:?}"
        );
    }
}

#[test]
fn wgsl_sees_the_same_hills_from_a_tile_and_across_a_seam() {
    let world = |width: u32, height: u32| {
        let ridges = |col: u32, row: u32| crate::support::level_at(9 * col, 7 * row) - 2.0;
        crate::support::map_of(width, height, ridges).with_wrap(true)
    };
    let maps = [
        world(300, 230).tile([0, 90], [30, 24]).unwrap(),
        world(30, 24),
        world(30, 60).tile([0, 9], [30, 24]).unwrap(),
    ];
    on_every_adapter(|host| {
        for mut map in maps.clone() {
            let options = SimulationOptions::default().with_cell_metres(Some(900.0));
            let (mut climate, mut seasons) =
                (host.climate(&simulate(&map, options)), calendar(8.0, 0.0));
            let inputs: Vec<_> = cells(climate.mirror())
                .map(|(col, row)| [col as f32, row as f32, 0.0, 0.0])
                .collect();
            for (turn, days) in [0.1, 0.3, 0.2, 0.9].into_iter().enumerate() {
                let weather =
                    Weather::new(-9.0, 0.0).with_wind(3.0).with_wind_from(100.0 * turn as f32);
                climate.set_weather(Some(weather)).unwrap();
                climate.set_field_in(Field::SnowCm, crate::simulation::ALL, 50.0).unwrap();
                climate
                    .set_field_in(
                        Field::SnowPacking,
                        Region::Disc { col: 9, row: 9, radius: 5.0 },
                        0.6,
                    )
                    .unwrap();
                match turn {
                    2 => {
                        climate.terraform(&mut map, [-3, 21], &crate::support::hills(6, 6)).unwrap()
                    }
                    3 => climate.resurvey(&map).unwrap(),
                    _ => {}
                }
                crate::simulation::pass(days, &mut seasons, &mut climate);
                climate.sync().unwrap();
                let of_cell = |(col, row)| {
                    let now = climate.conditions(col, row).unwrap();
                    [now.sunlight, now.wind, now.celsius / 4.0 + now.fog, now.snow_packing]
                };
                let expected: Vec<_> = cells(climate.mirror()).map(of_cell).collect();
                let found = run(
                    host,
                    &climate,
                    "now.sunlight, now.wind, now.celsius / 4.0 + now.fog, now.snow_packing",
                    &inputs,
                );
                assert_near(&found, &expected, 0.02);
            }
        }
    });
}

#[test]
fn wgsl_has_the_plants_rivers_and_floods_that_gameplay_reads() {
    let rolling = |width, height| {
        crate::simulation::in_metres(width, height, |x, y| {
            600.0 - 0.1 * y + 2.0 * (x / 9.0 + (y / 31.0).sin()).sin()
        })
    };
    let maps =
        [rolling(40, 30).with_wrap(true), rolling(600, 300).tile([300, 200], [40, 30]).unwrap()];
    on_every_adapter(|host| {
        for map in &maps {
            let (mut climate, mut seasons) = (
                host.climate(&simulate(map, crate::simulation::with_cells(20.0))),
                calendar(8.0, 0.05),
            );
            climate.set_inflow(14, 0, 4.0, 4.0).unwrap();
            let inputs: Vec<_> = cells(climate.mirror())
                .map(|(col, row)| [col as f32, row as f32, 0.0, 0.0])
                .collect();
            let mut most = [0.0f32; 8];
            for (days, weather) in [
                (0.0, [-9.0, 1.0]),
                (2.6, [16.0, 30.0]),
                (2.0, [24.0, 0.0]),
                (0.3, [6.0, 2.0]),
                (0.4, [4.0, 2.0]),
                (0.4, [4.0, 2.0]),
            ] {
                crate::simulation::spell(days, weather, &mut seasons, &mut climate);
                climate.sync().unwrap();
                let of_cell = |(col, row)| {
                    let now = climate.conditions(col, row).unwrap();
                    [
                        now.soil_water,
                        now.leaves,
                        now.autumn_leaves,
                        now.parched,
                        now.growth,
                        now.puddles,
                        now.flood_cm / 20.0,
                        1.0,
                    ]
                };
                let all: Vec<[f32; 8]> = cells(climate.mirror()).map(of_cell).collect();
                all.iter().for_each(|one| most = std::array::from_fn(|at| most[at].max(one[at])));
                let expressions = [
                    "now.soil_water, now.leaves, now.autumn_leaves, now.parched",
                    "now.growth, now.puddles, now.flood_cm / 20.0, 1.0",
                ];
                for (half, expression) in expressions.into_iter().enumerate() {
                    let expected: Vec<[f32; 4]> =
                        all.iter().map(|one| one.as_chunks().0[half]).collect();
                    assert_near(&run(host, &climate, expression, &inputs), &expected, 0.04);
                }
                // Each river that has water is drawn in its own cells, and nothing is drawn far from water.
                let drawn = run(
                    host,
                    &climate,
                    "frostline_water(sky, now, 1.0).cover, frostline_water(sky, now, 1.0).ice_cm, 0.0, 0.0",
                    &inputs,
                );
                for ((col, row), [cover, ice_cm, ..]) in cells(climate.mirror()).zip(drawn) {
                    let near = || (0..25).map(|at| (col + at % 5 - 2, row + at / 5 - 2));
                    let is_dry = |(col, row)| {
                        climate.river(col, row).is_none()
                            && climate.conditions(col, row).is_some_and(|now| now.flood_cm == 0.0)
                    };
                    assert!(cover == 0.0 || !near().all(is_dry), "{col}, {row}");
                    if let Some(river) = climate.river(col, row).filter(|river| river.width > 1.0) {
                        assert!(
                            cover > 0.2 && (ice_cm > 0.0 || river.ice_cm < 5.0),
                            "{cover}, {ice_cm}, {river:?}"
                        );
                    }
                }
            }
            assert!(most.iter().all(|&most| most > 0.2), "{most:?}");
        }
    });
}

#[test]
fn wgsl_gives_the_conditions_that_gameplay_reads_with_no_readback() {
    on_every_adapter(|host| {
        let map = shores(400, 90).tile([101, 0], [120, 60]).unwrap();
        let (mut twin, mut seasons) =
            (simulate(&map, SimulationOptions::planet()), calendar(8.0, 0.05));
        let mut climate = host.climate(&twin);
        climate.set_readback(Readback::OnRequest);
        let inputs: Vec<_> = cells(&twin)
            .step_by(7)
            .flat_map(|(col, row)| {
                [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|part| [col as f32, row as f32, part, 0.0])
            })
            .collect();
        for turn in 0..6 {
            seasons
                .set_options(seasons.options().with_temperature_anomaly(0.02 * f64::from(turn)))
                .unwrap();
            both!(climate, twin, |each| match turn {
                3 => each
                    .set_weather(Some(Weather::new(-4.0, 9.0).with_wind(40.0).with_wind_from(10.0)))
                    .unwrap(),
                4 => each.set_weather(Some(Weather::named(WeatherKind::Sleet))).unwrap(),
                1 => {
                    let disc = |col| Region::Disc { col, row: 9, radius: 20.0 };
                    each.set_shelter_in(disc(60), 0.7);
                    each.set_field_in(Field::WarmerCelsius, disc(40), 33.0).unwrap();
                    each.set_field_in(Field::PrecipitationScale, disc(70), 2.5).unwrap();
                }
                2 => {
                    let storm = Influence::new(Region::Disc { col: 70, row: 9, radius: 30.0 })
                        .with_celsius(-9.0);
                    each.set_influence(1, storm.with_precipitation_mm_per_day(7.0)).unwrap();
                    let disc = |col| Region::Disc { col, row: 20, radius: 15.0 };
                    each.set_influence(2, Influence::blizzard(disc(50))).unwrap();
                    each.set_influence(3, Influence::campfire(disc(30))).unwrap();
                }
                5 => each
                    .replace(simulate(&map, SimulationOptions::default().with_full_snow_cm(90.0)))
                    .unwrap(),
                _ => {}
            });
            // Through more than one tick in small steps, so that the sky is filled a few rows at a time.
            for _ in 0..9 {
                seasons.advance_days(0.0041).unwrap();
                both!(climate, twin, |each| seasons.apply(each));
                host.update(&mut climate);
            }
            both!(climate, twin, |each| each
                .add_snow_in(Region::Disc { col: 30, row: 9, radius: 9.0 }, -0.5));
            host.update(&mut climate);
            let of_cell = |(col, row)| {
                parts(
                    twin.conditions(col, row).unwrap(),
                    twin.normals(col, row).unwrap().surface as u8 as f32,
                )
            };
            let expected: Vec<_> = cells(&twin).step_by(7).flat_map(of_cell).collect();
            assert_near(&run(host, &climate, "part(now, x.z)", &inputs), &expected, 0.01);
        }
        assert_eq!(
            run(host, &climate, "part(now, 0.0)", &[[-1.0, 0.0, 0.0, 0.0], [0.0, 60.0, 0.0, 0.0]]),
            [[0.0; 4]; 2]
        );
    });
}

#[test]
fn smooth_lookups_give_a_cells_own_values_at_its_middle() {
    on_every_adapter(|host| {
        let (mut climate, seasons) = (host.climate(&valley(150, 20)), calendar(8.0, 0.1001));
        seasons.apply(&mut climate);
        climate.sync().unwrap();
        for (layout, name) in
            [(Layout::Square { size: 2.0 }, "square"), (Layout::Hex { radius: 2.0 }, "hex")]
        {
            let of_cell = |(col, row)| {
                [col as f32, row as f32, layout.center(col, row)[0], layout.center(col, row)[1]]
            };
            let inputs: Vec<_> = cells(climate.mirror()).map(of_cell).collect();
            let smooth =
                format!("frostline_conditions_smooth_{name}(climate, ground, sky, x.zw, 2.0)");
            let miss = format!(
                "part({smooth}, 2.0).xy - part(now, 2.0).xy, {smooth}.celsius - now.celsius, f32({smooth}.surface - now.surface)"
            );
            assert_near(&run(host, &climate, &miss, &inputs), &vec![[0.0; 4]; inputs.len()], 0.1);
        }
    });
}

#[test]
fn drawn_snow_has_no_line_where_rows_are_taking_a_tick() {
    on_every_adapter(|host| {
        let flat = simulate(&crate::support::map_of(1, 100, |_, _| 0.0), Default::default());
        let (mut climate, mut seasons) = (host.climate(&flat), calendar(8.0, 0.75));
        seasons.apply(&mut climate);
        climate.set_weather(Some(Weather::new(-10.0, 8.0))).unwrap();
        pass(2.4 / 48.0, &mut seasons, &mut climate);
        climate.sync().unwrap();
        let rows: Vec<_> = (0..100).map(|row| [0.0, row as f32, 0.0, 0.0]).collect();
        let drawn = run(host, &climate, "now.climate.snow_depth", &rows);
        assert!(climate.snow_depth(0, 39) > climate.snow_depth(0, 40) + 0.15);
        assert!(drawn.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.01));
    });
}

#[test]
fn fog_hides_what_is_far_and_lightning_flashes_only_in_thunder() {
    on_every_adapter(|host| {
        let (mut climate, seasons) = (host.climate(&valley(1, 1)), calendar(8.0, 0.5));
        seasons.apply(&mut climate);
        let inputs: Vec<_> = (0..6000).map(|at| [0.0, 0.0, at as f32 / 50.0, 0.0]).collect();
        let [clear, fog, storm] = [WeatherKind::Clear, WeatherKind::Fog, WeatherKind::Storm].map(|kind| {
            climate.set_weather(Some(Weather::named(kind).with_fade_hours(0.0))).unwrap();
            climate.sync().unwrap();
            let all = run(host, &climate, "frostline_fog(now, 2.0), frostline_fog(now, 60.0), frostline_lightning(now, x.z), 0.0", &inputs);
            (all[0][0], all[0][1], all.windows(2).filter(|pair| pair[0][2] < 0.5 && pair[1][2] >= 0.5).count())
        });
        assert_eq!(clear, (0.0, 0.0, 0));
        assert!(
            fog.0 < 0.15
                && fog.1 > 0.95
                && fog.2 == 0
                && storm.1 < 0.1
                && (20..40).contains(&storm.2),
            "{fog:?} {storm:?}"
        );
    });
}

#[test]
fn the_weather_functions_show_what_is_there_and_nothing_else() {
    on_every_adapter(|host| {
        let map = crate::support::map_of(2, 1, |col, _| -(col as f32));
        let (mut climate, mut seasons) =
            (host.climate(&simulate(&map, Default::default())), calendar(8.0, 0.5));
        seasons.apply(&mut climate);
        let shown = "frostline_rain(now, x.zw, 3.0), frostline_snowfall(now, x.zw, 3.0), frostline_cloud_shadow(now),
            select(frostline_wet_ground(now, vec3(0.5)).g, frostline_ice_cover(now, x.zw), x.x == 1.0)";
        let inputs: Vec<_> = (0..20_000)
            .map(|at| [(at % 2) as f32, 0.0, (at % 141) as f32 * 0.137, (at / 141) as f32 * 0.137])
            .collect();
        let [clear, rain, snow] =
            [(25.0, 0.0), (15.0, 30.0), (-40.0, 30.0)].map(|(celsius, mm)| {
                climate.set_weather(Some(Weather::new(celsius, mm))).unwrap();
                pass(2.5, &mut seasons, &mut climate);
                climate.sync().unwrap();
                let all = run(host, &climate, shown, &inputs);
                let mean = |col: usize, part: usize| {
                    all.iter().skip(col).step_by(2).map(|each| each[part]).sum::<f32>() / 1e4
                };
                [mean(0, 0), mean(0, 1), mean(0, 2), mean(0, 3), mean(1, 3)]
            });
        assert_eq!(clear, [0.0, 0.0, 1.0, 0.5, 0.0]);
        assert!(rain[0] > 0.005 && rain[1] == 0.0 && rain[2] < 0.4 && rain[3] < 0.3, "{rain:?}");
        assert!(snow[0] == 0.0 && snow[1] > 0.01 && snow[4] == 1.0, "{snow:?}");
    });
}
