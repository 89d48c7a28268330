//! A frame costs what changed, counted in dispatches and bytes.

use frostline::{Climate, ClimateData, ClimateGrid, SeasonCycle};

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
        assert!(memory.device <= TEXTURE * 9 / 4 && memory.host <= TEXTURE * 9 / 8, "{memory:?}");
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
        assert_eq!(climate.traffic().dispatches - before.dispatches, 3);
        assert_eq!(climate.traffic().staged_bytes - before.staged_bytes, 16 + 1000 * 32);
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
