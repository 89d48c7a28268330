//! The splat pass.

use frostline::{
    Climate, ClimateData, ClimateGrid, GridSplatmaps, HeightMap, Layout, Region, SeasonalSplatmaps,
    SplatmapData, SplatmapOptions, Weather,
};

use super::host::{Host, on_every_adapter};
use crate::splat::random_map;
use crate::support::{assert_same, at_phase, grid, shores};

fn assert_equals_twin(host: &Host, splat: &SeasonalSplatmaps, twin: &[SplatmapData; 2]) {
    for (texture, twin) in splat.textures().iter().zip(twin) {
        assert_same(&host.sample(texture), twin.rgba(), "splatmap");
    }
}

#[test]
fn the_pass_equals_its_twin_at_any_mix_of_resolutions() {
    on_every_adapter(|host| {
        let mut rng = fastrand::Rng::with_seed(9);
        let mut climate = host.climate(&grid(65, 50));
        at_phase(0.2).apply(&mut climate);
        climate.sync().unwrap();
        let sizes = [[65, 50], [1, 1], [130, 7], [31, 200], [8192, 1]];
        for (turn, dims) in sizes.into_iter().enumerate() {
            let (authored, layer) = (
                [0, 2].map(|skip| random_map(&mut rng, sizes[(2 * turn + skip) % 5])),
                rng.u32(..8),
            );
            let mut splat = SeasonalSplatmaps::new(&host.device, &host.queue, dims, layer).unwrap();
            let mut encoder = host.encoder();
            splat.update(&mut encoder, &climate, &authored).unwrap();
            host.submit(encoder);
            assert_equals_twin(
                host,
                &splat,
                &SplatmapData::with_snow(&authored, &climate, dims, layer).unwrap(),
            );
        }
    });
}

#[test]
fn it_uploads_and_runs_only_for_a_change_and_survives_lost_encoders() {
    on_every_adapter(|host| {
        let mut rng = fastrand::Rng::with_seed(10);
        let mut climate = host.climate(&grid(20, 20));
        let mut splat = SeasonalSplatmaps::new(&host.device, &host.queue, [16, 16], 2).unwrap();
        let mut authored = [random_map(&mut rng, [5, 5]), random_map(&mut rng, [2, 2])];
        // Returns the bytes uploaded and the dispatches. `fault` 1 drops the encoder and 2 spoils it.
        let mut frame = |climate: &mut ClimateData, authored: &[SplatmapData; 2], fault: u8| {
            let (before, mut encoder) = (splat.traffic(), host.record(climate));
            splat.update(&mut encoder, climate, authored)?;
            match fault {
                1 => drop(encoder),
                2 => host.submit_spoilt(encoder),
                _ => {
                    host.submit(encoder);
                    climate.sync()?;
                    assert_equals_twin(
                        host,
                        &splat,
                        &SplatmapData::with_snow(authored, climate, [16, 16], 2)?,
                    );
                }
            }
            host.wait();
            let after = splat.traffic();
            Ok::<_, frostline::Error>((
                after.uploaded_bytes - before.uploaded_bytes,
                after.dispatches - before.dispatches,
            ))
        };
        assert_eq!(frame(&mut climate, &authored, 0), Ok((116, 1)));
        assert_eq!(frame(&mut climate, &authored.clone(), 0), Ok((0, 0)));
        for expected in [1, 0] {
            at_phase(0.1).apply(&mut climate);
            assert_eq!(frame(&mut climate, &authored, 0), Ok((0, expected)));
        }

        // Two clones edited apart have the same version.
        let mut rival = authored[1].clone();
        authored[1].rgba_mut().fill(9);
        rival.rgba_mut().fill(200);
        assert_eq!(frame(&mut climate, &authored, 0), Ok((16, 1)));
        authored[1] = rival;
        assert_eq!(frame(&mut climate, &authored, 0), Ok((16, 1)));
        authored[0].version += 1;
        assert_eq!(frame(&mut climate, &authored, 0), Ok((100, 1)));

        for fault in [1, 2] {
            authored[0] = random_map(&mut rng, [3, 1]);
            assert_eq!(frame(&mut climate, &authored, fault), Ok((12, 1)));
            assert_eq!(frame(&mut climate, &authored, 0), Ok((0, 1)));
        }
        assert_eq!(frame(&mut host.climate(&grid(20, 20)), &authored, 0), Ok((0, 1)));
        authored[1].dims = [3, 3];
        assert!(frame(&mut climate, &authored, 0).is_err());
    });
}

#[test]
fn a_lost_device_is_an_error_on_every_update() {
    on_every_adapter(|host| {
        let climate = host.climate(&grid(4, 4));
        let authored = [SplatmapData::solid_layer0(), SplatmapData::empty()];
        let mut splatmaps = SeasonalSplatmaps::new(&host.device, &host.queue, [4, 4], 3).unwrap();
        host.device.destroy();
        for _ in 0..3 {
            let result = splatmaps.update(&mut host.encoder(), &climate, &authored);
            assert_eq!(result, Err(frostline::Error::DeviceLost));
        }
    });
}

#[test]
fn on_a_new_device_the_water_is_still_where_it_was_last_put() {
    on_every_adapter(|host| {
        let doomed = Host::open(&host.adapter, Default::default());
        let (dry, shores) = (HeightMap::new(30, 20, vec![1.0; 600]).unwrap(), shores(30, 20));
        let options = SplatmapOptions::default().with_layout(Layout::Hex { radius: 1.0 });
        let at_first = options.with_bare_water(&dry);
        let mut splat =
            SeasonalSplatmaps::with_options(&doomed.device, &doomed.queue, [64, 48], 6, &at_first)
                .unwrap();
        splat.set_terrain_in(&shores, [0, 0], [30, 20]).unwrap();
        doomed.device.destroy();
        splat.recover(&host.device, &host.queue).unwrap();

        let (mut twin, authored) =
            (grid(30, 20), [SplatmapData::solid_layer0(), SplatmapData::empty()]);
        at_phase(0.0).apply(&mut twin);
        let mut encoder = host.encoder();
        splat.update(&mut encoder, &host.climate(&twin), &authored).unwrap();
        host.submit(encoder);
        let options = options.with_bare_water(&shores);
        let expected = SplatmapData::with_snow_and_options(&authored, &twin, [64, 48], 6, &options);
        assert_equals_twin(host, &splat, &expected.unwrap());
    });
}

#[test]
fn a_climate_of_another_device_is_an_error_and_changes_nothing() {
    on_every_adapter(|host| {
        let authored = [SplatmapData::solid_layer0(), SplatmapData::empty()];
        let mut splatmaps = SeasonalSplatmaps::new(&host.device, &host.queue, [4, 4], 3).unwrap();
        for other in host.other_devices() {
            let (climate, mut encoder) = (other.climate(&grid(4, 4)), host.encoder());
            let error = splatmaps.update(&mut encoder, &climate, &authored).unwrap_err();
            assert!(error.to_string().contains("another device"), "{error}");
            host.submit(encoder);
        }
        let (own, mut encoder) = (host.climate(&grid(4, 4)), host.encoder());
        splatmaps.update(&mut encoder, &own, &authored).unwrap();
        host.submit(encoder);
        assert_equals_twin(
            host,
            &splatmaps,
            &SplatmapData::with_snow(&authored, &own, [4, 4], 3).unwrap(),
        );
    });
}

#[test]
fn frame_by_frame_it_redoes_only_what_changed_and_still_equals_its_twin() {
    on_every_adapter(|host| {
        for (seed, dims) in (0..).zip([[150, 60], [333, 170], [41, 23]]) {
            let mut script = crate::script::Script::new(seed, 150, 60);
            let (mut climate, mut held, mut partial) = (host.climate(&script.start()), None, 0);
            let authored = [random_map(&mut script.rng, [9, 5]), SplatmapData::empty()];
            let mut splat = SeasonalSplatmaps::new(&host.device, &host.queue, dims, 6).unwrap();
            for frame in 1..=240 {
                script.next().make(&script.seasons, &mut climate);
                let (mut encoder, before) =
                    (host.record(&mut climate), splat.traffic().uploaded_bytes);
                // Every sixth frame is checked, after two that the host gets right.
                let fault = if (1..4).contains(&(frame % 6)) { script.rng.u8(..16) } else { 99 };
                if fault != 0 {
                    splat.update(&mut encoder, &climate, &authored).unwrap();
                }
                partial += u32::from(splat.traffic().uploaded_bytes > before);
                let late = held.take();
                match fault {
                    1 => drop(encoder),
                    2 => host.submit_spoilt(encoder),
                    3 => held = Some(encoder),
                    _ => host.submit(encoder),
                }
                late.into_iter().for_each(|late| host.submit(late));
                host.wait();
                climate.poll().unwrap();
                if frame % 6 == 0 {
                    assert!(climate.is_current());
                    assert_equals_twin(
                        host,
                        &splat,
                        &SplatmapData::with_snow(&authored, &climate, dims, 6).unwrap(),
                    );
                }
            }
            assert!(partial > 40, "only {partial} passes were partial");
        }
    });
}

#[test]
fn with_every_option_it_equals_its_twin_through_edits_and_changes_of_terrain() {
    on_every_adapter(|host| {
        let mut rng = fastrand::Rng::with_seed(12);
        for case in 0..16 {
            let [is_hex, is_bare, wraps, is_simulated] = [1, 2, 4, 8].map(|bit| case & bit != 0);
            let mut map = shores(24, 16).with_wrap(wraps);
            let mut grid = match is_simulated {
                true => ClimateGrid::simulate(&map, &Default::default()).unwrap(),
                false => ClimateGrid::from_map(&map, &Default::default()).unwrap(),
            };
            at_phase(0.1).apply(&mut grid);
            let (mut climate, dims) =
                (host.climate(&grid), [[24, 16], [77, 50], [17, 40]][case % 3]);
            let authored = [random_map(&mut rng, [5, 3]), random_map(&mut rng, [1, 2])];
            let layout =
                if is_hex { Layout::Hex { radius: 2.0 } } else { Layout::Square { size: 2.0 } };
            let plain = SplatmapOptions::default().with_layout(layout);
            let options = if is_bare { plain.with_bare_water(&map) } else { plain };
            let mut splat =
                SeasonalSplatmaps::with_options(&host.device, &host.queue, dims, 5, &options)
                    .unwrap();
            let mut partial = 0;
            for frame in 0..18 {
                let mut place = || ([0, 23, rng.i32(0..24)][rng.usize(..3)], rng.i32(0..16));
                let [(col, row), (left, top)] = [place(), place()];
                match frame % 3 {
                    0 => climate.set_snow_depth(col, row, rng.f32()),
                    1 => climate.set_snow_in(Region::Disc { col, row, radius: 1.5 }, rng.f32()),
                    _ => {}
                }
                if frame % 2 == 0 {
                    let mut levels = map.levels().to_vec();
                    for col in (left..left + 2).filter(|&col| wraps || col < 24) {
                        levels[(top * 24 + col % 24) as usize] *= -1.0;
                    }
                    map = HeightMap::new(24, 16, levels).unwrap().with_wrap(wraps);
                    splat.set_terrain_in(&map, [left, top], [2, 1]).unwrap();
                }
                let (mut encoder, before) =
                    (host.record(&mut climate), splat.traffic().uploaded_bytes);
                splat.update(&mut encoder, &climate, &authored).unwrap();
                partial += u32::from(splat.traffic().uploaded_bytes > before);
                host.submit(encoder);
                climate.sync().unwrap();
                let options = if is_bare { plain.with_bare_water(&map) } else { plain };
                let twin =
                    SplatmapData::with_snow_and_options(&authored, &climate, dims, 5, &options)
                        .unwrap();
                assert_equals_twin(host, &splat, &twin);
            }
            assert!(partial >= 8, "only {partial} passes were partial");
            assert_eq!(splat.set_terrain_in(&shores(3, 3), [0, 0], [3, 3]).is_err(), is_bare);
            assert_eq!(
                splat
                    .update(&mut host.encoder(), &host.climate(&self::grid(3, 3)), &authored)
                    .is_err(),
                is_bare
            );
        }
    });
}

#[test]
fn heavy_snow_shows_no_line_and_a_frame_redoes_few_rows() {
    use crate::simulation::{calendar, flat};
    on_every_adapter(|host| {
        let (mut grid, mut seasons) = (flat(4, 300), calendar(365.0, 0.0));
        seasons.apply(&mut grid);
        grid.set_weather(Some(Weather::new(-8.0, 150.0).with_fade_hours(0.0))).unwrap();
        grid.clear_seasonal();
        let (mut climate, authored) =
            (host.climate(&grid), [SplatmapData::solid_layer0(), SplatmapData::empty()]);
        let mut splat = SeasonalSplatmaps::new(&host.device, &host.queue, [4, 300], 3).unwrap();
        let mut on_cpu = GridSplatmaps::new([4, 300], 3).unwrap();
        let jump = |bytes: &[u8], channel: usize| {
            let column: Vec<u8> = bytes.chunks(16).map(|row| row[channel]).collect();
            column.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap()
        };
        let mut of_cells = 0;
        for frame in 0..330 {
            seasons.advance(std::time::Duration::from_secs(1) / 60);
            seasons.apply(&mut climate);
            let (mut encoder, before) = (host.record(&mut climate), splat.traffic().uploaded_bytes);
            splat.update(&mut encoder, &climate, &authored).unwrap();
            host.submit(encoder);
            climate.sync().unwrap();
            let rows: usize = on_cpu
                .update(&climate, &authored, &Default::default())
                .unwrap()
                .iter()
                .map(|rows| rows.len())
                .sum();
            assert!(
                frame == 0 || rows < 80 && splat.traffic().uploaded_bytes - before < 4 * 80,
                "{rows}"
            );
            assert!(jump(on_cpu.maps()[0].rgba(), 3) <= 3, "at frame {frame}");
            of_cells = of_cells.max(jump(climate.grid().raw_data(), 2));
            if frame % 10 == 0 {
                assert_equals_twin(host, &splat, on_cpu.maps());
            }
        }
        assert!(of_cells > 20 && on_cpu.maps()[0].rgba()[3] > 20, "{of_cells}");
    });
}
