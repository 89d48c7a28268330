//! A game's frame loop, without the game.

use std::time::Duration;

use frostline::{
    Adapters, Climate, ClimateData, HeightMap, SeasonCycle, SeasonOptions, TemperatureOptions,
};

fn main() -> frostline::Result<()> {
    let (device, queue) = frostline::headless(Adapters::Any)?; // or your renderer's own
    let map = HeightMap::new(256, 256, vec![2.0; 256 * 256])?; // levels; below 0 is water
    let mut seasons = SeasonCycle::new(SeasonOptions::default().with_phase(0.9))?;
    let mut climate = ClimateData::from_map(&device, &queue, &map, &TemperatureOptions::default())?;

    for _frame in 0..120 {
        let dt = Duration::from_secs(1) / 60;
        seasons.advance(dt);
        seasons.apply_eased(&mut climate, dt); // queues the step

        let mut encoder = device.create_command_encoder(&Default::default());
        climate.update(&mut encoder); // records it; then draw with climate.texture()
        queue.submit([encoder.finish()]);

        climate.poll()?; // takes in finished readbacks, and never waits
    }

    climate.sync()?; // the mirror trails by a frame or two; this closes the gap
    let (snow, ice) = (climate.snow_depth(128, 40), climate.is_frozen(128, 40, Some(0.12)));
    println!("{}: snow {snow:.2}, lakes frozen: {ice}", seasons.evaluate());
    Ok(())
}
