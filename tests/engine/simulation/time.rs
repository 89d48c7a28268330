//! The bytes depend on the clock and the edits, never on how the time was cut up.

use std::time::Duration;

use frostline::{
    Climate, ClimateGrid, Region, SeasonCycle, SimulationOptions, Surface, WATER_FREEZE_POINT,
    Weather,
};

use super::{calendar, cells, pass, simulate, valley};
use crate::script::Script;
use crate::support::{FRAME, map_of, shores};

fn everything(climate: &ClimateGrid) -> impl PartialEq + std::fmt::Debug + use<> {
    (climate.checksum(), climate.conditions(3, 5), climate.conditions(0, 0))
}

#[test]
fn the_bytes_are_the_same_at_1_and_1000_fps_and_in_one_skip() {
    let play = |frames: u32, step: fn(&SeasonCycle, &mut ClimateGrid)| {
        let (mut climate, mut seasons) = (valley(20, 16), calendar(8.0, 0.9));
        seasons.apply(&mut climate);
        for _ in 0..2 {
            for _ in 0..frames {
                seasons.advance(Duration::from_secs(35) / frames);
                step(&seasons, &mut climate);
            }
            climate.add_snow_in(Region::Disc { col: 4, row: 4, radius: 3.0 }, -0.7);
        }
        everything(&climate)
    };
    let skipped = play(1, |seasons, climate| _ = seasons.apply(climate));
    assert_eq!(play(35, |seasons, climate| seasons.apply_eased(climate, FRAME)), skipped);
    assert_eq!(
        play(35_000, |seasons, climate| _ = seasons.catch_up(climate, 0.0).unwrap()),
        skipped
    );
}

#[test]
fn a_skip_that_is_not_exact_is_close() {
    for days_per_year in [8.0, 365.0] {
        let (mut played, mut seasons) = (valley(12, 9), calendar(days_per_year, 0.8003));
        seasons.apply(&mut played);
        let (mut far, rest) = (played.clone(), if days_per_year == 8.0 { 50.7 } else { 495.0 });
        (0..60).for_each(|_| pass(rest / 60.0, &mut seasons, &mut played));
        assert!(!seasons.apply(&mut far).is_exact);
        let [played, far] = [played, far].map(|climate| climate.conditions(3, 5).unwrap());
        assert!(
            played.snow_water_mm > 50.0
                && (far.snow_water_mm / played.snow_water_mm - 1.0).abs() < 0.1,
            "{played:?} {far:?}"
        );
    }
}

#[test]
fn any_wait_takes_a_bounded_number_of_steps() {
    for days_per_year in [0.001, 8.0, 365.0, 1e9] {
        let (mut climate, mut seasons) = (valley(4, 4), calendar(days_per_year, 0.3));
        for years in [0.0, 0.9, 1.0, 1e3, 1e18, -2e18] {
            let before = climate.version();
            pass(years * days_per_year, &mut seasons, &mut climate);
            assert!((1..=1100).contains(&(climate.version() - before)));
        }
        climate.reset();
        seasons.catch_up(&mut climate, f64::MAX).unwrap();
        assert!(climate.conditions(1, 1).unwrap().celsius.is_finite());
    }
}

#[test]
fn a_clock_that_is_corrected_by_less_than_a_tick_loses_nothing() {
    let (mut steady, mut seasons) = (valley(12, 9), calendar(8.0, 0.0));
    pass(0.3, &mut seasons, &mut steady);
    steady.set_snow_depth(3, 5, 0.0);
    let mut corrected = steady.clone();
    [-0.01, 0.004, 0.016].into_iter().for_each(|days| pass(days, &mut seasons, &mut corrected));
    seasons.apply(&mut steady);
    assert_eq!(everything(&corrected), everything(&steady));
}

#[test]
fn a_glacier_outlasts_a_long_wait() {
    let (mut climate, mut seasons) =
        (simulate(&map_of(1, 1, |_, _| 9.0), Default::default()), calendar(8.0, 0.6));
    (0..6).for_each(|_| pass(8.0, &mut seasons, &mut climate));
    pass(800.0, &mut seasons, &mut climate);
    assert!(climate.conditions(0, 0).unwrap().snow_water_mm > 3900.0);
}

#[test]
fn a_typical_date_is_near_the_mean_of_played_years() {
    let map = map_of(1, 1, |_, _| 3.0);
    let (mut played, mut seasons) = (simulate(&map, Default::default()), calendar(8.0, 0.17));
    let mut typical = played.clone();
    seasons.apply(&mut typical);
    seasons.apply(&mut played);
    let snow = |climate: &ClimateGrid| climate.conditions(0, 0).unwrap().snow_water_mm;
    let total: f32 = (0..60).map(|_| (pass(8.0, &mut seasons, &mut played), snow(&played)).1).sum();
    assert!(
        (snow(&typical) / (total / 60.0) - 1.0).abs() < 0.15,
        "{} {}",
        snow(&typical),
        total / 60.0
    );
}

#[test]
fn a_change_of_calendar_while_paused_loses_nothing() {
    let (mut climate, mut seasons) = (valley(12, 9), calendar(8.0, 0.0123));
    seasons.apply(&mut climate);
    climate.set_weather(Some(Weather::new(-10.0, 0.0))).unwrap();
    climate.set_snow_depth(3, 5, 0.0);
    for days_per_year in [365.0, 7.3, 0.0, 1e6, 8.0] {
        seasons.set_options(seasons.options().with_days_per_year(days_per_year)).unwrap();
        seasons.apply(&mut climate);
        assert_eq!(climate.snow_depth(3, 5), 0.0, "at {days_per_year}");
    }
}

#[test]
fn each_frame_takes_its_share_of_the_rows_and_they_are_neighbours() {
    let (mut climate, mut seasons) =
        (simulate(&map_of(2, 600, |_, _| 0.0), Default::default()), calendar(8.0, 0.75));
    seasons.apply(&mut climate);
    climate.set_weather(Some(Weather::new(-10.0, 5.0))).unwrap();
    climate.watch(frostline::Watch::EVERYTHING);
    for frame in 0..300 {
        seasons.advance(FRAME);
        seasons.apply(&mut climate);
        let rows = climate
            .take_changes()
            .into_iter()
            .filter(|change| change.col == 0)
            .map(|change| change.row);
        assert!(rows.eq((4 * frame..4 * frame + 4).map(|row| row % 600)), "frame {frame}");
    }
}

#[test]
fn a_tall_world_has_no_fixed_line_between_rows_that_are_a_tick_apart() {
    let tile = map_of(1, 4, |_, _| 0.0).into_tile([0, 4094], [8192; 2]).unwrap();
    let (mut climate, mut seasons) = (simulate(&tile, Default::default()), calendar(8.0, 0.75));
    seasons.apply(&mut climate);
    climate.set_weather(Some(Weather::new(-10.0, 2.0))).unwrap();
    pass(2.5 / 48.0, &mut seasons, &mut climate);
    assert!(climate.snow_depth(0, 1) > 0.0 && climate.snow_depth(0, 1) == climate.snow_depth(0, 2));
}

#[test]
fn a_tile_is_the_same_region_of_the_whole_even_if_it_is_loaded_late() {
    let region = SimulationOptions::default().with_cell_metres(Some(9000.0));
    for options in [SimulationOptions::default(), SimulationOptions::planet(), region] {
        let (map, mut seasons) = (shores(230, 70), calendar(8.0, 0.9));
        let mut whole = simulate(&map, options);
        seasons.apply(&mut whole);
        (0..7).for_each(|_| pass(0.173, &mut seasons, &mut whole));
        let inner = map.tile([100, 20], [130, 40]).unwrap().tile([29, 0], [101, 11]).unwrap();
        let tiles = [([0, 0], [33, 70]), ([197, 69], [33, 1]), ([140, 31], [1, 1])];
        let tiles = tiles.map(|(origin, size)| (origin, map.tile(origin, size).unwrap()));
        for ([left, top], tile) in tiles.into_iter().chain([([129, 20], inner)]) {
            let mut tile = simulate(&tile, options);
            seasons.catch_up(&mut tile, 7.0 * 0.173).unwrap();
            let all = |climate: &ClimateGrid, col, row| {
                let bytes =
                    &climate.raw_data()[4 * (row * climate.width() as i32 + col) as usize..][..4];
                (bytes.to_vec(), climate.conditions(col, row), climate.normals(col, row))
            };
            for (col, row) in cells(&tile) {
                assert_eq!(all(&tile, col, row), all(&whole, col + left as i32, row + top as i32));
            }
        }
    }
}

#[test]
fn tiles_of_an_endless_world_agree_where_they_overlap() {
    let [first, second] = [0, 5].map(|shift| {
        let origin = [4_000_000_000 + shift, 3_000_004_090 + shift];
        let map = map_of(32, 32, |col, row| ((col + shift) * (row + shift) % 7) as f32 / 2.0);
        let mut tile = simulate(
            &map.into_tile(origin, [u32::MAX; 2]).unwrap().tile([8, 8], [16, 16]).unwrap(),
            Default::default(),
        );
        calendar(8.0, 0.1003).catch_up(&mut tile, 1.0).unwrap();
        tile
    });
    for (col, row) in (5..16).flat_map(|col| (5..16).map(move |row| (col, row))) {
        assert_eq!(first.conditions(col, row), second.conditions(col - 5, row - 5));
    }
}

#[test]
fn tiles_that_were_placed_apart_agree_along_an_edge_that_they_share() {
    let placed = |[left, top]: [u32; 2]| {
        let map = map_of(12, 12, |col, row| {
            let [x, y] = [(col + left) % 40, row + top];
            (x * x + 3 * y * y) as f32 % 7.0 / 4.0
        });
        let map = map.with_wrap(true).into_tile([left, top], [40, 40]).unwrap();
        let mut tile = simulate(&map, Default::default());
        calendar(8.0, 0.1).catch_up(&mut tile, 1.0).unwrap();
        tile
    };
    let [first, east, south] = [[0, 0], [11, 0], [0, 11]].map(placed);
    let snow = |tile: &ClimateGrid, col, row| tile.conditions(col, row).unwrap().snow_water_mm;
    for along in 0..12 {
        assert_eq!(snow(&first, 11, along), snow(&east, 0, along));
        assert_eq!(snow(&first, along, 11), snow(&south, along, 0));
    }
    assert!(snow(&first, 11, 11) > 0.0);
}

#[test]
fn a_forecast_is_what_apply_then_gives_after_any_calls() {
    for seed in 0..6 {
        let mut script = Script::simulated(seed, 40, 23);
        let mut climate = script.start();
        for _ in 0..25 {
            (0..3).for_each(|_| script.next().make(&script.seasons, &mut climate));
            let days =
                script.seasons.options().days_per_year * script.rng.f64().powi(4) * 3.0 - 0.02;
            let (mut seasons, mut then) = (script.seasons.clone(), climate.clone());
            pass(days, &mut seasons, &mut then);
            let (col, row) = (script.rng.i32(0..40), script.rng.i32(0..23));
            assert_eq!(
                script.seasons.forecast_conditions(&climate, col, row, days),
                then.conditions(col, row)
            );
            let bytes = script.seasons.forecast(&climate, col, row, days).unwrap();
            assert_eq!(
                [bytes.snow_depth, bytes.effective_temperature],
                [then.snow_depth(col, row), then.effective_temperature(col, row)]
            );
        }
    }
}

#[test]
fn the_days_until_ice_and_thaw_are_exact_to_the_frame() {
    let map = map_of(3, 7, |_, _| 2.0).with_surfaces(vec![Surface::Lake; 21]).unwrap();
    for days_per_year in [8.0, 120.0] {
        let (mut climate, mut seasons) =
            (simulate(&map, Default::default()), calendar(days_per_year, 0.6));
        seasons.apply(&mut climate);
        let (water, ice) = (Some(WATER_FREEZE_POINT), |climate: &ClimateGrid| {
            climate.conditions(1, 4).unwrap().ice_cm
        });
        for goal in 0..3 {
            let ask = |seasons: &SeasonCycle, climate: &ClimateGrid| match goal {
                0 => seasons.days_until_frozen(climate, 1, 4, water),
                1 => seasons.days_until_ice(climate, 1, 4, 20.0),
                _ => seasons.days_until_thawed(climate, 1, 4, water),
            };
            let holds = |ice: f32| [ice > 0.0, ice >= 20.0, ice == 0.0][goal];
            let days = ask(&seasons, &climate).unwrap();
            for _ in 0..20 {
                pass((days - 1e-4) / 20.0, &mut seasons, &mut climate);
                assert!(!holds(ice(&climate)));
            }
            pass(1e-4, &mut seasons, &mut climate);
            assert!(holds(ice(&climate)) && ask(&seasons, &climate) == Some(0.0));
        }
        assert_eq!(seasons.days_until_ice(&climate, 1, 4, 300.0), None);
    }
}

#[test]
fn a_vast_world_that_wraps_has_no_seam() {
    for width in [100_000_000, 3_999_999_937] {
        let [mut west, mut east] = [0, width - 8].map(|left| {
            let tile =
                map_of(8, 8, |_, _| 0.0).with_wrap(true).into_tile([left, 500], [width, 1000]);
            simulate(&tile.unwrap(), Default::default())
        });
        let mut seasons = calendar(365.0, 0.0);
        for _ in 0..20 {
            pass(1.3, &mut seasons, &mut west);
            seasons.apply(&mut east);
            let [west, east] = [west.conditions(0, 3), east.conditions(7, 3)].map(Option::unwrap);
            assert!(
                (west.celsius - east.celsius).abs() < 0.03
                    && (west.cloud - east.cloud).abs() < 0.01,
                "{width}: {west:?} {east:?}"
            );
        }
    }
}
