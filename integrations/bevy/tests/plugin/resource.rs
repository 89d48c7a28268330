//! One map, as the `MapClimate` resource.

use bevy::prelude::*;
use bevy_frostline::frostline::Climate;
use bevy_frostline::{ClimateArea, MapClimate, Seasons, TurnTheYear};

use crate::support::{
    bytes_of, classic, create, pipelined_app, plain_app, run_until, seasons, turn,
};

pub fn load_map(app: &mut App) -> MapClimate {
    let climate = MapClimate::from(create(app, classic()));
    app.insert_resource(climate.clone());
    climate
}

/// In the north, and at the equator.
pub fn snow(app: &App) -> [f32; 2] {
    [8, 20].map(|row| app.world().resource::<MapClimate>().read().snow_depth(5, row))
}

pub fn stop_the_melt(app: &mut App) {
    let options = seasons(app).options().with_melt_rate(0.0);
    seasons(app).set_options(options).unwrap();
}

#[test]
fn gameplay_reads_winter_snow_and_its_own_edits_from_the_mirror() {
    let _turn = turn();
    for make in [plain_app, || pipelined_app(|_| ())] {
        let mut app = make();
        let climate = load_map(&mut app);
        run_until(&mut app, |app| snow(app) == [1.0, 0.0]);
        stop_the_melt(&mut app);
        climate.write().set_snow_depth(5, 20, 0.6);
        run_until(&mut app, |app| snow(app) == [1.0, 0.6]);
    }
}

#[test]
fn the_image_is_the_climates_texture_and_goes_when_another_map_comes() {
    let (_turn, mut app) = (turn(), plain_app());
    let first = load_map(&mut app);
    run_until(&mut app, |app| snow(app) == [1.0, 0.0]);
    first.write().sync().unwrap();
    assert!(bytes_of(&app, &first.image()).unwrap() == first.read().mirror().raw_data());

    let second = load_map(&mut app);
    app.update();
    assert_eq!([first, second].map(|map| bytes_of(&app, &map.image()).is_some()), [false, true]);
}

#[test]
fn a_game_that_holds_the_year_needs_no_clock() {
    let (_turn, mut app) = (turn(), plain_app());
    let climate = load_map(&mut app);
    app.configure_sets(PreUpdate, TurnTheYear.run_if(resource_exists::<Seasons>));
    app.world_mut().remove_resource::<Seasons>();
    climate.write().set_snow_depth(5, 20, 0.6);
    run_until(&mut app, |app| snow(app) == [0.0, 0.6]);
}

#[test]
fn a_climate_that_leaves_its_entity_for_the_resource_lies_at_the_origin() {
    let (_turn, mut app) = (turn(), plain_app());
    let climate = (create(&app, classic()), Transform::from_xyz(50.0, 0.0, 0.0));
    let entity = app.world_mut().spawn(climate).id();
    app.update();
    let area = app.world_mut().entity_mut(entity).take::<ClimateArea>().unwrap();
    assert_eq!(MapClimate::from(area).cell_at(Vec3::new(3.5, 0.0, 4.5)), (3, 4));
}
