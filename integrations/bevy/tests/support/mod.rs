//! What the tests share.
#![allow(dead_code, reason = "each test program uses a part")]

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy_frostline::frostline::{self, ClimateGrid, HeightMap};
use bevy_frostline::{ClimateArea, ClimateFactory, FrostlinePlugin, Seasons};

/// On GL two apps in one process must not run at once, so each test holds this.
pub fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn windowless() -> PluginGroupBuilder {
    let exit_condition = ExitCondition::DontExit;
    DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<bevy::winit::WinitPlugin>()
        .disable::<bevy::log::LogPlugin>()
}

/// An app at midwinter, whose frames last 0.1 s. `build` adds to it before it starts.
pub fn start(plugins: PluginGroupBuilder, build: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((plugins, FrostlinePlugin))
        .insert_resource(RenderErrorHandler(|error, _, _| panic!("{error:?}")))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    seasons(&mut app).set_phase(0.0).unwrap();
    build(&mut app);
    while app.plugins_state() == bevy::app::PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
    app
}

/// With no PBR, which Bevy cannot load on GL.
pub fn pipelined_app(build: impl FnOnce(&mut App)) -> App {
    start(windowless().disable::<bevy::pbr::PbrPlugin>(), build)
}

/// The same on one thread, so that a test can look into the render world.
pub fn plain_app() -> App {
    let plugins = windowless().disable::<bevy::pbr::PbrPlugin>();
    start(plugins.disable::<PipelinedRenderingPlugin>(), |_| ())
}

pub fn seasons(app: &mut App) -> Mut<'_, Seasons> {
    app.world_mut().resource_mut::<Seasons>()
}

/// From pole to pole.
pub fn classic() -> ClimateGrid {
    ClimateGrid::from_map(&HeightMap::new(65, 40, vec![1.0; 65 * 40]).unwrap(), &default()).unwrap()
}

/// 16 cells a side, high enough for deep snow in winter.
pub fn simulated() -> ClimateGrid {
    ClimateGrid::simulate(&HeightMap::new(16, 16, vec![3.0; 256]).unwrap(), &default()).unwrap()
}

#[track_caller]
pub fn run_until(app: &mut App, done: impl Fn(&App) -> bool) {
    let reached = (0..500).any(|_| {
        app.update();
        done(app)
    });
    assert!(reached, "it had not happened after 500 frames");
}

/// What a material that binds `image` would sample.
pub fn bytes_in(render: &World, image: &Handle<Image>) -> Option<Vec<u8>> {
    let texture = &render.resource::<RenderAssets<GpuImage>>().get(image)?.texture;
    let device = render.resource::<RenderDevice>().wgpu_device();
    Some(frostline::read_texture(device, render.resource::<RenderQueue>(), texture).unwrap())
}

pub fn bytes_of(app: &App, image: &Handle<Image>) -> Option<Vec<u8>> {
    bytes_in(app.sub_app(RenderApp).world(), image)
}

/// Destroys the device, and runs the app until Bevy draws on a new one.
pub fn lose_the_device(app: &mut App) {
    #[derive(Resource)]
    struct Restarted;

    app.insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::Recover(default())));
    app.sub_app_mut(RenderApp).add_systems(
        bevy::render::RenderStartup,
        |mut commands: Commands| {
            commands.insert_resource(Restarted);
        },
    );
    let device = app.world().resource::<RenderDevice>().wgpu_device();
    device.destroy();
    device.poll(frostline::wgpu::PollType::wait_indefinitely()).ok();
    run_until(app, |app| app.sub_app(RenderApp).world().contains_resource::<Restarted>());
    app.insert_resource(RenderErrorHandler(|error, _, _| panic!("{error:?}")));
}

pub fn create(app: &App, grid: ClimateGrid) -> ClimateArea {
    app.world().resource::<ClimateFactory>().create(grid).unwrap()
}

pub fn area(app: &App, entity: Entity) -> &ClimateArea {
    app.world().get(entity).unwrap()
}
