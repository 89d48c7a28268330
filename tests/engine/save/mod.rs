//! `Save`. The golden saves' values are checked in `src/save/golden.rs`.

mod changed_map;
mod classic;
mod damage;
#[cfg(feature = "serde")]
mod serde_forms;
mod simulated;

use frostline::{ClimateGrid, Error, HeightMap, Save, SeasonCycle};

fn bytes_of(seasons: &SeasonCycle, grid: &ClimateGrid) -> Vec<u8> {
    Save::capture(seasons, grid).unwrap().to_bytes()
}

fn restore(bytes: &[u8], map: Option<&HeightMap>) -> Result<(SeasonCycle, ClimateGrid), Error> {
    Save::from_bytes(bytes)?.restore(map)
}

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/saves/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
