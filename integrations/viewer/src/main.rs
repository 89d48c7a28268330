//! A desktop tool for tuning a climate by eye.

mod app;
mod biomes;
mod camera;
mod canvas;
mod chart;
mod legend;
mod marks;
mod readout;
mod session;
mod sliders;
#[cfg(test)]
mod smoke;
mod tools;
mod views;

use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup};
use frostline::tool::flags::WorldFlags;
use frostline::wgpu;

/// Tune a frostline climate by eye, and save its options for `frostline --config`
#[derive(Parser)]
#[command(name = "frostline-viewer", version, about, long_about = None)]
struct Args {
    #[command(flatten)]
    world: WorldFlags,
}

fn wgpu_options() -> WgpuConfiguration {
    let mut options = WgpuConfiguration::default();
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_setup {
        // On GL, eframe would ask for WebGL's limits, which have no compute shaders.
        setup.device_descriptor = Arc::new(|adapter| wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        });
    }
    options
}

fn main() -> ExitCode {
    let flags = Args::parse().world;
    let mut options = eframe::NativeOptions { wgpu_options: wgpu_options(), ..Default::default() };
    options.viewport = options.viewport.with_inner_size([1360.0, 820.0]);
    let result = eframe::run_native(
        "frostline viewer",
        options,
        Box::new(|context| {
            let gpu = context.wgpu_render_state.clone().ok_or("eframe has no wgpu device")?;
            Ok(Box::new(app::Viewer::new(gpu, flags)?))
        }),
    );
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("frostline-viewer: {error}");
            ExitCode::FAILURE
        }
    }
}
