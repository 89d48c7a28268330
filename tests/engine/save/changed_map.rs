//! Restoring onto terrain that a game has patched since.

use frostline::{
    Climate, ClimateGrid, Error, HeightMap, Influence, Region, Save, SimulationOptions, Surface,
    Weather,
};

use super::{bytes_of, stored};
use crate::simulation::{calendar, cells, pass, simulate};
use crate::support::{at_phase, hills, map_of, shores};

const ROAD: Region = Region::Rect { col: 0, row: 6, width: 60, height: 2 };
const HUT: Region = Region::Disc { col: 20, row: 12, radius: 3.0 };

/// Its west is raised out of the sea, and a bay is dug in its east.
fn patched(map: &HeightMap) -> HeightMap {
    map_of(map.width(), map.height(), |col, row| {
        match (col, map.level(col as i32, row as i32).unwrap()) {
            (..22, level) => level.abs() + 0.5,
            (50.., _) if row < 12 => -1.0,
            (_, level) => level,
        }
    })
}

fn build(climate: &mut ClimateGrid) {
    climate.set_snow_in(ROAD, 0.0);
    climate.set_shelter_in(HUT, 1.0);
    climate.set_influence(4, Influence::new(HUT).with_celsius(5.0)).unwrap();
}

#[test]
fn a_simulated_climate_keeps_its_ground_and_takes_the_new_terrain() {
    for options in [SimulationOptions::default().with_latitude(60.0), SimulationOptions::planet()] {
        let (old, seasons) = (shores(60, 30), calendar(8.0, 0.1));
        let (new, mut climate) = (patched(&old), simulate(&old, options));
        seasons.catch_up(&mut climate, 0.5).unwrap();
        build(&mut climate);
        climate.set_weather(Some(Weather::new(-20.0, 0.0))).unwrap();
        let fresh = simulate(&new, options);
        for capture in [Save::capture, Save::capture_standalone] {
            let save = Save::from_bytes(&capture(&seasons, &climate).unwrap().to_bytes()).unwrap();
            assert_eq!(save.restore_onto(&old).unwrap().1.checksum(), climate.checksum());
            let (restored_seasons, mut restored) = save.restore_onto(&new).unwrap();
            assert_eq!(
                (&restored_seasons, restored.influences(), restored.weather()),
                (&seasons, climate.influences(), climate.weather())
            );
            let mut changes = [0; 2];
            for (col, row) in cells(&fresh) {
                assert_eq!(restored.normals(col, row), fresh.normals(col, row));
                assert_eq!(restored.temperature(col, row), fresh.temperature(col, row));
                let [was, is] = [&climate, &restored].map(|each| {
                    let now = each.conditions(col, row).unwrap();
                    (
                        each.surface(col, row) == Some(Surface::Land),
                        now.snow_water_mm,
                        now.ice_cm,
                        now.shelter,
                    )
                });
                let expected = match (was.0, is.0) {
                    (true, false) => (false, 0.0, 0.0, was.3),
                    (false, true) => (true, was.1, 0.0, was.3),
                    _ => was,
                };
                assert_eq!(is, expected, "{col}, {row}");
                changes[usize::from(is.0)] += usize::from(was.0 != is.0);
            }
            assert!(changes[0] > 5 && changes[1] > 5, "{changes:?}");

            // From now on it belongs to the new map.
            let again = Save::capture(&seasons, &restored).unwrap();
            assert_eq!(again.restore(Some(&new)).unwrap().1.checksum(), restored.checksum());
            assert_eq!(again.restore(Some(&old)).unwrap_err(), Error::WrongMap);
            pass(0.1, &mut seasons.clone(), &mut restored);
            assert_eq!(restored.snow_depth(10, 6), 0.0, "the road is still ploughed");
        }
    }
}

#[test]
fn a_classic_climate_keeps_its_edits_and_takes_the_new_terrain() {
    let (old, seasons) = (shores(60, 30), at_phase(0.0));
    let generate =
        |map| ClimateGrid::generate(map, 3, &Default::default(), &Default::default()).unwrap();
    let new = patched(&old);
    let [climate, fresh] = [&old, &new].map(|map| {
        let mut climate = generate(map);
        climate.set_temperature_in([0, 20], [2, 1], &[0.9; 2]).unwrap();
        build(&mut climate);
        seasons.apply(&mut climate);
        climate.set_snow_in(ROAD, 0.2);
        climate
    });
    for capture in [Save::capture, Save::capture_standalone] {
        let save = Save::from_bytes(&capture(&seasons, &climate).unwrap().to_bytes()).unwrap();
        let restored = save.restore_onto(&new).unwrap().1;
        assert_eq!(
            (restored.checksum(), restored.influences()),
            (fresh.checksum(), fresh.influences())
        );
    }
}

#[test]
fn a_tile_takes_new_surroundings_from_a_map_that_knows_them_and_keeps_its_own_otherwise() {
    let (world, seasons, planet) =
        (shores(60, 30), calendar(8.0, 0.1), SimulationOptions::planet());
    let cut = |world: &HeightMap| world.tile([24, 4], [20, 9]).unwrap();
    let save = Save::capture(&seasons, &simulate(&cut(&world), planet)).unwrap();
    let normals = |climate: ClimateGrid| {
        cells(&climate)
            .map(|(col, row)| climate.normals(col, row).unwrap().celsius)
            .collect::<Vec<_>>()
    };
    let (new, bare) =
        (cut(&patched(&world)), HeightMap::new(20, 9, cut(&world).levels().to_vec()).unwrap());
    assert_eq!(normals(save.restore_onto(&new).unwrap().1), normals(simulate(&new, planet)));
    assert_eq!(
        normals(save.restore_onto(&bare).unwrap().1),
        normals(simulate(&cut(&world), planet))
    );
    assert_eq!(
        save.restore_onto(&world.tile([0, 0], [20, 9]).unwrap()).unwrap_err(),
        Error::WrongMap
    );
    assert_eq!(save.restore_onto(&world).unwrap_err().kind(), "SizeMismatch");
}

#[test]
fn an_old_save_goes_onto_a_changed_map_by_way_of_its_own() {
    for (file, old) in
        [("defaults.v2.frsv", shores(40, 30)), ("classic_generated.v1.frsv", hills(48, 40))]
    {
        let (save, new) = (Save::from_bytes(&stored(file)).unwrap(), patched(&old));
        assert_eq!(save.restore_onto(&new).unwrap_err(), Error::WrongMap);
        let (seasons, climate) = save.restore(Some(&old)).unwrap();
        let moved =
            Save::from_bytes(&bytes_of(&seasons, &climate)).unwrap().restore_onto(&new).unwrap().1;
        assert!((0..30).all(|row| moved.snow_depth(30, row) == climate.snow_depth(30, row)));
    }
    // A standalone one holds its own.
    let save = Save::from_bytes(&stored("played_standalone.v2.frsv")).unwrap();
    assert_eq!(
        save.restore_onto(&map_of(40, 30, |_, _| 1.0)).unwrap().1.surface(0, 0),
        Some(Surface::Land)
    );
}

#[test]
fn a_lake_that_is_filled_to_level_0_is_a_changed_map() {
    let [old, new] = [-1.0, 0.0].map(|level| HeightMap::new(2, 1, vec![level, 1.0]).unwrap());
    let climate = ClimateGrid::simulate(&old, &Default::default()).unwrap();
    let save = Save::capture(&Default::default(), &climate).unwrap();
    assert_eq!(save.restore(Some(&new)).unwrap_err(), Error::WrongMap);
    assert_eq!(save.restore_onto(&new).unwrap().1.surface(0, 0), Some(Surface::Land));
}
