//! What a map and the flags mean to the simulation.

use super::config::Config;
use super::failure::Result;
use super::flags::WorldFlags;
use crate::base::options::Options;
use crate::{Hemisphere, SimulationOptions, Terrain, Units};

pub fn suggest(terrain: &Terrain, flags: &WorldFlags) -> Config {
    let options = match latitudes(terrain) {
        _ if flags.map.is_none() => SimulationOptions::planet(),
        Some([top, bottom]) => SimulationOptions::default()
            .with_hemisphere(Hemisphere::Range { top, bottom })
            .with_spans_globe(spans_globe(terrain, (top - bottom).abs())),
        None => SimulationOptions::default(),
    };
    Config { simulation: Some(options), ..Config::default() }
}

fn latitudes(terrain: &Terrain) -> Option<[f64; 2]> {
    match terrain.temperature_options().hemisphere {
        Hemisphere::Range { top, bottom } => Some([top, bottom]),
        _ => None,
    }
}

/// Longitudes are not read, so a file's shape must tell: it is wide and runs from pole to pole, or its
/// cells would go once around if they were square.
fn spans_globe(terrain: &Terrain, degrees_down: f64) -> bool {
    let shape = f64::from(terrain.width()) / f64::from(terrain.height());
    degrees_down >= 175.0 && shape > 1.0 || (355.0..=365.0).contains(&(degrees_down * shape))
}

pub fn apply_flags(options: &mut SimulationOptions, flags: &WorldFlags) -> Result {
    if flags.scope.is_some() {
        return Err("--scope is classic's; a simulated map is one place unless it has latitudes \
                    or --opposite-hemispheres"
            .into());
    }
    options.seed = flags.seed.unwrap_or(options.seed);
    options.spans_globe = flags.opposite_hemispheres.unwrap_or(options.spans_globe);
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
    let Some((height, unit)) =
        flags.reading.options().level_height.zip(unit_metres(terrain, flags))
    else {
        return Ok(());
    };
    options.level_metres = height * unit;
    options.check_ranges().map_err(|error| {
        error.to_string().replace("level_metres", "--level-height, in metres,").into()
    })
}

/// The length of the file's unit, if it has one.
fn unit_metres(terrain: &Terrain, flags: &WorldFlags) -> Option<f64> {
    match terrain.units() {
        Units::Feet => Some(0.3048),
        Units::Metres => Some(1.0),
        Units::Unitless | Units::Levels => flags.map.is_none().then_some(1.0),
    }
}

pub fn assumptions(
    options: &SimulationOptions,
    terrain: &Terrain,
    flags: &WorldFlags,
) -> Vec<String> {
    let level = terrain.level_height(&Default::default());
    let summit =
        (f64::from(terrain.range()[1]) - terrain.sea_level()) / level * options.level_metres;
    let height_source = match unit_metres(terrain, flags) {
        Some(unit) if (unit * level / options.level_metres - 1.0).abs() < 1e-6 => "as in the file",
        None if options.level_metres == SimulationOptions::default().level_metres => {
            "as the file has no metres; see levelMetres"
        }
        _ => "from the config",
    };

    let [top, bottom] = options.degrees_north();
    let latitude_source = match latitudes(terrain) {
        _ if flags.latitudes.is_some() => "as given",
        Some(own) if own == [top, bottom] => "from the file",
        None if options.hemisphere == SimulationOptions::default().hemisphere => {
            "as the file does not say; see --latitudes and --opposite-hemispheres"
        }
        None if flags.opposite_hemispheres == Some(true) && [top, bottom] == [90.0, -90.0] => {
            "as the file does not say; see --latitudes"
        }
        _ => "from the config",
    };
    let place = match (options.spans_globe, top as f32, bottom as f32) {
        (true, top, bottom) => format!("a planet, with latitudes {top} to {bottom}"),
        (_, top, bottom) if top == bottom => format!("one place at latitude {top}"),
        (_, top, bottom) => format!("latitudes {top} to {bottom}"),
    };

    let cell = options.cell_metres_in([terrain.width(), terrain.height()]);
    let cell_source = match options.cell_metres {
        Some(_) => "from the config",
        None if top != bottom || options.spans_globe => "from the latitudes",
        None => "the default; see cellMetres",
    };
    vec![
        format!(
            "a level is {} m and the highest cell {summit:.0} m, {height_source}",
            options.level_metres as f32
        ),
        format!("{place}, {latitude_source}"),
        format!("a cell is {} m across, {cell_source}", (cell * 100.0).round() / 100.0),
    ]
}
