//! Flies across a 65,536² world, holding only the tiles around the camera.
//!
//! The whole world would be 16 GiB of texture. A cell never depends on its neighbours, so tiles
//! need nothing from each other, and one cycle drives them all.

use std::collections::HashMap;
use std::time::Duration;

use frostline::{
    Adapters, Climate, ClimateData, ClimateGrid, ClimatePipelines, GpuOptions, HeightMap,
    SeasonCycle, TemperatureOptions,
};
use glam::UVec2;

const WORLD: u32 = 65_536;
const TILE: u32 = 256;
const FRAMES: u32 = 240;

/// Stands in for loading one tile's elevations from disk.
fn load_tile(place: UVec2) -> frostline::Result<ClimateGrid> {
    let origin = place * TILE;
    let level = |at: u32| {
        let cell = (origin + UVec2::new(at % TILE, at / TILE)).as_vec2();
        3.0 + 4.0 * (cell.x * 0.004).sin() * (cell.y * 0.003).cos()
    };
    let map = HeightMap::new(TILE, TILE, (0..TILE * TILE).map(level).collect())?;
    ClimateGrid::from_map(
        &map.into_tile(origin.into(), [WORLD; 2])?,
        &TemperatureOptions::default(),
    )
}

fn main() -> frostline::Result<()> {
    let (device, queue) = frostline::headless(Adapters::Any)?;
    let options = GpuOptions::default().with_pipelines(ClimatePipelines::new(&device)?);
    let mut seasons = SeasonCycle::default();
    let mut tiles: HashMap<UVec2, ClimateData> = HashMap::new();

    for frame in 0..FRAMES {
        let camera = UVec2::new(20_000, 4_000) + UVec2::new(40, 80) * frame;
        let (here, within) = (camera / TILE, camera % TILE);
        let dt = Duration::from_secs(1) / 60;
        seasons.advance(dt);

        let near: Vec<UVec2> = (0..9).map(|at| here + UVec2::new(at % 3, at / 3) - 1).collect();
        tiles.retain(|place, _| near.contains(place));
        let mut encoder = device.create_command_encoder(&Default::default());
        for place in near {
            if let Some(tile) = tiles.get_mut(&place) {
                seasons.apply_eased(tile, dt);
                tile.update(&mut encoder);
            } else {
                // One `apply` brings a new tile to the present season. Doing it before the upload
                // makes the mirror right from the first frame.
                let mut grid = load_tile(place)?;
                seasons.apply(&mut grid);
                tiles.insert(place, ClimateData::with_options(&device, &queue, grid, &options)?);
            }
        }
        queue.submit([encoder.finish()]);
        tiles.values_mut().try_for_each(ClimateData::poll)?;

        if frame % 30 == 0 {
            let snow = tiles[&here].snow_depth(within.x as i32, within.y as i32);
            let memory = tiles.values().map(Climate::memory);
            let bytes: u64 =
                memory.map(|used| used.host + used.queued + used.device + used.staging).sum();
            println!(
                "at {camera}: snow {snow:.2}; {} tiles in {:.1} MiB",
                tiles.len(),
                bytes as f64 / 1048576.0
            );
        }
    }
    Ok(())
}
