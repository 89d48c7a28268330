//! The simulation's frames through the year, and each wait that a player can meet.

use super::device::Gpu;
use super::frames::Case;
use super::plain;
use super::timing::{FRAME, ROUNDS, ensure, ms, print_header, print_row, ratio, timed};
use crate::tool::failure::Result;
use crate::{
    Climate, ClimateData, ClimateGrid, Field, GpuOptions, HeightMap, Save, SeasonCycle,
    SeasonOptions, SimulationOptions,
};

/// A little more than two ticks of the default clock, so that every row has its turn twice.
const FRAMES: usize = 320;

pub fn frames_header() {
    let columns = [
        "map",
        "mean",
        "worst",
        "host",
        "plain port",
        "faster",
        "device bytes a cell",
        "host bytes a cell",
    ];
    print_header("The simulation, in milliseconds a frame", &columns);
}

/// Every frame that follows the first step, at each of some dates. None is left out, and none is timed twice.
pub fn frames(
    gpu: &Gpu,
    name: &str,
    map: &HeightMap,
    place: &SimulationOptions,
    dates: u32,
) -> Result {
    let classic = ClimateGrid::from_map(map, &Default::default())?;
    let options = GpuOptions::default().with_pipelines(gpu.pipelines.clone());
    let (mut all, mut host, mut port, mut memory) = (Vec::new(), 0.0, 0.0, [0; 2]);
    for date in 0..dates {
        let mut seasons = at_phase(f64::from(date) / f64::from(dates))?;
        let (start, mut twin) =
            (ClimateGrid::simulate(map, place)?, ClimateGrid::simulate(map, place)?);
        let mut climate = ClimateData::with_options(&gpu.device, &gpu.queue, start, &options)?;
        seasons.apply(&mut twin);
        seasons.apply(&mut climate);
        climate.sync()?;
        for _ in 0..FRAMES {
            let (device, frame) = timed(|| {
                let mut encoder = gpu.encoder();
                seasons.advance(FRAME);
                seasons.apply(&mut climate);
                climate.update(&mut encoder);
                let device = timed(|| gpu.finish(encoder)).1;
                climate.poll().map(|()| device)
            });
            host += frame - device?;
            all.push(frame);
            ensure(climate.is_current(), "the mirror fell behind")?;
        }
        seasons.apply(&mut twin);
        ensure(climate.mirror().checksum() == twin.checksum(), "the mirror differs from the CPU")?;
        memory = [climate.memory().device + climate.memory().staging, climate.memory().host];
        port += plain::time(gpu, &classic, &Case::default())? / f64::from(dates);
    }
    let (mean, worst) =
        (all.iter().sum::<f64>() / all.len() as f64, all.iter().copied().fold(0.0, f64::max));
    let [device, on_host] =
        memory.map(|bytes| format!("{:.1}", bytes as f64 / map.levels().len() as f64));
    let host = ms(host / all.len() as f64);
    print_row(&[
        name,
        &ms(mean),
        &ms(worst),
        &host,
        &ms(port),
        &ratio(port, mean),
        &device,
        &on_host,
    ]);
    Ok(())
}

/// Starting, sleeping, saving and loading, in winter.
pub fn waits(gpu: &Gpu, map: &HeightMap) -> Result {
    let side = format!("at {}²", map.width());
    print_header(
        "The simulation's waits, in milliseconds",
        &[&side, "`ClimateData`", "`ClimateGrid`"],
    );
    let (mut seasons, place) = (at_phase(0.1)?, SimulationOptions::default());
    // A map remembers where its seas are, and a game's new one does not know that yet.
    let fresh = || HeightMap::new(map.width(), map.height(), map.levels().to_vec());
    let (mut climate, on_gpu) = best(fresh, |map| {
        let mut climate =
            ClimateData::new(&gpu.device, &gpu.queue, ClimateGrid::simulate(map, &place)?)?;
        seasons.apply(&mut climate);
        climate.sync().map(|()| climate)
    })?;
    let (grid, on_cpu) = best(fresh, |map| {
        let mut grid = ClimateGrid::simulate(map, &place)?;
        seasons.apply(&mut grid);
        Ok(grid)
    })?;
    print_row(&["construction and first step", &ms(on_gpu), &ms(on_cpu)]);

    let own_copy = {
        let bytes = Save::capture(&seasons, &grid)?.to_bytes();
        move || Ok(Save::from_bytes(&bytes)?.restore(Some(map))?.1)
    };
    seasons.advance_days(1.0)?;
    let (synced, on_gpu) = timed(|| {
        seasons.apply(&mut climate);
        climate.sync()
    });
    synced?;
    let (mut grid, on_cpu) = best(own_copy, |grid| {
        seasons.apply(grid);
        Ok(grid.clone())
    })?;
    print_row(&["sleeping a day, 48 ticks", &ms(on_gpu), &ms(on_cpu)]);
    ensure(climate.mirror().checksum() == grid.checksum(), "the mirror differs from the CPU")?;
    drop(climate);

    let play = |seasons: &mut SeasonCycle, grid: &mut ClimateGrid| -> Vec<f64> {
        let mut frame = || {
            seasons.advance(FRAME);
            seasons.apply(grid);
        };
        (0..FRAMES / 2).map(|_| timed(&mut frame).1).collect()
    };
    let row = |name: &str, time: f64| print_row(&[name, "", &ms(time)]);
    row("a frame", play(&mut seasons, &mut grid).iter().sum::<f64>() / (FRAMES / 2) as f64);
    let (held, time) = timed(|| Save::capture(&seasons, &grid));
    row("`Save::capture`", time);
    row(
        "the worst frame while that is held",
        play(&mut seasons, &mut grid).into_iter().fold(0.0, f64::max),
    );
    drop(held);

    let (bytes, time) = best(|| Ok(()), |()| Ok(Save::capture(&seasons, &grid)?.to_bytes()))?;
    row(
        &format!(
            "a whole save, of {:.2} bytes a cell",
            bytes.len() as f64 / map.levels().len() as f64
        ),
        time,
    );
    let ((_, restored), time) = best(fresh, |map| Save::from_bytes(&bytes)?.restore(Some(map)))?;
    row("restoring it", time);
    ensure(restored.checksum() == grid.checksum(), "the restored climate differs")?;
    let (size, mut depths) = ([map.width().min(1000), map.height().min(1000)], Vec::new());
    let cells = (0..size[1] as i32).flat_map(|row| (0..size[0] as i32).map(move |col| (col, row)));
    depths.resize(cells.clone().count(), 0.0);
    let in_bulk = |_: &mut ()| grid.read_field(Field::SnowCm, [0, 0], size, &mut depths);
    let time = best(|| Ok(()), in_bulk)?.1;
    row(&format!("`read_field` of {} cells' snow", depths.len()), time);
    let singly = cells.filter_map(|(col, row)| Some(grid.conditions(col, row)?.snow_cm));
    let (each, time) = timed(|| singly.collect::<Vec<_>>());
    row("`conditions` for each of them", time);
    ensure(each == depths, "the two reads differ")?;
    let (forecast, time) = best(|| Ok(()), |()| Ok(seasons.forecast_conditions(&grid, 9, 9, 8.0)))?;
    row("one cell's forecast for a year ahead", time);
    ensure(forecast.is_some(), "there is no forecast")?;

    let hill = HeightMap::new(16, 16, vec![6.0; 256])?;
    let reshaped = || {
        let (mut grid, mut map) = (grid.clone(), map.clone());
        grid.terraform(&mut map, [0, 0], &hill).map(|()| (grid, map))
    };
    row("`resurvey` after terraforming", best(reshaped, |(grid, map)| grid.resurvey(map))?.1);
    Ok(())
}

/// The last result of `work`, and its best time. What `prepare` does is not timed.
pub fn best<A, B>(
    prepare: impl Fn() -> crate::Result<A>,
    mut work: impl FnMut(&mut A) -> crate::Result<B>,
) -> Result<(B, f64)> {
    let mut once = || {
        let mut prepared = prepare()?;
        let (result, time) = timed(|| work(&mut prepared));
        result.map(|result| (result, time))
    };
    let earlier = (1..ROUNDS).map(|_| Ok(once()?.1)).collect::<Result<Vec<f64>>>()?;
    let (result, time) = once()?;
    Ok((result, earlier.into_iter().fold(time, f64::min)))
}

fn at_phase(phase: f64) -> crate::Result<SeasonCycle> {
    SeasonCycle::new(SeasonOptions::default().with_phase(phase))
}
