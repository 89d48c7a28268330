//! The figures of `docs/performance.md`. Each row's bytes are checked after it is timed.
//!
//! `cargo bench` runs everything; `cargo bench -- frames` runs one part of `frames`, `sizes`,
//! `cpu` and `saves`. `WGPU_BACKEND` chooses the adapter.

mod cpu;
mod device;
mod gpu;
mod plain;
mod reference;
mod saves;
mod terrain;
mod timing;

use frostline::{Adapters, ClimateGrid, TemperatureOptions};

use device::Gpu;
use gpu::Case;
use terrain::terrain;

fn main() -> frostline::Result<()> {
    let parts: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|word| word == part);
    let grid = |side: u32| ClimateGrid::from_map(&terrain(side), &TemperatureOptions::default());

    let (device, queue) = frostline::headless(Adapters::Any)?;
    let info = device.adapter_info();
    println!(
        "Adapter: {} through {:?} ({:?}; {})",
        info.name, info.backend, info.device_type, info.driver_info
    );
    let gpu = Gpu { device, queue };

    if wanted("frames") || wanted("sizes") {
        gpu::header();
    }
    if wanted("frames") {
        let start = grid(4096)?;
        for case in Case::all() {
            gpu::run(&gpu, &start, &case, case.edits == 0 && !case.options.paused);
        }
    }
    if wanted("sizes") {
        for side in [256, 1024, 8192, 16_384] {
            if side > gpu.device.limits().max_texture_dimension_2d {
                println!("{side}² is past this device's limit");
                continue;
            }
            // The plain port's one staging buffer cannot hold the largest.
            let start = grid(side)?;
            gpu::run(&gpu, &start, &Case::steady("steady frame"), side <= 8192);
            if [1024, 8192].contains(&side) {
                gpu::run(&gpu, &start, &Case::edits("10,000 scattered edits"), false);
            }
        }
    }
    if wanted("cpu") {
        cpu::run(&terrain(4096));
    }
    if wanted("saves") {
        saves::run(&terrain(4096))?;
    }
    Ok(())
}
