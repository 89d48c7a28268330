//! Saves of simulated climates.

use frostline::{Climate, Error, Save, SimulationOptions};

use super::{calendar, simulate};
use crate::script::Script;
use crate::support::{hills, map_of, mutate};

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
fn a_save_is_under_three_bytes_a_cell_and_needs_its_own_map() {
    // Large enough to be stored in more than one strip.
    let (map, seasons) = (hills(600, 450), calendar(8.0, 0.15));
    let mut climate = simulate(&map, SimulationOptions::default());
    assert!(Save::capture(&seasons, &climate).unwrap().to_bytes().len() < 270_000 / 8);
    seasons.catch_up(&mut climate, 0.5).unwrap();
    let save = Save::capture(&seasons, &climate).unwrap();
    assert!(save.to_bytes().len() < 3 * 270_000 && save.to_bytes()[4] == 2 && save.needs_map());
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
fn a_changed_save_with_a_true_checksum_is_refused_or_works() {
    let (map, seasons) = (hills(20, 12), calendar(8.0, 0.1));
    let mut climate = simulate(&map, SimulationOptions::planet().with_seed(7).with_storminess(2.0));
    seasons.apply(&mut climate);
    climate.set_weather(Some(frostline::Weather::new(1.0, 2.0))).unwrap();
    let (bytes, mut rng, mut opened) =
        (Save::capture(&seasons, &climate).unwrap().to_bytes(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..1500 {
        let start = rng.usize(9..bytes.len() - 8);
        let mut changed =
            [&bytes[..start], &mutate(&mut rng, &bytes[start..bytes.len() - 8])].concat();
        let len = changed.len() as u32 + 8;
        changed[5..9].copy_from_slice(&len.to_le_bytes());
        changed.extend(xxhash_rust::xxh3::xxh3_64(&changed).to_le_bytes());
        if let Ok((seasons, mut climate)) =
            Save::from_bytes(&changed).and_then(|save| save.restore(Some(&map)))
        {
            assert!(climate.conditions(5, 5).unwrap().celsius.is_finite());
            seasons.apply(&mut climate);
            opened += 1;
        }
    }
    assert!((10..1000).contains(&opened), "{opened}");
}
