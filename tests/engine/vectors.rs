//! Agreement with hex-world's recorded outputs.

use std::time::Duration;

use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle};
use serde_json::{Value, from_value};

use crate::support::channel;

pub fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/vectors/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn list(name: &str) -> Vec<Value> {
    serde_json::from_slice(&file(name)).unwrap()
}

fn number(value: &Value, key: &str) -> f64 {
    value[key].as_f64().unwrap()
}

pub fn map_of(case: &Value) -> HeightMap {
    let levels = file(case["elevation"].as_str().unwrap())
        .iter()
        .map(|&byte| f32::from(byte as i8))
        .collect();
    HeightMap::new(number(case, "width") as u32, number(case, "height") as u32, levels).unwrap()
}

fn move_clock(seasons: &mut SeasonCycle, step: &Value) {
    match step["op"].as_str().unwrap() {
        "setPhase" => seasons.set_phase(number(step, "phase")).unwrap(),
        "setPaused" => seasons.set_paused(step["paused"].as_bool().unwrap()),
        "advanceDays" => _ = seasons.advance_days(number(step, "days")).unwrap(),
        "advance" => {
            let (dt, day) = (number(step, "dt"), seasons.options().day_length);
            if dt >= 0.0 {
                seasons.advance(Duration::from_secs_f64(dt));
            } else if !seasons.is_paused() && day > 0.0 {
                seasons.advance_days(dt / day).unwrap();
            }
        }
        other => panic!("unknown step {other}"),
    }
}

fn assert_time(seasons: &SeasonCycle, expected: &Value) {
    let time = seasons.year() as f64 + seasons.phase();
    assert!(
        (time - number(expected, "year") - number(expected, "phase")).abs() < 1e-6,
        "{expected}"
    );
}

#[test]
fn cases_match_the_reference() {
    let (mut cells, mut unequal) = (0, 0);
    for case in list("cases.json") {
        let temperature = from_value(case["temperature"].clone()).unwrap();
        let mut grid = ClimateGrid::from_map(&map_of(&case), &temperature).unwrap();
        let mut seasons = SeasonCycle::new(from_value(case["season"].clone()).unwrap()).unwrap();
        for step in case["steps"].as_array().unwrap() {
            let cell = || {
                (
                    number(step, "col") as i32,
                    number(step, "row") as i32,
                    number(step, "value") as f32,
                )
            };
            match step["op"].as_str().unwrap() {
                "snap" => _ = seasons.apply(&mut grid),
                "ease" => {
                    seasons.apply_eased(&mut grid, Duration::from_secs_f64(number(step, "dt")))
                }
                "clearSeasonal" => grid.clear_seasonal(),
                "setSnowDepth" => grid.set_snow_depth(cell().0, cell().1, cell().2),
                "setEffectiveTemperature" => {
                    grid.set_effective_temperature(cell().0, cell().1, cell().2)
                }
                "expect" => {
                    let name = step["rgba"].as_str().unwrap();
                    let mut expected = file(name);
                    if step["skipTemperature"] == true {
                        expected.chunks_mut(4).for_each(|cell| cell[3] = 255);
                    }
                    assert_time(&seasons, step);
                    for base in 0..2 {
                        assert_eq!(
                            channel(grid.raw_data(), base),
                            channel(&expected, base),
                            "{name}"
                        );
                    }
                    if let Some(blob) = step["hxcl"].as_str() {
                        check_blob(&grid, &file(blob), &file(name));
                    }
                    let pairs = || grid.raw_data().chunks(4).zip(expected.chunks(4));
                    assert!(
                        pairs().all(|(a, b)| a[2].abs_diff(b[2]) <= 1 && a[3].abs_diff(b[3]) <= 1),
                        "{name}"
                    );
                    cells += pairs().count();
                    unequal += pairs().filter(|(a, b)| a != b).count();
                }
                _ => move_clock(&mut seasons, step),
            }
        }
    }
    println!("{unequal} of {cells} cells differ");
    assert!(cells > 300_000 && unequal * 2000 <= cells);
}

/// A blob loads as the reference's bytes, and those bytes give the blob again.
fn check_blob(grid: &ClimateGrid, blob: &[u8], rgba: &[u8]) {
    let mut loaded = grid.clone();
    loaded.load(blob).unwrap();
    assert!(loaded.raw_data() == rgba && loaded.serialize() == blob);
}

#[test]
fn base64_matches_the_reference() {
    let text = String::from_utf8(file("maps/p_climate.b64.txt")).unwrap();
    let mut grid = ClimateGrid::new(48, 35).unwrap();
    grid.load_base64(&text).unwrap();
    for seasonal in [2, 3] {
        assert_eq!(
            channel(grid.raw_data(), seasonal),
            channel(&file("maps/p_climate.rgba"), seasonal)
        );
    }
    assert_eq!((grid.to_base64(), grid.serialize()), (text, file("maps/p_climate.hxcl")));
}

#[test]
fn the_clock_matches_the_reference() {
    for case in list("clock.json") {
        let mut seasons = SeasonCycle::new(from_value(case["season"].clone()).unwrap()).unwrap();
        let check = |seasons: &SeasonCycle, expected: &Value| {
            assert_time(seasons, expected);
            let state = seasons.evaluate();
            assert!((state.winter - number(expected, "winter")).abs() < 1e-6);
            assert!((state.warming - number(expected, "warming")).abs() < 1e-6);
            for (index, latitude) in case["latitudes"].as_array().unwrap().iter().enumerate() {
                let offset = seasons.temperature_offset_at(latitude.as_f64().unwrap());
                assert!((offset - expected["offsets"][index].as_f64().unwrap()).abs() < 1e-6);
            }
            let thirds = state.phase * 12.0 + 0.5;
            if (thirds - thirds.round()).abs() > 1e-6 {
                assert_eq!(state.season.to_string(), expected["name"]);
                assert_eq!(state.to_string(), expected["label"]);
            }
        };
        check(&seasons, &case["initial"]);
        for step in case["steps"].as_array().unwrap() {
            move_clock(&mut seasons, step);
            check(&seasons, &step["expect"]);
        }
    }
}

#[test]
fn freezing_matches_the_reference_for_every_byte() {
    let mut grid = ClimateGrid::new(256, 1).unwrap();
    (0..256).for_each(|byte| grid.set_effective_temperature(byte, 0, byte as f32 / 255.0));
    for case in list("frozen.json") {
        let (point, highest) =
            (number(&case, "freezePoint") as f32, number(&case, "maxFrozenByte") as i32);
        assert!(
            (0..256).all(|byte| grid.is_frozen(byte, 0, Some(point)) == (byte <= highest)),
            "{case}"
        );
    }
}
