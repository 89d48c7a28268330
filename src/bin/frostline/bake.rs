//! `frostline bake`: the texture's bytes as a PNG.

use frostline::tool::failure::Result;
use frostline::tool::output::{Files, has_extension};
use frostline::tool::waiting;
use frostline::tool::world::World;
use frostline::{
    Adapters, Climate, ClimateData, ClimateGrid, Error, HeightMap, SeasonCycle, SplatmapData,
};

use crate::args::{Backend, Bake};
use crate::bar;
use crate::console::{describe, name_adapter, note};
use crate::picture::write_png;
use crate::worker::{self, Work};
use crate::{rivers, splatmaps};

pub fn run(args: &Bake) -> Result {
    if let Some(backend) = worker::assigned_backend() {
        return worker::hand_over(&pictures(args, backend)?);
    }
    let inputs = || args.world.inputs().chain(&args.authored);
    let paths = || [&args.output].into_iter().chain(&args.splatmaps).chain(&args.rivers);
    let mut files = Files::reading(inputs());
    let outputs = paths().map(|path| files.output(path)).collect::<Result<Vec<_>>>()?;

    let work = compute(args.backend, inputs().all(|path| path.is_file()))?;
    work.notes.lines().for_each(note);
    for ((output, path), picture) in outputs.iter().zip(paths()).zip(work.files(outputs.len())?) {
        output.write(|file| Ok(file.write_all(picture)?))?;
        if output.stream().is_none()
            && !has_extension(path, "png")
            && Some(path) != args.rivers.as_ref()
        {
            note(format_args!(
                "{} is a PNG despite its name; bake writes no other",
                path.display()
            ));
        }
    }
    Ok(())
}

/// Runs a worker on the backend asked for, or on the CPU where the GPU cannot do the work.
/// `can_repeat` is false if an input is a pipe, which the first worker would leave empty.
fn compute(backend: Option<Backend>, can_repeat: bool) -> Result<Work> {
    let reason = match backend {
        Some(Backend::Cpu) => return worker::run(Backend::Cpu),
        _ if memory_is_capped() => "graphics drivers can hang under ulimit's cap on memory",
        _ => match worker::run(Backend::Gpu) {
            Err(_) if can_repeat => "the GPU could not finish the work",
            result => return result,
        },
    };
    worker::run(Backend::Cpu).inspect(|_| note_cpu(reason))
}

/// Whether `ulimit -v` or `-d` is set. A driver reserves far more than it uses, by no known rule,
/// and the Vulkan loader can deadlock when that fails.
fn memory_is_capped() -> bool {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().any(|kind| getrlimit(kind).current.is_some())
    }
    #[cfg(not(target_os = "linux"))]
    false
}

fn note_cpu(reason: &str) {
    note(format_args!("{reason}; using the CPU, which gives the same bytes"));
}

/// The climate as a PNG, and then the two splatmaps and the rivers if they were asked for.
fn pictures(args: &Bake, backend: Backend) -> Result<Vec<Vec<u8>>> {
    let authored = splatmaps::read(&args.authored)?;
    bar::show("reading the map", None);
    let world = World::load(&args.world)?;
    describe(&world);
    let (seasons, grid) = (SeasonCycle::new(world.config.season)?, world.climate()?);
    drop(world);
    let grid = apply(&seasons, grid, backend)?;

    bar::show("writing", None);
    let encode = |dims: [u32; 2], rgba: &[u8]| {
        let mut png = Vec::new();
        write_png(&mut png, dims, rgba).map(|()| png)
    };
    let mut pictures = vec![encode([grid.width(), grid.height()], grid.raw_data())?];
    if !args.splatmaps.is_empty() {
        // The splatmaps take the finest resolution among the inputs, so that none loses detail.
        let finest = |dims: [u32; 2], map: &SplatmapData| {
            [dims[0].max(map.dims[0]), dims[1].max(map.dims[1])]
        };
        let dims = authored.iter().fold([grid.width(), grid.height()], finest);
        // Simulated snow would glide a tick behind the baked climate's. On a classic copy it is the very same.
        let level =
            HeightMap::new(grid.width(), grid.height(), vec![0.0; grid.raw_data().len() / 4])?;
        let mut still =
            ClimateGrid::from_map(&level.with_wrap(grid.has_seam()), &Default::default())?;
        still.load(&grid.serialize())?;
        for map in SplatmapData::with_snow(&authored, &still, dims, args.snow_layer)? {
            pictures.push(encode(dims, map.rgba())?);
        }
    }
    if args.rivers.is_some() {
        pictures.push(rivers::csv(&grid)?);
    }
    Ok(pictures)
}

fn apply(seasons: &SeasonCycle, mut grid: ClimateGrid, backend: Backend) -> Result<ClimateGrid> {
    if backend == Backend::Gpu {
        match on_gpu(seasons, grid.clone()) {
            Ok(done) => return Ok(done),
            Err(Error::NoAdapter) => note_cpu("no graphics adapter was found"),
            Err(Error::DeviceLimit { .. } | Error::OutOfMemory { .. }) => {
                note_cpu("the map does not fit the adapter");
            }
            Err(error) => return Err(error.into()),
        }
    }
    match lead_up(seasons, &grid) {
        Some(days) => waiting::catch_up(seasons, &mut grid, days, show_year),
        None => _ = seasons.apply(&mut grid),
    }
    Ok(grid)
}

/// Simulated ground remembers, so it gets the year of weather that leads up to the moment.
fn lead_up(seasons: &SeasonCycle, climate: &impl Climate) -> Option<f64> {
    climate.simulation_options().map(|_| seasons.options().days_per_year)
}

fn show_year(share: f32) {
    bar::show("playing the year", Some(share));
}

fn on_gpu(seasons: &SeasonCycle, grid: ClimateGrid) -> frostline::Result<ClimateGrid> {
    let (device, queue) = frostline::headless(Adapters::Any)?;
    let mut climate = ClimateData::new(&device, &queue, grid)?;
    name_adapter(&device);
    match lead_up(seasons, &climate) {
        Some(days) => seasons.catch_up(&mut climate, days)?,
        None => seasons.apply(&mut climate),
    };
    waiting::sync(&mut climate, show_year)?;
    Ok(climate.mirror().clone())
}
