//! `info`, `config`, and manners with files.

use serde_json::{Value, json};

use crate::commands::slope;
use crate::support::Folder;

const ALPS: &str =
    "ncols 2\nnrows 2\nxllcorner 7\nyllcorner 46\ncellsize 0.5\n12.3 -9999\n550 3000\n";

fn write(folder: &Folder, name: &str, bytes: impl AsRef<[u8]>) {
    std::fs::write(folder.path(name), bytes).unwrap();
}

#[test]
fn info_describes_a_file() {
    let folder = Folder::new();
    write(&folder, "alps.asc", ALPS);
    let info = |at: &str| {
        serde_json::from_str::<Value>(&folder.ok(&format!("info alps.asc --json {at}")).out)
            .unwrap()
    };
    assert_eq!(
        info(""),
        json!({"format": "asc", "width": 2, "height": 2, "min": 12.3, "max": 3000.0, "nodata": 1,
            "latitudes": [47.0, 46.0], "metres_per_unit": 1.0, "cell_metres": 55566.667, "water": 0.0})
    );
    assert_eq!(
        (&info("--at 0,1")["value"], info("--at 1,0").get("value")),
        (&json!(550.0), Some(&Value::Null))
    );
    assert!(folder.fails("info alps.asc --at 2,0").starts_with("alps.asc: --at 2,0 is off"));
    assert!(folder.ok("info alps.asc").out.contains("latitudes  47 to 46"));
    write(&folder, "alps.prj", "PROJCS[\"local\",GEOGCS[\"WGS 84\"]]");
    assert!(folder.ok("info alps.asc").out.contains("latitudes  not known"));
    write(&folder, "alps.prj", "Projection UTM");
    assert!(folder.ok("info alps.asc").out.contains("latitudes  not known"));
    assert!(folder.fails("bake alps.asc -o alps.prj").contains("already uses"));
}

#[test]
fn an_error_about_reading_a_map_names_the_flag() {
    let folder = slope();
    write(&folder, "odd.r16", [0; 6]);
    folder.ok("bake --classic slope.png --backend cpu -o colour.png");
    for (line, message) in [
        ("odd.r16", "needs --size WxH"),
        ("odd.r16 --size 2x2", "--size WxH is wrong"),
        ("colour.png", "set --encoding to terrarium or terrain-rgb"),
        ("slope.png --encoding terrarium", "--encoding is for 8-bit"),
        ("slope.png --byte-order big", "--byte-order does not apply"),
        ("slope.png --level-height 0", "--level-height is 0"),
    ] {
        for command in ["info", "config"] {
            let failure = folder.fails(&format!("{command} {line}"));
            assert!(failure.contains(message), "{failure}");
        }
    }
}

#[test]
fn what_was_assumed_is_printed() {
    let folder = Folder::new();
    write(&folder, "alps.asc", ALPS);
    let notes = folder.ok("bake alps.asc --backend cpu -o c.png").err;
    for note in [
        "sea level 0, and 550 a level (metres)",
        "latitudes 47 to 46, from the file",
        "1 nodata cells",
    ] {
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn the_printed_config_changes_nothing_and_flags_win_over_a_file() {
    let folder = slope();
    let bake = |flags: &str| {
        folder.ok(&format!("bake slope.png --backend cpu -o c.png {flags}"));
        folder.read_png("c.png")
    };
    write(&folder, "defaults.json", folder.ok("config --classic").out);
    assert!(bake("--config defaults.json") == bake("--classic"));
    write(&folder, "alps.asc", ALPS);
    assert_eq!(
        folder.ok("config alps.asc --config defaults.json").out,
        folder.ok("config --classic alps.asc").out
    );
    assert_eq!(
        folder.ok("config --classic").out.split("\"map\"").next().unwrap().matches("null").count(),
        5
    );

    let nested =
        r#"{"season": {"phase": 0, "scope": "local"}, "temperature": {"jitterChannel": 2}}"#;
    let utf16: Vec<u8> =
        [0xfeff].into_iter().chain(nested.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let typed =
        "// winter\n{\"phase\": 0, /* one place */ \"scope\": \"Local\", \"jitterChannel\": 2.0,}";
    for text in [
        nested.into(),
        typed.into(),
        utf16,
        "\u{feff}{\"phase\": 0,\r\n\"scope\": \"local\", \"jitterChannel\": 2}".into(),
    ] {
        write(&folder, "c.json", text);
        assert!(bake("--config c.json") == bake("--phase 0 --scope local --seed 2"));
        assert!(
            bake("--config c.json --phase 0.25 --scope continental --seed 0") == bake("--classic")
        );
    }
    assert!(folder.fails("bake slope.png --config c.json -o c.json").contains("already uses"));
}

#[test]
fn the_template_is_null_only_where_the_map_may_still_choose() {
    let folder = Folder::new();
    write(&folder, "c.json", r#"{"windBelts": true, "season": {"hemisphere": " BOTH "}}"#);
    let config: Value = serde_json::from_str(&folder.ok("config --config c.json").out).unwrap();
    assert_eq!(config["temperature"].get("hemisphere"), Some(&Value::Null));
    assert_eq!(config["season"]["hemisphere"], "both");
    assert_eq!(config["moisture"]["windBelts"], true);
}

#[test]
fn a_bad_config_names_the_key_and_the_fix() {
    let folder = Folder::new();
    for (text, message) in [
        (
            r#"{"season": {"snowTreshold": 0.3}}"#,
            r#"unknown key "snowTreshold"; did you mean "snowThreshold"?"#,
        ),
        (r#"{"melt_rate": 1}"#, r#"did you mean "meltRate"?"#),
        (r#"{"seasons": {}}"#, r#"did you mean "season"?"#),
        (r#"{"season": {"reach": 1}}"#, r#"reach belongs under "moisture""#),
        (r#"{"band": "0,3"}"#, "season.band: invalid type"),
        (r#"{"band": 0.1, "season": {"band": 0.2}}"#, "season.band is given twice"),
        (r#"{"scope": "Global"}"#, "season.scope: unknown variant `Global`"),
        (r#"{"daysPerYear": -1}"#, "daysPerYear is -1"),
        (r#"{"jitterChannel": 4}"#, "jitterChannel is 4"),
        ("{\n\"band\": 0.1\n\"phase\": 0}", "at line 3"),
    ] {
        write(&folder, "c.json", text);
        let failure = folder.fails("config --config c.json");
        assert!(failure.starts_with("c.json: ") && failure.contains(message), "{failure}");
    }
}

#[test]
fn render_writes_its_cover_as_csv() {
    let folder = slope();
    folder.ok("render slope.png --scope local --pixels 16 --frames 2 -o y.gif --csv cover.csv");
    let expected = "phase,season,snow_percent_of_land,ice_percent_of_water\n0.0000,Mid winter,100.00,\n0.5000,Mid summer,0.00,\n";
    assert_eq!(std::fs::read_to_string(folder.path("cover.csv")).unwrap(), expected);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let folder = slope();
    for (line, status) in
        [("config", 0), ("info slope.png", 0), ("--help", 0), ("info missing.png", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = folder
            .command(line)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap();
        assert_eq!(ran.code(), Some(status), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_boastful_header_is_refused_in_little_memory() {
    let folder = Folder::new();
    write(&folder, "big.asc", "ncols 16000\nnrows 16000\n1 2 3");
    write(&folder, "big.hxmp", b"HXMP\x03\x80\x3e\0\0\x80\x3e\0\0\0\0\0\0\0");
    for name in ["big.asc", "big.hxmp"] {
        let ran = folder.shell(&format!("ulimit -v 500000; frostline info {name}"));
        assert!(
            ran.status == Some(1) && ran.err.contains("cut short") && ran.err.lines().count() == 1,
            "{}",
            ran.err
        );
    }
}
