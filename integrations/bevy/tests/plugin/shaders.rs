//! A game's own shader, which imports the library and binds the climate's image.

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{
    CachedPipelineState, ComputePipelineDescriptor, PipelineCache,
};
use bevy_frostline::frostline::{self, Climate, ClimateGrid, HeightMap, SeasonOptions, Weather};

use crate::support::*;

/// A shader that calls every public function of the library, with zeroes and its own textures.
fn names_and_source() -> (Vec<&'static str>, String) {
    let mut source = "@group(0) @binding(0) var climate: texture_2d<f32>;
        @group(0) @binding(1) var ground: texture_2d_array<f32>;
        @group(0) @binding(2) var sky: texture_2d<u32>;
        @compute @workgroup_size(1) fn main() {\n"
        .to_owned();
    let mut names =
        vec!["frostline_Climate", "frostline_Season", "frostline_Conditions", "frostline_Water"];
    for line in frostline::WGSL.lines().filter(|line| !line.contains("private_")) {
        if let Some(rest) = line.strip_prefix("const ") {
            names.push(rest.split_once(':').unwrap().0);
            source += &format!("_ = {};\n", names.last().unwrap());
        } else if let Some((name, rest)) = line.strip_prefix("fn ").and_then(|r| r.split_once('('))
        {
            let parameters = rest.split_once(')').unwrap().0.split(", ");
            let arguments = parameters.map(|both| match both.split_once(": ").unwrap() {
                (name, kind) if kind.starts_with("texture") => name.to_owned(),
                (_, kind) => format!("{kind}()"),
            });
            source += &format!("_ = {name}({});\n", arguments.collect::<Vec<_>>().join(", "));
            names.push(name);
        }
    }
    (names, source + "}")
}

#[test]
fn a_shader_can_import_and_call_every_public_name() {
    let (_turn, mut app) = (turn(), plain_app());
    let (names, source) = names_and_source();
    assert!(names.len() > 40);
    let names = names.join(", ");
    #[cfg(not(bevy_0_20))]
    let shader = Shader::from_wgsl(format!("#import frostline::{{{names}}}\n{source}"), "own.wgsl");
    #[cfg(bevy_0_20)]
    let shader = Shader::from_wesl(format!("import frostline::{{{names}}};\n{source}"), "own.wesl");
    let shader = app.world_mut().resource_mut::<Assets<Shader>>().add(shader);
    app.update();

    let descriptor = ComputePipelineDescriptor { shader, ..default() };
    let id = cache(&app).queue_compute_pipeline(descriptor);
    (0..3).for_each(|_| app.update());
    let state = cache(&app).get_compute_pipeline_state(id);
    assert!(matches!(state, CachedPipelineState::Ok(_)), "{state:?}");
}

fn cache(app: &App) -> &PipelineCache {
    app.sub_app(RenderApp).world().resource::<PipelineCache>()
}

#[test]
fn the_image_has_no_line_in_heavy_snow() {
    let (_turn, mut app) = (turn(), plain_app());
    seasons(&mut app).set_options(SeasonOptions::default().with_days_per_year(365.0)).unwrap();
    let mut grid =
        ClimateGrid::simulate(&HeightMap::from_metres(1, 200, vec![0.0; 200]).unwrap(), &default())
            .unwrap();
    seasons(&mut app).apply(&mut grid);
    grid.set_weather(Some(Weather::new(-8.0, 150.0).with_fade_hours(0.0))).unwrap();
    grid.clear_seasonal();
    let climate = create(&app, grid);
    let (image, climate) = (climate.image(), app.world_mut().spawn(climate).id());
    let jump = |bytes: &[u8]| {
        bytes
            .chunks(4)
            .zip(bytes.chunks(4).skip(1))
            .map(|(a, b)| a[2].abs_diff(b[2]))
            .max()
            .unwrap()
    };
    let mut of_cells = 0;
    for _ in 0..60 {
        app.update();
        assert!(jump(&bytes_of(&app, &image).unwrap()) <= 2);
        of_cells = of_cells.max(jump(area(&app, climate).read().mirror().raw_data()));
    }
    assert!(of_cells > 20 && bytes_of(&app, &image).unwrap()[2] > 20, "{of_cells}");

    app.configure_sets(PreUpdate, bevy_frostline::TurnTheYear.run_if(|| false));
    app.update();
    area(&app, climate).write().clear_seasonal();
    area(&app, climate).write().sync().unwrap();
    app.update();
    assert_eq!(bytes_of(&app, &image).unwrap()[2], 0);
}
