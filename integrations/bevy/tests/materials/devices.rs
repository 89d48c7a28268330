//! A device with WebGPU's limits.

use bevy::core_pipeline::prepass::{MotionVectorPrepass, NormalPrepass};
use bevy::prelude::*;
use bevy::render::settings::WgpuSettingsPriority;
use bevy_frostline::frostline::{ClimateGrid, HeightMap, Scope, SeasonOptions};

use crate::studio::*;
use crate::support::*;

#[test]
fn webgpus_sixteen_textures_leave_room_for_an_environment_map_and_every_prepass() {
    let _turn = turn();
    let mut studio = Studio::limited(WgpuSettingsPriority::WebGPU, default());
    studio.give(studio.camera, (NormalPrepass, MotionVectorPrepass));
    assert_looks(studio.winter(), ["white", "lit red", "white"]);

    let classic =
        ClimateGrid::from_map(&HeightMap::new(16, 16, vec![0.0; 256]).unwrap(), &default());
    let area = create(&studio.app, classic.unwrap());
    let snap = SeasonOptions::default()
        .with_scope(Scope::Local)
        .with_accumulation_rate(99.0)
        .with_paused(true);
    seasons(&mut studio.app).set_options(snap).unwrap();
    seasons(&mut studio.app).set_phase(0.0).unwrap();
    studio.climate = studio.app.world_mut().spawn((area, Transform::from_translation(CORNER))).id();
    studio.strip(6.0, 3.0, |area| area.ground(GREEN));
    assert_looks(studio.look(8), ["white"; 3]);
}
