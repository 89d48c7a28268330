//! A valley through the year, and a sled that crosses its lake only while it is frozen.
//!
//! Space pauses, and the arrow keys move the year.

mod scene;

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy_frostline::frostline::{
    Climate, ClimateGrid, Layout, Scope, SeasonCycle, SeasonOptions, WATER_FREEZE_POINT,
};
use bevy_frostline::{FrostlinePlugin, MapClimate, Seasons};

use scene::{SIDE, Surface, ground};

const WATER: Option<f32> = Some(WATER_FREEZE_POINT);
const SHORES: [f32; 2] = [32.0, 96.0];
const ROUTE: f32 = 72.0;
/// Cells a second.
const SPEED: f32 = 22.0;

/// `goal` is the shore that it is bound for.
#[derive(Component, Default)]
struct Sled {
    goal: usize,
    under_way: bool,
}

fn main() -> Result {
    let year = SeasonOptions::default()
        .with_scope(Scope::Local)
        .with_day_length(5.0)
        .with_local_variation(0.4);
    App::new()
        .add_plugins((DefaultPlugins, FrostlinePlugin, scene::plugin))
        .insert_resource(Seasons(SeasonCycle::new(year.with_local_amplitude(0.82))?))
        .add_systems(Startup, (load_map, scene::spawn, spawn_sled).chain())
        .add_systems(Update, (steer_the_year, drive, show_the_season))
        .run();
    Ok(())
}

fn load_map(
    mut commands: Commands,
    seasons: Res<Seasons>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    images: Res<Assets<Image>>,
) -> Result {
    let temperature = scene::temperature_options();
    let mut grid = ClimateGrid::from_map(&scene::height_map()?, &temperature)?;
    seasons.apply(&mut grid);
    commands.insert_resource(MapClimate::new(grid, &device, &queue, &images)?);
    Ok(())
}

fn spawn_sled(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let red =
        StandardMaterial { base_color: Color::srgb(0.85, 0.1, 0.08), unlit: true, ..default() };
    commands.spawn((
        Sled::default(),
        Mesh3d(meshes.add(Cuboid::new(3.5, 1.6, 1.8))),
        MeshMaterial3d(materials.add(red)),
        Transform::from_xyz(SHORES[1], 0.0, ROUTE),
    ));
}

/// The sled sets out only if the mirror has all its way frozen, and the forecast says it will hold.
fn drive(
    sled: Single<(&mut Sled, &mut Transform)>,
    climate: Res<MapClimate>,
    seasons: Res<Seasons>,
    time: Res<Time>,
) {
    let ((mut sled, mut transform), climate) = (sled.into_inner(), climate.read());
    let cell = |x: f32| Layout::Square { size: 1.0 }.cell_at([x, ROUTE]);
    let days = f64::from((SHORES[1] - SHORES[0]) / SPEED) / seasons.options().day_length;
    let open = |x: f32| ground(x, ROUTE) < 0.0 && !climate.is_frozen(cell(x).0, cell(x).1, WATER);
    let holds = |x: f32| {
        seasons
            .days_until_thawed(&*climate, cell(x).0, cell(x).1, WATER)
            .is_none_or(|left| left > days)
    };
    let mut lake = (0..SIDE).map(|col| col as f32 + 0.5).filter(|&x| ground(x, ROUTE) < 0.0);
    sled.under_way = sled.under_way || lake.all(|x| !open(x) && holds(x));

    let (x, goal) = (transform.translation.x, SHORES[sled.goal]);
    let next = x + (goal - x).clamp(-SPEED * time.delta_secs(), SPEED * time.delta_secs());
    if sled.under_way && !open(next) {
        transform.translation.x = next;
        if (goal - next).abs() < 0.01 {
            *sled = Sled { goal: 1 - sled.goal, under_way: false };
        }
    }
    transform.translation.y = ground(transform.translation.x, ROUTE).max(0.0) + 0.8;
}

fn steer_the_year(keys: Res<ButtonInput<KeyCode>>, mut seasons: ResMut<Seasons>) -> Result {
    let paused = seasons.is_paused() != keys.just_pressed(KeyCode::Space);
    seasons.set_paused(paused);
    let [back, on] =
        [KeyCode::ArrowLeft, KeyCode::ArrowRight].map(|key| f64::from(keys.just_pressed(key)));
    seasons.advance_days(0.5 * (on - back))?;
    Ok(())
}

fn show_the_season(
    climate: Res<MapClimate>,
    seasons: Res<Seasons>,
    mut surfaces: ResMut<Assets<Surface>>,
    mut window: Single<&mut Window>,
) {
    surfaces.iter_mut().for_each(|(_, surface)| surface.season = climate.season_uniform(&seasons));
    window.title = format!("frostline: {}", seasons.evaluate());
}
