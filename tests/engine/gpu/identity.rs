//! Texture, mirror and CPU hold the same bytes.

use std::time::Duration;

use frostline::{Climate, SeasonCycle, wgpu};

use super::host::{Host, both, on_every_adapter};
use super::soak::Run;
use crate::support::{FRAME, assert_same, at_phase, grid};

#[test]
fn a_year_is_the_same_on_texture_mirror_and_cpu_at_awkward_sizes() {
    on_every_adapter(|host| {
        for (width, height) in
            [(1, 1), (1, 97), (131, 1), (65, 3), (32, 8), (257, 130), (8192, 2), (2, 8192)]
        {
            let mut twin = grid(width, height);
            let mut climate = host.climate(&twin);
            host.assert_caught_up(&climate, &twin);
            let mut seasons = SeasonCycle::default();
            for _ in 0..4 {
                seasons.advance_days(2.1).unwrap();
                for dt in [Duration::from_secs(1), FRAME, Duration::from_secs(3), FRAME] {
                    seasons.advance(dt);
                    both!(climate, twin, |each| seasons.apply_eased(each, dt));
                    host.frame(&mut climate);
                }
                host.assert_caught_up(&climate, &twin);
            }
        }
    });
}

#[test]
fn every_mirror_version_equals_the_naive_engines_under_random_calls_and_delays() {
    on_every_adapter(|host| {
        let sizes = [(1, 1), (1, 40), (65, 3), (100, 37), (200, 64), (520, 140)];
        for (seed, (width, height)) in (0..).zip(sizes) {
            let mut run = Run::new(host, seed, width, height);
            (0..400).for_each(|_| run.frame(false));
            run.finish();
        }
    });
}

#[test]
fn calls_take_effect_in_order_within_an_update_and_within_an_encoder() {
    on_every_adapter(|host| {
        let (mut twin, winter, summer) = (grid(70, 30), at_phase(0.0), at_phase(0.5));
        let mut climate = host.climate(&twin);
        let mut encoder = host.encoder();
        // More updates than the ring has slots.
        for turn in 0..9 {
            both!(climate, twin, |each| {
                each.set_snow_depth(3, 15, 1.0);
                each.set_snow_depth(3, 15, 0.5);
                each.set_effective_temperature(3, 15, 0.1);
                winter.apply_eased(each, FRAME * 20);
                each.set_snow_depth(turn, 2, 0.2);
                summer.apply_eased(each, FRAME * 3);
                each.set_effective_temperature(turn, 9, 0.3);
            });
            climate.update(&mut encoder);
        }
        host.submit(encoder);
        assert_same(&host.sample(climate.texture()), twin.raw_data(), "texture before any poll");
        host.assert_syncs_to(&mut climate, &twin);
    });
}

#[test]
fn replace_keeps_the_texture_and_carries_on_from_the_new_grid() {
    on_every_adapter(|host| {
        let (mut twin, mut saved) = (grid(50, 50), grid(50, 50));
        at_phase(0.0).apply_eased(&mut saved, Duration::from_millis(777));
        let mut climate = host.climate(&twin);
        let texture = climate.texture().clone();
        assert!(climate.replace(grid(50, 51)).is_err());
        both!(climate, twin, |each| each.replace(saved.clone()).unwrap());
        climate.sync().unwrap();
        assert_same(&host.sample(&texture), saved.raw_data(), "the first texture");
        both!(climate, twin, |each| at_phase(0.0).apply_eased(each, FRAME));
        host.assert_syncs_to(&mut climate, &twin);
    });
}

#[test]
fn work_is_split_to_fit_small_limits() {
    on_every_adapter(|host| {
        let limits = wgpu::Limits {
            max_buffer_size: 8 << 20,
            max_storage_buffer_binding_size: 1 << 20,
            max_compute_workgroups_per_dimension: 4096,
            ..wgpu::Limits::downlevel_defaults()
        };
        let small = Host::open(&host.adapter, limits);
        let mut twin = grid(2001, 1100);
        let mut climate = small.climate(&twin);
        let ramp: Vec<f32> = (0..2001 * 1100).map(|at| (at % 997) as f32 / 997.0).collect();
        let (start, winter) = (twin.clone(), at_phase(0.0));
        both!(climate, twin, |each| {
            each.replace(start.clone()).unwrap();
            each.set_moisture(&ramp).unwrap();
            winter.apply(each);
            (0..100_000).for_each(|at| each.set_snow_depth(at % 2001, at / 2001 * 20, 0.5));
        });
        climate.sync().unwrap();
        assert_same(climate.mirror().raw_data(), twin.raw_data(), "mirror");
        let read = frostline::read_texture(&small.device, &small.queue, climate.texture()).unwrap();
        assert_same(&read, twin.raw_data(), "texture");
    });
}

/// Many whole rows are stored by a copy and not by a shader, with padding unless the width is a multiple of 64.
#[test]
fn dense_frames_are_the_same_at_widths_with_and_without_padding() {
    on_every_adapter(|host| {
        for (width, height) in [(1024, 300), (1001, 300), (257, 1100), (64, 4200)] {
            let (mut twin, start) = (grid(width, height), grid(width, height));
            let mut climate = host.climate(&twin);
            for (turn, phase) in [0.0, 0.5, 0.1, 0.6].into_iter().enumerate() {
                both!(climate, twin, |each| {
                    each.set_snow_depth(5, 150, 1.0);
                    at_phase(phase).apply_eased(each, Duration::from_secs(1));
                });
                drop(host.record(&mut climate));
                host.assert_syncs_to(&mut climate, &twin);
                both!(climate, twin, |each| match turn {
                    1 => each.load(&start.serialize()).unwrap(),
                    2 => each.replace(start.clone()).unwrap(),
                    _ => each.clear_seasonal(),
                });
                host.assert_syncs_to(&mut climate, &twin);
            }
        }
    });
}
