//! Saves of simulated climates.

use frostline::{Climate, Error, Save, SimulationOptions, Surface};

use super::{bytes_of, restore};
use crate::script::Script;
use crate::simulation::{calendar, pass, simulate};
use crate::support::{hills, map_of};

#[test]
fn a_restored_climate_carries_on_byte_for_byte() {
    for (seed, (width, height)) in
        (0..).zip([(1, 1), (1, 30), (130, 1), (150, 40), (64, 9), (33, 33)])
    {
        let mut script = Script::simulated(seed, width, height);
        let (mut original, mut restored) = (script.start(), script.start());
        for turn in 0..120 {
            if turn % 10 == 0 {
                let save = Save::capture(&script.seasons, &restored).unwrap();
                assert_eq!(Save::from_bytes(&save.to_bytes()).as_ref(), Ok(&save));
                (script.seasons, restored) = Save::from_bytes(&save.to_bytes())
                    .unwrap()
                    .restore(Some(&script.map()))
                    .unwrap();
            }
            let call = script.next();
            let [original, restored] = [&mut original, &mut restored].map(|climate| {
                call.make(&script.seasons, climate);
                (
                    climate.checksum(),
                    climate.version(),
                    climate.conditions(0, 0),
                    climate.normals(0, 0),
                )
            });
            assert_eq!(original, restored);
        }
    }
}

#[test]
fn a_save_is_under_four_bytes_a_cell_and_needs_its_own_map() {
    // Large enough to be stored in more than one strip.
    let (map, seasons) = (hills(600, 450), calendar(8.0, 0.15));
    let mut climate = simulate(&map, SimulationOptions::default());
    assert!(Save::capture(&seasons, &climate).unwrap().to_bytes().len() < 270_000 / 2);
    seasons.catch_up(&mut climate, 0.5).unwrap();
    let save = Save::capture(&seasons, &climate).unwrap();
    assert!(save.to_bytes().len() < 4 * 270_000 && save.to_bytes()[4] == 3 && save.needs_map());
    assert_eq!(save.restore(Some(&map)).unwrap().1.checksum(), climate.checksum());
    assert_eq!(save.restore(None).unwrap_err(), Error::MapNeeded);
    assert_eq!(save.restore(Some(&map_of(600, 450, |_, _| 1.0))).unwrap_err(), Error::WrongMap);
}

#[test]
fn a_tile_restores_with_the_same_tile() {
    let (tile, seasons) = (hills(200, 60).tile([90, 10], [70, 20]).unwrap(), calendar(8.0, 0.1));
    let mut climate = simulate(&tile, SimulationOptions::planet());
    seasons.apply(&mut climate);
    #[cfg(feature = "serde")]
    let tile = postcard::from_bytes(&postcard::to_allocvec(&tile).unwrap()).unwrap();
    let restored = Save::capture(&seasons, &climate).unwrap().restore(Some(&tile)).unwrap().1;
    assert_eq!(
        (restored.checksum(), restored.normals(3, 3)),
        (climate.checksum(), climate.normals(3, 3))
    );
    assert_eq!(simulate(&tile, SimulationOptions::planet()).normals(3, 0), climate.normals(3, 0));
}

#[test]
fn a_capture_is_not_disturbed_by_the_game_that_goes_on() {
    let (map, mut seasons) = (hills(300, 500), calendar(8.0, 0.1));
    let mut climate = simulate(&map, SimulationOptions::default());
    seasons.apply(&mut climate);
    let (save, then) = (Save::capture(&seasons, &climate).unwrap(), climate.checksum());
    let writing = std::thread::spawn(move || save.to_bytes());
    pass(0.1, &mut seasons, &mut climate);
    climate.clear_seasonal();
    assert_eq!(restore(&writing.join().unwrap(), Some(&map)).unwrap().1.checksum(), then);
}

#[test]
fn the_far_ends_of_time_and_of_height_come_back() {
    let map = map_of(6, 6, |col, row| {
        [-4096.0, -9.0, 0.0, 25.0, 12_288.0, 0.3][((col + row) % 6) as usize]
    });
    let map = map.with_surfaces(vec![Surface::Land; 36]).unwrap();
    let metres = SimulationOptions::default().with_level_metres(1.0);
    for (year, days_per_year) in [(i64::MIN + 2, 8.0), (i64::MAX, 1e9), (-1, 0.0), (7, 365.25)] {
        let (mut seasons, mut climate) = (calendar(days_per_year, -1e-15), simulate(&map, metres));
        seasons.set_year(year);
        seasons.apply(&mut climate);
        for capture in [Save::capture, Save::capture_standalone] {
            let bytes = capture(&seasons, &climate).unwrap().to_bytes();
            let mut restored = restore(&bytes, Some(&map)).unwrap().1;
            seasons.apply(&mut restored);
            assert_eq!(
                (restored.checksum(), restored.conditions(2, 0)),
                (climate.checksum(), climate.conditions(2, 0))
            );
        }
    }
}

#[test]
fn a_tile_that_was_terraformed_with_newer_surroundings_restores() {
    let (mut world, seasons) = (hills(32, 32), calendar(8.0, 0.1));
    let mut tile = simulate(&world.tile([0, 16], [32, 16]).unwrap(), Default::default());
    let (mut whole, hill) = (simulate(&world, Default::default()), map_of(4, 6, |_, _| 9.0));
    whole.terraform(&mut world, [5, 12], &hill).unwrap();
    let mut recut = world.tile([0, 16], [32, 16]).unwrap();
    tile.terraform(&mut recut, [5, -4], &hill).unwrap();
    assert_eq!(tile.normals(6, 0), whole.normals(6, 16));
    assert_eq!(
        restore(&bytes_of(&seasons, &tile), Some(&recut)).unwrap().1.checksum(),
        tile.checksum()
    );
}
