//! `frostline bake`: the texture's bytes as a PNG.

use frostline::tool::failure::Result;
use frostline::tool::output::{Files, Output};
use frostline::tool::world::World;
use frostline::{Adapters, Climate, ClimateData, ClimateGrid, Error, SeasonCycle, SplatmapData};

use crate::args::{Backend, Bake};
use crate::console::{assumed, name_adapter, note};
use crate::splatmaps;

pub fn run(args: &Bake) -> Result {
    let mut files =
        Files::reading(args.world.map.iter().chain(&args.world.config).chain(&args.authored));
    let output = files.output(&args.output)?;
    let splat_outputs: Vec<Output> =
        args.splatmaps.iter().map(|path| files.output(path)).collect::<Result<_>>()?;
    let authored = splatmaps::read(&args.authored)?;
    let world = World::load(&args.world)?;
    assumed(&world.assumptions);
    let seasons = SeasonCycle::new(world.config.season)?;
    let grid = world.climate()?;
    let grid = apply(&seasons, grid, args.backend)?;
    if !splat_outputs.is_empty() {
        // The finest of the inputs loses no detail.
        let finest = |dims: [u32; 2], map: &SplatmapData| {
            [dims[0].max(map.dims[0]), dims[1].max(map.dims[1])]
        };
        let dims = authored.iter().fold([grid.width(), grid.height()], finest);
        for (output, map) in splat_outputs.iter().zip(SplatmapData::with_snow(
            &authored,
            &grid,
            dims,
            args.snow_layer,
        )?) {
            output.write_png(dims, map.rgba())?;
        }
    }
    output.write_png([grid.width(), grid.height()], grid.raw_data())
}

fn apply(
    seasons: &SeasonCycle,
    mut grid: ClimateGrid,
    backend: Option<Backend>,
) -> Result<ClimateGrid> {
    if backend != Some(Backend::Cpu) {
        match on_gpu(seasons, grid.clone()) {
            Ok(done) => return Ok(done),
            Err(Error::NoAdapter) => {
                note("no graphics adapter was found; using the CPU, which gives the same bytes")
            }
            Err(Error::DeviceLimit { .. } | Error::OutOfMemory { .. }) => {
                note("the map does not fit the adapter; using the CPU, which gives the same bytes");
            }
            Err(error) => return Err(error.into()),
        }
    }
    seasons.apply(&mut grid);
    Ok(grid)
}

fn on_gpu(seasons: &SeasonCycle, grid: ClimateGrid) -> frostline::Result<ClimateGrid> {
    let (device, queue) = frostline::headless(Adapters::Any)?;
    let mut climate = ClimateData::new(&device, &queue, grid)?;
    name_adapter(&device);
    seasons.apply(&mut climate);
    climate.sync()?;
    Ok(climate.mirror().clone())
}
