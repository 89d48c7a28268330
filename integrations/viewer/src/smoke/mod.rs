//! The viewer as a user meets it, with no window: clicks and keys go in, and text and pixels come out.

mod user;

use eframe::egui::{Modifiers, PointerButton, vec2};
use frostline::{Climate, PreviewLayer};

use self::user::User;
use crate::biomes;
use crate::chart::Chart;

const HILL: (i32, i32) = (45, 12);
const VALLEY: (i32, i32) = (20, 26);

fn is_near(found: [u8; 3], expected: [u8; 3]) -> bool {
    found.into_iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 3)
}

#[test]
fn every_view_has_its_own_picture_and_legend_and_the_chart_follows_the_pointer() {
    let mut user = User::open(&[]);
    let mut pictures = Vec::new();
    for (button, legend) in [
        ("Landscape", "Point at a cell"),
        ("Air", "Air, °C"),
        ("Precipitation", "mm a day"),
        ("Cloud", "when overcast"),
        ("Wind", "Wind, m/s"),
        ("Snow", "Snow, cm"),
        ("Ice", "Ice, cm"),
        ("Mud", "deep mud"),
        ("Shelter", "under a roof"),
        ("Effective", "Effective temperature"),
        ("Biome", "ice cap"),
    ] {
        user.press(button);
        assert!(user.sees(legend), "{button}");
        let screen = user.screenshot();
        let picture = [HILL, VALLEY, (3, 3)].map(|cell| screen(user.on_screen(cell)));
        assert_ne!(pictures.last(), Some(&picture), "{button}");
        pictures.push(picture);
    }
    let biome_matches = |user: &User| {
        let biome = user.climate().normals(HILL.0, HILL.1).unwrap().biome;
        let (_, colour) = biomes::COLOURS.into_iter().find(|&(it, _)| it == biome).unwrap();
        let found = user.screenshot()(user.on_screen(HILL));
        assert!(is_near(found, [colour.r(), colour.g(), colour.b()]), "{biome} is {found:?}");
        biome
    };
    let before = biome_matches(&user);
    user.fill_in("warmer celsius", "15");
    assert_ne!(biome_matches(&user), before);

    for cell in [HILL, VALLEY] {
        user.point_at(cell);
        let mm = user.climate().normals(cell.0, cell.1).unwrap().precipitation_mm;
        assert!(user.sees(&format!("Cell {}, {};", cell.0, cell.1)));
        assert!(user.sees(&format!("; {mm:.0} a year")));
    }
    for (phase, month) in [("0.5", "Jul"), ("0.25", "Apr")] {
        user.fill_in("phase", phase);
        assert!((user.find("now").left() - user.find(month).center().x).abs() < 8.0, "{month}");
    }

    user.press("Classic");
    assert!(user.viewer.canvas.view.layer == Some(PreviewLayer::Landscape) && !user.sees("Biome"));
    assert!(user.sees("Effective temperature, by phase") && !user.sees("Jul"));
    let Chart { line, bars, now, .. } = Chart::of(&user.viewer.session, VALLEY).unwrap();
    assert!(line.values[0] < now.1 && now.1 < line.values[48] && now.0 == 0.25);
    assert!(bars.values[0] > bars.values[48]);
}

fn tools_work(flags: &[&str]) {
    let mut user = User::open(flags);
    let snow = |user: &User, (col, row)| user.climate().snow_depth(col, row);
    // It is much quicker to draw than the landscape.
    user.press("Shelter");
    let stroke = [user.on_screen(VALLEY); 5];
    for (modifiers, depth) in [(Modifiers::SHIFT, 0.0), (Modifiers::NONE, 1.0)] {
        user.drag(PointerButton::Secondary, modifiers, &stroke);
        assert_eq!(snow(&user, VALLEY), depth);
    }
    assert!(snow(&user, HILL) > 0.5);

    user.press("Fire");
    user.fill_in("°C warmer", "60");
    user.click_cell(Modifiers::NONE, HILL);
    user.press("Roof");
    let beside = (VALLEY.0 + 3, VALLEY.1);
    user.click_cell(Modifiers::NONE, VALLEY);
    user.click_cell(Modifiers::NONE, beside);
    user.play(0.1);
    let shelter =
        |user: &User| [-8, 0, 11].map(|east| user.climate().shelter(VALLEY.0 + east, VALLEY.1));
    let both_stand = |user: &User| {
        assert_eq!((snow(user, HILL), shelter(user)), (0.0, [1.0; 3]));
        assert!(snow(user, (HILL.0, 30)) > 0.5);
    };
    both_stand(&user);
    let screen = user.screenshot();
    assert!(is_near(
        screen(user.on_screen(VALLEY)),
        PreviewLayer::Shelter.legend().last().unwrap().1
    ));
    assert!(matches!(screen(user.on_screen(HILL)), [255, _, ..60]), "the fire has no dot");

    // A change of options builds a new climate, and so does a change of model.
    let is_simulated = user.viewer.session.is_simulated();
    let before = user.climate().grid().checksum();
    if is_simulated {
        user.press("Next");
    } else {
        user.press("Seasons");
        user.press("Moisture");
        user.fill_in("reach", "0.9");
    }
    assert_ne!(user.climate().grid().checksum(), before);
    both_stand(&user);
    user.press(if is_simulated { "Classic" } else { "Simulation" });
    assert_ne!(user.climate().simulation_options().is_some(), is_simulated);
    both_stand(&user);

    user.click_cell(Modifiers::SHIFT, HILL);
    user.click_cell(Modifiers::SHIFT, VALLEY);
    assert_eq!((shelter(&user), user.climate().influences().len()), ([1.0, 1.0, 0.0], 1));
    user.press("Fire");
    user.click_cell(Modifiers::SHIFT, (HILL.0 + 5, HILL.1));
    assert_eq!((shelter(&user), user.climate().influences().len()), ([1.0, 1.0, 0.0], 0));
}

#[test]
fn snow_fires_and_roofs_work_under_classic_and_outlast_a_change_of_options() {
    tools_work(&["--scope", "continental"]);
}

#[test]
fn snow_fires_and_roofs_work_under_the_simulation_and_outlast_a_change_of_options() {
    tools_work(&[]);
}

#[test]
fn options_reach_the_climate_and_the_file_and_a_bad_path_loses_nothing() {
    let mut user = User::open(&["--classic"]);
    user.press("Shelter");
    user.fill_in("days per year", "30");
    user.press("Simulation");
    let options = |user: &User| *user.climate().simulation_options().unwrap();
    user.fill_in("seed", &u64::MAX.to_string());
    user.fill_in("seed", "twelve");
    user.fill_in("cell metres", "250");
    user.fill_in("storminess", "2");
    user.press("spans globe");
    let set = options(&user);
    assert_eq!(
        (set.seed, set.cell_metres, set.storminess, set.spans_globe),
        (u64::MAX, Some(250.0), 2.0, true)
    );
    user.press("auto");
    user.press("Classic");
    user.press("Simulation");
    assert_eq!(options(&user), set.with_cell_metres(None));
    assert_eq!(user.viewer.session.seasons.options().days_per_year, 30.0);

    let [saved, missing] = ["saved.json", "missing.png"].map(|name| user.folder.path().join(name));
    user.fill_in("Save options", saved.to_str().unwrap());
    user.press("Save options");
    assert!(std::fs::read_to_string(saved).unwrap().contains("\"storminess\": 2.0"));
    user.fill_in("Open", missing.to_str().unwrap());
    user.press("Open");
    assert!(user.sees("missing.png: ") && options(&user).storminess == 2.0);
}

#[test]
fn the_map_pans_and_zooms_under_the_pointer_on_squares_and_hexes() {
    let mut user = User::open(&["--classic"]);
    for _ in 0..2 {
        let (start, snow) = (user.on_screen(VALLEY), user.climate().grid().checksum());
        let end = start + vec2(60.0, -40.0);
        user.drag(PointerButton::Primary, Modifiers::NONE, &[start, end]);
        let apart = user.on_screen(HILL) - user.on_screen(VALLEY);
        user.zoom(2.0);
        assert!(user.on_screen(VALLEY).distance(end) < 1.0);
        assert!(user.on_screen(HILL).distance(end + 2.0 * apart) < 1.0);
        assert_eq!(
            (user.viewer.canvas.hovered, user.climate().grid().checksum()),
            (Some(VALLEY), snow)
        );
        user.press("Fit");
        assert_eq!(user.on_screen(VALLEY), start);
        user.press("Hexes");
    }
}
