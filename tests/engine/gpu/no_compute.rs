//! A device with WebGL's limits, where the CPU does the work.

use frostline::{Climate, ClimateData, GpuOptions, SeasonalSplatmaps, SplatmapData, wgpu};

use super::host::{Host, on_every_adapter};
use crate::script::Script;
use crate::splat::random_map;
use crate::support::assert_same;

fn webgl(host: &Host) -> Host {
    Host::open(&host.adapter, wgpu::Limits::downlevel_webgl2_defaults())
}

fn read(host: &Host, texture: &wgpu::Texture) -> Vec<u8> {
    frostline::read_texture(&host.device, &host.queue, texture).unwrap()
}

#[test]
fn the_textures_and_splatmaps_hold_the_same_bytes_under_random_calls() {
    on_every_adapter(|host| {
        let host = webgl(host);
        for mut script in
            [Script::new(1, 70, 40), Script::lively(2, 33, 50), Script::simulated(3, 20, 31)]
        {
            let mut twin = script.start();
            let (mut climate, authored) =
                (host.climate(&twin), [0; 2].map(|_| random_map(&mut script.rng, [9, 5])));
            let mut splat = SeasonalSplatmaps::new(&host.device, &host.queue, [45, 61], 6).unwrap();
            let reader = climate.reader();
            for frame in 0..90 {
                let call = script.next();
                call.make(&script.seasons, &mut twin);
                call.make(&script.seasons, &mut climate);
                let mut encoder = host.record(&mut climate);
                splat.update(&mut encoder, &climate, &authored).unwrap();
                // Nothing depends on the encoder.
                drop(encoder);
                assert!(!climate.needs_update() && climate.poll().is_ok());
                if frame % 3 == 0 {
                    assert_same(&read(&host, climate.texture()), twin.raw_data(), "texture");
                    assert_eq!(reader.snapshot().checksum(), twin.checksum());
                    let [first, _] =
                        SplatmapData::with_snow(&authored, &twin, [45, 61], 6).unwrap();
                    assert_same(&read(&host, &splat.textures()[0]), first.rgba(), "splatmap");
                }
            }
            assert_eq!((climate.traffic().dispatches, climate.traffic().snapshot_bytes), (0, 0));
        }
    });
}

#[test]
fn a_climate_moves_to_such_a_device_and_back_with_its_queued_calls() {
    on_every_adapter(|host| {
        let (poor, mut script) = (webgl(host), Script::simulated(5, 24, 24));
        let mut twin = script.start();
        let mut climate: ClimateData = host.climate(&twin);
        for next in [&poor, &poor, host] {
            for _ in 0..12 {
                let call = script.next();
                call.make(&script.seasons, &mut twin);
                call.make(&script.seasons, &mut climate);
            }
            climate.recover(&next.device, &next.queue, &GpuOptions::default()).unwrap();
            climate.sync().unwrap();
            assert_eq!(
                (climate.version(), climate.grid().checksum()),
                (twin.version(), twin.checksum())
            );
            assert_same(&read(next, climate.texture()), twin.raw_data(), "texture");
        }
    });
}
