//! A changing world on the GPU.

use frostline::{Climate, ClimateData, ClimateGrid, Error, Influence, Region, SeasonCycle, wgpu};

use super::host::{both, on_every_adapter};
use super::soak::Run;
use crate::script::Script;
use crate::simulation::valley;
use crate::support::{FRAME, grid, hills, map_of};

#[test]
fn every_mirror_version_equals_the_naive_engines_under_random_calls_and_faults() {
    on_every_adapter(|host| {
        for (seed, (width, height)) in (0..).zip([(1, 1), (2, 40), (65, 3), (150, 20)]) {
            let mut run = Run::of(host, Script::lively(seed, width, height));
            (0..400).for_each(|_| run.frame(seed >= 2));
            run.finish();
        }
    });
}

#[test]
fn fires_roofs_and_terraforming_cost_their_area_in_a_few_dispatches() {
    on_every_adapter(|host| {
        for mut twin in [grid(1024, 1024), valley(1024, 1024)] {
            let (mut climate, seasons) = (host.climate(&twin), SeasonCycle::default());
            // The simulation's first step is slow, and nothing here needs it.
            let is_classic = twin.simulation_options().is_none();
            let step = |each: &mut dyn Climate| is_classic.then(|| seasons.apply(each));
            let place = |key: u64, moved: i32| {
                ((key * 37 % 1000) as i32 + moved, (key * 101 % 1013) as i32)
            };
            let fire = |(col, row)| {
                Influence::new(Region::Disc { col, row, radius: 3.0 }).with_celsius(30.0)
            };
            let mut spend = |climate: &mut ClimateData, change: &dyn Fn(&mut dyn Climate)| {
                let before = climate.traffic();
                for each in [climate as &mut dyn Climate, &mut twin] {
                    change(each);
                    step(each);
                }
                climate.sync().unwrap();
                assert_eq!(climate.mirror().checksum(), twin.checksum());
                let after = climate.traffic();
                (after.dispatches - before.dispatches, after.staged_bytes - before.staged_bytes)
            };
            spend(&mut climate, &|_| {});
            assert_eq!(climate.ground_texture().is_none(), is_classic);
            spend(&mut climate, &|each| {
                (0..1000).for_each(|key| each.set_influence(key, fire(place(key, 0))).unwrap());
                (0..10_000).map(|key| place(key, 9)).for_each(|(col, row)| {
                    each.set_shelter_in(Region::Rect { col, row, width: 3, height: 3 }, 1.0)
                });
            });
            let (dispatches, bytes) = spend(&mut climate, &|each| {
                (0..100).for_each(|key| each.set_influence(key, fire(place(key, 1))).unwrap())
            });
            assert!(dispatches <= 4 && bytes < 200_000, "{dispatches} {bytes}");
            let (dispatches, bytes) = spend(&mut climate, &|each| {
                each.terraform(&mut hills(1024, 1024), [9, 9], &map_of(16, 16, |_, _| 9.0)).unwrap()
            });
            // The simulation changes the 8 cells on every side too.
            assert!(
                dispatches <= 8 && bytes < if is_classic { 10_000 } else { 25_000 },
                "{dispatches} {bytes}"
            );
            assert_eq!(spend(&mut climate, &|_| {}), (0, 0));
        }
    });
}

#[test]
fn a_map_is_checked_against_the_latest_terrain_while_the_mirror_trails() {
    on_every_adapter(|host| {
        let (old, hill) = (hills(16, 16), map_of(2, 2, |_, _| 11.0));
        let classic = ClimateGrid::generate(&old, 3, &Default::default(), &Default::default());
        for start in [classic.unwrap(), ClimateGrid::simulate(&old, &Default::default()).unwrap()] {
            let (mut map, mut climate) = (old.clone(), host.climate(&start));
            climate.terraform(&mut map, [3, 7], &hill).unwrap();
            assert_eq!(climate.terraform(&mut old.clone(), [9, 9], &hill), Err(Error::WrongMap));
            let mut again = map_of(16, 16, |col, row| map.levels()[(row * 16 + col) as usize]);
            climate.terraform(&mut again, [9, 9], &hill).unwrap();

            climate.sync().unwrap();
            climate.replace(start).unwrap();
            assert_eq!(climate.terraform(&mut again, [6, 6], &hill), Err(Error::WrongMap));
            climate.terraform(&mut hills(16, 16), [6, 6], &hill).unwrap();
        }
    });
}

#[test]
fn a_classic_roof_adds_nothing_to_a_frame() {
    on_every_adapter(|host| {
        let [open, roofed] = [0.0, 1.0].map(|share| {
            let (mut climate, mut seasons) =
                (host.climate(&grid(256, 256)), SeasonCycle::default());
            climate.set_shelter_in(Region::Disc { col: 100, row: 60, radius: 50.0 }, share);
            let mut staged = 0;
            for frame in 0..30 {
                staged = if frame == 3 { climate.traffic().staged_bytes } else { staged };
                seasons.advance(FRAME);
                seasons.apply(&mut climate);
                host.frame(&mut climate);
            }
            climate.traffic().staged_bytes - staged
        });
        assert!(open > 0 && roofed == open);
    });
}

#[test]
fn shaders_read_shelter_under_either_model_from_a_texture_made_beforehand() {
    on_every_adapter(|host| {
        for mut twin in [grid(8, 8), valley(8, 8)] {
            let mut climate = host.climate(&twin);
            let view = climate.make_ground_texture().unwrap().create_view(&Default::default());
            let source = format!(
                "{}
                @group(0) @binding(0) var<storage, read_write> results: array<f32>;
                @group(0) @binding(1) var ground: texture_2d_array<f32>;
                @compute @workgroup_size(10) fn main(@builtin(global_invocation_id) id: vec3<u32>) {{
                    results[id.x] = frostline_shelter(ground, vec2(i32(id.x), 3));
                }}",
                frostline::WGSL
            );
            let start: ClimateGrid = twin.clone();
            for is_replaced in [false, true] {
                both!(climate, twin, |each| match is_replaced {
                    false => each.set_shelter_in(Region::Disc { col: 7, row: 3, radius: 2.0 }, 0.6),
                    true => each.replace(start.clone()).unwrap(),
                });
                climate.sync().unwrap();
                let found: Vec<f32> = bytemuck::pod_collect_to_vec(&host.compute(
                    &source,
                    &[wgpu::BindingResource::TextureView(&view)],
                    40,
                    [1, 1],
                ));
                for (col, found) in (0..).zip(found) {
                    let expected = if (5..8).contains(&col) && !is_replaced { 0.6 } else { 0.0 };
                    assert!((found - expected).abs() < 1e-4 && climate.shelter(col, 3) == expected);
                }
            }
        }
    });
}

#[test]
fn edits_follow_a_replacement_that_wraps_before_the_mirror_has_it() {
    on_every_adapter(|host| {
        let wrapping =
            ClimateGrid::from_map(&hills(16, 16).with_wrap(true), &Default::default()).unwrap();
        let mut twin = grid(16, 16);
        let mut climate = host.climate(&twin);
        both!(climate, twin, |each| {
            each.replace(wrapping.clone()).unwrap();
            each.set_moisture_in([-2, 0], [4, 2], &[0.5; 8]).unwrap();
            each.set_snow_depth(-1, 3, 1.0);
        });
        host.assert_syncs_to(&mut climate, &twin);
        assert_eq!(climate.snow_depth(15, 3), 1.0);
    });
}
