//! The simulation: its frames through the year, its start, its skips and its saves.

use frostline::tool::bench::device::Gpu;
use frostline::tool::bench::frames::{Case, Game};
use frostline::tool::bench::plain;
use frostline::tool::bench::terrain::terrain;
use frostline::tool::bench::timing::{
    FRAME, ROUNDS, ensure, ms, print_header, print_row, ratio, timed,
};
use frostline::tool::failure::Result;
use frostline::{
    Climate, ClimateData, ClimateGrid, HeightMap, Memory, Save, SeasonCycle, SimulationOptions,
};

/// A little more than one tick of the default clock, so that every row has its turn.
const FRAMES: usize = 160;

pub fn run(gpu: &Gpu, map: &HeightMap, classic: &ClimateGrid) -> Result {
    let (place, planet) = (SimulationOptions::default(), SimulationOptions::planet());
    let columns = [
        "map",
        "median",
        "worst",
        "of which host",
        "plain port",
        "faster",
        "device bytes a cell",
        "host bytes a cell",
    ];
    print_header("The simulation, in milliseconds a frame", &columns);
    frames(gpu, "4096², one place", ClimateGrid::simulate(map, &place)?, 4, Some(classic))?;
    frames(gpu, "4096², a planet", ClimateGrid::simulate(map, &planet)?, 4, Some(classic))?;
    // A tenth of the cells.
    frames(gpu, "1295², one place", ClimateGrid::simulate(&terrain(1295)?, &place)?, 2, None)?;

    print_header(
        "The simulation's other costs, in milliseconds",
        &["at 4096²", "`ClimateData`", "`ClimateGrid`"],
    );
    once(gpu, map, &place)
}

/// Every frame of the tick that follows the first step, at each of some dates. Each frame keeps its best of several runs, so that the worst
/// is the library's and not that of another program.
fn frames(
    gpu: &Gpu,
    name: &str,
    start: ClimateGrid,
    dates: u32,
    classic: Option<&ClimateGrid>,
) -> Result {
    let (mut all, mut port, mut memory) = (Vec::new(), f64::INFINITY, Memory::default());
    for date in 0..dates {
        let mut best = [[f64::INFINITY; 2]; FRAMES];
        for _ in 0..ROUNDS {
            let mut game = Game::new(gpu, &start, Case::default())?.0;
            game.seasons.set_phase(f64::from(date) / f64::from(dates))?;
            game.seasons.apply(&mut game.climate);
            game.climate.sync()?;
            // The twin steps first and so takes cells of its own, or the mirror would pay for a snapshot.
            game.twin = game.climate.mirror().clone();
            game.seasons.advance(FRAME);
            game.seasons.apply(&mut game.twin);
            game.seasons.apply(&mut game.climate);
            game.climate.sync()?;
            for best in &mut best {
                let timing = game.play(1)?;
                *best = [best[0].min(timing.frame), best[1].min(timing.host)];
            }
            game.check()?;
            memory = game.climate.memory();
        }
        all.extend(best);
        if let Some(classic) = classic {
            port = port.min(plain::time(gpu, classic, &Case::default())?);
        }
    }
    all.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let [median, host] = all[all.len() / 2];
    let a_cell =
        |bytes: u64| format!("{:.1}", bytes as f64 / f64::from(start.width() * start.height()));
    let [port, faster] =
        [ms(port), ratio(port, median)].map(|text| classic.map_or(String::new(), |_| text));
    let worst = ms(all[all.len() - 1][0]);
    print_row(&[
        name,
        &ms(median),
        &worst,
        &ms(host),
        &port,
        &faster,
        &a_cell(memory.device + memory.staging),
        &a_cell(memory.host),
    ]);
    Ok(())
}

fn once(gpu: &Gpu, map: &HeightMap, options: &SimulationOptions) -> Result {
    let mut seasons = SeasonCycle::default();
    seasons.set_phase(0.1)?;
    let on_cpu = || {
        let mut grid = ClimateGrid::simulate(map, options)?;
        seasons.apply(&mut grid);
        Result::Ok(grid)
    };
    let on_gpu = || {
        let mut climate =
            ClimateData::new(&gpu.device, &gpu.queue, ClimateGrid::simulate(map, options)?)?;
        seasons.apply(&mut climate);
        Result::Ok(climate.sync().map(|()| climate)?)
    };
    let ((climate, gpu_time), (grid, cpu_time)) = (timed(on_gpu), timed(on_cpu));
    let (mut climate, mut grid) = (climate?, grid?);
    print_row(&["construction and first step", &ms(gpu_time), &ms(cpu_time)]);

    seasons.advance_days(1.0)?;
    let (synced, gpu_time) = timed(|| {
        seasons.apply(&mut climate);
        climate.sync()
    });
    print_row(&[
        "skipping a day, 48 ticks",
        &ms(gpu_time),
        &ms(timed(|| seasons.apply(&mut grid)).1),
    ]);
    synced?;
    ensure(climate.mirror().checksum() == grid.checksum(), "the mirror differs from the CPU")?;

    let mut frame = || {
        seasons.advance(FRAME);
        seasons.apply(&mut grid);
    };
    print_row(&["a frame", "", &ms(timed(|| (0..FRAMES).for_each(|_| frame())).1 / FRAMES as f64)]);
    let (save, time) = timed(|| Save::capture(&seasons, &grid));
    let save = save?;
    let size = save.to_bytes().len() as f64 / map.levels().len() as f64;
    print_row(&[&format!("a winter save, of {size:.2} bytes a cell"), "", &ms(time)]);
    let (restored, time) = timed(|| save.restore(Some(map)));
    print_row(&["restoring it", "", &ms(time)]);
    ensure(restored?.1.checksum() == grid.checksum(), "the restored climate differs")?;
    let (forecast, time) = timed(|| seasons.forecast_conditions(&grid, 2000, 2000, 8.0));
    print_row(&["one cell's forecast for a year ahead", "", &ms(time)]);
    ensure(forecast.is_some(), "there is no forecast")
}
