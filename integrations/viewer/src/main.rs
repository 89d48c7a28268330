//! A desktop tool for tuning a climate by eye.

mod app;
mod canvas;
mod session;
mod sliders;

// The command line's own files, so that both read, draw and write alike.
#[path = "../../../src/bin/frostline/config.rs"]
#[expect(dead_code, reason = "the viewer writes no templates")]
mod config;
#[path = "../../../src/bin/frostline/failure.rs"]
mod failure;
#[path = "../../../src/bin/frostline/flags.rs"]
mod flags;
#[path = "../../../src/bin/frostline/output.rs"]
#[expect(dead_code, reason = "the viewer writes no pictures")]
mod output;
#[path = "../../../src/bin/frostline/preview.rs"]
mod preview;
#[path = "../../../src/bin/frostline/shrink.rs"]
mod shrink;
#[path = "../../../src/bin/frostline/world.rs"]
mod world;

use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use eframe::egui_wgpu::WgpuSetup;
use frostline::wgpu;

/// Tune a frostline climate by eye, and save its options for `frostline --config`
#[derive(Parser)]
#[command(name = "frostline-viewer", version, about, long_about = None)]
struct Args {
    #[command(flatten)]
    world: flags::WorldFlags,
}

fn main() -> ExitCode {
    let flags = Args::parse().world;
    let mut options = eframe::NativeOptions::default();
    options.viewport = options.viewport.with_inner_size([1360.0, 820.0]);
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        // On GL, eframe would ask for WebGL's limits, which have no compute shaders.
        setup.device_descriptor = Arc::new(|adapter| wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        });
    }
    let result = eframe::run_native(
        "frostline viewer",
        options,
        Box::new(|context| Ok(Box::new(app::Viewer::new(context, flags)?))),
    );
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("frostline-viewer: {error}");
            ExitCode::FAILURE
        }
    }
}
