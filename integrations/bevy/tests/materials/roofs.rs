//! What is sheltered, and what shelters it.

use bevy::prelude::*;
use bevy_frostline::frostline::{Climate, ClimateGrid, HeightMap, Region, Scope, SeasonOptions};

use crate::studio::*;
use crate::support::*;

/// Three bare floors under shelter. The first has a roof, the second has a rug, and the third has a loft under its roof.
fn build(studio: &mut Studio) -> [Entity; 2] {
    for col in [0, 6, 12] {
        studio.strip(col as f32, 0.0, |area| area.ground(Color::linear_rgb(0.8, 0.0, 0.0)));
    }
    studio.look(8);
    for col in [0, 6, 12] {
        studio
            .area()
            .write()
            .set_shelter_in(Region::Rect { col, row: 2, width: 4, height: 12 }, 1.0);
    }
    studio.area().write().clear_seasonal();
    studio.give(studio.sun, DirectionalLight { illuminance: 2500.0, ..default() });
    let mut blue = |col, height| {
        studio.strip(col, height, |area| area.ground(Color::linear_rgb(0.0, 0.0, 0.8)))
    };
    let [roof, _, _, top] =
        [(0.0, 3.0), (6.0, 0.1), (12.0, 3.0), (12.0, 6.0)].map(|(col, height)| blue(col, height));
    [roof, top]
}

fn assert_only_roofs_are_white(studio: &mut Studio, roofs: [Entity; 2]) {
    assert_looks(studio.look(8), ["white", "blue", "white"]);
    for roof in roofs {
        studio.give(roof, Visibility::Hidden);
    }
    assert_looks(studio.look(8), ["lit red", "blue", "blue"]);
    studio.app.world_mut().despawn(roofs[1]);
    assert_looks(studio.look(8), ["lit red", "blue", "white"]);
}

#[test]
fn a_roof_has_the_snow_that_it_keeps_off_its_floor() {
    let _turn = turn();
    let mut studio = Studio::new(|app| create(app, simulated()));
    let roofs = build(&mut studio);
    studio.winter();
    assert_only_roofs_are_white(&mut studio, roofs);
}

#[test]
fn so_has_a_roof_under_classic() {
    let _turn = turn();
    let grid = ClimateGrid::from_map(&HeightMap::new(16, 16, vec![0.0; 256]).unwrap(), &default());
    let mut studio = Studio::new(|app| create(app, grid.unwrap()));
    let roofs = build(&mut studio);
    let snap = SeasonOptions::default().with_scope(Scope::Local).with_accumulation_rate(99.0);
    seasons(&mut studio.app).set_options(snap).unwrap();
    assert_only_roofs_are_white(&mut studio, roofs);
}
