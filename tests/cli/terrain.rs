//! The awkward terrain files, as the command reads them.

use frostline::Terrain;
use frostline::tool::flags::in_flag_terms;
use serde_json::Value;

use crate::support::Folder;

/// A copy of `tests/data/awkward`.
fn awkward() -> Folder {
    let folder = Folder::new();
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/awkward")).unwrap()
    {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

fn json(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.ok(line).out).unwrap()
}

/// The baked cells, row by row.
fn bake(folder: &Folder, flags: &str) -> Vec<Vec<[u8; 4]>> {
    folder.ok(&format!("bake {flags} --backend cpu -o baked.png"));
    let (width, _, bytes) = folder.read_png("baked.png");
    bytes.as_chunks().0.chunks(width as usize).map(Vec::from).collect()
}

fn notes(folder: &Folder, flags: &str) -> String {
    folder.ok(&format!("bake {flags} --backend cpu -o baked.png")).err
}

#[test]
fn info_gives_what_is_expected_of_every_file() {
    let folder = awkward();
    let all: Value = serde_json::from_slice(&folder.read("expected.json")).unwrap();
    let numbers = |value: &Value| -> Vec<f64> {
        let list = value.as_array().cloned().unwrap_or(vec![value.clone()]);
        list.iter().map(|number| number.as_f64().unwrap_or(f64::NAN)).collect()
    };
    for (name, expected) in all.as_object().unwrap() {
        let found = json(&folder, &format!("info {name} --json --at 3,2"));
        for (key, value) in expected.as_object().unwrap() {
            let mut pairs = numbers(&found[key]).into_iter().zip(numbers(value));
            assert!(pairs.all(|(a, b)| (a - b).abs() <= 0.01), "{name}: {key} is {}", found[key]);
        }
    }
    let unknown = json(&folder, "info level.png --json");
    for key in ["latitudes", "metres_per_unit", "cell_metres"] {
        assert_eq!(unknown.get(key), Some(&Value::Null));
    }
}

#[test]
fn the_library_lists_every_assumption_that_the_command_prints() {
    let folder = awkward();
    for name in
        ["level.png", "globe.tif", "feet_state_plane.tif", "sea_as_nodata.tif", "signed16.raw"]
    {
        let terrain = Terrain::open(folder.path(name), &Default::default()).unwrap();
        let mut listed: Vec<String> = terrain.assumptions().iter().map(in_flag_terms).collect();
        let both = notes(&folder, name) + &notes(&folder, &format!("{name} --classic"));
        let mut printed: Vec<&str> =
            both.lines().filter_map(|line| line.strip_prefix("assumed: ")).collect();
        listed.sort();
        printed.sort();
        printed.dedup();
        assert_eq!(printed, listed);
        assert!(both.contains("latitude") && !both.contains("::"), "{both}");
    }
}

#[test]
fn a_game_level_is_one_place_where_snow_follows_height() {
    let folder = awkward();
    assert!(notes(&folder, "level.png --classic").contains("--scope local for one place"));
    let heights = folder.read_png("level.png").2;
    std::fs::write(folder.path("c.json"), r#"{"scope": "local"}"#).unwrap();
    for flags in [
        "--scope local --phase 0.13",
        "--config c.json --phase 0.13",
        "--cell-metres 5000 --phase 0.3",
    ] {
        let cells = bake(&folder, &format!("level.png {flags}")).concat();
        let snow_between = |low: u8, high: u8| {
            let within =
                cells.iter().zip(&heights).filter(move |(_, height)| (low..=high).contains(height));
            within.map(|(cell, _)| cell[2])
        };
        assert!(snow_between(0, 40).max() < snow_between(150, 255).min(), "{flags}");
    }
}

#[test]
fn local_scope_keeps_bands_that_were_asked_for_and_hex_worlds() {
    let folder = awkward();
    std::fs::write(folder.path("c.json"), r#"{"hemisphere": "both"}"#).unwrap();
    let hexes = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/vectors/maps/p_plain.hxmp");
    std::fs::copy(hexes, folder.path("map.hxmp")).unwrap();
    for flags in
        ["level.png --config c.json", "level.png --latitudes 60,0", "map.hxmp", "globe.tif"]
    {
        let temperature =
            |scope| json(&folder, &format!("config {flags} --scope {scope}"))["temperature"].take();
        assert_eq!(temperature("local"), temperature("continental"), "{flags}");
    }
}

#[test]
fn voids_are_sea_with_the_flag_that_their_note_names() {
    let folder = awkward();
    assert!(notes(&folder, "sea_as_nodata.tif").contains("--voids-as-sea"));
    for (flag, water, surface) in [("", 0.0, "land"), ("--voids-as-sea", 0.5, "sea")] {
        assert_eq!(json(&folder, &format!("info sea_as_nodata.tif --json {flag}"))["water"], water);
        let cell = json(&folder, &format!("year sea_as_nodata.tif --at 2,8 --json {flag}"));
        assert_eq!(cell["surface"], surface);
    }
}

#[test]
fn a_water_mask_keeps_a_basin_dry() {
    let folder = awkward();
    folder.write_gray("dry.png", 5, 3, |_, _| 0);
    let moisture =
        |flags: &str| bake(&folder, &format!("dry_basin.asc --classic {flags}"))[1][1][1];
    assert!(moisture("") == 255 && moisture("--water-mask dry.png") < 255);
    let cell = json(&folder, "year dry_basin.asc --at 1,1 --json --water-mask dry.png");
    assert_eq!((&cell["surface"], &cell["heightMetres"]), (&"land".into(), &(-80.0).into()));
    assert!(
        folder
            .fails("info dry_basin.asc --water-mask level.png")
            .starts_with("level.png: the water mask")
    );
    for line in [
        "dry_basin.asc --water-mask dry.png -o dry.png",
        "tfw.tif -o tfw.tfw",
        "tfw.tif -o tfw.tif.aux.xml",
    ] {
        assert!(folder.fails(&format!("bake {line}")).contains("already uses"));
    }
}

#[test]
fn a_tile_with_a_mountain_lake_keeps_both_when_it_is_averaged_down() {
    let folder = Folder::new();
    folder.write_gray("high.png", 64, 64, |_, _| 6000);
    folder.write_gray("lake.png", 64, 64, |col, _| if col < 32 { 65_535 } else { 0 });
    let flags =
        "--water-mask lake.png --latitudes 90,-90 --tile-origin 0,5000 --world-size 64x6400";
    let ran = folder.ok(&format!("render high.png {flags} --hex --pixels 48 -o m.png"));
    assert!(
        ran.err.contains("averaged down") && ran.out.contains("0.000  Mid summer"),
        "{}",
        ran.out
    );
    assert!(ran.out.lines().skip(1).all(|row| row.ends_with('%')), "{}", ran.out);
}

#[test]
fn a_globe_is_a_planet_or_has_a_note() {
    let folder = awkward();
    assert!(notes(&folder, "globe.tif --classic").contains("both poles at once; see --planet"));
    assert!(!notes(&folder, "globe.tif --classic --opposite-hemispheres").contains("both poles"));
    let january = bake(&folder, "globe.tif --phase 0");
    assert!(january[3][0][2] > 0 && january[14][0][2] == 0);
}

#[test]
fn a_southern_map_names_its_own_seasons() {
    let table = awkward()
        .ok("render --classic south_48s.tif --opposite-hemispheres --pixels 16 -o m.png")
        .out;
    let snow = |season: &str| {
        table.lines().find(|row| row.contains(season)).unwrap().split_whitespace().nth(3)
    };
    assert_eq!((snow("Mid summer"), snow("Mid winter")), (Some("0.0%"), Some("100.0%")));
}

#[test]
fn a_sliver_of_the_range_gets_a_note() {
    let folder = awkward();
    let note = "only 0.06% of the file's range is used; see --sea-level, --level-height";
    assert!(notes(&folder, "unreal_flat.png").contains(note));
    for flags in ["unreal_flat.png --level-height 70400", "level.png"] {
        assert!(!notes(&folder, flags).contains("range is used"));
    }
}

#[test]
fn placed_tiles_agree_along_their_shared_column() {
    let folder = awkward();
    for model in ["--classic --phase 0.1", "--phase 0.3"] {
        let [west, east] = [("tile_x0.png", 0), ("tile_x1.png", 15)].map(|(name, col)| {
            bake(&folder, &format!("{name} --tile-origin {col},0 --world-size 31x16 {model}"))
        });
        for (west, east) in west.iter().zip(&east) {
            assert_eq!(west[15], east[0], "{model}");
        }
    }
}

#[test]
fn feet_and_latitudes_give_a_summer_with_no_snow() {
    let folder = awkward();
    for flags in [
        "feet_geo_int.tif --classic --phase 0.5",
        "utm_equator.tif --classic --phase 0",
        "utm_equator.tif --phase 0",
    ] {
        assert!(bake(&folder, flags).concat().iter().all(|cell| cell[2] < 128), "{flags}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_boastful_or_cut_file_of_each_format_is_refused_in_little_memory() {
    let folder = awkward();
    let [side, last, length] = [16_000u32, 15_999, 2 * 16_000 * 16_000].map(u32::to_le_bytes);
    // Where the size is, as bytes after a landmark.
    let claims: [(&str, &[u8], usize, Vec<u8>); 8] = [
        ("hill.bmp", b"BM", 18, side.repeat(2)),
        ("hill.tga", b"\0", 12, side[..2].repeat(2)),
        ("hill.pgm", b"16 16", 0, b"16000 16000 255 ".to_vec()),
        ("hill.jpg", b"\xff\xc0", 5, 16_000u16.to_be_bytes().repeat(2)),
        ("hill.webp", b"VP8L", 9, (15_999u32 << 14 | 15_999).to_le_bytes().to_vec()),
        ("hill_half.exr", b"dataWindow", 29, last.repeat(2)),
        ("N46E007.hgt.zip", b"PK\x01\x02", 24, length.to_vec()),
        ("N46E007.hgt.gz", b"\x1f\x8b", folder.read("N46E007.hgt.gz").len() - 4, length.to_vec()),
    ];
    for (name, landmark, after, claim) in claims {
        let mut bytes = folder.read(name);
        std::fs::write(folder.path(&format!("cut_{name}")), &bytes[..bytes.len() * 3 / 4]).unwrap();
        let at = after + bytes.windows(landmark.len()).position(|run| run == landmark).unwrap();
        bytes[at..at + claim.len()].copy_from_slice(&claim);
        std::fs::write(folder.path(&format!("big_{name}")), bytes).unwrap();
        for kind in ["cut", "big"] {
            // Too little for even one byte a cell, so nothing can have been allocated.
            let ran = folder.shell(&format!("ulimit -v 200000; frostline info {kind}_{name}"));
            let is_one_line = ran.err.lines().count() == 1 && ran.err.contains("cut short");
            assert!(ran.status == Some(1) && is_one_line, "{kind}_{name}: {}", ran.err);
        }
    }
}

#[test]
fn an_island_among_voids_and_a_dry_coast_have_their_own_climates() {
    let folder = awkward();
    assert!(notes(&folder, "island_void_sea.tif").contains("--sea-level 0 makes them land"));
    for (place, january, july) in [
        ("island_void_sea.tif --at 24,52", 14.0, 5.0),
        ("coast_california.tif --at 8,8", 11.0, 16.0),
    ] {
        let months = json(&folder, &format!("year {place} --json"))["months"].take();
        assert!(
            place.starts_with("island") || months[6]["precipitationMm"].as_f64() < Some(6.0),
            "{months}"
        );
        for (month, celsius) in [(0, january), (6, july)] {
            assert!(
                (months[month]["celsius"].as_f64().unwrap() - celsius).abs() < 3.0,
                "{place}: {months}"
            );
        }
    }
}
