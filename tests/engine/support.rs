//! Maps and cycles that many tests use.

use std::time::Duration;

use frostline::{ClimateGrid, HeightMap, SeasonCycle, SeasonOptions, TemperatureOptions};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

/// Seas and hills, by world position.
pub fn level_at(col: u32, row: u32) -> f32 {
    let (x, y) = (f64::from(col), f64::from(row));
    (3.0 + 5.0 * libm::sin(x * 0.031) * libm::cos(y * 0.043) + libm::sin(x * 0.17 + y * 0.11))
        as f32
}

pub fn map_of(width: u32, height: u32, level: impl Fn(u32, u32) -> f32) -> HeightMap {
    let levels = (0..width * height).map(|index| level(index % width, index / width));
    HeightMap::new(width, height, levels.collect()).unwrap()
}

pub fn hills(width: u32, height: u32) -> HeightMap {
    map_of(width, height, level_at)
}

/// Hills with seas and lakes among them, even on a small map.
pub fn shores(width: u32, height: u32) -> HeightMap {
    map_of(width, height, |col, row| level_at(9 * col, 7 * row) - 2.0)
}

pub fn grid(width: u32, height: u32) -> ClimateGrid {
    ClimateGrid::from_map(&hills(width, height), &TemperatureOptions::default()).unwrap()
}

pub fn at_phase(phase: f64) -> SeasonCycle {
    SeasonCycle::new(SeasonOptions::default().with_phase(phase)).unwrap()
}

pub fn channel(bytes: &[u8], channel: usize) -> Vec<u8> {
    bytes.iter().skip(channel).step_by(4).copied().collect()
}

/// Names the first difference, where `assert_eq!` would print both maps.
#[track_caller]
pub fn assert_same(found: &[u8], expected: &[u8], what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}: length");
    if found != expected {
        let at = found.iter().zip(expected).position(|(a, b)| a != b).unwrap();
        panic!("{what}: cell {} channel {} is {}, not {}", at / 4, at % 4, found[at], expected[at]);
    }
}

/// `bytes` with a few of them changed, cut, repeated or set to extremes.
pub fn mutate(rng: &mut fastrand::Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.u8(1..4) {
        // Headers are where the interesting faults are.
        let end = if rng.bool() { bytes.len().min(64) } else { bytes.len() };
        let at = rng.usize(..end.max(1));
        match rng.u8(..12) {
            _ if bytes.is_empty() => {}
            0 => bytes.truncate(at),
            1 => drop(bytes.remove(at)),
            2 => bytes.insert(at, rng.u8(..)),
            3 | 4 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 255),
            5 => bytes[at] = rng.choice(*b"0123456789-.,e \n").unwrap(),
            6 => bytes[at] = 0,
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
    }
    bytes
}
