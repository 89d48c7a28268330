//! `frostline bench`: the main figures, on the user's own hardware.

use frostline::tool::bench::device::Gpu;
use frostline::tool::bench::terrain::terrain;
use frostline::tool::bench::{report, simulation};
use frostline::tool::failure::Result;

use crate::args::Bench;
use crate::console::note;

pub fn run(args: &Bench) -> Result {
    if cfg!(debug_assertions) {
        note("this is a debug build, so its figures mean little; build with --release");
    }
    let (gpu, map) = (Gpu::open()?, terrain(args.side)?);
    simulation::frames_header();
    simulation::frames(&gpu, &format!("{}², one place", args.side), &map, &Default::default(), 2)?;
    simulation::waits(&gpu, &map)?;

    let start = frostline::ClimateGrid::from_map(&map, &Default::default())?;
    report::frames_header(&start);
    report::year(&gpu, &start, 8)?;
    report::host_header();
    report::host(&gpu, &start, 120)
}
