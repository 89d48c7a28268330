//! A game's own shader, which imports the library.

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{
    CachedPipelineState, ComputePipelineDescriptor, PipelineCache,
};
use bevy_frostline::frostline;

use crate::support::{plain_app, turn};

/// A shader that calls every public function of the library, with zeroes and its own textures.
fn names_and_source() -> (Vec<&'static str>, String) {
    let mut source = "@group(0) @binding(0) var climate: texture_2d<f32>;
        @group(0) @binding(1) var ground: texture_2d_array<f32>;
        @group(0) @binding(2) var sky: texture_2d<u32>;
        @compute @workgroup_size(1) fn main() {\n"
        .to_owned();
    let mut names = vec!["frostline_Climate", "frostline_Season", "frostline_Conditions"];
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
