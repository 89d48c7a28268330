//! Terraforming, under both models.

use frostline::{Climate, ClimateGrid, Error, HeightMap, Save, SimulationOptions, Surface};

use super::{WATER, winters};
use crate::simulation::{cells, on_both_engines, simulate};
use crate::support::{at_phase, map_of, shores};

#[test]
fn terraforming_gives_what_a_new_climate_has_and_a_save_takes_the_new_map() {
    type Maker = fn(&HeightMap) -> ClimateGrid;
    let makers: [Maker; 2] = [
        |map| ClimateGrid::generate(map, 3, &Default::default(), &Default::default()).unwrap(),
        |map| simulate(map, SimulationOptions::default()),
    ];
    for (make, seasons) in makers.map(|make| (make, at_phase(0.0))) {
        let (old, patch) = (
            shores(60, 30),
            map_of(20, 9, |col, row| (col as f32 - 3.0) * (row as f32 + 1.0) / 20.0),
        );
        let (mut map, mut climate) = (old.clone(), make(&old));
        seasons.apply(&mut climate);
        climate.terraform(&mut map, [45, 4], &patch).unwrap();
        // A game may well keep heights of its own, and make the map again from those.
        let map = HeightMap::new(60, 30, map.levels().to_vec()).unwrap();
        let fresh = make(&map);
        assert_eq!(climate.resurvey(&map).is_ok(), fresh.simulation_options().is_some());
        for (col, row) in cells(&fresh) {
            assert_eq!(climate.temperature(col, row), fresh.temperature(col, row));
            assert_eq!(climate.moisture(col, row) == 1.0, map.level(col, row) < Some(0.0));
            assert_eq!(
                climate.normals(col, row).map(|normals| normals.celsius),
                fresh.normals(col, row).map(|normals| normals.celsius)
            );
        }
        let save = Save::capture(&seasons, &climate).unwrap();
        assert_eq!(save.restore(Some(&map)).unwrap().1.checksum(), climate.checksum());
        assert_eq!(save.restore(Some(&old)).unwrap_err(), Error::WrongMap);
        let standalone = Save::capture_standalone(&seasons, &climate).unwrap();
        assert!(
            !standalone.needs_map()
                && standalone.restore(None).unwrap().1.checksum() == climate.checksum()
        );
    }
}

fn both_models(map: &HeightMap) -> [ClimateGrid; 2] {
    let classic = ClimateGrid::generate(map, 3, &Default::default(), &Default::default());
    [classic.unwrap(), simulate(map, Default::default())]
}

fn assert_restores(climate: &ClimateGrid, map: &HeightMap) {
    let save = Save::capture(&at_phase(0.0), climate).unwrap();
    assert_eq!(save.restore(Some(map)).unwrap().1.checksum(), climate.checksum());
}

#[test]
fn terraforming_refuses_a_map_that_is_out_of_step_and_changes_nothing() {
    let (old, hill, seasons) = (shores(16, 16), map_of(2, 2, |_, _| 9.0), at_phase(0.0));
    for made in both_models(&old) {
        let load = |save: Save| Save::from_bytes(&save.to_bytes())?.restore(Some(&old));
        let [loaded, standalone] = [Save::capture, Save::capture_standalone]
            .map(|capture| capture(&seasons, &made).and_then(load).unwrap().1);
        for undo in [made, loaded, standalone] {
            let (mut map, mut climate) = (old.clone(), undo.clone());
            climate.terraform(&mut map, [3, 7], &hill).unwrap();
            assert_eq!(climate.terraform(&mut old.clone(), [9, 9], &hill), Err(Error::WrongMap));
            climate.replace(undo).unwrap();

            let before = (climate.version(), climate.checksum());
            for wrong in [map.clone(), map_of(16, 16, |_, _| 7.0)] {
                let mut given = wrong.clone();
                assert_eq!(climate.terraform(&mut given, [9, 9], &hill), Err(Error::WrongMap));
                assert!(given == wrong && (climate.version(), climate.checksum()) == before);
            }
            // A patch that covers the difference brings the two together again.
            climate.terraform(&mut map, [2, 6], &old.tile([2, 6], [4, 4]).unwrap()).unwrap();
            climate.terraform(&mut map, [9, 9], &hill).unwrap();
            assert_restores(&climate, &map);
        }
    }
}

#[test]
fn the_whole_map_as_a_patch_makes_up_for_lost_patches() {
    let (old, hill) = (shores(16, 16), map_of(2, 2, |_, _| 9.0));
    for mut climate in both_models(&old) {
        let (mut map, mut lost) = (old.clone(), climate.clone());
        for origin in [[3, 7], [11, 2]] {
            lost.terraform(&mut map, origin, &hill).unwrap();
        }
        climate.terraform(&mut map.clone(), [0, 0], &map).unwrap();
        assert_eq!(climate.checksum(), lost.checksum());
        climate.terraform(&mut map, [9, 9], &hill).unwrap();
        assert_restores(&climate, &map);
    }
}

#[test]
fn terraforming_takes_a_shared_map_and_one_that_has_the_patch_already() {
    let mut map = shores(16, 16);
    let [mut shared, mut apart] = [(); 2].map(|()| both_models(&map));
    for climates in [&mut shared, &mut apart] {
        climates[0].set_temperature_in([0, 8], [2, 2], &[0.1; 4]).unwrap();
    }
    for at in 0..6 {
        let (origin, patch) = ([2 * at, 7], map_of(3, 2, |_, _| 2.0 * at as f32 - 1.0));
        for (shared, apart) in shared.iter_mut().zip(&mut apart) {
            shared.terraform(&mut map, origin, &patch).unwrap();
            let mut again = HeightMap::new(16, 16, map.levels().to_vec()).unwrap();
            apart.terraform(&mut again, origin, &patch).unwrap();
            assert_eq!(shared.checksum(), apart.checksum());
            assert_restores(shared, &map);
        }
    }
}

#[test]
fn a_channel_from_the_sea_is_sea_and_a_pond_beside_it_is_a_lake() {
    let mut map = map_of(20, 20, |col, _| if col < 3 { -1.0 } else { 1.0 });
    let mut climate = simulate(&map, Default::default());
    climate
        .terraform(
            &mut map,
            [3, 5],
            &map_of(8, 3, |col, row| if row == 0 || (col, row) == (6, 2) { -1.0 } else { 1.0 }),
        )
        .unwrap();
    assert_eq!(
        [(10, 5), (9, 7)].map(|(col, row)| climate.normals(col, row).unwrap().surface),
        [Surface::Sea, Surface::Lake]
    );
}

#[test]
fn a_map_made_again_from_bare_levels_takes_no_surface_from_the_climate() {
    let surfaces =
        (0..256).map(|at| [Surface::Land, Surface::Lake, Surface::Sea][at % 7 % 3]).collect();
    let (levels, seasons) = (shores(16, 16), at_phase(0.0));
    let map = levels.clone().with_surfaces(surfaces).unwrap();
    for (col, row) in (0..16).map(|at| (at * 5 % 16, at)) {
        let patch = map_of(2, 1, |_, _| 1.5);
        let [(_, full), (bare, restored)] = [&map, &levels].map(|own| {
            let (mut own, mut climate) = (own.clone(), simulate(&map, Default::default()));
            climate.terraform(&mut own, [col, row], &patch).unwrap();
            (own, climate)
        });
        assert_eq!(full.checksum(), restored.checksum());
        assert_eq!(
            Save::capture(&seasons, &restored).unwrap().restore(Some(&bare)).unwrap().1.checksum(),
            full.checksum()
        );
    }
}

#[test]
fn a_tile_restores_after_the_world_beside_it_has_changed() {
    let (mut world, seasons) = (shores(32, 32), at_phase(0.0));
    let tile = simulate(&world.tile([0, 16], [32, 16]).unwrap(), Default::default());
    simulate(&world, Default::default())
        .terraform(&mut world, [0, 8], &map_of(32, 8, |_, _| 9.0))
        .unwrap();
    let restored = Save::capture(&seasons, &tile)
        .unwrap()
        .restore(Some(&world.tile([0, 16], [32, 16]).unwrap()));
    assert_eq!(restored.unwrap().1.checksum(), tile.checksum());
}

#[test]
fn a_pond_dug_in_winter_starts_open_and_a_raised_tarn_stays_a_lake() {
    let [_, (_, mut climate)] = winters();
    climate
        .terraform(
            &mut map_of(32, 16, |_, _| 3.0),
            [4, 9],
            &map_of(1, 2, |_, row| [-1.0, 3.5][row as usize]),
        )
        .unwrap();
    let [pond, tarn] = [9, 10]
        .map(|row| (climate.normals(4, row).unwrap().surface, climate.is_frozen(4, row, WATER)));
    assert_eq!([pond, tarn], [(Surface::Lake, false), (Surface::Lake, true)]);
    assert_eq!((climate.conditions(4, 9).unwrap().ice_cm, climate.snow_depth(4, 9)), (0.0, 0.0));
}

#[test]
fn water_across_a_seam_is_one_body_and_the_seam_is_no_edge() {
    let surface = |wraps: bool, reach: u32| {
        let map = map_of(40, 20, |col, row| {
            if (col < 2 || col >= 40 - reach) && (3..13).contains(&row) { -1.0 } else { 1.0 }
        });
        let options = SimulationOptions::default().with_cell_metres(Some(60_000.0));
        simulate(&map.with_wrap(wraps), options).normals(0, 5).unwrap().surface
    };
    assert_eq!(
        [surface(false, 2), surface(true, 2), surface(true, 9)],
        [Surface::Sea, Surface::Lake, Surface::Sea]
    );
}

#[test]
fn water_at_level_0_stays_water_in_the_climate_as_in_the_map() {
    on_both_engines(|engine| {
        let surfaces = vec![Surface::Lake, Surface::Sea, Surface::Lake, Surface::Land];
        let start = HeightMap::from_metres(4, 1, vec![0.0, 0.0, -3.0, -1e-4])
            .unwrap()
            .with_surfaces(surfaces)
            .unwrap();
        for heights in [[0.0, 0.0, -3.0, -1e-4], [2.0, -2.0, 0.0, -5.0], [-1.0, 1.0, -1.0, 0.0]] {
            let (mut map, climate) =
                (start.clone(), &mut *engine(simulate(&start, Default::default())));
            climate
                .terraform(&mut map, [0, 0], &HeightMap::from_metres(4, 1, heights.into()).unwrap())
                .unwrap();
            climate.sync().unwrap();
            let fresh = simulate(&map, Default::default());
            assert_eq!(
                [0, 1, 2, 3].map(|col| climate.surface(col, 0)),
                [0, 1, 2, 3].map(|col| fresh.surface(col, 0))
            );
            assert_eq!(
                [0, 1].map(|col| climate.surface(col, 0).unwrap()),
                [Surface::Lake, Surface::Sea]
            );
        }
    });
}

#[test]
fn tiles_that_are_each_given_a_patch_stay_like_the_whole_map() {
    let coast =
        map_of(24, 24, |col, row| if row < 3 { -1.0 } else { 2.0 + 0.01 * (col * row % 7) as f32 });
    let hill = map_of(9, 5, |col, row| 2.5 + 0.05 * (col + 3 * row) as f32);
    let (channel, pond) = (map_of(2, 15, |_, _| -1.0), map_of(3, 3, |_, _| -1.0));
    // Across both borders, just above one, just below it, from the sea into the next tile, and at the world's edge.
    let patches = [
        ([8, 10], &hill),
        ([1, 7], &hill),
        ([14, 12], &hill),
        ([4, 2], &channel),
        ([21, 18], &pond),
    ];
    on_both_engines(|engine| {
        let (mut world, mut whole) = (coast.clone(), simulate(&coast, Default::default()));
        let mut tiles = [[0, 0], [12, 0], [0, 12], [12, 12]].map(|origin| {
            let map = coast.tile(origin, [12, 12]).unwrap();
            (origin.map(|at| at as i32), engine(simulate(&map, Default::default())), map)
        });
        for ([col, row], patch) in patches {
            whole.terraform(&mut world, [col, row], patch).unwrap();
            for ([left, top], tile, map) in &mut tiles {
                tile.terraform(map, [col - *left, row - *top], patch).unwrap();
            }
        }
        at_phase(0.2).apply(&mut whole);
        for ([left, top], tile, map) in &mut tiles {
            let mut again = simulate(map, Default::default());
            at_phase(0.2).apply(&mut **tile);
            at_phase(0.2).apply(&mut again);
            tile.sync().unwrap();
            assert_eq!(tile.grid().checksum(), again.checksum());
            for (col, row) in cells(&again) {
                assert_eq!(
                    tile.conditions(col, row),
                    whole.conditions(col + *left, row + *top),
                    "{col} {row}"
                );
            }
        }
    });
}
