//! The figures of `docs/performance.md`. Each row's bytes are checked after it is timed.
//!
//! `cargo bench` runs everything; `cargo bench -- year` runs one part of `simulation`, `waits`, `crowds`, `world`,
//! `year`, `start`, `frames`, `host`, `sizes`, `tiles`, `habits`, `cpu` and `saves`. `WGPU_BACKEND` chooses the adapter.

mod cpu;
mod crowds;
mod habits;
mod reference;
mod saves;
mod tiles;
mod world;

use frostline::tool::bench::device::Gpu;
use frostline::tool::bench::frames::Case;
use frostline::tool::bench::terrain::terrain;
use frostline::tool::bench::timing::Motion;
use frostline::tool::bench::{report, simulation};
use frostline::tool::failure::Result;
use frostline::{ClimateGrid, Readback, SimulationOptions};

fn main() -> Result {
    let parts: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|word| word == part);
    let grid = |side: u32| ClimateGrid::from_map(&terrain(side)?, &Default::default());
    let (gpu, map, start) = (Gpu::open()?, terrain(4096)?, grid(4096)?);

    if wanted("simulation") {
        let (place, planet) = (SimulationOptions::default(), SimulationOptions::planet());
        simulation::frames_header();
        simulation::frames(&gpu, "4096², one place", &map, &place, 4)?;
        simulation::frames(&gpu, "4096², a planet", &map, &planet, 4)?;
        // About a tenth of the cells.
        simulation::frames(&gpu, "1280², one place", &terrain(1280)?, &place, 2)?;
    }
    if wanted("waits") {
        simulation::waits(&gpu, &map)?;
        simulation::waits(&gpu, &terrain(1280)?)?;
    }
    if wanted("crowds") {
        crowds::run(&gpu)?;
    }
    if wanted("world") {
        world::run(&gpu, &map, &start)?;
    }
    if ["year", "start", "frames"].into_iter().any(wanted) {
        report::frames_header(&start);
    }
    if wanted("year") {
        report::year(&gpu, &start, 16)?;
    }
    if wanted("start") {
        report::first_second(&gpu, &start)?;
    }
    if wanted("frames") {
        let steady = Case::default();
        report::beside_plain(&gpu, &start, "steady", steady, 120)?;
        report::beside_plain(
            &gpu,
            &start,
            "steady, readback on request",
            Case { readback: Readback::OnRequest, ..steady },
            120,
        )?;
        report::beside_plain(
            &gpu,
            &start,
            "clock 100× faster",
            Case { motion: Motion::Eased(100), ..steady },
            20,
        )?;
        report::beside_plain(&gpu, &grid(1024)?, "steady, at 1024²", steady, 300)?;
        report::beside_plain(&gpu, &grid(256)?, "steady, at 256²", steady, 300)?;
    }
    if wanted("host") || wanted("sizes") {
        report::host_header();
        report::host(&gpu, &start, 120)?;
    }
    if wanted("sizes") {
        for side in [8192, 16_384]
            .into_iter()
            .filter(|&side| side <= gpu.device.limits().max_texture_dimension_2d)
        {
            report::host(&gpu, &grid(side)?, 30)?;
        }
    }
    if wanted("tiles") {
        tiles::run(&gpu, &map)?;
    }
    if wanted("habits") {
        habits::run(&gpu, &start, &grid(1024)?)?;
    }
    if wanted("cpu") {
        cpu::run(&map)?;
    }
    if wanted("saves") {
        saves::run(&map)?;
    }
    Ok(())
}
