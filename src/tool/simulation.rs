//! What a map and the flags mean to the simulation.

use super::config::Config;
use super::failure::Result;
use super::flags::WorldFlags;
use crate::base::options::Options;
use crate::model::simulation::LEVEL_METRES;
use crate::{Hemisphere, SimulationOptions, Terrain};

pub fn suggest(terrain: &Terrain, flags: &WorldFlags) -> Config {
    let mut options = match flags.opposite_hemispheres {
        _ if flags.map.is_none() => terrain.simulation_options_as(true),
        Some(is_planet) => terrain.simulation_options_as(is_planet),
        None => terrain.simulation_options(),
    };
    options.longitude = options.longitude.filter(|_| flags.latitudes.is_none());
    // A level that is out of range is refused later, in terms of its flag.
    options.level_metres = options.level_metres.min(*LEVEL_METRES.end());
    Config { simulation: Some(options), ..Config::default() }
}

/// What to suggest for a picture that looks like a planet, if `config` says that it is not one, or gives it few latitudes.
pub fn suggest_one_place(terrain: &Terrain, config: &Config, flags: &WorldFlags) -> Option<Config> {
    let options = config
        .simulation
        .filter(|_| terrain.looks_like_a_planet && flags.opposite_hemispheres.is_none())?;
    let [top, bottom] = options.degrees_north();
    let as_one_place =
        || suggest(terrain, &WorldFlags { opposite_hemispheres: Some(false), ..flags.clone() });
    (!options.spans_globe || (top - bottom).abs() < 90.0).then(as_one_place)
}

pub fn apply_flags(options: &mut SimulationOptions, flags: &WorldFlags) -> Result {
    if flags.scope.is_some() {
        return Err("--scope is classic's; a simulated map is one place unless it has latitudes \
                    or --planet"
            .into());
    }
    options.seed = flags.seed.unwrap_or(options.seed);
    options.longitude = flags.longitude.or(options.longitude);
    options.normal_year = flags.climate.or(options.normal_year);
    options.wind_from = flags.wind_from.or(options.wind_from);
    options.spans_globe = flags.opposite_hemispheres.unwrap_or(options.spans_globe);
    options.cell_metres = flags.reading.options().cell_metres.or(options.cell_metres);
    let has_no_latitudes = options.hemisphere == SimulationOptions::default().hemisphere;
    if let Some([top, bottom]) = flags.latitudes {
        options.hemisphere = Hemisphere::Range { top, bottom };
    } else if flags.opposite_hemispheres == Some(true) && has_no_latitudes {
        options.hemisphere = SimulationOptions::planet().hemisphere;
    }
    Ok(())
}

/// Keeps real heights true when `--level-height` cuts them into other levels.
pub fn apply_level_height(
    options: &mut SimulationOptions,
    terrain: &Terrain,
    flags: &WorldFlags,
) -> Result {
    if flags.reading.options().level_height.and(terrain.metres_per_unit()).is_none() {
        return Ok(());
    }
    options.level_metres = terrain.simulation_options().level_metres;
    options.check_ranges().map_err(|error| {
        error.to_string().replace("level_metres", "--level-height, in metres,").into()
    })
}
