//! The plugin in a real Bevy app with no window.

use std::time::Duration;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy_frostline::frostline::{self, Climate, ClimateGrid, HeightMap};
use bevy_frostline::{FrostlinePlugin, MapClimate, Seasons};

/// The snow that gameplay last read in the north and at the equator.
#[derive(Resource, Default)]
struct Seen([f32; 2]);

fn winter_app(pipelined: bool) -> App {
    let window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let plugins = DefaultPlugins
        .set(window)
        .disable::<bevy::winit::WinitPlugin>()
        .disable::<bevy::log::LogPlugin>()
        .disable::<bevy::pbr::PbrPlugin>();
    let mut app = App::new();
    app.add_plugins((
        if pipelined { plugins } else { plugins.disable::<PipelinedRenderingPlugin>() },
        FrostlinePlugin,
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
    .init_resource::<Seen>()
    .add_systems(Startup, load_map)
    .add_systems(Update, |climate: Res<MapClimate>, mut seen: ResMut<Seen>| {
        seen.0 = [8, 20].map(|row| climate.read().snow_depth(5, row));
    });
    app.world_mut().resource_mut::<Seasons>().set_phase(0.0).unwrap();
    while app.plugins_state() == bevy::app::PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
    app
}

fn load_map(
    mut commands: Commands,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    images: Res<Assets<Image>>,
) {
    let grid =
        ClimateGrid::from_map(&HeightMap::new(65, 40, vec![1.0; 65 * 40]).unwrap(), &default())
            .unwrap();
    commands.insert_resource(MapClimate::new(grid, &device, &queue, &images).unwrap());
}

fn run_until(app: &mut App, done: impl Fn([f32; 2]) -> bool) {
    let reached = (0..1000).any(|_| {
        app.update();
        done(app.world().resource::<Seen>().0)
    });
    assert!(reached, "gameplay reads {:?}", app.world().resource::<Seen>().0);
}

// One test, because on GL two apps in one process must not run at once.
#[test]
fn gameplay_reads_winter_snow_and_its_own_edits_from_the_mirror() {
    for pipelined in [true, false] {
        let mut app = winter_app(pipelined);
        run_until(&mut app, |snow| snow == [1.0, 0.0]);
        let first = app.world().resource::<MapClimate>().clone();
        let options = app.world().resource::<Seasons>().options().with_melt_rate(0.0);
        app.world_mut().resource_mut::<Seasons>().set_options(options).unwrap();
        first.write().set_snow_depth(5, 20, 0.6);
        run_until(&mut app, |snow| snow == [1.0, 0.6]);
        if pipelined {
            continue;
        }

        // The image that materials bind is the climate's texture, and goes when another map comes.
        first.write().sync().unwrap();
        let world = app.sub_app(RenderApp).world();
        let image = world.resource::<RenderAssets<GpuImage>>().get(&first.image()).unwrap();
        let bytes = frostline::read_texture(
            world.resource::<RenderDevice>().wgpu_device(),
            world.resource::<RenderQueue>(),
            &image.texture,
        );
        assert!(bytes.unwrap() == first.read().mirror().raw_data());
        app.world_mut().run_system_once(load_map).unwrap();
        run_until(&mut app, |snow| snow == [1.0, 0.0]);
        assert!(
            app.sub_app(RenderApp)
                .world()
                .resource::<RenderAssets<GpuImage>>()
                .get(&first.image())
                .is_none()
        );
    }
}
