//! Readback on request, waiting for a version, and readers on other threads.

use frostline::{Climate, ClimateData, GpuOptions, Readback, Save, SeasonCycle};

use super::host::{both, on_every_adapter};
use crate::support::{FRAME, assert_same, at_phase, grid, hills};

#[test]
fn on_request_no_cells_move_until_they_are_asked_for() {
    on_every_adapter(|host| {
        let (mut twin, mut seasons) = (grid(512, 256), SeasonCycle::default());
        let options = GpuOptions::default().with_readback(Readback::OnRequest);
        let mut climate =
            ClimateData::with_options(&host.device, &host.queue, twin.clone(), &options).unwrap();
        for _ in 0..2 {
            let before = (climate.traffic().staged_bytes, climate.mirror().version());
            for _ in 0..20 {
                seasons.advance(FRAME * 100);
                both!(climate, twin, |each| seasons.apply_eased(each, FRAME));
                host.frame(&mut climate);
                assert!(climate.memory().staging < 256 && climate.memory().queued <= 20 * 160);
            }
            assert_same(&host.sample(climate.texture()), twin.raw_data(), "texture");
            assert_eq!(
                (climate.traffic().staged_bytes, climate.mirror().version()),
                (before.0 + 20 * 16, before.1)
            );
            assert_eq!((climate.lag(), climate.needs_update()), (20, false));

            assert_eq!(climate.request_readback(), twin.version());
            assert!(climate.needs_update());
            drop(host.record(&mut climate));
            host.frame(&mut climate);
            host.assert_caught_up(&climate, &twin);
        }
    });
}

#[test]
fn waiting_for_a_version_in_flight_submits_nothing_newer() {
    on_every_adapter(|host| {
        for blocking in [true, false] {
            let mut twin = grid(64, 64);
            let mut climate = host.climate(&twin);
            both!(climate, twin, |each| at_phase(0.0).apply_eased(each, FRAME));
            host.update(&mut climate);
            at_phase(0.0).apply_eased(&mut climate, FRAME);
            let mut wait = |version| match blocking {
                true => climate.wait_for(version),
                false => pollster::block_on(climate.wait_for_async(version)),
            };
            assert!(wait(3).unwrap_err().to_string().starts_with("version is 3"));
            wait(1).unwrap();
            assert_eq!((climate.mirror().version(), climate.lag()), (1, 1));
            assert_same(climate.mirror().raw_data(), twin.raw_data(), "mirror");

            climate.set_readback(Readback::OnRequest);
            pollster::block_on(climate.sync_async()).unwrap();
            assert!(climate.is_current());
        }
    });
}

#[test]
fn a_reader_on_another_thread_sees_only_whole_versions_in_order() {
    on_every_adapter(|host| {
        let (mut twin, mut seasons) = (grid(256, 128), SeasonCycle::default());
        let mut climate = host.climate(&twin);
        let (reader, mut checksums, mut seen) = (climate.reader(), vec![twin.checksum()], vec![]);
        let gameplay = || {
            let snapshot = reader.snapshot();
            seen.push((snapshot.version(), snapshot.checksum()));
        };
        host.beside_a_poller(gameplay, || {
            for _ in 0..200 {
                seasons.advance(FRAME * 3);
                both!(climate, twin, |each| seasons.apply_eased(each, FRAME * 30));
                checksums.push(twin.checksum());
                climate.sync().unwrap();
            }
        });
        assert_eq!(seen.last().unwrap().0, 200);
        assert!(seen.is_sorted_by_key(|(version, _)| version));
        assert!(seen.iter().all(|&(version, checksum)| checksums[version as usize] == checksum));
    });
}

#[test]
fn polls_on_two_threads_do_not_disturb_each_other() {
    on_every_adapter(|host| {
        let mut climate = host.climate(&grid(4, 4));
        host.beside_a_poller(|| {}, || (0..50_000).for_each(|_| climate.poll().unwrap()));
    });
}

#[test]
fn a_capture_needs_a_current_mirror_and_then_equals_the_twins() {
    on_every_adapter(|host| {
        let (mut twin, seasons) = (grid(70, 50), at_phase(0.0));
        let mut climate = host.climate(&twin);
        both!(climate, twin, |each| seasons.apply_eased(each, FRAME * 7));
        assert!(Save::capture(&seasons, &climate).unwrap_err().to_string().contains("call sync"));
        climate.sync().unwrap();
        let save = Save::capture(&seasons, &climate).unwrap();
        assert_eq!(save, Save::capture(&seasons, &twin).unwrap());

        let mut restored = host.climate(&save.restore(Some(&hills(70, 50))).unwrap().1);
        for _ in 0..9 {
            both!(restored, twin, |each| seasons.apply_eased(each, FRAME / 4));
        }
        host.assert_syncs_to(&mut restored, &twin);
    });
}

#[test]
fn lockstep_works_after_a_resync_and_after_an_undo() {
    on_every_adapter(|host| {
        let (mut seasons, mut server) = (at_phase(0.0), grid(64, 64));
        let (mut client, undo) = (host.climate(&server), server.clone());
        // The client drifts behind the server's version, and then ahead of it.
        for (server_extra, client_extra) in [(5, 0), (0, 9)] {
            (0..server_extra).for_each(|at| server.set_snow_depth(at, 30, 1.0));
            (0..client_extra).for_each(|at| client.set_snow_depth(at, 31, 1.0));
            client.replace(server.clone()).unwrap();
            for tick in 0..6 {
                if tick == 3 {
                    both!(client, server, |each| each.replace(undo.clone()).unwrap());
                }
                seasons.advance(FRAME);
                both!(client, server, |each| seasons.apply_eased(each, FRAME));
                assert_ne!(client.version(), server.version());
                client.sync().unwrap();
                assert_eq!(client.grid().checksum(), server.checksum());
            }
        }
        let error = client.wait_for(1000).unwrap_err().to_string();
        assert!(error.starts_with("version is 1000, but must be at most 25,"), "{error}");
    });
}

#[cfg(feature = "rayon")]
#[test]
fn snapshots_from_the_thread_pool_do_not_block_a_large_readback() {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Arc, mpsc};

    use rayon::prelude::*;
    // On a thread that is not joined, so that a deadlock fails the test and does not hang it.
    let (done, finished) = mpsc::channel();
    let playing = Arc::new(AtomicBool::new(true));
    std::thread::spawn(move || {
        on_every_adapter(|host| {
            done.send(false).unwrap();
            let mut climate = host.climate(&grid(1024, 512));
            let (reader, still) = (climate.reader(), playing.clone());
            playing.store(true, Ordering::Relaxed);
            let gameplay = std::thread::spawn(move || {
                while still.load(Ordering::Relaxed) {
                    (0..1000).into_par_iter().for_each(|_| drop(reader.snapshot()));
                }
            });
            for frame in 0..12 {
                at_phase(f64::from(frame) / 2.0).apply(&mut climate);
                host.frame(&mut climate);
            }
            playing.store(false, Ordering::Relaxed);
            gameplay.join().unwrap();
            assert!(climate.is_current());
        });
        done.send(true).unwrap();
    });
    // The time counts from when the test has got its turn.
    finished.recv().unwrap();
    while !finished.recv_timeout(std::time::Duration::from_secs(120)).unwrap() {}
}
