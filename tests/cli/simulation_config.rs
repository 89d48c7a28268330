//! What a map, a config file and the flags mean to the simulation.

use serde_json::{Value, json};

use crate::commands::slope;
use crate::support::Folder;

/// The slope, and grids in metres of a valley, of the globe, and of a strip from pole to pole.
fn maps() -> Folder {
    let folder = slope();
    for (name, cols, rows, [x, y], cell) in [
        ("alps.asc", 2, 2, [7, 46], 0.5),
        ("globe.asc", 8, 4, [-180, -90], 45.0),
        ("strip.asc", 1, 360, [7, -90], 0.5),
    ] {
        let header =
            format!("ncols {cols}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}\ncellsize {cell}\n");
        std::fs::write(folder.path(name), header + &"1100 ".repeat(cols * rows)).unwrap();
    }
    folder
}

fn write_config(folder: &Folder, text: impl ToString) {
    std::fs::write(folder.path("c.json"), text.to_string()).unwrap();
}

fn options(folder: &Folder, flags: &str) -> Value {
    let out = folder.ok(&format!("config --simulate {flags}")).out;
    serde_json::from_str::<Value>(&out).unwrap()["simulation"].take()
}

#[test]
fn a_map_is_one_place_unless_its_file_or_the_flags_say_more() {
    let folder = maps();
    let range = |top: f64, bottom: f64| json!({"range": {"top": top, "bottom": bottom}});
    for (flags, hemisphere, spans_globe) in [
        ("slope.png", range(47.0, 47.0), false),
        ("slope.png --opposite-hemispheres", json!("both"), true),
        ("alps.asc", range(47.0, 46.0), false),
        ("alps.asc --opposite-hemispheres", range(47.0, 46.0), true),
        ("globe.asc", range(90.0, -90.0), true),
        ("globe.asc --opposite-hemispheres=false", range(90.0, -90.0), false),
        ("strip.asc", range(90.0, -90.0), false),
    ] {
        let found = options(&folder, flags);
        assert_eq!(
            (&found["hemisphere"], &found["spansGlobe"]),
            (&hemisphere, &json!(spans_globe))
        );
    }
}

#[test]
fn real_heights_stay_true_whatever_a_level_is() {
    let folder = maps();
    write_config(&folder, r#"{"levelMetres": 550}"#);
    assert_eq!(
        options(&folder, "alps.asc --config c.json --level-height 100")["levelMetres"],
        100.0
    );
    let year = |flags: &str| folder.ok(&format!("year alps.asc --at 0,0 {flags}")).out;
    assert_eq!(year("--level-height 100"), year(""));
    assert_eq!(options(&folder, "slope.png --level-height 100")["levelMetres"], 550.0);
    let failure = folder.fails("config --simulate alps.asc --level-height 20000");
    assert!(failure.starts_with("--level-height, in metres, is 20000"), "{failure}");
}

#[test]
fn a_file_may_give_the_anomaly_in_celsius_and_hex_worlds_hemispheres() {
    let folder = maps();
    let year = |config: &str| {
        write_config(&folder, config);
        folder.ok("year slope.png --at 0,0 --config c.json").out
    };
    assert_eq!(year(r#"{"anomalyCelsius": -18.5}"#), year(r#"{"temperatureAnomaly": -0.5}"#));
    assert_ne!(year(r#"{"anomalyCelsius": -18.5}"#), year("{}"));
    write_config(&folder, r#"{"simulation": {"hemisphere": "south"}}"#);
    let rows = json!({"range": {"top": 90.0, "bottom": 0.0}});
    assert_eq!(options(&folder, "slope.png --config c.json")["hemisphere"], rows);

    write_config(&folder, r#"{"levelMetres": 9000}"#);
    let failure = folder.fails("bake slope.png --config c.json -o out.png");
    assert!(failure.contains("levelMetres") && !failure.contains("from_metres"), "{failure}");
}

#[test]
fn a_georeferenced_file_is_on_the_earth_and_a_config_can_give_any_climate() {
    let folder = maps();
    assert_eq!(options(&folder, "alps.asc")["longitude"], 7.5);
    assert!(
        ["globe.asc", "slope.png"].iter().all(|map| options(&folder, map)["longitude"].is_null())
    );
    for config in [json!({"longitude": false}), json!({"simulation": {"hemisphere": "both"}})] {
        write_config(&folder, config);
        assert!(options(&folder, "alps.asc --config c.json")["longitude"].is_null());
    }
    assert!(options(&folder, "alps.asc --latitudes 10,9")["longitude"].is_null());
    let months = json!({"celsius": vec![9.0; 12], "precipitationMm": vec![50.0; 12]});
    for (year, july) in [(json!("Ice cap"), -8.0), (months, 9.0)] {
        let more = json!({"normalYear": year, "axialTilt": 40, "turnsBackward": true, "simulation": {"windFrom": 90}});
        write_config(&folder, more);
        let found = options(&folder, "slope.png --config c.json");
        assert_eq!(
            (&found["normalYear"]["celsius"][6], &found["axialTilt"], &found["windFrom"]),
            (&json!(july), &json!(40.0), &json!(90.0))
        );
    }
    for (year, message) in [
        (json!("soggy"), "`oceanic`"),
        (json!({"celsius": [1, 2], "precipitationMm": []}), "invalid length 2"),
        (
            json!({"celsius": vec![70; 12], "precipitationMm": vec![0; 12]}),
            "normalYear.celsius is 70",
        ),
    ] {
        write_config(&folder, json!({"normalYear": year}));
        let failure = folder.fails("config --simulate slope.png --config c.json");
        assert!(failure.contains(message), "{failure}");
    }
}

#[test]
fn the_printed_assumptions_are_the_simulations() {
    let folder = maps();
    write_config(&folder, r#"{"levelMetres": 100, "cellMetres": 30, "elevationMax": 3}"#);
    for (flags, expected) in [
        (
            "slope.png",
            ["highest cell 2400 m, as the file has no", "one place at latitude 47", "100 m across"],
        ),
        (
            "alps.asc",
            [
                "highest cell 1100 m, as in the file",
                "latitudes 47 to 46, from the file",
                "55566.67 m across, from the file",
            ],
        ),
        (
            "slope.png --config c.json --opposite-hemispheres",
            [
                "highest cell 1200 m, from the config",
                "a planet, with latitudes 90 to -90",
                "30 m across, from the config",
            ],
        ),
    ] {
        let notes = folder.ok(&format!("bake {flags} --backend cpu -o c.png")).err;
        assert!(
            expected.iter().all(|note| notes.contains(note)) && !notes.contains("Jitter"),
            "{notes}"
        );
    }
}

#[test]
fn the_template_has_one_models_options_and_changes_nothing() {
    let folder = maps();
    assert!(!folder.ok("config --classic").out.contains("simulation"));
    let template = folder.ok("config").out;
    assert!(template.contains("daysPerYear") && !template.contains("snowThreshold"), "{template}");
    for key in ["hemisphere", "spansGlobe", "levelMetres", "cellMetres"] {
        assert!(template.contains(&format!("\"{key}\": null")), "{template}");
    }
    write_config(&folder, template);
    for line in ["config globe.asc", "config --classic globe.asc"] {
        let ran = folder.ok(&format!("{line} --config c.json"));
        assert_eq!((ran.out, ran.err), (folder.ok(line).out, String::new()));
    }
}

#[test]
fn flags_win_over_the_simulation_section() {
    let folder = maps();
    write_config(
        &folder,
        folder.ok("config --simulate slope.png --level-height 100 --seed 18446744073709551615").out,
    );
    assert_eq!(options(&folder, "slope.png --config c.json")["seed"], u64::MAX);
    let flags = "slope.png --seed 3 --opposite-hemispheres";
    assert_eq!(options(&folder, &format!("{flags} --config c.json")), options(&folder, flags));
}

#[test]
fn the_other_models_options_are_named_and_a_bare_hemisphere_is_still_classics() {
    let folder = maps();
    write_config(
        &folder,
        r#"{"hemisphere": "north", "band": 0.3, "phase": 0, "ticksPerDay": 300.0}"#,
    );
    let classic = folder.ok("config --classic --config c.json");
    assert!(classic.out.contains("\"north\"") && !classic.out.contains("ticksPerDay"));
    assert!(
        classic.err.ends_with("the simulation reads them: simulation.ticksPerDay\n"),
        "{}",
        classic.err
    );

    let found = options(&folder, "--config c.json");
    assert_eq!((&found["hemisphere"], &found["ticksPerDay"]), (&Value::Null, &json!(300)));
    let notes = folder.ok("bake alps.asc --config c.json --backend cpu -o c.png").err;
    assert!(notes.contains(": temperature.hemisphere, season.band\n"), "{notes}");
}

#[test]
fn a_bad_simulation_option_is_named_under_either_model() {
    let folder = Folder::new();
    for (text, message) in [
        (r#"{"simulation": {"storminess": 4}}"#, "storminess is 4, but must be from 0 to 3"),
        (r#"{"cellMetres": 0}"#, "cellMetres is 0"),
        (r#"{"simulation": {"levelMeters": 9}}"#, r#"did you mean "levelMetres"?"#),
        (r#"{"simulation": {"phase": 0}}"#, r#"phase belongs under "season""#),
        (r#"{"simulation": {"seed": -1}}"#, "simulation.seed: invalid value"),
        (r#"{"simulation": true}"#, "simulation must be an object of options"),
    ] {
        write_config(&folder, text);
        for flag in ["", "--classic"] {
            let failure = folder.fails(&format!("config {flag} --config c.json"));
            assert!(failure.starts_with("c.json: ") && failure.contains(message), "{failure}");
        }
    }
}

#[test]
fn the_model_is_the_simulation_unless_only_classic_has_what_is_asked_for() {
    let folder = Folder::new();
    for (flags, config, is_simulated) in [
        ("", "{}", true),
        ("", r#"{"daysPerYear": 40, "seaLevel": 3, "band": null}"#, true),
        ("", r#"{"band": 0.1}"#, false),
        ("", r#"{"band": 0.2, "storminess": 1}"#, true),
        ("--simulate", r#"{"band": 0.2}"#, true),
        ("--climate oceanic", r#"{"band": 0.2}"#, true),
        ("--classic", r#"{"storminess": 2}"#, false),
        ("--scope local", "{}", false),
    ] {
        write_config(&folder, config);
        let out = folder.ok(&format!("config --config c.json {flags}")).out;
        assert_eq!(out.contains("\"simulation\""), is_simulated, "{flags} {config}");
    }
}

#[test]
fn flags_give_a_place_and_a_climate_and_a_config_can_say_how_to_read_the_map() {
    let folder = maps();
    let found = options(
        &folder,
        "slope.png --latitude -33.9 --longitude 18.4 --climate Ice-Cap --wind-from 135",
    );
    assert_eq!(found["hemisphere"], json!({"range": {"top": -33.9, "bottom": -33.9}}));
    assert_eq!(
        [&found["longitude"], &found["windFrom"], &found["normalYear"]["celsius"][6]],
        [18.4, 135.0, -8.0]
    );

    let surface =
        |flags: &str| folder.ok(&format!("year slope.png --at 2,2 {flags}")).out.contains("sea\n");
    write_config(&folder, folder.ok("config slope.png --sea-level 2600").out);
    assert_eq!(
        ["", "--config c.json", "--config c.json --sea-level 0"].map(surface),
        [false, true, false]
    );
    assert!(folder.ok("info slope.png --config c.json").err.contains("sea level 2600"));
    write_config(&folder, r#"{"map": {"encoding": "Terrain-RGB"}}"#);
    assert!(folder.fails("config slope.png --config c.json").contains("--encoding is for 8-bit"));
}

#[test]
fn a_wide_picture_with_a_floor_of_sea_is_a_planet_until_it_is_told_otherwise() {
    let folder = Folder::new();
    folder
        .write_gray("world.png", 41, 20, |col, row| (col.min(30).saturating_sub(20) * row) as u16);
    let notes = folder.ok("bake world.png --backend cpu -o c.png").err;
    assert!(
        notes.contains("--sea-level 0 makes it land") && notes.contains("--planet=false"),
        "{notes}"
    );
    write_config(&folder, r#"{"spansGlobe": false}"#);
    let (planet, place) =
        (options(&folder, "world.png --planet"), options(&folder, "world.png --planet=false"));
    assert_eq!(
        (&planet["spansGlobe"], &place["hemisphere"]["range"]["top"]),
        (&json!(true), &json!(47.0))
    );
    assert_eq!(options(&folder, "world.png"), planet);
    assert!(
        planet["levelMetres"].as_f64() < Some(250.0),
        "most of this land is high, so its summit is lowered"
    );
    for flags in ["--sea-level 0", "--latitude 47", "--config c.json"] {
        assert_eq!(options(&folder, &format!("world.png {flags}")), place, "{flags}");
    }
    for flags in ["--sea-level 9", "--latitudes 80,-60", "--metres-per-unit 10"] {
        assert_eq!(options(&folder, &format!("world.png {flags}"))["spansGlobe"], true, "{flags}");
    }
}

/// `integrations/web/test/page-work.test.js` checks that the page writes this file.
#[test]
fn the_pages_settings_give_the_same_place_here() {
    let folder = Folder::new();
    std::fs::write(folder.path("map.png"), include_bytes!("../data/awkward/planet.png")).unwrap();
    write_config(&folder, include_str!("../data/page-settings.json"));
    let cell = |at: &str| -> Value {
        serde_json::from_str(
            &folder.ok(&format!("year map.png --config c.json --json --at {at}")).out,
        )
        .unwrap()
    };
    let summit = cell("14,9");
    assert_eq!([&summit["heightMetres"], &summit["latitude"]], [900.0, -38.0]);
    assert_eq!([&cell("9,9")["biome"], &cell("6,9")["surface"]], ["steppe", "sea"]);
}
