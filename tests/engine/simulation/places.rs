//! Normals and surfaces, from terrain alone.

use frostline::{Climate, Hemisphere, Normals, SimulationOptions, Surface};

use super::simulate;
use crate::support::map_of;

fn swing(normals: Normals) -> f32 {
    normals.celsius[6] - normals.celsius[0]
}

#[test]
fn oceans_are_mild_and_late_and_interiors_harsh() {
    let continent = map_of(90, 44, |col, _| if (20..60).contains(&col) { 0.3 } else { -5.0 });
    let planet = simulate(&continent, SimulationOptions::planet());
    let [ocean, coast, interior] = [5, 20, 45].map(|col| planet.normals(col, 9).unwrap());
    assert!(swing(ocean) < swing(coast) && 2.0 * swing(coast) < swing(interior));
    let lag = |normals: Normals| (normals.celsius[9] - normals.celsius[3]) / swing(normals);
    assert!(lag(ocean) > lag(interior) + 0.2 && coast.precipitation_mm > interior.precipitation_mm);
    let south = planet.normals(45, 34).unwrap();
    assert!((south.celsius[6] - interior.celsius[0]).abs() < 0.1);
    assert_eq!(
        [22, 9, 0].map(|row| planet.normals(45, row).unwrap().biome.koppen()),
        ['A', 'D', 'E']
    );
}

#[test]
fn each_option_moves_the_normals_the_way_that_it_says() {
    let usual = SimulationOptions::default();
    let normals = |options| simulate(&map_of(1, 1, |_, _| 2.0), options).normals(0, 0).unwrap();
    assert!(
        (normals(usual.with_warmer_celsius(4.0)).celsius[3] - normals(usual).celsius[3] - 4.0)
            .abs()
            < 0.001
    );
    assert!(
        (normals(usual.with_precipitation_scale(2.0)).precipitation_mm
            / normals(usual).precipitation_mm
            - 2.0)
            .abs()
            < 0.001
    );
    assert!(swing(normals(usual.with_continentality(-0.5))) < swing(normals(usual)) - 5.0);
    assert!(swing(normals(usual.with_continentality(0.5))) > swing(normals(usual)) + 2.0);
    assert!(
        (normals(usual.with_level_metres(50.0)).celsius[0] - normals(usual).celsius[0] - 5.0).abs()
            < 0.05
    );
}

#[test]
fn the_sunny_side_is_toward_the_equator_whichever_way_up_the_map_is() {
    let ridge = map_of(1, 3, |_, row| f32::from(row == 1) * 0.3);
    for (top, bottom, sunny) in [(47.01, 47.0, 2), (47.0, 47.01, 0), (-47.0, -47.01, 0)] {
        let climate = simulate(
            &ridge,
            SimulationOptions::default().with_hemisphere(Hemisphere::Range { top, bottom }),
        );
        let warmth = |row| climate.normals(0, row).unwrap().celsius[3];
        assert!(warmth(sunny) > warmth(2 - sunny) + 0.3);
    }
}

#[test]
fn water_is_sea_if_it_is_large_or_reaches_the_edge() {
    let level = |col, row| match (col, row) {
        // A winding inlet that touches only at corners, a pond, a middling lake and a great one.
        (0, 2) | (1, 3) | (2, 2) | (3, 1) | (8..10, 2..4) | (20..26, 2..8) | (5..35, 20..35) => {
            -1.0
        }
        _ => 1.0,
    };
    let surfaces = |options| {
        let climate = simulate(&map_of(40, 40, level), options);
        [(3, 1), (8, 2), (20, 2), (5, 20), (1, 1)]
            .map(|(col, row)| climate.normals(col, row).unwrap().surface)
    };
    use Surface::{Lake, Land, Sea};
    assert_eq!(surfaces(SimulationOptions::default()), [Sea, Lake, Lake, Lake, Land]);
    assert_eq!(surfaces(super::with_cells(100_000.0)), [Sea, Lake, Sea, Sea, Land]);
}

#[test]
fn a_mountain_lake_is_cold_a_dry_basin_warm_and_a_deep_sea_at_sea_level() {
    let surfaces = vec![Surface::Lake, Surface::Land, Surface::Sea, Surface::Land];
    let map = map_of(4, 1, |col, _| [4.0, -0.5, -9.0, 0.0][col as usize])
        .with_surfaces(surfaces)
        .unwrap();
    let climate = simulate(&map, super::with_cells(100_000.0));
    let [lake, basin, sea, plain] =
        [0, 1, 2, 3].map(|col| climate.normals(col, 0).unwrap().celsius[6]);
    assert!(lake < plain - 10.0 && basin > plain + 1.0 && sea == plain);
}

#[cfg(feature = "import")]
#[test]
fn the_earth_has_its_best_known_features() {
    use frostline::{ImportOptions, Terrain};
    let reading = ImportOptions::default().with_sea_level(Some(11_000.0));
    let earth =
        Terrain::from_bytes(include_bytes!("../../../assets/earth.png"), "", &reading).unwrap();
    let earth = earth.into_height_map(&Default::default()).unwrap();
    let map =
        map_of(180, 90, |col, row| earth.level(8 * col as i32 + 4, 8 * row as i32 + 4).unwrap());
    let mut climate = simulate(&map, SimulationOptions::planet());
    let at = |north: i32, east: i32| ((east + 180) / 2, (90 - north) / 2);
    let [london, moscow, sahara, amazon] = [at(52, -1), at(56, 38), at(23, 10), at(-3, -60)]
        .map(|(col, row)| climate.normals(col, row).unwrap());
    assert!(london.celsius[0] > moscow.celsius[0] + 8.0);
    assert_eq!(
        [london, moscow, sahara, amazon].map(|normals| normals.biome.koppen()),
        ['C', 'D', 'B', 'A']
    );

    let [march, september] = [2.0, 8.0].map(|month| {
        super::calendar(8.0, month / 12.0).apply(&mut climate);
        assert_eq!(
            [at(60, -25), at(88, 0)]
                .map(|(col, row)| climate.conditions(col, row).unwrap().ice_cm > 0.0),
            [false, true]
        );
        climate.raw_data()[..4 * 180 * 45]
            .chunks(4)
            .filter(|cell| cell[1] < 255 && cell[2] > 25)
            .count()
    });
    assert!(march > 4 * september);
}
