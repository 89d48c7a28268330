//! `Save`.

use std::time::Duration;

use frostline::{
    Climate, ClimateGrid, Error, HeightMap, Hemisphere, Save, Scope, SeasonCycle, SeasonOptions,
    TemperatureOptions,
};

use crate::script::Script;
use crate::support::{assert_same, at_phase, grid, hills, level_at, map_of, mutate};

fn bytes_of(seasons: &SeasonCycle, grid: &ClimateGrid) -> Vec<u8> {
    Save::capture(seasons, grid).unwrap().to_bytes()
}

fn restore(bytes: &[u8], map: Option<&HeightMap>) -> Result<(SeasonCycle, ClimateGrid), Error> {
    Save::from_bytes(bytes)?.restore(map)
}

/// Gives edited bytes a right length and checksum, as a buggy or hostile writer would.
fn reseal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len().max(17), 0);
    let len = bytes.len();
    bytes[5..9].copy_from_slice(&(len as u32).to_le_bytes());
    let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[..len - 8]);
    bytes[len - 8..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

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
    assert!(bytes_of(&seasons, &grid).len() < 8000);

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
fn the_wrong_map_and_damaged_bytes_each_say_so() {
    let (map, bytes) = (hills(40, 30), bytes_of(&at_phase(0.1), &grid(40, 30)));
    let refuse = |bytes: &[u8], map| restore(bytes, map).unwrap_err();
    let (smaller, other) =
        (hills(30, 30), map_of(40, 30, |col, row| level_at(col, row) + f32::from(col + row == 20)));
    assert_eq!(refuse(&bytes, None), Error::MapNeeded);
    assert!(matches!(
        refuse(&bytes, Some(&smaller)),
        Error::SizeMismatch { found: [40, 30], expected: [30, 30], .. }
    ));
    assert_eq!(refuse(&bytes, Some(&other)), Error::WrongMap);

    assert!((1..bytes.len()).all(|len| refuse(&bytes[..len], Some(&map)) == Error::CutShort));
    assert_eq!(refuse(&[&bytes[..], b"\n"].concat(), Some(&map)), Error::TooLong);
    let flipped = |at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    assert!((9..bytes.len()).all(|at| refuse(&flipped(at), Some(&map)) == Error::Damaged));
    assert!(matches!(refuse(&flipped(4), None), Error::NewerVersion { found: 3, .. }));
    assert!(matches!(refuse(&grid(40, 30).serialize(), None), Error::NotClimateData { .. }));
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

#[test]
fn sections_from_a_later_release_are_skipped() {
    let mut bytes = bytes_of(&at_phase(0.1), &grid(8, 8));
    let save = Save::from_bytes(&bytes).unwrap();
    bytes.splice(9..9, [200, 3, 0, 0, 0, 1, 2, 3]);
    assert_eq!(Save::from_bytes(&reseal(bytes)).unwrap(), save);
}

/// The state of the fixtures: mid-thaw with scripted cells, and with `by_hand`, stored base fields.
fn fixture_game(by_hand: bool) -> (SeasonCycle, ClimateGrid) {
    let temperature = TemperatureOptions::default()
        .with_hemisphere(Hemisphere::Range { top: 70.0, bottom: -60.0 });
    let mut grid =
        ClimateGrid::generate(&hills(48, 40), 11, &temperature, &Default::default()).unwrap();
    if by_hand {
        grid.set_temperature(&(0..1920).map(|at| (at % 97) as f32 / 128.0).collect::<Vec<_>>())
            .unwrap();
    }
    let options = SeasonOptions::default()
        .with_phase(0.0)
        .with_opposite_hemispheres(true)
        .with_melt_rate(0.2)
        .with_season_lengths([3.0, 1.0, 2.0, 1.0])
        .with_temperature_anomaly(-0.02);
    let mut seasons = SeasonCycle::new(options).unwrap();
    seasons.apply(&mut grid);
    seasons.advance_days(25.7).unwrap();
    seasons.apply_eased(&mut grid, Duration::from_millis(1234));
    grid.set_snow_depth(20, 20, 0.6);
    grid.set_moisture_in([3, 4], [2, 2], &[0.1, 0.2, 0.3, 0.4]).unwrap();
    seasons.set_paused(true);
    (seasons, grid)
}

#[test]
fn version_1_saves_open_for_good() {
    for (name, by_hand) in [("generated", false), ("by_hand", true)] {
        let path = format!("{}/tests/data/saves/v1_{name}.frsv", env!("CARGO_MANIFEST_DIR"));
        let (seasons, mut expected) = fixture_game(by_hand);
        let (restored_seasons, mut grid) =
            restore(&std::fs::read(path).unwrap(), (!by_hand).then(|| hills(48, 40)).as_ref())
                .unwrap();
        assert_eq!((&restored_seasons, grid.version()), (&seasons, expected.version()));
        for _ in 0..5 {
            assert_same(grid.raw_data(), expected.raw_data(), name);
            seasons.apply_eased(&mut grid, Duration::from_millis(7));
            seasons.apply_eased(&mut expected, Duration::from_millis(7));
        }
    }
}

#[test]
fn mutated_saves_are_refused_or_whole_even_with_a_right_checksum() {
    let (mut rng, map, mut opened) = (fastrand::Rng::with_seed(6), hills(48, 40), 0);
    for by_hand in [false, true] {
        let (seasons, original) = fixture_game(by_hand);
        let bytes = bytes_of(&seasons, &original);
        for _ in 0..4000 {
            let mutated = mutate(&mut rng, &bytes);
            assert!(mutated == bytes || Save::from_bytes(&mutated).is_err());
            if let Ok((mut seasons, mut grid)) = restore(&reseal(mutated), Some(&map)) {
                opened += 1;
                assert_same(grid.raw_data(), original.raw_data(), "a save that opened");
                seasons.advance(Duration::from_secs(1));
                seasons.apply_eased(&mut grid, Duration::from_secs(1));
            }
        }
    }
    assert!(opened > 100);
}

#[test]
fn a_save_that_claims_a_size_past_the_limit_is_refused_before_allocating() {
    let mut bytes = bytes_of(&at_phase(0.0), &ClimateGrid::new(0x1234, 7).unwrap());
    let at = bytes.windows(8).position(|field| field == [0x34, 0x12, 0, 0, 7, 0, 0, 0]).unwrap();
    bytes[at..at + 24].copy_from_slice(
        [60_000u32, 60_000, 0, 0, 60_000, 60_000].map(u32::to_le_bytes).as_flattened(),
    );
    assert_eq!(Save::from_bytes(&reseal(bytes)), Err(Error::Damaged));
}
