//! The materials beside Bevy's other features: coverage, sorted transparency and lamps.

use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::prepass::{DepthPrepass, NormalPrepass};
use bevy::prelude::*;
use bevy_frostline::frostline::Weather;

use crate::studio::*;
use crate::support::*;

fn red_floor(studio: &mut Studio, col: f32) {
    studio.strip(col, 0.0, |area| {
        let mut floor = area.ground(Color::linear_rgb(0.8, 0.0, 0.0));
        (floor.extension.snow, floor.extension.mud) = (0.0, 0.0);
        floor
    });
}

#[test]
fn fallen_leaves_write_no_depth_under_alpha_to_coverage() {
    let _turn = turn();
    let mut studio = Studio::new(lakeside);
    for col in [0.0, 6.0, 12.0] {
        red_floor(&mut studio, col);
    }
    studio.strip(6.0, 2.0, |area| {
        area.foliage(StandardMaterial { alpha_mode: AlphaMode::AlphaToCoverage, ..GREEN.into() })
    });
    studio.give(studio.camera, (Msaa::Sample4, DepthPrepass));
    seasons(&mut studio.app).set_phase(0.4).unwrap();
    studio.app.update();
    assert_eq!(name(studio.spell(0.8, clear(24.0))[1]), "green");
    assert_looks(studio.winter(), ["lit red"; 3]);
    studio.give(studio.camera, NormalPrepass);
    assert_looks(studio.look(8), ["lit red"; 3]);
}

#[test]
fn every_blend_shows_what_is_behind_it_under_order_independent_transparency() {
    let _turn = turn();
    let mut studio = Studio::new(lakeside);
    studio.give(studio.sun, DirectionalLight { illuminance: 2500.0, ..default() });
    for (col, alpha_mode) in
        [(0.0, AlphaMode::Blend), (6.0, AlphaMode::Premultiplied), (12.0, AlphaMode::Add)]
    {
        red_floor(&mut studio, col);
        studio.strip(col, 1.0, |area| {
            let mut glass = area.ground(StandardMaterial {
                alpha_mode,
                ..Color::linear_rgba(0.0, 0.0, 0.3, 0.3).into()
            });
            (glass.extension.snow, glass.extension.mud) = (0.0, 0.0);
            glass
        });
    }
    let plain = studio.spell(0.0, clear(10.0));
    studio.give(studio.camera, OrderIndependentTransparencySettings::default());
    let sorted = studio.look(8);
    let is_near =
        plain.as_flattened().iter().zip(sorted.as_flattened()).all(|(a, b)| a.abs_diff(*b) < 6);
    assert!(
        is_near && sorted.iter().all(|[red, _, blue]| *red > 150 && *blue > 50),
        "{sorted:?}, but {plain:?} unsorted"
    );
}

#[test]
fn clouds_dim_the_sun_and_not_a_lamp() {
    let _turn = turn();
    let mut studio = Studio::new(lakeside);
    studio.app.insert_resource(GlobalAmbientLight::NONE);
    for (col, clearcoat) in [(0.0, 0.0), (6.0, 1.0), (12.0, 0.0)] {
        studio.strip(col, 0.0, |area| {
            area.ground(StandardMaterial { clearcoat, ..Color::WHITE.into() })
        });
    }
    // The sun is red and the lamp is blue.
    studio.give(
        studio.sun,
        DirectionalLight {
            color: LinearRgba::RED.into(),
            illuminance: 2500.0,
            shadow_maps_enabled: true,
            ..default()
        },
    );
    let lamp =
        PointLight { color: LinearRgba::BLUE.into(), intensity: 4e6, range: 90.0, ..default() };
    studio
        .app
        .world_mut()
        .spawn((lamp, Transform::from_translation(CORNER + Vec3::new(8.0, 12.0, 8.0))));
    let [sunny, dull] =
        [0.0, 1.0].map(|cloud| studio.spell(0.0, Weather::new(10.0, 0.0).with_cloud(cloud)));
    for (sunny, dull) in sunny.into_iter().zip(dull) {
        let [bright, dim] =
            [sunny, dull].map(|[red, ..]| Color::srgb_u8(red, 0, 0).to_linear().red);
        assert!(
            (dim / bright - 0.35).abs() < 0.02 && sunny[2] == dull[2] && dull[2] > 80,
            "{sunny:?}, {dull:?}"
        );
    }
}
