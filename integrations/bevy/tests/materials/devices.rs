//! Devices with the limits of the web.

use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::prelude::*;
use bevy::render::settings::{WgpuLimits, WgpuSettings, WgpuSettingsPriority};
use bevy_frostline::ClimateArea;
use bevy_frostline::frostline::{ClimateGrid, HeightMap, Scope, SeasonOptions};

use crate::studio::*;
use crate::support::*;

fn studio(
    priority: WgpuSettingsPriority,
    limits: WgpuLimits,
    make: fn(&App) -> ClimateArea,
) -> Studio {
    let mut studio = Studio::on(WgpuSettings { priority, limits, ..default() }, make);
    let light =
        EnvironmentMapLight::solid_color(&mut studio.app.world_mut().resource_mut(), Color::WHITE);
    studio.give(studio.camera, (light, DepthPrepass));
    studio.plant();
    studio
}

#[test]
fn webgpus_sixteen_textures_leave_room_for_an_environment_map_and_every_prepass() {
    let _turn = turn();
    let mut studio = studio(WgpuSettingsPriority::WebGPU, default(), lakeside);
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

#[test]
fn with_no_compute_shaders_the_cpu_turns_the_year() {
    let _turn = turn();
    let mut studio =
        studio(WgpuSettingsPriority::WebGL2, WgpuLimits::downlevel_webgl2_defaults(), lakeside);
    seasons(&mut studio.app).set_phase(0.4).unwrap();
    studio.app.update();
    assert_looks(studio.spell(0.8, clear(24.0)), ["green", "green", "blue"]);
    assert_looks(studio.winter(), ["white", "lit red", "white"]);
    assert_eq!(studio.area().read().traffic().dispatches, 0);
}
