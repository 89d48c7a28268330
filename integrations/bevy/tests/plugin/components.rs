//! Climates, influences and splatmaps on entities.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_frostline::frostline::{
    Climate, HeightMap, Influence, Layout, Region, SplatmapData, SplatmapOptions,
};
use bevy_frostline::{ClimateFactory, ClimateInfluence, ClimateSplatmaps};

use crate::resource::{load_map, snow};
use crate::support::*;

fn regions(app: &App, entity: Entity) -> Vec<Region> {
    let influences = area(app, entity).read().influences();
    influences.iter().map(|(_, influence)| influence.region).collect()
}

fn disc(col: i32, row: i32, radius: f32) -> Region {
    Region::Disc { col, row, radius }
}

#[test]
fn each_of_many_climates_equals_its_twin_on_the_cpu_and_takes_its_images_away() {
    let (_turn, mut app) = (turn(), plain_app());
    let mut twins = [classic(), simulated(), simulated()];
    let entities = twins.clone().map(|grid| {
        let climate = create(&app, grid);
        app.world_mut().spawn(climate).id()
    });
    for _ in 0..10 {
        app.update();
        let (seasons, dt) = (
            app.world().resource::<bevy_frostline::Seasons>(),
            app.world().resource::<Time>().delta(),
        );
        twins.iter_mut().for_each(|twin| seasons.apply_eased(twin, dt));
    }
    for (entity, twin) in entities.into_iter().zip(&twins) {
        area(&app, entity).write().sync().unwrap();
        assert_eq!(area(&app, entity).read().mirror().checksum(), twin.checksum());
        assert!(bytes_of(&app, &area(&app, entity).image()).unwrap() == twin.raw_data());
    }

    let images = entities.map(|entity| area(&app, entity).image());
    app.world_mut().despawn(entities[1]);
    app.update();
    assert_eq!(images.map(|image| bytes_of(&app, &image).is_some()), [true, false, true]);
}

#[test]
fn an_influence_follows_its_entity_from_tile_to_tile_and_goes_with_it() {
    let (_turn, mut app) = (turn(), plain_app());
    let tiles = [0.0, 32.0].map(|x| {
        let tile = create(&app, simulated()).with_layout(Layout::Square { size: 2.0 });
        app.world_mut().spawn((tile, Transform::from_xyz(x, 0.0, 0.0))).id()
    });
    let carrier = app.world_mut().spawn(Transform::from_xyz(8.0, 50.0, 8.0)).id();
    let torch = (ClimateInfluence::campfire(6.0), Transform::from_xyz(1.0, 0.0, 1.0));
    app.world_mut().spawn((torch, ChildOf(carrier)));
    app.update();
    assert_eq!(tiles.map(|tile| regions(&app, tile)), [vec![disc(4, 4, 3.0)], vec![]]);
    seasons(&mut app).advance_days(0.5).unwrap();
    run_until(&mut app, |app| {
        [4, 12].map(|col| area(app, tiles[0]).read().snow_depth(col, 4)) == [0.0, 1.0]
    });

    app.world_mut().get_mut::<Transform>(carrier).unwrap().translation.x = 30.0;
    app.update();
    assert_eq!(tiles.map(|tile| regions(&app, tile)), [[disc(15, 4, 3.0)], [disc(-1, 4, 3.0)]]);

    app.world_mut().despawn(carrier);
    app.update();
    assert_eq!(tiles.map(|tile| regions(&app, tile)), [[], []]);
}

#[test]
fn an_influence_finds_its_cell_on_hexes_that_are_moved_turned_and_scaled() {
    let (_turn, mut app) = (turn(), plain_app());
    let hexes = Layout::Hex { radius: 2.0 };
    let climate = create(&app, simulated()).with_layout(hexes);
    let climate = app.world_mut().spawn(climate).id();
    let place = Transform::from_xyz(-70.0, 4.0, 9.0)
        .with_rotation(Quat::from_rotation_y(FRAC_PI_2))
        .with_scale(Vec3::splat(3.0));
    let [x, z] = hexes.center(5, 7);
    let point = place.transform_point(Vec3::new(x, 0.0, z));
    app.world_mut()
        .spawn((ClimateInfluence::new(12.0 * 3f32.sqrt()), Transform::from_translation(point)));
    app.update();

    app.world_mut().entity_mut(climate).insert(place);
    app.update();
    assert_eq!(area(&app, climate).cell_at(point), (5, 7));
    let found = regions(&app, climate);
    assert!(
        matches!(found[..], [Region::HexDisc { col: 5, row: 7, radius }] if (radius - 2.0).abs() < 1e-4),
        "{found:?}"
    );
}

#[test]
fn a_blizzard_on_an_entity_is_the_librarys() {
    let (_turn, mut app) = (turn(), plain_app());
    let climate = create(&app, simulated());
    let climate = app.world_mut().spawn(climate).id();
    app.world_mut().spawn(ClimateInfluence::blizzard(5.0));
    app.update();
    assert_eq!(area(&app, climate).read().influences()[0].1, Influence::blizzard(disc(0, 0, 5.0)));
}

#[test]
fn a_load_keeps_the_games_own_influences_and_only_the_living_entities() {
    let (_turn, mut app) = (turn(), plain_app());
    let climate = create(&app, simulated());
    climate.write().set_influence(1, Influence::new(disc(1, 1, 1.0))).unwrap();
    let climate = app.world_mut().spawn(climate).id();
    let fire = |at: f32| (ClimateInfluence::new(1.0), Transform::from_xyz(at, 0.0, at));
    let old = app.world_mut().spawn(fire(2.0)).id();
    app.update();
    area(&app, climate).write().sync().unwrap();
    let saved = area(&app, climate).read().mirror().clone();

    app.world_mut().spawn(fire(3.0));
    app.world_mut()
        .spawn((ClimateInfluence::new(1.0).with_celsius(f32::NAN), Transform::default()));
    app.world_mut().entity_mut(old).remove::<ClimateInfluence>();
    app.update();
    area(&app, climate).write().replace(saved).unwrap();
    app.update();
    assert_eq!(regions(&app, climate), [disc(1, 1, 1.0), disc(3, 3, 1.0)]);
}

#[test]
fn splatmaps_follow_the_snow_their_authored_maps_and_a_new_device() {
    let (_turn, mut app) = (turn(), plain_app());
    let climate = load_map(&mut app);
    let shore = (0..65 * 40).map(|at| if at % 65 < 20 { -1.0 } else { 1.0 });
    let shore = HeightMap::new(65, 40, shore.collect()).unwrap();
    let options = SplatmapOptions::default().with_bare_water(&shore);
    let mut authored = [SplatmapData::solid_layer0(), SplatmapData::empty()];
    let factory = app.world().resource::<ClimateFactory>();
    let splatmaps = factory.create_splatmaps(authored.clone(), [32, 32], 5, &options).unwrap();
    let (images, entity) = (splatmaps.images(), app.world_mut().spawn(splatmaps).id());
    let assert_follows = |app: &mut App, authored: &[SplatmapData; 2]| {
        app.update();
        climate.write().sync().unwrap();
        let twin =
            SplatmapData::with_snow_and_options(authored, &*climate.read(), [32, 32], 5, &options);
        assert!(
            images
                .iter()
                .zip(twin.unwrap())
                .all(|(image, twin)| bytes_of(app, image).unwrap() == twin.rgba())
        );
    };
    run_until(&mut app, |app| snow(app) == [1.0, 0.0]);
    assert_follows(&mut app, &authored);

    authored[0] = SplatmapData::new(vec![0, 100, 155, 0], [1, 1]);
    app.world_mut().get_mut::<ClimateSplatmaps>(entity).unwrap().authored = authored.clone();
    assert_follows(&mut app, &authored);
    lose_the_device(&mut app);
    assert_follows(&mut app, &authored);
}
