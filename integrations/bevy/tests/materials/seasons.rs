//! A year on the three materials.

use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::prelude::*;
use bevy_frostline::ClimateArea;
use bevy_frostline::frostline::{
    Climate, ClimateGrid, HeightMap, Layout, Region, Scope, SeasonOptions, SimulationOptions,
    Weather,
};

use crate::studio::*;
use crate::support::*;

#[test]
fn the_simulation_gives_cloud_mud_autumn_snow_ice_and_bare_trees_also_on_a_new_device() {
    let _turn = turn();
    let mut studio = Studio::new(lakeside);
    studio.plant();
    seasons(&mut studio.app).set_phase(0.4).unwrap();
    studio.app.update();

    let dry = studio.spell(0.8, Weather::new(24.0, 0.0).with_cloud(0.0));
    assert_looks(dry, ["green", "green", "blue"]);
    let dull = studio.spell(0.0, Weather::new(24.0, 0.0).with_cloud(1.0));
    assert!(
        (0..3).all(|strip| dull[strip][1] + 10 < dry[strip][1]),
        "{dull:?} under cloud, {dry:?} in the sun"
    );
    studio.spell(0.3, Weather::new(20.0, 30.0));
    let wet = studio.spell(0.0, Weather::new(20.0, 0.0).with_cloud(0.0));
    assert!(wet[0][1] + 20 < dry[0][1] && wet[1] == dry[1], "{wet:?} after rain, {dry:?} before");
    let autumn = Weather::new(9.5, 0.0).with_cloud(0.0);
    studio.spell(0.0, autumn);
    let clock = seasons(&mut studio.app).clone();
    let gold = |days: &f64| {
        clock.forecast_conditions(&*studio.area().read(), 2, 8, *days).unwrap().autumn_leaves > 0.85
    };
    let days = (0..150).map(|at| 0.02 * f64::from(at)).find(gold).unwrap();
    assert_looks(studio.spell(days, autumn), ["dull", "gold", "blue"]);

    // The floor is lit only if the fallen crown has left the shadow, and seen only if it has left the prepass.
    assert_looks(studio.winter(), ["white", "lit red", "white"]);
    studio.give(studio.camera, (DepthPrepass, NormalPrepass, MotionVectorPrepass));
    assert_looks(studio.look(8), ["white", "lit red", "white"]);

    lose_the_device(&mut studio.app);
    assert_looks(studio.look(8), ["white", "lit red", "white"]);
}

#[test]
fn grass_is_parched_in_a_drought_and_a_river_runs_floods_and_freezes() {
    let _turn = turn();
    let metres =
        (0..256).map(|at| 50.0 - 0.001 * (at / 16) as f32 + 0.01 * ((at % 16) as f32 - 2.0).abs());
    let map = HeightMap::from_metres(16, 16, metres.collect()).unwrap();
    let options = SimulationOptions::default().with_cell_metres(Some(4.0));
    let mut studio = Studio::new(|app| create(app, ClimateGrid::simulate(&map, &options).unwrap()));
    for col in [0.0, 6.0, 12.0] {
        studio.strip(col, 0.0, |area| area.ground(GREEN));
    }
    seasons(&mut studio.app).set_phase(0.36).unwrap();
    studio.app.update();
    assert_eq!(name(studio.spell(0.2, clear(20.0))[1]), "green");
    // The bottom of the hollow is the last to dry.
    assert_looks(studio.spell(1.8, clear(32.0)), ["green", "dull", "straw"]);

    studio.area().write().set_inflow(2, 0, 1.0, 1.0).unwrap();
    let [river, _, bank] = studio.spell(0.1, clear(32.0));
    assert_eq!([river, bank].map(name), ["blue", "straw"], "{river:?}");
    studio.area().write().set_inflow(2, 0, 20.0, 1.0).unwrap();
    assert_looks(studio.spell(0.1, clear(32.0)), ["blue"; 3]);
    studio.area().write().set_inflow(2, 0, 1.0, 1.0).unwrap();
    assert_eq!(name(studio.spell(2.0, clear(-15.0))[0]), "white");
}

#[test]
fn classic_hexes_show_their_seasons_and_an_edit_where_it_was_made() {
    let _turn = turn();
    let grid = ClimateGrid::from_map(&HeightMap::new(10, 12, vec![0.0; 120]).unwrap(), &default());
    let hexes = Layout::Hex { radius: 1.0 };
    let mut studio = Studio::new(|app| create(app, grid.unwrap()).with_layout(hexes));
    studio.plant();
    let snap = SeasonOptions::default().with_scope(Scope::Local).with_accumulation_rate(99.0);
    seasons(&mut studio.app).set_options(snap).unwrap();
    assert_looks(studio.look(8), ["white", "lit red", "white"]);

    seasons(&mut studio.app).set_options(snap.with_melt_rate(0.0)).unwrap();
    seasons(&mut studio.app).set_phase(0.5).unwrap();
    studio.area().write().clear_seasonal();
    let (col, row) = studio.area().cell_at(CORNER + Vec3::new(2.5, 0.0, 12.5));
    studio.area().write().set_snow_in(Region::HexDisc { col, row, radius: 1.0 }, 1.0);
    assert_looks(studio.look(8), ["green", "green", "blue"]);
    assert_looks(studio.look(12), ["white", "green", "blue"]);

    // The materials still follow a climate that has been out of the world.
    let climate = studio.app.world_mut().entity_mut(studio.climate).take::<ClimateArea>().unwrap();
    studio.app.update();
    let moved = Transform::from_translation(CORNER - 4.0 * Vec3::Z);
    studio.climate = studio.app.world_mut().spawn((climate, moved)).id();
    assert_looks(studio.look(8), ["white", "green", "blue"]);
}
