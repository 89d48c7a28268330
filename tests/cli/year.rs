//! `year`.

use frostline::{Climate, ClimateGrid};
use serde_json::Value;

use crate::commands::slope;
use crate::simulation::{SLOPE, place, slope_map};
use crate::support::Folder;

fn year(folder: &Folder, flags: &str) -> Value {
    serde_json::from_str(&folder.ok(&format!("year --json {flags}")).out).unwrap()
}

fn months(year: &Value, key: &str) -> [f64; 12] {
    std::array::from_fn(|month| year["months"][month][key].as_f64().unwrap())
}

#[test]
fn a_cell_has_the_normals_of_the_whole_map_and_snow_in_winter() {
    let found = year(&slope(), &format!("{SLOPE} --at 24,7"));
    let whole = ClimateGrid::simulate(&slope_map(), &place()).unwrap();
    let normals = whole.normals(24, 7).unwrap();
    for (key, expected) in
        [("celsius", normals.celsius), ("precipitationMm", normals.monthly_precipitation_mm)]
    {
        let mut pairs = months(&found, key).into_iter().zip(expected);
        assert!(pairs.all(|(a, b)| (a - f64::from(b)).abs() < 0.051), "{found}");
    }
    assert!(found["latitude"] == 47.0 && found["heightMetres"] == 400.0, "{found}");
    assert!(found["surface"] == "land" && found["koppen"] == normals.biome.koppen().to_string());
    let snow = months(&found, "snowCm");
    assert!(snow[1] > 10.0 && snow[7] == 0.0 && months(&found, "iceCm") == [0.0; 12], "{found}");
}

#[test]
fn the_built_in_earth_is_a_planet_whose_seas_freeze_in_their_own_winters() {
    let folder = Folder::new();
    let [hudson_bay, weddell_sea] =
        ["380,120", "640,624"].map(|at| year(&folder, &format!("--at {at}")));
    assert!(hudson_bay["surface"] == "sea" && hudson_bay["latitude"] == 59.875, "{hudson_bay}");
    let [north, south] = [&hudson_bay, &weddell_sea].map(|sea| months(sea, "iceCm"));
    assert!(north[2] > north[8] && south[8] > south[2], "{north:?} {south:?}");
}

#[test]
fn the_table_gives_what_the_json_does() {
    let (folder, flags) = (slope(), format!("{SLOPE} --at 24,7"));
    let (table, json) = (folder.ok(&format!("year {flags}")).out, year(&folder, &flags));
    assert!(table.contains("height         400 m") && table.contains("surface        land"));
    let march = table.lines().find_map(|line| line.strip_prefix("Mar")).unwrap();
    let expected =
        ["celsius", "precipitationMm", "snowCm", "iceCm"].map(|key| months(&json, key)[2]);
    assert!(march.split_whitespace().map(|value| value.parse::<f64>().unwrap()).eq(expected));
}

#[test]
fn an_anomaly_shows_in_the_temperatures_as_well_as_the_snow() {
    let folder = slope();
    std::fs::write(folder.path("c.json"), r#"{"temperatureAnomaly": -0.1}"#).unwrap();
    let [usual, cold] =
        ["", "--config c.json"].map(|flags| year(&folder, &format!("{SLOPE} --at 24,7 {flags}")));
    assert!((months(&usual, "celsius")[0] - months(&cold, "celsius")[0] - 3.7).abs() < 0.11);
    assert!(months(&cold, "snowCm")[2] > months(&usual, "snowCm")[2]);
}
