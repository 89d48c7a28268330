//! A caravan waits for a river to freeze, plans by the forecast, and reacts to the thaw.

use std::time::Duration;

use frostline::{
    Adapters, Climate, ClimateData, HeightMap, Hemisphere, Region, SeasonCycle, SeasonOptions,
    TemperatureOptions, WATER_FREEZE_POINT, Watch,
};

const WATER: Option<f32> = Some(WATER_FREEZE_POINT);
const FORD: (i32, i32) = (32, 20);

#[derive(Clone, Copy)]
enum Caravan {
    Waiting,
    Trading,
    Home,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (device, queue) = frostline::headless(Adapters::Any)?;
    let levels = (0..64 * 40).map(|at| if at % 64 == FORD.0 { -1.0 } else { 1.0 });
    let map = HeightMap::new(64, 40, levels.collect())?;
    let north = TemperatureOptions::default()
        .with_hemisphere(Hemisphere::Range { top: 62.0, bottom: 52.0 });
    let mut climate = ClimateData::from_map(&device, &queue, &map, &north)?;
    let calendar =
        SeasonOptions::default().with_phase(0.5).with_days_per_year(48.0).with_day_length(10.0);
    let mut seasons = SeasonCycle::new(calendar)?;

    // Nothing happens before the ford freezes, so skip to the day before.
    let wait = seasons
        .days_until_frozen(&climate, FORD.0, FORD.1, WATER)
        .ok_or("the river never freezes")?;
    println!(
        "{}: the ford will freeze in {wait:.1} days. The caravan makes camp.",
        seasons.evaluate()
    );
    seasons.advance_days(wait - 1.0)?;
    seasons.catch_up(&mut climate, wait - 1.0)?;
    climate.sync()?;
    climate.watch(Watch::NOTHING.with_freeze_point(WATER_FREEZE_POINT));

    let mut caravan = Caravan::Waiting;
    while !matches!(caravan, Caravan::Home) {
        let dt = Duration::from_millis(250);
        seasons.advance(dt).entered().for_each(|season| println!("It is {season}."));
        seasons.apply_eased(&mut climate, dt);
        let mut encoder = device.create_command_encoder(&Default::default());
        climate.update(&mut encoder);
        queue.submit([encoder.finish()]);
        // With no display to pace the loop, keep in step with the GPU. A game would `poll`.
        climate.sync()?;

        for change in
            climate.take_changes().iter().filter(|change| (change.col, change.row) == FORD)
        {
            let today = format!("Day {}", seasons.day_of_year());
            match caravan {
                Caravan::Waiting if change.froze(WATER) => {
                    let ice = seasons
                        .days_until_thawed(&climate, FORD.0, FORD.1, WATER)
                        .ok_or("no thaw")?;
                    let ahead =
                        seasons.forecast(&climate, 50, FORD.1, ice / 2.0).ok_or("off the map")?;
                    println!(
                        "{today}: the ice will hold {ice:.1} days, with snow {:.1} deep ahead. It crosses.",
                        ahead.snow_depth
                    );
                    climate.add_snow_in(
                        Region::Rect { col: 0, row: FORD.1, width: 64, height: 1 },
                        -1.0,
                    );
                    caravan = Caravan::Trading;
                }
                Caravan::Trading if change.thawed(WATER) => {
                    println!("{today}: the ford has thawed. The caravan takes the ferry home.");
                    caravan = Caravan::Home;
                }
                _ => {}
            }
        }
    }
    Ok(())
}
