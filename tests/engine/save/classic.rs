//! Saves of classic climates.

use std::time::Duration;

use frostline::{
    Climate, ClimateGrid, Error, Hemisphere, Save, Scope, SeasonCycle, TemperatureOptions,
};

use super::{bytes_of, restore};
use crate::script::Script;
use crate::support::{assert_same, at_phase, grid, hills, level_at, map_of};

#[test]
fn a_settled_map_of_any_size_saves_in_512_bytes() {
    let range = Hemisphere::Range { top: 80.0, bottom: -50.0 };
    let temperature = TemperatureOptions::default().with_hemisphere(range);
    for (width, height) in [(1, 1), (1500, 900)] {
        let map = hills(width, height);
        let mut grid = ClimateGrid::generate(&map, 9, &temperature, &Default::default()).unwrap();
        assert!(bytes_of(&SeasonCycle::default(), &grid).len() <= 512);
        for (phase, scope) in
            [(0.0, Scope::Continental), (0.5, Scope::Continental), (0.87, Scope::Local)]
        {
            let options = crate::script::options(&mut fastrand::Rng::with_seed(4))
                .with_hemisphere(Some(range));
            let options = options
                .with_phase(phase)
                .with_scope(scope)
                .with_accumulation_rate(0.5)
                .with_melt_rate(0.5);
            let mut seasons = SeasonCycle::new(options).unwrap();
            (0..3).for_each(|_| seasons.apply_eased(&mut grid, Duration::from_secs(1)));
            // The clock may have moved on since the last step.
            seasons.advance_days(1.3).unwrap();
            let bytes = bytes_of(&seasons, &grid);
            assert!(bytes.len() <= 512, "{}", bytes.len());
            assert_same(
                restore(&bytes, Some(&map)).unwrap().1.raw_data(),
                grid.raw_data(),
                "restored",
            );
        }
    }
    assert!(bytes_of(&SeasonCycle::default(), &ClimateGrid::new(2000, 2000).unwrap()).len() <= 512);
}

#[test]
fn scripted_cells_cost_a_few_bytes_each_and_noise_its_raw_size() {
    let (mut rng, mut grid, seasons) =
        (fastrand::Rng::with_seed(5), grid(2048, 1024), at_phase(0.1));
    seasons.apply(&mut grid);
    for _ in 0..1000 {
        let (col, row) = (rng.i32(0..2048), rng.i32(0..1024));
        grid.set_snow_depth(col, row, rng.f32());
        grid.set_effective_temperature(col, row, rng.f32());
    }
    grid.set_temperature_in([0, 0], [10, 10], &[0.5; 100]).unwrap();
    grid.set_temperature_in([2047, 1023], [1, 1], &[0.5]).unwrap();
    let len = bytes_of(&seasons, &grid).len();
    assert!(len < 5 * 2000, "{len} bytes for 2000 edits");

    let mut noise = ClimateGrid::new(256, 256).unwrap();
    noise.set_temperature(&(0..65_536).map(|_| rng.f32()).collect::<Vec<_>>()).unwrap();
    noise.set_moisture(&(0..65_536).map(|_| rng.f32()).collect::<Vec<_>>()).unwrap();
    for at in 0..65_536 {
        noise.set_snow_depth(at % 256, at / 256, rng.f32());
        noise.set_effective_temperature(at % 256, at / 256, rng.f32());
    }
    let bytes = bytes_of(&seasons, &noise);
    assert!(bytes.len() < 4 * 65_536 + 1024);
    assert_same(restore(&bytes, None).unwrap().1.raw_data(), noise.raw_data(), "with no map");
}

#[test]
fn a_restored_game_carries_on_byte_for_byte_from_any_state() {
    for seed in 0..6 {
        let mut script = Script::new(seed, 70, 30);
        let (mut grid, map) = (script.start(), hills(70, 30));
        for _ in 0..25 {
            let text = Save::capture(&script.seasons, &grid).unwrap().to_base64();
            let (seasons, mut restored) =
                Save::from_base64(&text).unwrap().restore(Some(&map)).unwrap();
            assert_eq!(
                (&seasons, restored.temperature_options()),
                (&script.seasons, grid.temperature_options())
            );
            for _ in 0..20 {
                assert_same(restored.raw_data(), grid.raw_data(), "restored");
                let call = script.next();
                call.make(&script.seasons, &mut grid);
                call.make(&script.seasons, &mut restored);
            }
            assert_eq!(restored.version(), grid.version());
        }
    }
}

#[test]
fn mid_snowfall_at_240_fps_and_paused_winter_both_come_back() {
    let (map, dt) = (hills(64, 64), Duration::from_secs(1) / 240);
    let mut game = (at_phase(0.0), grid(64, 64));
    let play = |(seasons, grid): &mut (SeasonCycle, ClimateGrid)| {
        seasons.advance(dt);
        seasons.apply_eased(grid, dt);
    };
    (0..101).for_each(|_| play(&mut game));
    let mut restored = restore(&bytes_of(&game.0, &game.1), Some(&map)).unwrap();
    for _ in 0..700 {
        play(&mut game);
        play(&mut restored);
        assert_eq!(
            (restored.0.checksum(), restored.1.checksum()),
            (game.0.checksum(), game.1.checksum())
        );
    }
    game.0.set_paused(true);
    let (seasons, joiner) = restore(&bytes_of(&game.0, &game.1), Some(&map)).unwrap();
    assert!(seasons.is_paused() && joiner.snow_depth(5, 5) == 1.0);
}

#[test]
fn a_missing_or_wrong_map_says_so() {
    let bytes = bytes_of(&at_phase(0.1), &grid(40, 30));
    let refuse = |bytes: &[u8], map| restore(bytes, map).unwrap_err();
    let (smaller, other) =
        (hills(30, 30), map_of(40, 30, |col, row| level_at(col, row) + f32::from(col + row == 20)));
    assert_eq!(refuse(&bytes, None), Error::MapNeeded);
    assert!(matches!(
        refuse(&bytes, Some(&smaller)),
        Error::SizeMismatch { found: [40, 30], expected: [30, 30], .. }
    ));
    assert_eq!(refuse(&bytes, Some(&other)), Error::WrongMap);
}

#[test]
fn a_tile_remembers_its_place() {
    let place = |origin| hills(20, 20).into_tile(origin, [900, 700]).unwrap();
    let mut tile =
        ClimateGrid::generate(&place([40, 100]), 1, &Default::default(), &Default::default())
            .unwrap();
    at_phase(0.1).apply(&mut tile);
    let bytes = bytes_of(&at_phase(0.1), &tile);
    for map in [place([40, 100]), hills(20, 20)] {
        let (_, restored) = restore(&bytes, Some(&map)).unwrap();
        assert_eq!(
            (restored.raw_data(), restored.latitude(3)),
            (tile.raw_data(), tile.latitude(3))
        );
    }
    assert_eq!(restore(&bytes, Some(&place([60, 100]))).unwrap_err(), Error::WrongMap);
}
