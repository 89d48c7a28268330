//! One seeded game, which each language here plays too. The web's is `integrations/web/test/support/script.js`.
//!
//! `peer new MODEL SAVE` starts a game, and `peer open SAVE` carries one on. Either plays a round, writes
//! the save, and prints the checksums of the climate and the cycle. `peer version` prints the model's.

use std::time::Duration;

use engine::{
    Climate, ClimateGrid, Field, HeightMap, Influence, Region, Save, SeasonCycle,
    SimulationOptions, Weather,
};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let levels =
        (0..96 * 48).map(|at: i32| ((at % 96 - 40).abs() + (at / 96 * 7) % 23) as f32 / 8.0 - 2.0);
    let map = HeightMap::new(96, 48, levels.collect())?.with_wrap(true);
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let (mut seasons, mut climate) = match args[..] {
        ["new", "classic", _] => {
            let climate = ClimateGrid::generate(&map, 7, &Default::default(), &Default::default())?;
            (SeasonCycle::default(), climate)
        }
        ["new", "simulation", _] => {
            let options = SimulationOptions::planet().with_seed(u64::MAX);
            (SeasonCycle::default(), ClimateGrid::simulate(&map, &options)?)
        }
        ["open", path] => Save::from_bytes(&std::fs::read(path)?)?.restore(Some(&map))?,
        ["version"] => {
            println!("{}", engine::MODEL_VERSION);
            return Ok(());
        }
        _ => return Err("expected `new MODEL SAVE`, `open SAVE` or `version`".into()),
    };
    play(&mut seasons, &mut climate)?;
    std::fs::write(args[args.len() - 1], Save::capture(&seasons, &climate)?.to_bytes())?;
    println!("{:016x} {:016x}", climate.checksum(), seasons.checksum());
    Ok(())
}

fn play(seasons: &mut SeasonCycle, climate: &mut ClimateGrid) -> Result<()> {
    for frame in 0..60 {
        let dt = Duration::from_secs_f64(if frame % 10 == 9 { 90.0 } else { 0.25 });
        seasons.advance(dt);
        seasons.apply_eased(climate, dt);
        let fire = Region::Disc { col: 3 * frame, row: 8, radius: 4.5 };
        climate.set_influence(1, Influence::campfire(fire))?;
        climate.set_shelter_in(Region::Rect { col: frame, row: 4, width: 3, height: 2 }, 0.75);
        climate.add_snow_in(Region::HexPath { from: [frame, 0], to: [-5, 40], width: 1.5 }, 0.125);
        if climate.simulation_options().is_some() {
            climate.set_weather((frame % 20 == 8).then(|| Weather::new(-6.0, 12.0)))?;
            let storm = Region::Disc { col: 90 - frame, row: 30, radius: 9.0 };
            climate.set_influence(2, Influence::blizzard(storm))?;
            climate.add_field_in(Field::IceCm, storm, 0.3)?;
        }
    }
    Ok(())
}
