//! A frame costs what changed, counted in dispatches and bytes.

use frostline::{
    Climate, ClimateData, ClimateGrid, ClimatePipelines, GpuOptions, Region, Scope, SeasonCycle,
};

use super::host::{Host, both, on_every_adapter};
use crate::support::{FRAME, at_phase, grid};

const SIDE: u32 = 1024;
const TEXTURE: u64 = 4 * SIDE as u64 * SIDE as u64;

fn settled(host: &Host, seasons: &SeasonCycle) -> (ClimateData, ClimateGrid) {
    let mut twin = grid(SIDE, SIDE);
    let mut climate = host.climate(&twin);
    both!(climate, twin, |each| seasons.apply(each));
    climate.sync().unwrap();
    (climate, twin)
}

#[test]
fn steady_frames_read_back_little_and_copy_little_for_a_reader() {
    on_every_adapter(|host| {
        let mut seasons = SeasonCycle::default();
        let (mut climate, mut twin) = settled(host, &seasons);
        let (reader, start) = (climate.reader(), climate.traffic());
        for _ in 0..100 {
            let snapshot = reader.snapshot();
            seasons.advance(FRAME);
            both!(climate, twin, |each| seasons.apply_eased(each, FRAME));
            host.frame(&mut climate);
            assert_eq!(snapshot.version() + 1, climate.mirror().version());
        }
        let end = climate.traffic();
        assert!((end.staged_bytes - start.staged_bytes) / 100 < TEXTURE / 20);
        assert!((end.snapshot_bytes - start.snapshot_bytes) / 100 < TEXTURE / 5);

        // With the reader gone, the spare copy and the map-sized staging go too.
        for _ in 0..40 {
            seasons.advance(FRAME);
            both!(climate, twin, |each| seasons.apply_eased(each, FRAME));
            host.frame(&mut climate);
        }
        let memory = climate.memory();
        assert!(memory.device <= TEXTURE * 9 / 4 && memory.host <= TEXTURE * 27 / 16, "{memory:?}");
        assert!(memory.staging < TEXTURE / 4, "{memory:?}");
        host.assert_caught_up(&climate, &twin);
    });
}

#[test]
fn paused_and_settled_costs_no_gpu_work() {
    on_every_adapter(|host| {
        let seasons = at_phase(0.1);
        let (mut climate, mut twin) = settled(host, &seasons);
        // The second time round, snow first has to ease back after an edit.
        for easing_frames in [0, 130] {
            for _ in 0..easing_frames {
                both!(climate, twin, |each| seasons.apply_eased(each, FRAME));
                host.frame(&mut climate);
            }
            let before = climate.traffic();
            for _ in 0..50 {
                both!(climate, twin, |each| seasons.apply_eased(each, FRAME));
                assert!(climate.is_current() && !climate.needs_update());
                host.frame(&mut climate);
            }
            assert_eq!(climate.traffic(), before);
            assert_eq!(climate.reader().snapshot().version(), twin.version());
            host.assert_caught_up(&climate, &twin);
            both!(climate, twin, |each| each.set_snow_depth(500, 500, 1.0));
        }
    });
}

#[test]
fn scattered_edits_cost_what_they_touch() {
    on_every_adapter(|host| {
        let (mut climate, mut twin) = settled(host, &at_phase(0.1));
        let before = climate.traffic();
        for at in 0..1000 {
            both!(climate, twin, |each| each.set_snow_depth(at * 37 % 1024, at, 0.5));
        }
        host.frame(&mut climate);
        assert_eq!(climate.traffic().dispatches - before.dispatches, 2);
        assert_eq!(climate.traffic().staged_bytes - before.staged_bytes, 16 + 1000 * 16);
        host.assert_caught_up(&climate, &twin);
    });
}

#[test]
fn dense_frames_hold_one_map_sized_readback() {
    on_every_adapter(|host| {
        let (mut climate, mut twin) = settled(host, &at_phase(0.0));
        let mut encoder = host.encoder();
        for turn in 1..6 {
            both!(climate, twin, |each| at_phase(f64::from(turn) / 2.0).apply(each));
            climate.update(&mut encoder);
        }
        assert!((TEXTURE..TEXTURE + 1024).contains(&climate.memory().staging));
        host.submit(encoder);
        host.assert_syncs_to(&mut climate, &twin);
    });
}

/// One small edit of a kind chosen by `rng`, within `spread` cells of the corner.
fn small_edit(rng: &mut fastrand::Rng, climate: &mut impl Climate, spread: i32) {
    let (col, row, value) = (rng.i32(0..spread), rng.i32(0..spread), rng.f32());
    let disc = Region::Disc { col, row, radius: 4.0 };
    match rng.u8(..6) {
        0 => climate.set_snow_depth(col, row, value),
        1 => climate.set_effective_temperature(col, row, value),
        2 => climate.set_snow_in(disc, value),
        3 => climate.add_snow_in(disc, value - 0.5),
        4 => climate.set_temperature_in([col, row], [5, 3], &[value; 15]).unwrap(),
        _ => climate.set_moisture_in([col, row], [3, 5], &[value; 15]).unwrap(),
    }
}

#[test]
fn overlapping_edits_of_every_kind_share_two_dispatches_and_keep_their_order() {
    on_every_adapter(|host| {
        let (mut climate, mut twin) = settled(host, &at_phase(0.1));
        let before = climate.traffic();
        both!(climate, twin, |each| {
            let mut rng = fastrand::Rng::with_seed(1);
            (0..1500).for_each(|_| small_edit(&mut rng, each, 60));
        });
        host.frame(&mut climate);
        assert_eq!(climate.traffic().dispatches - before.dispatches, 2);
        host.assert_caught_up(&climate, &twin);
    });
}

#[test]
fn more_edits_of_one_cell_than_a_shader_may_loop_over_all_count() {
    on_every_adapter(|host| {
        let mut twin = grid(4, 4);
        let mut climate = host.climate(&twin);
        let cell = Region::Disc { col: 1, row: 1, radius: 0.0 };
        both!(climate, twin, |each| (0..70_001)
            .for_each(|at| each.add_snow_in(cell, if at % 2 == 0 { 0.3 } else { -0.25 })));
        host.assert_syncs_to(&mut climate, &twin);
    });
}

#[test]
fn thousands_of_brushes_on_every_frame_leave_no_lag() {
    on_every_adapter(|host| {
        let mut seasons = SeasonCycle::default();
        let (mut climate, mut twin) = settled(host, &seasons);
        for frame in 0..6 {
            seasons.advance(FRAME);
            let before = climate.traffic();
            both!(climate, twin, |each| {
                let mut rng = fastrand::Rng::with_seed(frame);
                for _ in 0..5000 {
                    each.add_snow_in(
                        Region::Disc { col: rng.i32(0..1024), row: rng.i32(0..1024), radius: 3.0 },
                        0.1,
                    );
                }
                seasons.apply_eased(each, FRAME);
            });
            host.frame(&mut climate);
            assert!(climate.is_current() && climate.traffic().dispatches - before.dispatches <= 16);
        }
        host.assert_caught_up(&climate, &twin);
    });
}

#[test]
fn a_steady_frame_creates_nothing_and_sends_only_the_cells_to_step() {
    on_every_adapter(|host| {
        let mut seasons = SeasonCycle::default();
        let (mut climate, _) = settled(host, &seasons);
        let objects = || {
            let counters = host.device.get_internal_counters().hal;
            [counters.buffers.read(), counters.bind_groups.read(), counters.texture_views.read()]
        };
        for frame in 0..160 {
            seasons.advance(FRAME);
            seasons.apply_eased(&mut climate, FRAME);
            let (before, traffic, memory) = (objects(), climate.traffic(), climate.memory());
            let encoder = host.record(&mut climate);
            if frame >= 80 {
                // The one more buffer is wgpu's own, in which it stages every write to the queue.
                assert_eq!(objects(), [before[0] + 1, before[1], before[2]]);
                assert_eq!(climate.memory().staging, memory.staging);
                // A quad of four cells takes 16 bytes to list, at most, and 16 to read back.
                let now = climate.traffic();
                assert!(
                    now.uploaded_bytes - traffic.uploaded_bytes
                        <= 64 + now.staged_bytes - traffic.staged_bytes
                );
                assert_eq!(now.dispatches - traffic.dispatches, 2);
            }
            host.submit(encoder);
            host.wait();
            climate.poll().unwrap();
        }
    });
}

#[test]
fn the_snow_curve_is_sent_once_for_all_the_climates_that_share_pipelines() {
    on_every_adapter(|host| {
        let options =
            GpuOptions::default().with_pipelines(ClimatePipelines::new(&host.device).unwrap());
        let mut climates = [(); 2].map(|()| {
            ClimateData::with_options(&host.device, &host.queue, grid(4, 1), &options).unwrap()
        });
        let sent = [(0, 0.0), (0, 0.5), (1, 0.0)].map(|(which, phase)| {
            let (climate, seasons) =
                (&mut climates[which], at_phase(phase).options().with_scope(Scope::Local));
            let before = climate.traffic().uploaded_bytes;
            SeasonCycle::new(seasons).unwrap().apply(climate);
            host.frame(climate);
            climate.traffic().uploaded_bytes - before
        });
        assert_eq!(sent, [4096 + 80, 80, 80]);
    });
}

#[test]
fn adding_snow_that_rounds_to_nothing_costs_nothing() {
    on_every_adapter(|host| {
        let seasons = at_phase(0.1);
        let (mut climate, mut twin) = settled(host, &seasons);
        let (before, everywhere) =
            (climate.traffic(), Region::Rect { col: 0, row: 0, width: SIDE, height: SIDE });
        both!(climate, twin, |each| {
            each.add_snow_in(everywhere, 0.001);
            seasons.apply_eased(each, FRAME);
        });
        host.frame(&mut climate);
        assert_eq!(climate.traffic(), before);
        host.assert_caught_up(&climate, &twin);
    });
}

#[test]
fn a_long_queue_is_spread_over_updates_by_the_cells_that_it_steps() {
    on_every_adapter(|host| {
        // Every one of these steps changes nearly every cell.
        let (mut climate, mut twin) = settled(host, &at_phase(0.5));
        for turn in 0..150 {
            both!(climate, twin, |each| at_phase(f64::from(turn % 2) / 2.0)
                .apply_eased(each, FRAME));
        }
        host.frame(&mut climate);
        assert!(
            (10..=17).contains(&(150 - climate.lag())),
            "{} steps of a million cells",
            150 - climate.lag()
        );
        host.assert_syncs_to(&mut climate, &twin);
    });
}

#[test]
fn a_game_that_asks_for_more_than_the_budget_still_catches_up() {
    on_every_adapter(|host| {
        let mut climate = host.climate(&grid(8, 2));
        // The game ticks on every other frame.
        let lags = (0..32).map(|frame| {
            for turn in 0..frame % 2 * 1100 {
                at_phase(f64::from(turn % 2) / 2.0).apply_eased(&mut climate, FRAME);
            }
            host.frame(&mut climate);
            climate.lag()
        });
        assert!(
            lags.skip(1).enumerate().find(|&(_, lag)| lag == 0).is_some_and(|(frame, _)| frame > 8)
        );
    });
}

#[test]
fn the_first_step_after_a_restore_or_a_load_visits_no_settled_cell() {
    on_every_adapter(|host| {
        let (seasons, mut twin) = (at_phase(0.1), grid(300, 200));
        seasons.apply(&mut twin);
        let mut climate = host.climate(&twin);
        for turn in 0..3 {
            match turn {
                1 => climate.load(&twin.serialize()).unwrap(),
                2 => climate.replace(twin.clone()).unwrap(),
                _ => {}
            }
            climate.sync().unwrap();
            seasons.apply_eased(&mut climate, FRAME);
            assert!(climate.is_current() && !climate.needs_update());
        }
    });
}

#[test]
fn snapshots_that_are_held_for_long_or_taken_seldom_stop_costing_whole_copies() {
    on_every_adapter(|host| {
        // How many are held, and the frames between them.
        for (held, period) in [(4, 1), (1, 40)] {
            let mut seasons = SeasonCycle::default();
            let (mut climate, _) = settled(host, &seasons);
            let (reader, mut snapshots) = (climate.reader(), std::collections::VecDeque::new());
            for frame in 0..4 * period + 20 {
                let before = climate.traffic().snapshot_bytes;
                if frame % period == 0 {
                    snapshots.truncate(held - 1);
                    snapshots.push_front(reader.snapshot());
                }
                seasons.advance(FRAME);
                seasons.apply_eased(&mut climate, FRAME);
                host.frame(&mut climate);
                let copied = climate.traffic().snapshot_bytes - before;
                assert!(
                    frame < 2 * period + 6 || copied < TEXTURE / 2,
                    "{copied} bytes at frame {frame}"
                );
            }
        }
    });
}

#[test]
fn one_value_over_a_large_region_is_sent_as_rows() {
    on_every_adapter(|host| {
        let (mut climate, mut twin) = settled(host, &at_phase(0.1));
        let before = climate.traffic().uploaded_bytes;
        both!(climate, twin, |each| {
            each.clear_seasonal();
            each.set_snow_depth(500, 500, 0.5);
            each.add_snow_in(Region::Disc { col: 499, row: 501, radius: 400.0 }, 0.3);
            each.set_snow_depth(501, 500, 0.1);
        });
        host.assert_syncs_to(&mut climate, &twin);
        assert!(climate.traffic().uploaded_bytes - before < TEXTURE / 32);
    });
}

#[test]
fn spare_copies_are_given_up_while_the_game_is_paused() {
    on_every_adapter(|host| {
        let seasons = at_phase(0.1);
        let (mut climate, _) = settled(host, &seasons);
        let alone = climate.memory().host;
        let edit = |col: i32| {
            let undo = climate.reader().snapshot();
            climate.set_moisture_in([col, 0], [1, 1], &[1.0]).unwrap();
            climate.sync().map(|()| undo).unwrap()
        };
        drop((0..10).map(edit).collect::<Vec<_>>());
        climate.poll().unwrap();
        assert!(climate.memory().host < alone + 2 * TEXTURE + 4096);
        (0..40).for_each(|_| seasons.apply_eased(&mut climate, FRAME));
        assert!(climate.memory().host <= alone);
    });
}
