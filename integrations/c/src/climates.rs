//! Climates
//!
//! There are two models. The simulation has real degrees and weather, and ground that remembers. Classic is that of
//! hex-world, a library for hex maps, where snow follows only latitude, height and date.

use std::collections::VecDeque;

use engine::{Climate as _, ClimateGrid};

use crate::clock::{Seasons, duration};
use crate::maps::Map;
use crate::options::{MoistureOptions, SimulationOptions, TemperatureOptions};
use crate::pointers::{Fills, Frees, In, New, OrNull, Out, Reads, Writes};
use crate::status::some;

handles! {
    /// A map's weather and ground.
    pub struct Climate(Held);
}

pub struct Held {
    pub grid: ClimateGrid,
    /// Those that there has not yet been room to give.
    pub changes: VecDeque<engine::CellChange>,
}

impl From<ClimateGrid> for Held {
    fn from(grid: ClimateGrid) -> Self {
        Self { grid, changes: VecDeque::new() }
    }
}

calls! {
    /// Makes a simulated climate. `options` may be NULL. Its first step makes the ground typical of the date.
    fn frostline_simulate(map: Reads<Map>, options: OrNull<In<SimulationOptions>>, climate: New<Climate>) {
        climate.put(ClimateGrid::simulate(&map, &options.unwrap_or_default())?);
    }

    /// Makes a classic one. Either options may be NULL.
    fn frostline_classic(
        map: Reads<Map>,
        seed: u64,
        temperature: OrNull<In<TemperatureOptions>>,
        moisture: OrNull<In<MoistureOptions>>,
        climate: New<Climate>,
    ) {
        climate.put(ClimateGrid::generate(&map, seed, &temperature.unwrap_or_default(), &moisture.unwrap_or_default())?);
    }

    /// Makes a snapshot, for an undo or for another thread to read. It shares the cells until either changes.
    fn frostline_climate_clone(climate: Reads<Climate>, copy: New<Climate>) {
        copy.put(climate.grid.clone());
    }

    /// Brings a climate up to the clock: call it on each frame. The result is the same at any frame rate, and a frame costs
    /// only the rows whose turn has come. After a skip it plays the weather that was missed.
    fn frostline_apply(seasons: Reads<Seasons>, climate: Writes<Climate>) {
        seasons.apply(&mut climate.grid);
    }

    /// The same, but classic's snow moves only as far as it can in a frame of so many seconds.
    fn frostline_apply_eased(seasons: Reads<Seasons>, climate: Writes<Climate>, seconds: f64) {
        seasons.apply_eased(&mut climate.grid, duration(seconds)?);
    }

    /// A first step that also plays the real weather of the last few days; or classic's step after a skip of that many.
    fn frostline_catch_up(seasons: Reads<Seasons>, climate: Writes<Climate>, days: f64) {
        seasons.catch_up(&mut climate.grid, days)?;
    }

    /// Forgets what the ground has been through, and makes it typical of the date.
    fn frostline_settle(seasons: Reads<Seasons>, climate: Writes<Climate>) {
        seasons.settle(&mut climate.grid);
    }

    /// Gives a simulated climate's options.
    fn frostline_simulation_options(climate: Reads<Climate>, options: Fills<SimulationOptions>) {
        options.put(*some(climate.grid.simulation_options(), "the climate is classic")?);
    }

    /// Changes them, and keeps the ground and all that was placed. It takes the climate's own map.
    fn frostline_set_simulation_options(climate: Writes<Climate>, map: Reads<Map>, options: In<SimulationOptions>) {
        climate.grid.set_simulation_options(&map, options)?;
    }

    /// Gives a hash of the whole climate, for peers to compare.
    fn frostline_checksum(climate: Reads<Climate>, checksum: Out<u64>) {
        checksum.write(climate.grid.checksum());
    }
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn frostline_climate_free(climate: Frees<Climate>) {
    climate.free();
}
