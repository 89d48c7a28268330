//! Maps in metres, and the maps and latitudes that the simulation would misread.

use frostline::{
    Climate, ClimateGrid, HeightMap, Hemisphere, Layout, Save, SimulationOptions, Surface,
};

use super::{calendar, simulate};
use crate::support::shores;

fn metres() -> Vec<f32> {
    shores(40, 30).levels().iter().map(|level| level * 550.0).collect()
}

fn stepped(map: &HeightMap, options: SimulationOptions) -> ClimateGrid {
    let mut climate = simulate(map, options);
    calendar(8.0, 0.1).apply(&mut climate);
    climate
}

#[test]
fn metres_are_metres_whatever_a_level_is_and_whatever_is_made_of_the_map() {
    let [map, levels] =
        [HeightMap::from_metres, HeightMap::new].map(|make| make(40, 30, metres()).unwrap());
    let made: [fn(&HeightMap) -> HeightMap; 3] = [
        |map| map.clone().with_wrap(true),
        |map| map.tile([3, 4], [20, 9]).unwrap(),
        |map| map.resample([17, 12], Layout::Hex { radius: 1.0 }).unwrap(),
    ];
    for (make, planet) in made.map(|make| (make, SimulationOptions::planet())) {
        let (map, levels) = (make(&map), make(&levels));
        let old = stepped(&levels, planet.with_level_metres(1.0));
        for options in [planet, planet.with_level_metres(7.0)] {
            let climate = stepped(&map, options);
            assert_eq!(
                (climate.checksum(), climate.simulation_options()),
                (old.checksum(), Some(&options))
            );
        }
        let save = Save::capture(&calendar(8.0, 0.1), &old).unwrap();
        assert_eq!(save.restore(Some(&map)).unwrap().1.checksum(), old.checksum());
        #[cfg(feature = "serde")]
        assert!(
            postcard::from_bytes::<HeightMap>(&postcard::to_allocvec(&map).unwrap()).unwrap()
                == map
        );
    }
}

#[test]
fn classic_and_patches_take_either_unit() {
    let steps = [-1.0, 0.0, 2.0, 8.0];
    let maps = [
        HeightMap::new(4, 1, steps.into()),
        HeightMap::from_metres(4, 1, steps.map(|level| level * 550.0).into()),
    ];
    let patches = [HeightMap::new(1, 1, vec![4.0]), HeightMap::from_metres(1, 1, vec![2200.0])];
    let mut all = Vec::new();
    for (map, patch) in
        [0, 1, 2, 3].map(|at| (maps[at / 2].clone().unwrap(), patches[at % 2].clone().unwrap()))
    {
        let classic =
            ClimateGrid::generate(&map, 1, &Default::default(), &Default::default()).unwrap();
        all.push([classic, simulate(&map, Default::default())].map(|mut climate| {
            let mut map = map.clone();
            climate.terraform(&mut map, [1, 0], &patch).unwrap();
            assert_eq!(map.level(1, 0), Some(if map.is_in_metres() { 2200.0 } else { 4.0 }));
            Save::capture(&calendar(8.0, 0.1), &climate)
                .unwrap()
                .restore(Some(&map))
                .unwrap()
                .1
                .checksum()
        }));
    }
    assert_eq!(all, [all[0]; 4]);
}

#[test]
fn a_map_that_is_too_high_or_too_low_is_refused_and_the_error_names_from_metres() {
    let (usual, one) =
        (SimulationOptions::default(), |level| HeightMap::new(1, 1, vec![level]).unwrap());
    let summit = |metres| HeightMap::from_metres(1, 1, vec![metres]).unwrap();
    let basin = one(-8.0).with_surfaces(vec![Surface::Land]).unwrap();
    for (map, level) in [
        (one(800.0), 550.0),
        (one(16.4), 550.0),
        (one(130.0), 100.0),
        (summit(12_300.0), 550.0),
        (basin, 550.0),
    ] {
        let error = ClimateGrid::simulate(&map, &usual.with_level_metres(level)).unwrap_err();
        assert!(error.kind() == "Misread" && error.to_string().contains("from_metres"), "{error}");
    }
    for (map, level) in
        [(one(16.3), 550.0), (one(120.0), 100.0), (summit(12_000.0), 550.0), (one(-900.0), 550.0)]
    {
        assert!(ClimateGrid::simulate(&map, &usual.with_level_metres(level)).is_ok());
    }

    let (mut map, mut climate) = (summit(100.0), simulate(&summit(100.0), usual));
    assert_eq!(climate.terraform(&mut map, [0, 0], &one(800.0)).unwrap_err().kind(), "Misread");
    let save = Save::capture(&calendar(8.0, 0.0), &climate).unwrap();
    assert_eq!(save.restore_onto(&one(800.0)).unwrap_err().kind(), "Misread");
    assert_eq!((climate.version(), map.level(0, 0)), (0, Some(100.0)));
}

#[test]
fn hex_worlds_hemispheres_are_refused_with_a_plain_way_to_give_latitudes() {
    for (hemisphere, rows) in
        [(Hemisphere::South, "90° to 0° north"), (Hemisphere::North, "0° to 90° north")]
    {
        let options = SimulationOptions::default().with_hemisphere(hemisphere);
        let message = ClimateGrid::simulate(&shores(2, 2), &options).unwrap_err().to_string();
        assert!(message.contains(rows) && message.contains("with_latitude"), "{message}");
    }
}
