//! The simulation on the GPU: the CPU's bytes, at the cost of the rows that are due.

use frostline::{Climate, ClimateData, GpuOptions, SimulationOptions, wgpu};

use super::host::{Host, both, on_every_adapter};
use super::soak::Run;
use crate::script::Script;
use crate::simulation::{calendar, simulate, valley};
use crate::support::{FRAME, shores};

#[test]
fn a_year_is_the_same_on_texture_mirror_and_cpu_at_awkward_sizes() {
    on_every_adapter(|host| {
        for (at, (width, height)) in
            [(1, 1), (1, 97), (131, 1), (65, 3), (190, 70), (8192, 2), (2, 8192)]
                .into_iter()
                .enumerate()
        {
            let options = [SimulationOptions::planet(), SimulationOptions::default()][at % 2];
            let (mut twin, mut seasons) =
                (simulate(&shores(width, height), options), calendar(3.0, 0.0));
            let mut climate = host.climate(&twin);
            for _ in 0..4 {
                for days in [0.77, 0.0003, 0.011] {
                    seasons.advance_days(days).unwrap();
                    both!(climate, twin, |each| seasons.apply(each));
                    host.frame(&mut climate);
                }
                host.assert_syncs_to(&mut climate, &twin);
            }
        }
    });
}

#[test]
fn every_mirror_version_equals_the_cpus_under_random_calls_and_faults() {
    on_every_adapter(|host| {
        for (seed, (width, height)) in (0..).zip([(1, 1), (1, 40), (65, 3), (150, 37)]) {
            let mut run = Run::of(host, Script::simulated(seed, width, height));
            (0..300).for_each(|_| run.frame(seed % 2 == 1));
            run.finish();
        }
    });
}

#[test]
fn work_is_split_to_fit_small_limits_and_dense_rows_reach_every_plane() {
    on_every_adapter(|host| {
        let limits = wgpu::Limits {
            max_storage_buffer_binding_size: 1 << 20,
            ..wgpu::Limits::downlevel_defaults()
        };
        let (start, mut seasons) =
            (simulate(&shores(701, 300), SimulationOptions::planet()), calendar(8.0, 0.1));
        let mut winter = start.clone();
        seasons.apply(&mut winter);
        for host in [host, &Host::open(&host.adapter, limits)] {
            let (mut climate, mut twin) = (host.climate(&start), start.clone());
            both!(climate, twin, |each| each.replace(winter.clone()).unwrap());
            // Each step starts from what the one before left in the textures.
            for _ in 0..2 {
                seasons.advance_days(0.05).unwrap();
                both!(climate, twin, |each| seasons.apply(each));
                climate.sync().unwrap();
                assert_eq!(climate.mirror().checksum(), twin.checksum());
            }
        }
    });
}

#[test]
fn a_frame_moves_only_its_rows_and_a_paused_one_nothing() {
    on_every_adapter(|host| {
        let (mut climate, mut seasons) = (host.climate(&valley(600, 600)), calendar(8.0, 0.0));
        seasons.apply(&mut climate);
        climate.sync().unwrap();
        let mut uploads = Vec::new();
        for _ in 0..160 {
            let before = climate.traffic();
            seasons.advance(FRAME);
            seasons.apply_eased(&mut climate, FRAME);
            host.frame(&mut climate);
            let after = climate.traffic();
            assert_eq!(after.staged_bytes - before.staged_bytes, 16 + 4 * 600 * 16);
            assert!(after.dispatches - before.dispatches <= 10);
            uploads.push(after.uploaded_bytes - before.uploaded_bytes);
        }
        // The rivers' levels go up once in each tick.
        uploads.sort_unstable();
        assert!(uploads[157] < 4096 && uploads[159] < 65_536, "{uploads:?}");
        seasons.apply(&mut climate);
        assert!(!climate.needs_update() && climate.is_current());
        // The relief takes the same room on a map of any size.
        assert!(climate.memory().host < 23 * 600 * 600 + 5_000_000, "{:?}", climate.memory());
    });
}

#[test]
fn a_skip_is_spread_over_updates_and_reports_its_progress() {
    on_every_adapter(|host| {
        let (mut twin, mut seasons) = (valley(512, 512), calendar(8.0, 0.0));
        seasons.apply(&mut twin);
        let mut climate = host.climate(&twin);
        assert_eq!(climate.progress(), 1.0);
        seasons.advance_days(2.0).unwrap();
        both!(climate, twin, |each| seasons.apply(each));
        // Two days are 96 ticks, and each update takes 16.
        for sixths in 0..5 {
            assert!((6.0 * climate.progress() - sixths as f32).abs() < 0.01, "{sixths}");
            host.frame(&mut climate);
        }
        drop(host.record(&mut climate));
        assert!((0.99..1.0).contains(&climate.progress()));
        host.frame(&mut climate);
        assert_eq!(climate.progress(), 1.0);
        host.assert_caught_up(&climate, &twin);
    });
}

#[test]
fn a_step_too_large_for_one_submit_reaches_the_mirror_only_when_whole() {
    let (start, seasons) = (valley(2048, 1500), calendar(8.0, 0.0));
    let (mut stepped, mut later) = (start.clone(), seasons.clone());
    seasons.apply(&mut stepped);
    let mut twin = stepped.clone();
    later.advance_days(0.05).unwrap();
    later.apply(&mut twin);
    on_every_adapter(|host| {
        let mut climate = host.climate(&start);
        seasons.apply(&mut climate);
        later.apply(&mut climate);
        host.frame(&mut climate);
        assert!((0.5..1.0).contains(&climate.progress()), "{}", climate.progress());
        assert_eq!(climate.mirror().checksum(), start.checksum());
        host.frame(&mut climate);
        assert_eq!(climate.mirror().checksum(), stepped.checksum());
        drop(host.record(&mut climate));
        host.assert_syncs_to(&mut climate, &twin);
    });
}

#[test]
fn a_classic_climate_has_no_ground_or_sky_and_both_models_share_pipelines() {
    on_every_adapter(|host| {
        let options = GpuOptions::default()
            .with_pipelines(frostline::ClimatePipelines::new(&host.device).unwrap());
        let [classic, simulated] = [crate::support::grid(9, 9), valley(9, 9)].map(|grid| {
            ClimateData::with_options(&host.device, &host.queue, grid, &options).unwrap()
        });
        assert!(classic.ground_texture().or(classic.sky_texture()).is_none());
        assert!(simulated.ground_texture().and(simulated.sky_texture()).is_some());
    });
}
