//! Classic's cells, which are the same in every release.

use std::time::Duration;

use frostline::{Climate, ClimateGrid, MoistureOptions, Region, SeasonCycle, TemperatureOptions};
use xxhash_rust::xxh3::Xxh3;

use super::Dice;
use crate::support::hills;

/// A hash of a game's checksums.
fn play(seed: u64) -> u64 {
    let mut dice = Dice(seed);
    let (width, height) = (1 + dice.below(150), 1 + dice.below(60));
    let mut map = hills(width, height);
    if seed % 3 == 2 {
        map = map.into_tile([700, 90], [1000, 400]).unwrap();
    }
    let temperature = TemperatureOptions::default()
        .with_low_temperature(0.2 * dice.unit())
        .with_high_temperature(0.6 + 0.4 * dice.unit())
        .with_temperature_jitter(0.2 * dice.unit())
        .with_elevation_max(8.0 + dice.unit())
        .with_hemisphere(dice.hemisphere());
    let moisture = MoistureOptions::default()
        .with_wind_from(360.0 * dice.unit())
        .with_reach(0.1 + dice.unit())
        .with_rain_shadow(dice.unit())
        .with_moisture_jitter(0.1 * dice.unit())
        .with_wind_belts(dice.below(2) == 0);
    let start = match seed % 2 {
        0 => ClimateGrid::generate(&map, seed, &temperature, &moisture).unwrap(),
        _ => ClimateGrid::from_map(&map, &temperature).unwrap(),
    };
    let (mut grid, mut seasons) = (start.clone(), SeasonCycle::new(dice.season_options()).unwrap());
    let mut hash = Xxh3::new();
    for _ in 0..400 {
        let (col, row) = (dice.below(width) as i32, dice.below(height) as i32);
        let (value, dt) = (dice.unit() as f32, Duration::from_millis(dice.below(200).into()));
        let (size, disc) = (
            [1 + dice.below(40), 1 + dice.below(5)],
            Region::Disc { col, row, radius: 9.0 * value },
        );
        let ramp =
            |count: u32| (0..count).map(|at| value * (at % 7) as f32 / 6.0).collect::<Vec<_>>();
        seasons.advance(20 * dt);
        match dice.below(120) {
            0..3 => {
                // The pins are of a game that keeps its phase when its seasons' lengths change.
                let phase = seasons.phase();
                seasons.set_options(dice.season_options()).unwrap();
                seasons.set_phase(phase).unwrap();
            }
            3..6 => seasons.set_paused(!seasons.is_paused()),
            6..9 => _ = seasons.advance_days(30.0 * dice.unit() - 10.0).unwrap(),
            9..12 => _ = seasons.apply(&mut grid),
            12..15 => _ = seasons.catch_up(&mut grid, 0.2 * dice.unit()).unwrap(),
            15..21 => grid.set_snow_depth(col, row, value),
            21..27 => grid.set_effective_temperature(col, row, value),
            27..31 => grid.set_snow_in(disc, value),
            31..35 => grid.add_snow_in(disc, value - 0.5),
            35 => grid.add_snow_in(disc, 0.001),
            36..39 => {
                grid.set_temperature_in([col - 3, row], size, &ramp(size[0] * size[1])).unwrap()
            }
            39..42 => grid.set_moisture_in([col, row - 1], size, &ramp(size[0] * size[1])).unwrap(),
            42 => grid.set_temperature(&ramp(width * height)).unwrap(),
            43 => grid.set_moisture(&ramp(width * height)).unwrap(),
            44 => grid.clear_seasonal(),
            45 => grid.reset(),
            46 => grid.load(&start.serialize()).unwrap(),
            47..50 => grid.replace(start.clone()).unwrap(),
            _ => seasons.apply_eased(&mut grid, dt),
        }
        hash.update(&grid.checksum().to_le_bytes());
    }
    hash.digest()
}

#[test]
fn classic_gives_the_bytes_that_it_always_has() {
    let pinned = [
        0x9047a5b07b636af6,
        0xabfb9b72891a060b,
        0xc2d93681af9567e0,
        0xc729fc398af871ea,
        0x819aa3e4076c090f,
        0x896b02a2abe5ec04,
    ];
    assert_eq!([0, 1, 2, 3, 4, 5].map(play), pinned);
    assert_eq!(
        super::world::play(4).0,
        0xb2b4dfa3251d6b95,
        "with influences, shelter and terraforming"
    );
}
