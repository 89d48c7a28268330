//! A valley through the year. A boat sails its lake in summer, and a sledge crosses the ice in winter.
//!
//! Space pauses, the arrow keys move the year, F lights the fire or puts it out, and S sends a storm up the valley.

mod props;
mod scene;
mod terrain;

use bevy::prelude::*;
use bevy_frostline::frostline::{
    Climate, ClimateGrid, SeasonCycle, SeasonOptions, SimulationOptions,
};
use bevy_frostline::{ClimateArea, ClimateFactory, ClimateInfluence, FrostlinePlugin, Seasons};

/// It travels on the lake while the ice under it is this many cm thick.
#[derive(Component)]
struct Craft {
    ice_cm: std::ops::RangeInclusive<f32>,
    travelled: f32,
}

#[derive(Component)]
struct Campfire;

#[derive(Component)]
struct Storm;

fn main() -> Result {
    let year = SeasonOptions::default().with_day_length(30.0).with_phase(0.42);
    App::new()
        .add_plugins((DefaultPlugins, FrostlinePlugin))
        .insert_resource(Seasons(SeasonCycle::new(year)?))
        .add_systems(Startup, (make_the_climate, scene::spawn).chain())
        .add_systems(Update, (steer_the_year, tend_the_fire, travel, blow, show_the_weather))
        .run();
    Ok(())
}

fn make_the_climate(mut commands: Commands, factory: Res<ClimateFactory>) -> Result {
    let place = SimulationOptions::default().with_latitude(52.0).with_precipitation_scale(1.3);
    let place = place.with_cell_metres(Some(terrain::UNIT_METRES.into()));
    let mut grid = ClimateGrid::simulate(&terrain::height_map()?, &place)?;
    // The valley's own streams are too small to see from here, so a river comes in from beyond the mountains.
    grid.set_inflow(terrain::SOURCE.x as i32, terrain::SOURCE.y as i32, 150.0, 150.0)?;
    commands.spawn(factory.create(grid)?);
    let storm = ClimateInfluence::new(90.0).with_precipitation_mm_per_day(50.0);
    commands.spawn((Storm, storm, Transform::from_xyz(terrain::LAKE.x, 0.0, 500.0)));
    Ok(())
}

fn steer_the_year(
    keys: Res<ButtonInput<KeyCode>>,
    mut seasons: ResMut<Seasons>,
    area: Single<&ClimateArea>,
) -> Result {
    let paused = seasons.is_paused() != keys.just_pressed(KeyCode::Space);
    seasons.set_paused(paused);
    let [back, on] = [KeyCode::ArrowLeft, KeyCode::ArrowRight].map(|key| keys.just_pressed(key));
    let month = seasons.options().days_per_year / 12.0;
    seasons.advance_days(month * (f64::from(on) - f64::from(back)))?;
    if back {
        // Snow cannot unfall, so this shows a typical day of that month.
        seasons.settle(&mut *area.write());
    }
    Ok(())
}

fn tend_the_fire(
    keys: Res<ButtonInput<KeyCode>>,
    fire: Single<(&mut ClimateInfluence, &mut Visibility), With<Campfire>>,
) {
    let (mut warmth, mut flame) = fire.into_inner();
    if keys.just_pressed(KeyCode::KeyF) {
        flame.toggle_inherited_hidden();
    }
    warmth.celsius = if *flame == Visibility::Hidden { 0.0 } else { 35.0 };
}

/// The storm passes about once in three days.
fn blow(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut storm: Single<&mut Transform, With<Storm>>,
) {
    let z = if keys.just_pressed(KeyCode::KeyS) { 310.0 } else { storm.translation.z };
    storm.translation.z = (z - 10.0 * time.delta_secs() + 100.0).rem_euclid(900.0) - 100.0;
}

/// Gameplay reads the same ice that the water's material draws.
fn travel(
    crafts: Query<(&mut Craft, &mut Transform, &mut Visibility)>,
    area: Single<&ClimateArea>,
    time: Res<Time>,
) {
    let round_the_lake = |angle: f32| {
        let at = terrain::LAKE + Vec2::from_angle(angle) * Vec2::new(15.0, 11.0);
        Vec3::new(at.x, 0.0, at.y)
    };
    for (mut craft, mut transform, mut visibility) in crafts {
        craft.travelled += 0.06 * time.delta_secs();
        *transform = Transform::from_translation(round_the_lake(craft.travelled))
            .looking_at(round_the_lake(craft.travelled + 0.01), Vec3::Y);
        let (col, row) = area.cell_at(transform.translation);
        let here = area.read().conditions(col, row);
        let is_safe = here.is_some_and(|here| craft.ice_cm.contains(&here.ice_cm));
        *visibility = if is_safe { Visibility::Inherited } else { Visibility::Hidden };
    }
}

fn show_the_weather(
    area: Single<&ClimateArea>,
    seasons: Res<Seasons>,
    mut window: Single<&mut Window>,
) {
    let (col, row) = area.cell_at(Vec3::new(terrain::LAKE.x, 0.0, terrain::LAKE.y));
    let Some(here) = area.read().conditions(col, row) else { return };
    let (now, celsius, ice) = (seasons.evaluate(), here.celsius, here.ice_cm);
    window.title = format!("{now}: {celsius:.0} °C, and {ice:.0} cm of ice");
}
