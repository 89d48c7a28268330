//! The model and the `Climate` calls, on the CPU.

use std::time::Duration;

use frostline::{
    Climate, ClimateGrid, Error, HeightMap, Hemisphere, Region, Scope, SeasonCycle, SeasonOptions,
    TemperatureOptions,
};

use crate::script::{self, Call, Script};
use crate::support::{assert_same, at_phase, channel, grid, hills, level_at, map_of};

#[test]
fn every_call_gives_the_naive_engines_bytes() {
    let sizes = [(100, 24), (1, 50), (33, 40), (700, 9), (257, 31), (64, 64)];
    for (seed, (width, height)) in (0..18).zip(sizes.into_iter().cycle()) {
        let mut script = Script::new(seed, width, height);
        let (mut grid, mut naive) = (script.start(), script.start_naive());
        for turn in 0..1200 {
            let call = script.next();
            call.make(&script.seasons, &mut grid);
            naive.make(&call, &script.seasons);
            naive.assert_equals(&grid, &format!("seed {seed}, turn {turn}"));
        }
    }
}

/// Hundreds of small steps in a row, with few edits to make the planner cautious.
#[test]
fn quiet_frames_give_the_naive_engines_bytes_at_any_frame_rate() {
    let mut rng = fastrand::Rng::with_seed(21);
    for seed in 0..40 {
        let script = Script::new(seed, 300, 20);
        let (mut grid, mut naive) = (script.start(), script.start_naive());
        let options =
            if seed % 4 == 0 { SeasonOptions::default() } else { script::options(&mut rng) };
        let mut seasons = SeasonCycle::new(options.with_phase(rng.f64())).unwrap();
        let (dt, speed) = (Duration::from_secs(1) / rng.u32(20..500), rng.u32(1..30));
        for frame in 0..400 {
            seasons.advance(dt * speed);
            let disc = Region::Disc { col: rng.i32(0..300), row: rng.i32(0..20), radius: 4.0 };
            let call = match frame {
                0 => Call::Snap,
                100 => Call::AddSnow(disc, 0.4 * rng.f32() - 0.2),
                200 => Call::Terraform([rng.i32(0..300), 5], [3, 2], vec![rng.f32(); 6]),
                _ => Call::Ease(dt),
            };
            call.make(&seasons, &mut grid);
            naive.make(&call, &seasons);
            naive.assert_equals(&grid, &format!("seed {seed}, frame {frame}"));
        }
    }
}

#[test]
fn integers_follow_the_float_model_for_any_options() {
    let mut rng = fastrand::Rng::with_seed(2);
    let (mut cells, mut unequal) = (0, 0);
    for _ in 0..300 {
        let (top, bottom) = (rng.f64() * 90.0, rng.f64() * -90.0);
        let options =
            script::options(&mut rng).with_hemisphere(Some(Hemisphere::Range { top, bottom }));
        let seasons = SeasonCycle::new(options.with_phase(rng.f64())).unwrap();
        let mut grid = ClimateGrid::new(256, 16).unwrap();
        grid.set_temperature(&(0..4096).map(|at| (at % 256) as f32 / 255.0).collect::<Vec<_>>())
            .unwrap();
        seasons.apply(&mut grid);
        for (at, cell) in grid.raw_data().chunks(4).enumerate() {
            let degrees = top + (bottom - top) * (at / 256) as f64 / 16.0;
            let (base, offset) =
                (f64::from(cell[0]) / 255.0, seasons.temperature_offset_at_degrees(degrees));
            let effective = match options.scope {
                Scope::Local => {
                    options.local_summer - offset + (base - 0.5) * options.local_variation
                }
                _ => base - offset,
            };
            let effective = effective + options.temperature_anomaly;
            let u =
                ((options.snow_threshold - effective) / options.band.max(0.0001)).clamp(0.0, 1.0);
            let expected = [u * u * (3.0 - 2.0 * u), effective]
                .map(|v| (v.clamp(0.0, 1.0) * 255.0 + 0.5) as u8);
            assert!(
                cell[2].abs_diff(expected[0]) <= 1 && cell[3].abs_diff(expected[1]) <= 1,
                "{options:?}"
            );
            cells += 1;
            unequal += usize::from(cell[2..] != expected);
        }
    }
    assert!(unequal * 2000 <= cells, "{unequal} of {cells}");
}

#[test]
fn snow_follows_rate_times_time_at_any_frame_rate_on_three_climates() {
    for fps in [1, 7, 30, 60, 144, 179, 240, 1000] {
        for rate in [0.005, 0.05, 0.35] {
            let options =
                SeasonOptions::default().with_accumulation_rate(rate).with_melt_rate(rate);
            let mut climates = [(); 3].map(|()| ClimateGrid::new(1, 1).unwrap());
            climates[2].set_temperature(&[1.0]).unwrap();
            climates[2].set_snow_depth(0, 0, 1.0);
            let (seasons, dt) = (SeasonCycle::new(options).unwrap(), Duration::from_secs(1) / fps);
            for frame in 1..=12 * fps {
                climates.iter_mut().for_each(|climate| seasons.apply_eased(climate, dt));
                let moved = (rate * (dt * frame).as_secs_f64()).min(1.0);
                for (climate, expected) in climates.iter().zip([moved, moved, 1.0 - moved]) {
                    assert!((f64::from(climate.snow_depth(0, 0)) - expected).abs() <= 1.0 / 255.0);
                }
            }
        }
    }
}

#[test]
fn a_zero_dt_moves_no_snow_but_sets_the_temperature() {
    let (mut eased, mut snapped) = (grid(40, 20), grid(40, 20));
    at_phase(0.0).apply_eased(&mut eased, Duration::ZERO);
    at_phase(0.0).apply(&mut snapped);
    assert!(channel(eased.raw_data(), 2).iter().all(|&snow| snow == 0));
    assert_eq!(channel(eased.raw_data(), 3), channel(snapped.raw_data(), 3));
}

#[test]
fn the_carry_returns_to_one_half() {
    // Each step is worth 0.4 of a byte: from one half, the first moves nothing and the second one.
    let (seasons, dt) = (SeasonCycle::default(), Duration::from_secs_f64(0.4 / 255.0 / 0.35));
    let restarts: [fn(&mut ClimateGrid); 4] = [
        |grid| grid.clear_seasonal(),
        |grid| grid.reset(),
        |grid| grid.load(&grid.serialize()).unwrap(),
        |grid| _ = SeasonCycle::default().apply(grid),
    ];
    for restart in restarts {
        let mut grid = ClimateGrid::new(1, 1).unwrap();
        seasons.apply_eased(&mut grid, dt);
        restart(&mut grid);
        grid.set_snow_depth(0, 0, 0.0);
        for expected in [0, 1] {
            seasons.apply_eased(&mut grid, dt);
            assert_eq!(grid.raw_data()[2], expected);
        }
    }
}

#[test]
fn a_new_or_cleared_map_has_no_ice_and_a_reset_one_is_all_zero() {
    let mut grid = grid(9, 9);
    let fresh = grid.clone();
    assert!(fresh.raw_data().chunks(4).all(|cell| cell[1..] == [0, 0, 255]));
    at_phase(0.0).apply(&mut grid);
    assert!(grid.is_frozen(0, 0, Some(0.12)));
    assert!(!grid.is_frozen(0, 0, None) && !grid.is_frozen(0, 0, Some(-0.01)));
    grid.clear_seasonal();
    assert_eq!(grid.raw_data(), fresh.raw_data());
    grid.reset();
    assert_eq!(grid.raw_data(), ClimateGrid::new(9, 9).unwrap().raw_data());
    assert_eq!((grid.raw_data(), grid.temperature_options()), (&[0; 324][..], None));
}

#[test]
fn off_the_map_reads_zero_and_writes_nothing() {
    let mut grid = grid(5, 4);
    at_phase(0.0).apply(&mut grid);
    let before = grid.clone();
    for (col, row) in [(-1, 0), (0, -1), (5, 0), (0, 4), (i32::MAX, i32::MIN), (65_536, 0)] {
        grid.set_snow_depth(col, row, 0.5);
        grid.set_effective_temperature(col, row, 0.5);
        assert_eq!(grid.snow_depth(col, row) + grid.temperature(col, row), 0.0);
        assert!(!grid.is_frozen(col, row, Some(1.0)));
    }
    grid.set_snow_depth(0, 0, f32::NAN);
    assert_eq!((grid.raw_data(), grid.version()), (before.raw_data(), before.version()));
}

#[test]
fn bad_fields_are_refused_and_change_nothing() {
    let mut grid = grid(3, 2);
    let before = grid.clone();
    assert!(matches!(
        grid.set_moisture(&[0.5; 5]),
        Err(Error::WrongLength { found: 5, expected: 6, .. })
    ));
    let holed = [0.5, 0.5, 0.5, 0.5, f32::NAN, 0.5];
    assert!(matches!(grid.set_temperature(&holed), Err(Error::NotFinite { col: 1, row: 1, .. })));
    assert!(matches!(HeightMap::new(3, 2, holed.to_vec()), Err(Error::NotFinite { .. })));
    assert!(matches!(
        grid.replace(ClimateGrid::new(2, 3).unwrap()),
        Err(Error::SizeMismatch { .. })
    ));
    assert_eq!((grid.raw_data(), grid.version()), (before.raw_data(), 0));
    assert!(grid.temperature_options().is_some());

    let defaults = TemperatureOptions::default();
    for (options, name) in [
        (defaults.with_jitter_channel(4), "jitter_channel"),
        (defaults.with_elevation_max(-1.0), "elevation_max"),
        (defaults.with_low_temperature(f64::NAN), "low_temperature"),
        (defaults.with_temperature_jitter(f64::INFINITY), "temperature_jitter"),
    ] {
        assert!(
            ClimateGrid::from_map(&hills(3, 2), &options)
                .unwrap_err()
                .to_string()
                .starts_with(name)
        );
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for (width, height) in [(0, 1), (1, 0), (u32::MAX, u32::MAX), (65_537, 1), (16_385, 16_384)] {
        assert!(matches!(ClimateGrid::new(width, height), Err(Error::InvalidSize { .. })));
        assert!(matches!(
            HeightMap::new(width, height, Vec::new()),
            Err(Error::InvalidSize { .. })
        ));
    }
    for (width, height) in [(65_536, 1), (1, 65_536)] {
        let mut grid = ClimateGrid::new(width, height).unwrap();
        at_phase(0.0).apply(&mut grid);
        assert_eq!(grid.snow_depth(width as i32 - 1, height as i32 - 1), 1.0);
    }
}

#[test]
fn the_climate_remembers_its_hemisphere() {
    let range = Hemisphere::Range { top: 45.0, bottom: -45.0 };
    for (hemisphere, latitudes) in [
        (Hemisphere::Both, [0.0, 0.5, 1.0, 0.5]),
        (Hemisphere::North, [1.0, 0.75, 0.5, 0.25]),
        (Hemisphere::South, [0.0, 0.25, 0.5, 0.75]),
        (range, [0.5, 0.75, 1.0, 0.75]),
    ] {
        let options = TemperatureOptions::default().with_hemisphere(hemisphere);
        let mut grid = ClimateGrid::from_map(&hills(1, 4), &options).unwrap();
        grid.set_temperature(&[1.0; 4]).unwrap();
        assert_eq!(grid.temperature_options(), None);
        at_phase(0.0).apply(&mut grid);
        for (row, latitude) in (0..).zip(latitudes) {
            assert_eq!(grid.latitude(row), latitude);
            let expected = 1.0 - at_phase(0.0).temperature_offset_at(latitude);
            assert!((f64::from(grid.effective_temperature(0, row)) - expected).abs() < 0.002);
        }
    }
}

#[test]
fn a_tile_has_the_bytes_of_its_part_of_the_world() {
    let options = SeasonOptions::default().with_phase(0.1).with_opposite_hemispheres(true);
    let seasons = SeasonCycle::new(options).unwrap();
    let mut world = grid(300, 260);
    seasons.apply(&mut world);
    for ([left, top], width, height) in [([0, 0], 64, 64), ([37, 101], 70, 131), ([299, 259], 1, 1)]
    {
        let map = map_of(width, height, |col, row| level_at(left + col, top + row));
        let map = map.into_tile([left, top], [300, 260]).unwrap();
        let mut tile = ClimateGrid::from_map(&map, &TemperatureOptions::default()).unwrap();
        seasons.apply(&mut tile);
        let rows = world.raw_data().chunks(1200).skip(top as usize).take(height as usize);
        let expected: Vec<u8> =
            rows.flat_map(|row| &row[4 * left as usize..][..4 * width as usize]).copied().collect();
        assert_same(tile.raw_data(), &expected, "tile");
        assert_eq!(tile.latitude(0), world.latitude(top as i32));
    }
    assert!(hills(8, 8).into_tile([93, 0], [100, 100]).is_err());
    assert!(hills(8, 8).into_tile([0, 0], [100, 7]).is_err());
    let corner = hills(8, 8).into_tile([u32::MAX - 8; 2], [u32::MAX; 2]).unwrap();
    assert!(
        ClimateGrid::from_map(&corner, &TemperatureOptions::default()).unwrap().latitude(7) < 1e-8
    );
}

#[test]
fn a_snapshot_shares_its_bytes_until_something_changes() {
    let (mut grid, seasons) = (grid(40, 40), at_phase(0.1));
    seasons.apply(&mut grid);
    let snapshot = grid.clone();
    seasons.apply(&mut grid);
    assert_eq!(grid.raw_data().as_ptr(), snapshot.raw_data().as_ptr());
    grid.set_snow_depth(20, 20, 1.0);
    assert_eq!((grid.snow_depth(20, 20), snapshot.snow_depth(20, 20)), (1.0, 0.0));
    assert_eq!((grid.version(), snapshot.version()), (3, 1));
}

#[test]
fn checksums_are_pinned_and_follow_every_difference() {
    let (mut grid, mut seasons) = (grid(65, 33), at_phase(0.1));
    seasons.advance(Duration::from_millis(123_456));
    seasons.apply_eased(&mut grid, Duration::from_secs(1));
    assert_eq!((grid.checksum(), seasons.checksum()), (0xc759a3e71ab7f7fa, 0x1cf5cca73679256b));

    let mut edited = grid.clone();
    edited.set_snow_depth(64, 32, 1.0);
    assert_ne!(edited.checksum(), grid.checksum());
    let changes: [fn(&mut SeasonCycle); 6] = [
        |seasons| _ = seasons.advance(Duration::from_nanos(1)),
        |seasons| seasons.set_options(seasons.options().with_temperature_anomaly(0.1)).unwrap(),
        |seasons| seasons.set_options(seasons.options().with_season_lengths([2.0; 4])).unwrap(),
        |seasons| seasons.set_year(1),
        |seasons| seasons.set_paused(true),
        |seasons| seasons.set_options(seasons.options().with_melt_rate(0.51)).unwrap(),
    ];
    for change in changes {
        let mut other = seasons.clone();
        change(&mut other);
        assert_ne!(other.checksum(), seasons.checksum());
    }
}
