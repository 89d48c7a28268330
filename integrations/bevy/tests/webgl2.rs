//! A device with WebGL2's limits. It needs a program of its own, because Bevy decides once for a whole process whether
//! meshes use storage buffers.

#[allow(dead_code, reason = "it uses a part")]
#[path = "materials/studio.rs"]
mod studio;
mod support;

use bevy::render::settings::{WgpuLimits, WgpuSettingsPriority};

use studio::*;
use support::*;

#[test]
fn with_no_compute_shaders_the_cpu_turns_the_year() {
    let mut studio =
        Studio::limited(WgpuSettingsPriority::WebGL2, WgpuLimits::downlevel_webgl2_defaults());
    seasons(&mut studio.app).set_phase(0.4).unwrap();
    studio.app.update();
    assert_looks(studio.spell(0.8, clear(24.0)), ["green", "green", "blue"]);
    assert_looks(studio.winter(), ["white", "lit red", "white"]);
    assert_eq!(studio.area().read().traffic().dispatches, 0);
}
