//! The ready-made materials, by the pixels that they draw. Bevy's PBR needs Vulkan, Metal or Direct3D.

mod support;

use bevy::camera::{RenderTarget, ScalingMode};
use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy_frostline::frostline::{
    Climate, ClimateGrid, HeightMap, Layout, Region, Scope, SeasonOptions, SimulationOptions,
    Surface, Weather,
};
use bevy_frostline::{ClimateArea, ClimateMaterial};
use support::*;

/// Far from the origin, so that a climate's placement matters.
const CORNER: Vec3 = Vec3::new(100.0, 0.0, -300.0);
const GREEN: Color = Color::linear_rgb(0.05, 0.3, 0.03);

/// A camera above a map of 16 units a side, with a pixel for each.
struct Studio {
    app: App,
    picture: Handle<Image>,
    camera: Entity,
    climate: Entity,
}

impl Studio {
    fn new(make: impl FnOnce(&App) -> ClimateArea) -> Self {
        let mut app = start(windowless().disable::<PipelinedRenderingPlugin>(), |_| ());
        seasons(&mut app).set_paused(true);
        let mut picture = Image::new_target_texture(
            16,
            16,
            TextureFormat::Rgba8Unorm,
            Some(TextureFormat::Rgba8UnormSrgb),
        );
        picture.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let climate = make(&app);
        let world = app.world_mut();
        let picture = world.resource_mut::<Assets<Image>>().add(picture);
        let scaling_mode = ScalingMode::Fixed { width: 16.0, height: 16.0 };
        let camera = world
            .spawn((
                Camera3d::default(),
                RenderTarget::from(picture.clone()),
                Projection::from(OrthographicProjection {
                    scaling_mode,
                    ..OrthographicProjection::default_3d()
                }),
                Transform::from_translation(CORNER + Vec3::new(8.0, 20.0, 8.0))
                    .looking_to(-Vec3::Y, -Vec3::Z),
                (Tonemapping::None, DebandDither::Disabled, Msaa::Off),
            ))
            .id();
        world.insert_resource(DirectionalLightShadowMap { size: 256 });
        world.spawn((
            DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() },
            CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 30.0, ..default() }
                .build(),
            Transform::default().looking_to(Vec3::new(0.3, -1.0, 0.0), Vec3::Z),
        ));
        let climate = world.spawn((climate, Transform::from_translation(CORNER))).id();
        Self { app, picture, camera, climate }
    }

    fn area(&self) -> &ClimateArea {
        area(&self.app, self.climate)
    }

    /// A sheet over the four columns from `col`.
    fn strip(
        &mut self,
        col: f32,
        height: f32,
        material: impl FnOnce(&ClimateArea) -> ClimateMaterial,
    ) {
        let material = material(self.area());
        let world = self.app.world_mut();
        let material =
            MeshMaterial3d(world.resource_mut::<Assets<ClimateMaterial>>().add(material));
        let mesh =
            world.resource_mut::<Assets<Mesh>>().add(Plane3d::default().mesh().size(4.0, 16.0));
        world.spawn((
            Mesh3d(mesh),
            material,
            Transform::from_translation(CORNER + Vec3::new(col + 2.0, height, 8.0)),
        ));
    }

    /// Grass, a green crown over a red floor, and water.
    fn plant(&mut self) {
        self.strip(0.0, 0.0, |area| area.ground(GREEN));
        self.strip(6.0, 0.0, |area| {
            let mut floor = area.ground(Color::linear_rgb(0.8, 0.0, 0.0));
            (floor.extension.snow, floor.extension.mud, floor.extension.cloud_shadow) =
                (0.0, 0.0, 0.0);
            floor
        });
        self.strip(6.0, 2.0, |area| area.foliage(GREEN));
        self.strip(12.0, 0.0, |area| area.water(Color::linear_rgb(0.0, 0.03, 0.3)));
    }

    /// The colours of the three strips in a row.
    fn look(&mut self, row: usize) -> [[u8; 3]; 3] {
        // Bevy's own shaders load on other threads, and nothing is drawn until they have.
        let drawn = |app: &App| {
            let bytes = bytes_of(app, &self.picture)?;
            let pixel =
                |col: usize| <[u8; 3]>::try_from(&bytes[4 * (16 * row + col)..][..3]).unwrap();
            Some([2, 8, 14].map(pixel)).filter(|strips| !strips.contains(&pixel(5)))
        };
        run_until(&mut self.app, |app| drawn(app).is_some());
        (0..5).for_each(|_| self.app.update());
        drawn(&self.app).unwrap()
    }

    fn spell(&mut self, days: f64, weather: Weather) -> [[u8; 3]; 3] {
        self.area().write().set_weather(Some(weather)).unwrap();
        seasons(&mut self.app).advance_days(days).unwrap();
        self.look(8)
    }
}

fn name([red, green, blue]: [u8; 3]) -> &'static str {
    let beats = |one: u8, other: u8| f32::from(one) > 1.5 * f32::from(other);
    match () {
        () if red.min(green).min(blue) > 130 => "white",
        () if beats(red, green) && red > 170 => "lit red",
        () if beats(green, red) && beats(green, blue) => "green",
        () if beats(blue, green) => "blue",
        () if red > green && beats(green, blue) => "gold",
        () if red > green && green > blue => "straw",
        () if green > red && red > blue => "dull",
        () => "other",
    }
}

#[track_caller]
fn assert_looks(colours: [[u8; 3]; 3], names: [&str; 3]) {
    assert_eq!(colours.map(name), names, "{colours:?}");
}

#[test]
fn the_simulation_gives_cloud_mud_autumn_snow_ice_and_bare_trees_also_on_a_new_device() {
    let _turn = turn();
    let surfaces = (0..256).map(|at| if at % 16 < 11 { Surface::Land } else { Surface::Lake });
    let map = HeightMap::new(16, 16, vec![0.0; 256]).unwrap().with_surfaces(surfaces.collect());
    let grid = ClimateGrid::simulate(&map.unwrap(), &default()).unwrap();
    let mut studio = Studio::new(|app| create(app, grid));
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
    studio.spell(2.0, Weather::new(-15.0, 5.0));
    let winter = Weather::new(-15.0, 0.0).with_cloud(0.0);
    assert_looks(studio.spell(0.0, winter), ["white", "lit red", "white"]);
    studio.app.world_mut().entity_mut(studio.camera).insert((
        DepthPrepass,
        NormalPrepass,
        MotionVectorPrepass,
    ));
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
    let clear = |celsius| Weather::new(celsius, 0.0).with_cloud(0.0);
    assert_eq!(name(studio.spell(0.2, clear(20.0))[1]), "green");
    // The bottom of the hollow is the last to dry.
    assert_looks(studio.spell(1.8, clear(32.0)), ["green", "dull", "straw"]);

    studio.area().write().set_inflow(2, 0, 1.0, 1.0).unwrap();
    let [river, _, bank] = studio.spell(0.1, clear(32.0)).map(name);
    assert_eq!([river, bank], ["blue", "straw"]);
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
