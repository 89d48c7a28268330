//! One world as many climates.

use frostline::tool::bench::device::Gpu;
use frostline::tool::bench::timing::{FRAME, ensure, ms, print_header, print_row, timed};
use frostline::tool::failure::Result;
use frostline::{Climate, ClimateData, ClimateGrid, GpuOptions, HeightMap, SeasonCycle};
use rayon::prelude::*;

pub fn run(gpu: &Gpu, world: &HeightMap) -> Result {
    print_header(
        "Tiles, in milliseconds a steady frame",
        &["tiles", "side", "frame", "host", "of which steps", "updates", "polls"],
    );
    for (across, side, threads) in
        [(1, 4096, false), (16, 256, false), (16, 256, true), (16, 80, false), (51, 80, false)]
    {
        measure(gpu, world, across, side, threads)?;
    }
    Ok(())
}

/// The tile in column `x` and row `y` of a world that is `across` tiles each way, settled.
fn tile(
    world: &HeightMap,
    [x, y]: [u32; 2],
    across: u32,
    side: u32,
    seasons: &SeasonCycle,
) -> Result<ClimateGrid> {
    let rows =
        world.levels().chunks(world.width() as usize).skip((y * side) as usize).take(side as usize);
    let levels =
        rows.flat_map(|row| &row[(x * side) as usize..][..side as usize]).copied().collect();
    let map =
        HeightMap::new(side, side, levels)?.into_tile([x * side, y * side], [across * side; 2])?;
    let mut grid = ClimateGrid::from_map(&map, &Default::default())?;
    seasons.apply(&mut grid);
    Ok(grid)
}

/// With `threads`, the game steps and polls its tiles through rayon.
fn measure(gpu: &Gpu, world: &HeightMap, across: u32, side: u32, threads: bool) -> Result {
    const WARM_UP: u32 = 20;
    const FRAMES: u32 = 60;
    let (mut seasons, options) =
        (SeasonCycle::default(), GpuOptions::default().with_pipelines(gpu.pipelines.clone()));
    let places = (0..across * across).map(|at| [at % across, at / across]);
    let open = |place: [u32; 2]| {
        Ok(ClimateData::with_options(
            &gpu.device,
            &gpu.queue,
            tile(world, place, across, side, &seasons)?,
            &options,
        )?)
    };
    let mut tiles = places.clone().map(open).collect::<Result<Vec<ClimateData>>>()?;

    let mut sums = [0.0; 4];
    for frame in 0..WARM_UP + FRAMES {
        seasons.advance(FRAME);
        let mut encoder = gpu.encoder();
        let step = |tile: &mut ClimateData| seasons.apply_eased(tile, FRAME);
        let steps = timed(|| {
            if threads {
                tiles.par_iter_mut().for_each(step)
            } else {
                tiles.iter_mut().for_each(step)
            }
        })
        .1;
        let updates = timed(|| tiles.iter_mut().for_each(|tile| tile.update(&mut encoder))).1;
        let device = timed(|| gpu.finish(encoder)).1;
        let (polled, polls) = timed(|| {
            if threads {
                tiles.par_iter_mut().try_for_each(ClimateData::poll)
            } else {
                tiles.iter_mut().try_for_each(ClimateData::poll)
            }
        });
        polled?;
        if frame >= WARM_UP {
            sums.iter_mut()
                .zip([steps, updates, polls, device])
                .for_each(|(sum, time)| *sum += time / f64::from(FRAMES));
        }
    }
    // At this speed eased snow keeps up with its target.
    for (place, climate) in places.zip(&tiles) {
        let expected = tile(world, place, across, side, &seasons)?;
        ensure(
            climate.is_current() && climate.mirror().raw_data() == expected.raw_data(),
            "a tile is wrong",
        )?;
    }
    let [steps, updates, polls, device] = sums;
    let host = steps + updates + polls;
    print_row(&[
        &format!("{}{}", tiles.len(), if threads { ", through rayon" } else { "" }),
        &side.to_string(),
        &ms(host + device),
        &ms(host),
        &ms(steps),
        &ms(updates),
        &ms(polls),
    ]);
    Ok(())
}
