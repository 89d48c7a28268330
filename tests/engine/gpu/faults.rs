//! Each thing that a real host does wrong, alone.

use frostline::{
    Climate, ClimateData, ClimateGrid, Error, Influence, Region, SeasonCycle, SeasonOptions, Watch,
    Weather, wgpu,
};

use super::host::{Host, both, on_every_adapter};
use crate::script::Script;
use crate::support::{FRAME, assert_same, at_phase, grid, hills};

/// A climate in mid-snowfall, where a step that is lost or repeated shows.
struct Snowfall {
    climate: ClimateData,
    twin: ClimateGrid,
}

impl Snowfall {
    fn new(host: &Host) -> Self {
        let twin = grid(96, 40);
        let mut snowfall = Self { climate: host.climate(&twin), twin };
        // Uses every slot once, so that each holds bytes that could pass for a readback.
        let encoders: Vec<_> = (0..6).map(|_| snowfall.step(host)).collect();
        encoders.into_iter().for_each(|encoder| host.submit(encoder));
        snowfall.climate.sync().unwrap();
        snowfall
    }

    fn step(&mut self, host: &Host) -> wgpu::CommandEncoder {
        let (mut climate, mut twin) = (&mut self.climate, &mut self.twin);
        let col = (twin.version() % 96) as i32;
        both!(climate, twin, |each| {
            each.set_snow_depth(col, 20, 1.0);
            at_phase(0.0).apply_eased(*each, FRAME);
        });
        host.record(&mut self.climate)
    }

    /// The loop of a paused game, which never syncs.
    fn idle(&mut self, host: &Host) {
        for _ in 0..4 {
            host.wait();
            self.climate.poll().unwrap();
            if self.climate.needs_update() {
                host.update(&mut self.climate);
            }
        }
        assert!(!self.climate.needs_update());
        host.assert_caught_up(&self.climate, &self.twin);
    }
}

#[test]
fn a_dropped_encoder_is_made_up_for_by_the_next_update() {
    on_every_adapter(|host| {
        let mut game = Snowfall::new(host);
        let encoder = game.step(host);
        assert!(!game.climate.needs_update());
        drop(encoder);
        assert!(game.climate.needs_update());
        host.submit(game.step(host));
        assert_same(&host.sample(game.climate.texture()), game.twin.raw_data(), "texture");
        game.idle(host);

        drop(game.step(host).finish());
        host.assert_syncs_to(&mut game.climate, &game.twin);
    });
}

#[test]
fn a_long_run_of_dropped_encoders_uploads_each_step_once() {
    on_every_adapter(|host| {
        let mut game = Snowfall::new(host);
        let before = game.climate.traffic().uploaded_bytes;
        (0..300).for_each(|_| drop(game.step(host)));
        assert!(game.climate.traffic().uploaded_bytes - before < 300 * 8000);
        game.idle(host);
    });
}

#[test]
fn a_wait_does_not_mind_a_later_update_that_is_unsubmitted() {
    on_every_adapter(|host| {
        let mut game = Snowfall::new(host);
        for _ in 0..20 {
            let (first, version) = (game.step(host), game.twin.version());
            let second = game.step(host);
            host.submit(first);
            game.climate.wait_for(version).unwrap();
            host.submit(second);
            game.idle(host);
        }
    });
}

#[test]
fn an_encoder_dropped_after_later_ones_ran_loses_nothing() {
    on_every_adapter(|host| {
        let mut game = Snowfall::new(host);
        let first = game.step(host);
        (0..7).for_each(|_| host.submit(game.step(host)));
        drop(first);
        game.idle(host);
    });
}

#[test]
fn a_failed_submit_leaves_the_mirror_alone_and_is_made_up_for() {
    on_every_adapter(|host| {
        let mut game = Snowfall::new(host);
        let before = game.twin.clone();
        for _ in 0..6 {
            host.submit_spoilt(game.step(host));
            host.wait();
            game.climate.poll().unwrap();
            assert_eq!(game.climate.mirror().version(), before.version());
            assert_same(game.climate.mirror().raw_data(), before.raw_data(), "mirror");
        }
        game.idle(host);
    });
}

#[test]
fn a_failed_submit_is_found_even_if_the_ring_was_full() {
    on_every_adapter(|host| {
        let mut game = Snowfall::new(host);
        let mut encoders: Vec<_> = (0..8).map(|_| game.step(host)).collect();
        let last = encoders.pop().unwrap();
        encoders.into_iter().for_each(|encoder| host.submit(encoder));
        host.submit_spoilt(last);
        game.idle(host);
    });
}

#[test]
fn encoders_in_the_wrong_order_still_end_right() {
    on_every_adapter(|host| {
        let mut game = Snowfall::new(host);
        let first = game.step(host);
        let after_first = game.twin.clone();
        host.submit(game.step(host));
        host.submit(first);
        assert_same(
            &host.sample(game.climate.texture()),
            after_first.raw_data(),
            "only the first ran",
        );
        host.assert_syncs_to(&mut game.climate, &game.twin);
    });
}

#[test]
fn ten_thousand_frames_without_a_poll_stay_bounded() {
    on_every_adapter(|host| {
        let mut game = Snowfall::new(host);
        for frame in 0..10_000 {
            host.submit(game.step(host));
            // As a swapchain would, keep the host from running ever further ahead.
            if frame % 16 == 0 {
                host.wait();
                let memory = game.climate.memory();
                assert!(memory.queued + memory.staging < 1 << 20, "{memory:?}");
            }
        }
        game.idle(host);
    });
}

#[test]
fn a_hundred_thousand_steps_without_an_update_are_small_and_right() {
    on_every_adapter(|host| {
        let mut twin = grid(40, 12);
        let mut climate = host.climate(&twin);
        let mut seasons =
            SeasonCycle::new(SeasonOptions::default().with_accumulation_rate(0.003)).unwrap();
        for _ in 0..100_000 {
            seasons.advance(FRAME);
            both!(climate, twin, |each| seasons.apply_eased(each, FRAME));
        }
        assert!(climate.memory().queued < 100_000 * 2 * 160);
        host.assert_syncs_to(&mut climate, &twin);
        assert_eq!(climate.memory().queued, 0);

        for _ in 0..100_000 {
            seasons.advance(FRAME * 50);
            both!(climate, twin, |each| seasons.apply(each));
        }
        assert!(climate.memory().queued < 10_000, "a snap makes those before it needless");
        host.assert_syncs_to(&mut climate, &twin);
    });
}

#[test]
fn the_last_frame_arrives_while_paused_even_if_the_ring_was_full() {
    on_every_adapter(|host| {
        for updates in [1, 12] {
            let mut game = Snowfall::new(host);
            let encoders: Vec<_> = (0..updates).map(|_| game.step(host)).collect();
            assert!(!game.climate.needs_update());
            encoders.into_iter().for_each(|encoder| host.submit(encoder));
            game.idle(host);
        }
    });
}

#[test]
fn sync_with_an_unsubmitted_update_is_an_error_and_loses_nothing() {
    on_every_adapter(|host| {
        let mut game = Snowfall::new(host);
        let encoder = game.step(host);
        assert_eq!(game.climate.sync(), Err(Error::Unsubmitted));
        assert_eq!(pollster::block_on(game.climate.sync_async()), Err(Error::Unsubmitted));
        host.submit(encoder);
        host.assert_syncs_to(&mut game.climate, &game.twin);
    });
}

#[test]
fn dropping_a_climate_with_readbacks_in_flight_frees_everything() {
    on_every_adapter(|host| {
        let held = || {
            host.queue.submit([]);
            host.wait();
            let counters = host.device.get_internal_counters().hal;
            [counters.buffers.read(), counters.texture_views.read()]
        };
        let before = held();
        let mut game = Snowfall::new(host);
        assert!(
            held().iter().zip(before).all(|(now, before)| *now > before),
            "{before:?} {:?}",
            held()
        );
        host.submit(game.step(host));
        let (unsubmitted, dropped) = (game.step(host), game.step(host));
        let (reader, twin) = (game.climate.reader(), game.twin.clone());
        drop(game);
        host.submit(unsubmitted);
        drop(dropped);
        assert_eq!(held(), before);
        assert!(reader.snapshot().version() < twin.version());
        host.assert_caught_up(&host.climate(&twin), &twin);
    });
}

#[test]
fn a_lost_device_is_an_error_and_the_mirror_resumes_on_another() {
    on_every_adapter(|host| {
        // The loss comes with a readback unsubmitted, in flight, mapped but not taken in, or with none.
        for moment in 0..4 {
            let doomed = Host::open(&host.adapter, wgpu::Limits::default());
            let mut game = Snowfall::new(&doomed);
            let mut last_good = game.twin.clone();
            let mut held = (moment < 3).then(|| game.step(&doomed));
            if let Some(encoder) = held.take_if(|_| moment > 0) {
                doomed.submit(encoder);
            }
            if moment == 2 {
                doomed.wait();
            }
            doomed.device.destroy();
            held.into_iter().for_each(|encoder| doomed.submit(encoder));

            doomed.submit(game.step(&doomed));
            assert_eq!(game.climate.poll(), Err(Error::DeviceLost));
            assert_eq!(game.climate.sync(), Err(Error::DeviceLost));
            assert!(!game.climate.needs_update());
            let again = ClimateData::new(&doomed.device, &doomed.queue, last_good.clone());
            assert_eq!(again.unwrap_err(), Error::DeviceLost);
            let read =
                frostline::read_texture(&doomed.device, &doomed.queue, game.climate.texture());
            assert_eq!(read, Err(Error::DeviceLost));

            let mut resumed = host.climate(game.climate.mirror());
            host.assert_caught_up(&resumed, &last_good);
            for _ in 0..5 {
                both!(resumed, last_good, |each| at_phase(0.0).apply_eased(each, FRAME));
            }
            host.assert_syncs_to(&mut resumed, &last_good);
        }
    });
}

#[test]
fn recovery_keeps_the_watch_the_readers_and_the_latest_influences_and_weather() {
    on_every_adapter(|host| {
        let fire =
            |col| Influence::new(Region::Disc { col, row: 4, radius: 2.0 }).with_celsius(30.0);
        let mut twin = ClimateGrid::simulate(&hills(20, 12), &Default::default()).unwrap();
        at_phase(0.5).apply(&mut twin);
        twin.set_influence(1, fire(3)).unwrap();
        let doomed = Host::open(&host.adapter, wgpu::Limits::default());
        let mut climate = doomed.climate(&twin);
        let reader = climate.reader();
        climate.watch(Watch::NOTHING.with_snow_depth(0.0));
        doomed.device.destroy();

        both!(climate, twin, |each| {
            each.remove_influence(1);
            each.set_influence(2, fire(9)).unwrap();
            each.set_weather(Some(Weather::new(-20.0, 9.0))).unwrap();
        });
        let refused = climate.recover(&doomed.device, &doomed.queue, &Default::default());
        assert_eq!(refused, Err(Error::DeviceLost));
        climate.recover(&host.device, &host.queue, &Default::default()).unwrap();

        both!(climate, twin, |each| at_phase(0.55).apply(each));
        climate.sync().unwrap();
        assert_eq!(reader.snapshot().checksum(), twin.checksum());
        assert_eq!(climate.influences(), [(2, fire(9))]);
        assert!(climate.take_changes().len() > 50);
    });
}

#[test]
fn recovery_and_a_grid_carry_on_from_the_last_call_whatever_the_mirror_had_reached() {
    on_every_adapter(|host| {
        for seed in 0..4 {
            let mut script = [Script::lively, Script::simulated][seed as usize / 2](seed, 37, 9);
            let (mut twin, doomed) =
                (script.start(), Host::open(&host.adapter, wgpu::Limits::default()));
            let mut climate = doomed.climate(&twin);
            for turn in 0..240 {
                let call = script.next();
                both!(climate, twin, |each| call.make(&script.seasons, each));
                match turn {
                    ..60 => doomed.frame(&mut climate),
                    60 if seed % 2 == 1 => climate.set_readback(frostline::Readback::OnRequest),
                    60..120 => doomed.update(&mut climate),
                    180 => {
                        doomed.device.destroy();
                        assert_eq!(climate.poll(), Err(Error::DeviceLost));
                    }
                    _ => {}
                }
                let grid = climate.to_grid();
                assert_eq!(
                    (grid.checksum(), grid.version()),
                    (twin.checksum(), twin.version()),
                    "{seed}, {turn}"
                );
            }
            climate.recover(&host.device, &host.queue, &Default::default()).unwrap();
            for _ in 0..30 {
                let call = script.next();
                both!(climate, twin, |each| call.make(&script.seasons, each));
            }
            host.assert_syncs_to(&mut climate, &twin);
        }
    });
}

#[test]
fn a_climate_that_is_never_read_back_holds_a_bounded_number_of_calls() {
    on_every_adapter(|host| {
        let (mut climate, values) = (
            host.climate(&ClimateGrid::simulate(&hills(500, 500), &Default::default()).unwrap()),
            vec![0.5; 250_000],
        );
        climate.set_readback(frostline::Readback::OnRequest);
        at_phase(0.0).apply(&mut climate);
        for _ in 0..40 {
            climate.write_field(frostline::Field::Shelter, [0, 0], [500, 500], &values).unwrap();
            host.frame(&mut climate);
            assert!(climate.memory().queued < 20 << 20);
        }
        assert!(climate.mirror().version() > 0);
    });
}

#[test]
fn a_wait_ends_when_another_thread_submits_the_update() {
    on_every_adapter(|host| {
        let mut game = Snowfall::new(host);
        let encoder = game.step(host);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(std::time::Duration::from_millis(20));
                host.submit(encoder);
            });
            game.climate.sync().unwrap();
        });
        host.assert_caught_up(&game.climate, &game.twin);
    });
}

#[test]
fn a_minimised_window_holds_flat_memory() {
    on_every_adapter(|host| {
        for steps_each_frame in [false, true] {
            let mut game = Snowfall::new(host);
            drop(game.step(host));
            let mut frames = |count: u32| {
                for _ in 0..count {
                    drop(if steps_each_frame {
                        game.step(host)
                    } else {
                        host.record(&mut game.climate)
                    });
                    game.climate.poll().unwrap();
                }
                // wgpu keeps what is written to the queue until some submit, so nothing may be.
                let buffers = host.device.get_internal_counters().hal.buffers.read();
                [
                    game.climate.traffic().uploaded_bytes,
                    buffers as u64,
                    game.climate.memory().staging,
                ]
            };
            let (early, late) = (frames(if steps_each_frame { 300 } else { 3 }), frames(50));
            assert!(
                early.iter().zip(late).all(|(&early, late)| late <= early),
                "{early:?} {late:?}"
            );
            host.assert_syncs_to(&mut game.climate, &game.twin);
        }
    });
}
