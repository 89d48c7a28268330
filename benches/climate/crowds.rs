//! How costs grow with the number of influences, and of tiles.

use frostline::tool::bench::device::Gpu;
use frostline::tool::bench::simulation::best;
use frostline::tool::bench::terrain::terrain;
use frostline::tool::bench::timing::{ensure, ms, print_header, print_row, ratio};
use frostline::tool::failure::Result;
use frostline::{Climate, ClimateData, ClimateGrid, Influence, Region, SimulationOptions};

const SIDE: u32 = 512;

pub fn run(gpu: &Gpu) -> Result {
    let map = terrain(SIDE)?;
    print_header(
        "Crowds at 512², in milliseconds",
        &["work", "engine", "few", "ten times as many", "ratio"],
    );
    let on_cpu = || ClimateGrid::simulate(&map, &Default::default());
    let on_gpu = || ClimateData::new(&gpu.device, &gpu.queue, on_cpu()?);
    rows("`ClimateGrid`", on_cpu)?;
    rows("`ClimateData`", on_gpu)?;

    // Each round has a climate of its own, so that it cannot use the survey of the round before.
    let round = std::cell::Cell::new(0.0);
    let planet = || {
        round.set(round.get() + 0.01);
        Ok((terrain(SIDE)?, SimulationOptions::planet().with_continentality(round.get())))
    };
    let whole = best(planet, |(map, planet)| ClimateGrid::simulate(map, planet))?.1;
    let (_, tiles) = best(planet, |(map, planet)| {
        let tile = |at: u32| {
            ClimateGrid::simulate(&map.tile([at % 16 * 32, at / 16 * 32], [32; 2])?, planet)
        };
        (0..256).map(tile).collect::<frostline::Result<Vec<_>>>()
    })?;
    print_header("Making a 512² planet, in milliseconds", &["whole", "as 256 tiles", "ratio"]);
    print_row(&[&ms(whole), &ms(tiles), &ratio(tiles, whole)]);
    Ok(())
}

fn rows<C: Climate>(engine: &str, make: impl Fn() -> frostline::Result<C>) -> Result {
    let compare = |name: &str, few: u64, time: &dyn Fn(u64) -> Result<f64>| {
        let [few, many] = [time(few)?, time(10 * few)?];
        print_row(&[name, engine, &ms(few), &ms(many), &ratio(many, few)]);
        Result::Ok(())
    };
    let lit = |count: u64, across: u32| {
        let mut climate = make()?;
        light(&mut climate, count, across, 0).map(|()| climate)
    };
    compare("moving 100 torches within 20×20 cells", 100, &|count| {
        Ok(best(|| lit(count, 20), |climate| light(climate, count, 20, 1))?.1)
    })?;
    compare("adding 10,000 fires", 10_000, &|count| {
        let (placed, time) = best(&make, |climate| {
            light(climate, count, SIDE, 0).map(|()| climate.influence(count - 1))
        })?;
        ensure(placed.is_some(), "a fire is missing").map(|()| time)
    })?;
    compare("moving one of 10,000 fires", 10_000, &|count| {
        let one_at_a_time =
            |climate: &mut C| (1..=100).try_for_each(|moved| light(climate, 1, SIDE, moved));
        Ok(best(|| lit(count, SIDE), one_at_a_time)?.1 / 100.0)
    })
}

/// Scatters fires of radius 4 over a square, and waits until reads show them.
fn light(climate: &mut impl Climate, count: u64, across: u32, moved: i32) -> frostline::Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    for key in 0..count {
        let [col, row] = [(); 2].map(|()| rng.u32(..across) as i32);
        let fire = Influence::new(Region::Disc { col: col + moved, row, radius: 4.0 });
        climate.set_influence(key, fire.with_celsius(30.0))?;
    }
    climate.sync()
}
