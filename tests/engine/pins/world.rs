//! Games in a changing world, and the simulation's checksum.

use std::time::Duration;

use frostline::{
    Climate, ClimateGrid, HeightMap, Influence, MODEL_VERSION, Region, SeasonCycle,
    SimulationOptions, Weather,
};
use xxhash_rust::xxh3::Xxh3;

use super::Dice;
use crate::support::shores;

impl Dice {
    fn region(&mut self) -> Region {
        let [col, row, x, y] = [(); 4].map(|()| self.below(50) as i32 - 4);
        let size = 9.0 * self.unit() as f32;
        [
            Region::Rect { col, row, width: size as u32, height: 5 },
            Region::Disc { col, row, radius: size },
            Region::HexDisc { col, row, radius: size },
            Region::Path { from: [col, row], to: [x, y], width: size },
            Region::HexPath { from: [col, row], to: [x, y], width: size },
        ][self.below(5) as usize]
    }

    fn simulation_options(&mut self, place: SimulationOptions) -> SimulationOptions {
        place
            .with_seed(self.below(1000).into())
            .with_level_metres(100.0 + 300.0 * self.unit())
            .with_ticks_per_day(4 + self.below(30))
            .with_full_snow_cm(10.0 + 50.0 * self.unit())
            .with_warmer_celsius(8.0 * self.unit() - 6.0)
            .with_precipitation_scale(0.5 + self.unit())
            .with_storminess(2.0 * self.unit())
            .with_continentality(self.unit() - 0.5)
    }
}

/// A game that makes every kind of call. It gives a hash of the climate's checksums along the way, and the cycle's
/// last one.
pub fn play(seed: u64) -> (u64, u64) {
    let (mut dice, (map, grid)) = (Dice(seed), &mut world(seed));
    let (mut seasons, mut hash) = (SeasonCycle::new(dice.season_options()).unwrap(), Xxh3::new());
    seasons.catch_up(grid, dice.unit()).unwrap();
    for _ in 0..200 {
        let (region, value) = (dice.region(), dice.unit() as f32);
        let (col, row, key) = (dice.below(40) as i32, dice.below(30) as i32, dice.below(4).into());
        let dt = Duration::from_millis(dice.below(9000).into());
        seasons.advance(dt);
        match dice.below(100) {
            0 => _ = seasons.advance_days(200.0 * dice.unit()).unwrap(),
            1 => _ = seasons.advance_days(-1.0).unwrap(),
            2..6 => grid.set_snow_in(region, value),
            6..10 => grid.add_snow_in(region, value - 0.5),
            10..14 => grid.set_effective_temperature(col, row, 0.3 * value),
            14..19 => grid.set_shelter_in(region, value),
            19..27 => {
                let influence = Influence::new(region).with_celsius(60.0 * value - 30.0);
                let influence = influence.with_precipitation_mm_per_day(20.0 * value);
                grid.set_influence(key, influence.with_softness(value)).unwrap();
            }
            27..29 => _ = grid.remove_influence(key),
            29..32 => {
                let patch = HeightMap::new(5, 3, vec![6.0 * value - 2.0; 15]).unwrap();
                grid.terraform(map, [col, row], &patch).unwrap();
            }
            32..36 if grid.simulation_options().is_some() => {
                let weather = Weather::new(30.0 * value - 20.0, 15.0 * value);
                grid.set_weather((key == 0).then_some(weather)).unwrap();
            }
            _ => seasons.apply_eased(grid, dt),
        }
        hash.update(&grid.checksum().to_le_bytes());
    }
    (hash.digest(), seasons.checksum())
}

/// A map and its new climate: a place, a planet that wraps, a continent, a tile of a planet, or classic.
fn world(seed: u64) -> (HeightMap, ClimateGrid) {
    let (mut dice, map, place) = (Dice(seed), shores(40, 30), SimulationOptions::default());
    let (map, place) = match seed % 5 {
        0 => (map, place),
        1 => (map.with_wrap(true), SimulationOptions::planet()),
        2 => {
            (map, place.with_hemisphere(frostline::Hemisphere::Range { top: -35.0, bottom: -62.0 }))
        }
        3 => (shores(200, 100).tile([70, 2], [40, 30]).unwrap(), SimulationOptions::planet()),
        _ => {
            let map = map.with_wrap(true);
            let grid = ClimateGrid::generate(&map, seed, &Default::default(), &Default::default());
            return (map, grid.unwrap());
        }
    };
    let grid = ClimateGrid::simulate(&map, &dice.simulation_options(place)).unwrap();
    (map, grid)
}

/// If you changed the simulation on purpose, raise `MODEL_VERSION`, and renew both numbers here together.
#[test]
fn the_simulations_checksum_changes_only_with_the_model_version() {
    let mut hash = Xxh3::new();
    for (climate, cycle) in [0, 1, 2, 3].map(play) {
        hash.update([climate, cycle].map(u64::to_le_bytes).as_flattened());
    }
    // The games above set most options, and this one leaves them all at their defaults.
    let mut usual = ClimateGrid::simulate(&shores(40, 30), &Default::default()).unwrap();
    SeasonCycle::default().catch_up(&mut usual, 2.0).unwrap();
    hash.update(&usual.checksum().to_le_bytes());
    assert_eq!(
        (MODEL_VERSION, format!("{:016x}", hash.digest()).as_str()),
        (2, "0662dede7673d55c")
    );
}
