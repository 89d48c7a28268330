//! `render` and `bake` under the simulation.

use frostline::{
    Climate, ClimateGrid, HeightMap, Hemisphere, SeasonCycle, SeasonOptions, SimulationOptions,
};

use crate::commands::slope;
use crate::support::Folder;

/// How `slope.png` is read as [`slope_map`].
pub const SLOPE: &str = "slope.png --sea-level 2600";

pub fn slope_map() -> HeightMap {
    HeightMap::new(65, 40, (0..65 * 40).map(|at| (at % 65 - 16) as f32 / 4.0).collect()).unwrap()
}

/// What a file with no units and no latitudes is.
pub fn place() -> SimulationOptions {
    SimulationOptions::default().with_level_metres(200.0)
}

/// The slope after the year that leads up to a phase.
fn played(options: SimulationOptions, phase: f64) -> (ClimateGrid, SeasonCycle) {
    let mut grid = ClimateGrid::simulate(&slope_map(), &options).unwrap();
    let seasons = SeasonCycle::new(SeasonOptions::default().with_phase(phase)).unwrap();
    seasons.catch_up(&mut grid, 8.0).unwrap();
    (grid, seasons)
}

/// The phase and the percentages of snow and ice, from each row of `cover.csv`.
fn cover(folder: &Folder) -> Vec<[f64; 3]> {
    let number = |row: &str, at| row.split(',').nth(at).unwrap().parse().unwrap_or(f64::NAN);
    let text = String::from_utf8(folder.read("cover.csv")).unwrap();
    text.lines().skip(1).map(|row| [0, 2, 3].map(|at| number(row, at))).collect()
}

/// Checks a row of [`cover`] against every cell's conditions.
#[track_caller]
fn assert_cover([phase, snow, ice]: [f64; 3], grid: &ClimateGrid) {
    let percent = |cols: std::ops::Range<i32>| {
        let cells = cols.clone().flat_map(|col| (0..40).map(move |row| (col, row)));
        let white = cells.filter(|&(col, row)| {
            let here = grid.conditions(col, row).unwrap();
            if col < 16 { here.ice_cm > 0.0 } else { here.snow_cm >= 2.5 }
        });
        100.0 * white.count() as f64 / (40 * cols.len()) as f64
    };
    let expected = [percent(16..65), percent(0..16)];
    let is_near = (snow - expected[0]).abs() < 0.006 && (ice - expected[1]).abs() < 0.006;
    assert!(is_near, "{snow} and {ice} at {phase}, not {expected:?}");
}

#[test]
fn bake_writes_a_played_year_of_a_place_a_region_or_a_planet_on_either_backend() {
    let (place, planet) = (place(), SimulationOptions::planet());
    let south = Hemisphere::Range { top: -20.0, bottom: -70.0 };
    let folder = slope();
    for (flags, options) in [
        ("--backend cpu", place),
        ("--backend gpu --seed 6", place.with_seed(6)),
        ("--backend cpu --latitudes -20,-70", place.with_hemisphere(south)),
        ("--backend cpu --opposite-hemispheres", planet),
        ("--backend cpu --opposite-hemispheres --latitudes -20,-70", planet.with_hemisphere(south)),
    ] {
        let ran = folder.ok(&format!("bake {SLOPE} --phase 0.1 -o c.png {flags}"));
        assert!(!ran.err.contains("using the CPU"), "{}", ran.err);
        assert!(folder.read_png("c.png").2 == played(options, 0.1).0.raw_data(), "{flags}");
    }
}

#[test]
fn bake_lays_simulated_snow_on_splatmaps() {
    let folder = slope();
    folder.ok(&format!("bake {SLOPE} --backend cpu -o c.png --splatmaps a.png b.png"));
    let [climate, second] = ["c.png", "b.png"].map(|name| folder.read_png(name).2);
    assert!(second.chunks(4).any(|texel| texel[3] == 255));
    assert!(climate.chunks(4).zip(second.chunks(4)).all(|(cell, texel)| cell[2] == texel[3]));
}

#[test]
fn a_gif_plays_one_year_forward_from_a_played_start() {
    let folder = slope();
    let ran = folder.ok(&format!(
        "render {SLOPE} --latitudes 66,66 --phase 0.9 --pixels 16 -o y.gif --csv cover.csv"
    ));
    assert!(!ran.err.contains("flicker"), "{}", ran.err);
    let (mut grid, mut seasons) = played(place().with_latitude(66.0), 0.9);
    let year = cover(&folder);
    assert_eq!((year.len(), ran.out.lines().count()), (192, 9));
    assert!(year.iter().any(|row| row[2] > 0.0) && year.iter().any(|row| row[1] < 90.0));
    for row in year {
        assert_cover(row, &grid);
        seasons.advance_days(8.0 / 192.0).unwrap();
        seasons.apply(&mut grid);
    }
}

#[test]
fn a_png_has_the_ground_that_bake_has_and_lists_the_year_in_order() {
    let folder = slope();
    folder.ok(&format!("render {SLOPE} --pixels 16 -o m.png --csv cover.csv"));
    let year = cover(&folder);
    assert!(year.iter().map(|row| row[0] * 8.0).eq((0..8).map(f64::from)));
    assert_cover(year[2], &played(place(), 0.25).0);
}

#[test]
fn a_southern_map_lists_the_souths_seasons() {
    let line = format!("render {SLOPE} --latitudes -45,-46 --pixels 16 -o m.png");
    assert!(slope().ok(&line).out.contains("0.000  Mid summer"));
}

#[test]
fn too_few_frames_for_the_weather_get_a_note() {
    let line = format!("render {SLOPE} --pixels 16 --frames 4 -o y.gif");
    assert!(slope().ok(&line).err.contains("the weather will flicker"));
}

#[test]
fn a_map_that_is_averaged_down_keeps_its_slopes() {
    // One north face, 400 m high, on a map with 8 times the cells that hexes can show.
    let folder = Folder::new();
    folder.write_gray("fine.png", 64, 64, |_, row| 8 * row as u16);
    folder.write_gray("coarse.png", 8, 8, |_, row| 64 * row as u16 + 28);
    let year = |map: &str, cell_metres: u32| {
        std::fs::write(folder.path("c.json"), format!("{{\"cellMetres\": {cell_metres}}}"))
            .unwrap();
        folder.ok(&format!(
            "render {map} --config c.json --sea-level 0 --level-height 512 --hex \
             --pixels 48 --frames 96 -o y.gif --csv cover.csv"
        ));
        folder.read("cover.csv")
    };
    let averaged = year("fine.png", 100);
    assert!(averaged == year("coarse.png", 800) && averaged != year("coarse.png", 100));
}

#[test]
fn what_cannot_apply_is_an_error_and_writes_nothing() {
    let folder = slope();
    std::fs::write(folder.path("still.json"), r#"{"daysPerYear": 0}"#).unwrap();
    for (line, message) in [
        ("bake --simulate slope.png --scope local -o c.png", "--scope is classic's"),
        ("config --simulate --scope continental", "--scope is classic's"),
        ("render slope.png --config still.json -o y.gif", "daysPerYear is 0"),
        ("year slope.png --at 0,0 --config still.json", "daysPerYear is 0"),
        ("year slope.png --at 0,0 --phase 0.5", "--phase does not apply"),
        ("year slope.png --at 0,0 --classic", "--classic does not apply"),
        ("bake slope.png --classic --backend cpu -o c.png --rivers r.csv", "classic has no rivers"),
        ("config --climate desert --scope local", "--scope is classic's"),
        ("year slope.png --at 65,0", "slope.png: --at 65,0 is off this 65x40 map"),
        ("year slope.png --at -1,0", "is off this 65x40 map"),
    ] {
        let failure = folder.fails(line);
        assert!(failure.contains(message), "{failure}");
    }
    assert_eq!(folder.names(), ["slope.png", "still.json"]);
}

#[test]
fn bake_lists_a_valleys_rivers_and_year_gives_one_its_flow() {
    let folder = Folder::new();
    folder.write_gray("valley.png", 48, 48, |col, row| {
        (500 - 10 * row + 20 * col.abs_diff(24).pow(2)) as u16
    });
    let notes = folder.ok("bake valley.png --backend cpu -o c.png --rivers rivers.csv").err;
    assert!(!notes.contains("despite its name"), "{notes}");
    let text = folder.read("rivers.csv");
    let rows: Vec<_> =
        csv::Reader::from_reader(&text[..]).into_records().map(Result::unwrap).collect();
    let ford = rows.iter().find(|row| (&row[0], &row[1]) == ("24", "40")).unwrap();
    assert_eq!((&ford[9], &ford[10]), ("24", "41"));

    let year: serde_json::Value =
        serde_json::from_str(&folder.ok("year valley.png --at 24,40 --json").out).unwrap();
    let flows: Vec<f64> = year["months"]
        .as_array()
        .unwrap()
        .iter()
        .map(|month| month["flow"].as_f64().unwrap())
        .collect();
    let (mean, usual) = (flows.iter().sum::<f64>() / 12.0, ford[3].parse::<f64>().unwrap());
    assert!(
        (0.7..1.4).contains(&(mean / usual)) && flows[4] > 2.0 * flows[1],
        "{flows:?} against {usual}"
    );
}
