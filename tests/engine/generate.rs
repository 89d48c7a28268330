//! `generate`, and the moisture model.

use frostline::{Climate, ClimateGrid, HeightMap, Hemisphere, MoistureOptions, TemperatureOptions};

use crate::support::{channel, hills, map_of};

fn one_wind(map: &HeightMap, wind_from: f64) -> ClimateGrid {
    let options = MoistureOptions::default().with_moisture_jitter(0.0);
    ClimateGrid::generate(map, 0, &Default::default(), &options.with_wind_from(wind_from)).unwrap()
}

fn by_default(map: &HeightMap, seed: u64) -> ClimateGrid {
    ClimateGrid::generate(map, seed, &Default::default(), &Default::default()).unwrap()
}

/// Saves rebuild base fields from their options, so these may never change.
#[test]
fn generated_bytes_are_pinned() {
    let checksums = [(1, 1), (65, 3), (700, 450)]
        .map(|(width, height)| by_default(&hills(width, height), 7).checksum());
    let belts = MoistureOptions::default().with_wind_belts(true).with_wind_from(200.0);
    let planet = ClimateGrid::generate(&hills(200, 100), 1, &Default::default(), &belts).unwrap();
    assert_eq!(
        (checksums, planet.checksum()),
        ([0x4c7a208cc72c3a9c, 0x5349defa183e8389, 0x5594cddb04524c7c], 0x10322bed6ce4f5d6)
    );
}

#[cfg(feature = "rayon")]
#[test]
fn the_thread_count_changes_no_byte() {
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let checksums =
        [1, 5].map(|threads| on(threads).install(|| by_default(&hills(700, 450), 7).checksum()));
    assert_eq!(checksums[0], checksums[1]);
}

#[test]
fn the_recorded_options_reproduce_the_climate_until_a_field_is_set() {
    let map = hills(80, 60);
    let mut grid = by_default(&map, 42);
    let (temperature, (seed, moisture)) =
        (*grid.temperature_options().unwrap(), grid.moisture_options().unwrap());
    assert_eq!((temperature.jitter_channel, seed), (2, 42));
    assert_eq!(
        ClimateGrid::generate(&map, seed, &temperature, moisture).unwrap().raw_data(),
        grid.raw_data()
    );
    let plain = ClimateGrid::from_map(&map, &temperature).unwrap();
    assert_eq!(channel(plain.raw_data(), 0), channel(grid.raw_data(), 0));
    assert_ne!(channel(by_default(&map, 46).raw_data(), 1), channel(grid.raw_data(), 1));

    let mut other = grid.clone();
    other.set_moisture(&[0.5; 4800]).unwrap();
    assert!(other.moisture_options().is_none() && other.temperature_options().is_some());
    grid.set_temperature(&[0.5; 4800]).unwrap();
    assert!(grid.moisture_options().is_none() && grid.temperature_options().is_none());
}

#[test]
fn only_water_has_moisture_one() {
    let map = hills(300, 200);
    let moisture = channel(by_default(&map, 1).raw_data(), 1);
    assert!(map.levels().iter().zip(moisture).all(|(&level, byte)| (level < 0.0) == (byte == 255)));
}

#[test]
fn land_dries_downwind_for_any_wind() {
    let island = map_of(201, 201, |col, row| {
        if col.abs_diff(100).pow(2) + row.abs_diff(100).pow(2) < 90 * 90 { 0.0 } else { -1.0 }
    });
    let mut leeward = Vec::new();
    for bearing in [0.0, 30.0, 45.0, 90.0, 170.0, 225.0, 270.0, 315.0f64] {
        let grid = one_wind(&island, bearing);
        let (sin, cos) = bearing.to_radians().sin_cos();
        let along = [80.0, 40.0, 0.0, -40.0].map(|upwind| {
            grid.moisture((100.0 + upwind * sin) as i32, (100.0 - upwind * cos) as i32)
        });
        assert!(
            along.is_sorted_by(|a, b| a > b) && along[0] > along[3] + 0.3,
            "{bearing}: {along:?}"
        );
        leeward.push(along[2]);
    }
    assert!(leeward.iter().all(|moisture| (moisture - leeward[0]).abs() < 0.02), "{leeward:?}");
}

#[test]
fn the_lee_of_a_range_is_drier_than_its_face_and_than_open_plain() {
    let with_range = |height: f32| {
        let level = |col: u32, _| {
            if col < 20 { -1.0 } else { height * (1.0 - col.abs_diff(60) as f32 / 12.0).max(0.0) }
        };
        one_wind(&map_of(200, 100, level), 270.0)
    };
    let (range, plain) = (with_range(8.0), with_range(0.0));
    assert!(range.moisture(72, 50) < plain.moisture(72, 50) - 0.2);
    assert!(range.moisture(66, 50) < range.moisture(54, 50) - 0.2);
}

#[test]
fn a_lone_peak_leaves_no_streak_and_the_plain_no_band() {
    let map =
        map_of(
            600,
            600,
            |col, row| if col.abs_diff(100) < 2 && row.abs_diff(150) < 2 { 12.0 } else { 0.0 },
        );
    let grid = by_default(&map, 3);
    for (col, row) in (130..599).flat_map(|col| (0..599).map(move |row| (col, row))) {
        let here = grid.moisture(col, row);
        let step = (grid.moisture(col + 1, row) - here)
            .abs()
            .max((grid.moisture(col, row + 1) - here).abs());
        assert!(step < 2.5 / 255.0, "{step} at {col}, {row}");
    }
}

#[test]
fn wind_belts_wet_the_equator_and_dry_the_subtropics() {
    let belts = MoistureOptions::default().with_wind_belts(true);
    let grid = ClimateGrid::generate(&map_of(180, 180, |_, _| 1.0), 0, &Default::default(), &belts)
        .unwrap();
    let [equator, subtropics, temperate] = [90, 65, 35].map(|row| grid.moisture(90, row));
    assert!(equator > temperate + 0.15 && temperate > subtropics + 0.15);
}

#[test]
fn twice_the_resolution_looks_alike() {
    let level = |x: f32, y: f32| {
        2.0 + 5.0 * (x * 9.0).sin() * (y * 7.0).cos() + (x * 40.0 + y * 31.0).sin()
    };
    for side in [100, 300] {
        let at = |side: u32| {
            map_of(side, side, |col, row| {
                level((col as f32 + 0.5) / side as f32, (row as f32 + 0.5) / side as f32)
            })
        };
        let (coarse, fine, side) =
            (by_default(&at(side), 5), by_default(&at(2 * side), 5), side as i32);
        let apart = |at: i32| {
            (coarse.moisture(at % side, at / side) - fine.moisture(at % side * 2, at / side * 2))
                .abs()
        };
        let mean = (0..side * side).map(apart).sum::<f32>() / (side * side) as f32;
        assert!(mean < 0.02, "{mean} at {side}");
    }
}

#[test]
fn extreme_maps_and_options_are_fine_and_bad_ones_are_named() {
    let temperature = TemperatureOptions::default().with_hemisphere(Hemisphere::North);
    let harsh = MoistureOptions::default().with_reach(0.001).with_rain_shadow(10.0);
    for (width, height) in [(1, 1), (1, 5000), (5000, 1), (2, 3)] {
        let map = map_of(
            width,
            height,
            |col, row| if (col + row) % 2 == 0 { f32::MIN } else { f32::MAX },
        );
        assert_eq!(
            ClimateGrid::generate(&map, u64::MAX, &temperature, &harsh).unwrap().moisture(0, 0),
            1.0
        );
    }
    let error =
        ClimateGrid::generate(&hills(4, 4), 0, &temperature, &harsh.with_reach(0.0)).unwrap_err();
    assert!(error.to_string().starts_with("reach is 0"));
}
