//! Times a steady frame at 4096² from Rust. `integrations/dotnet/bench` sets it beside its twin in C#.
//!
//! It prints the mean milliseconds, the most that a frame uploads as a percentage of the textures, and the checksum.

use std::time::{Duration, Instant};

use engine::{ClimateGrid, HeightMap, SeasonCycle};

const SIDE: i32 = 4096;
const COUNT: u32 = 1500;

fn main() -> engine::Result<()> {
    let metres = (0..SIDE * SIDE)
        .map(|at| (2 * (at % SIDE % 700 - 350).abs() + (at / SIDE % 900 - 450).abs() - 400) as f32);
    let map = HeightMap::from_metres(SIDE as u32, SIDE as u32, metres.collect())?;
    let (mut climate, mut seasons) =
        (ClimateGrid::simulate(&map, &Default::default())?, SeasonCycle::default());
    let mut frame = || {
        seasons.advance(Duration::from_secs_f64(1.0 / 60.0));
        seasons.apply(&mut climate);
        std::iter::from_fn(|| climate.next_upload().map(|part| part.bytes.len())).sum::<usize>()
    };
    let (whole, start) = (frame(), Instant::now());
    let most = (0..COUNT).map(|_| frame()).max().unwrap_or(0);
    let mean = 1000.0 * (start.elapsed() / COUNT).as_secs_f64();
    println!("{mean:.3} {:.2} {:016x}", 100.0 * most as f64 / whole as f64, climate.checksum());
    Ok(())
}
