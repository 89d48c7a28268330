//! From the flags to a map and its options. Flags override the config file, which overrides what
//! the map suggests.

use std::path::Path;

use super::config::{Config, ConfigFile};
use super::failure::{About, Result};
use super::flags::{MapFlags, WorldFlags, in_flag_terms};
use super::shrink::shrink;
use super::{classic, simulation};
use crate::map::Placement;
use crate::{Climate, ClimateGrid, Error, HeightMap, Scope, SimulationOptions, Terrain};

const EARTH: &[u8] = include_bytes!("../../assets/earth.png");
const EARTH_SEA_LEVEL: f64 = 11_000.0;

#[derive(Debug)]
pub struct World {
    pub map: HeightMap,
    /// For the file's own cells, even once the map has been averaged down.
    pub config: Config,
    /// Classic's. The simulation's is among its options.
    pub seed: u64,
    /// What was assumed, for the user.
    pub assumptions: Vec<String>,
    /// Names the config file's options that are the other model's, if it has any.
    pub ignored: Option<String>,
    /// The size of the map's world, before it was averaged down.
    full_size: [u32; 2],
}

impl World {
    pub fn load(flags: &WorldFlags) -> Result<Self> {
        let (file, flags) = &ConfigFile::of(flags)?;
        let terrain = read(flags)?;
        let suggest = if flags.simulate { simulation::suggest } else { classic::suggest };
        let mut suggested = suggest(&terrain, flags);
        let (mut config, mut ignored) = configure(suggested, file.as_ref(), flags)?;
        // The config file may be what makes the scope local, so only now is that known.
        if !flags.simulate
            && config.season.scope == Scope::Local
            && config.temperature.hemisphere == suggested.temperature.hemisphere
            && let Some(one_place) = classic::suggest_one_place(&terrain, flags)
        {
            let configured = configure(one_place, file.as_ref(), flags)?;
            if configured.0.temperature.hemisphere == one_place.temperature.hemisphere {
                (suggested, (config, ignored)) = (one_place, configured);
            }
        }
        if let Some(one_place) = simulation::suggest_one_place(&terrain, &config, flags) {
            (suggested, (config, ignored)) =
                (one_place, configure(one_place, file.as_ref(), flags)?);
        }
        if let Some(options) = &mut config.simulation {
            simulation::apply_level_height(options, &terrain, flags)?;
        }

        let assumptions = match flags.map {
            Some(_) => assumptions(&terrain, &config, &suggested, flags),
            None => Vec::new(),
        };
        let map = match flags.simulate {
            true => terrain.into_simulation_map(),
            false => terrain.into_height_map(&config.temperature),
        };
        let map = map.about(flags.name())?;
        Ok(Self {
            full_size: map.placement.world,
            map,
            seed: flags.seed.unwrap_or(config.temperature.jitter_channel.into()),
            config,
            assumptions,
            ignored,
        })
    }

    /// Averages the map down to at most `side` cells along its longer side. Says whether it had more.
    pub fn shrink(&mut self, side: u32) -> crate::Result<bool> {
        Ok(shrink(&self.map, side)?.map(|smaller| self.map = smaller).is_some())
    }

    pub fn climate(&self) -> crate::Result<ClimateGrid> {
        let Config { temperature, moisture, simulation, .. } = &self.config;
        let Some(mut options) = *simulation else {
            let mut climate = ClimateGrid::generate(&self.map, self.seed, temperature, moisture)?;
            if !self.map.placement.is_whole() {
                climate.set_moisture(&classic::tile_moisture(&self.map))?;
            }
            return Ok(climate);
        };
        let longer = |[width, height]: [u32; 2]| f64::from(width.max(height));
        let merged = longer(self.full_size) / longer(self.map.placement.world);
        if merged > 1.0 {
            // Fewer cells cover the same ground, or every slope would be steeper.
            options.cell_metres = Some((merged * options.cell_metres_in(self.full_size)).min(1e6));
        }
        simulate(&self.map, &options)
    }

    /// The latitude of the middle of a row.
    pub fn degrees_north(&self, row: u32) -> f64 {
        let Config { temperature, simulation, .. } = self.config;
        let hemisphere = simulation.map_or(temperature.hemisphere, |options| options.hemisphere);
        let Placement { origin, world, .. } = self.map.placement;
        hemisphere.degrees_north((f64::from(origin[1] + row) + 0.5) / f64::from(world[1]))
    }
}

/// [`ClimateGrid::simulate`], with the remedy for a map that is too high in the command's own terms.
pub fn simulate(map: &HeightMap, options: &SimulationOptions) -> crate::Result<ClimateGrid> {
    ClimateGrid::simulate(map, options).map_err(|error| match error {
        Error::Misread { reason } => {
            let cause = reason.split(';').next().unwrap_or_default();
            let remedy = "set --metres-per-unit, or a lower levelMetres in a --config file";
            Error::Misread { reason: format!("{cause}; {remedy}") }
        }
        other => other,
    })
}

fn read(flags: &WorldFlags) -> Result<Terrain> {
    if let Some(path) = &flags.map {
        return open(path, &flags.reading);
    }
    let mut reading = flags.reading.options();
    reading.sea_level.get_or_insert(EARTH_SEA_LEVEL);
    if flags.simulate {
        // The Earth's samples are metres, though a PNG cannot say so.
        reading.metres_per_unit.get_or_insert(1.0);
    }
    let earth = Terrain::from_bytes(EARTH, "", &reading).map_err(in_flag_terms);
    with_mask(earth.about(flags.name())?, &flags.reading)
}

/// Reads a terrain file as the flags say.
pub fn open(path: &Path, flags: &MapFlags) -> Result<Terrain> {
    with_mask(Terrain::open(path, &flags.options()).map_err(in_flag_terms).about(path)?, flags)
}

fn with_mask(terrain: Terrain, flags: &MapFlags) -> Result<Terrain> {
    let Some(path) = &flags.water_mask else { return Ok(terrain) };
    let mask = Terrain::open(path, &Default::default());
    mask.and_then(|mask| terrain.with_water_mask(&mask)).map_err(in_flag_terms).about(path)
}

/// A terrain's unit, for the user.
pub fn units_in_words(terrain: &Terrain) -> String {
    terrain.units_in_words()
}

/// The share of a terrain's cells that are water.
pub fn water_share(terrain: &Terrain) -> f64 {
    terrain.water_share()
}

fn assumptions(
    terrain: &Terrain,
    config: &Config,
    suggested: &Config,
    flags: &WorldFlags,
) -> Vec<String> {
    let source = match flags.latitudes {
        Some(_) => "as given",
        None if !flags.simulate
            && config.temperature.hemisphere == suggested.temperature.hemisphere =>
        {
            "as the scope is local"
        }
        None => "from the config",
    };
    let (temperature, is_opposite) = (&config.temperature, config.season.opposite_hemispheres);
    let all = match &config.simulation {
        // `elevationMax` is classic's, so it does not scale a simulated map.
        Some(options) => [
            terrain.assumptions_of_reading(&Default::default()),
            terrain.assumptions_of_simulation(options, source),
        ],
        None => [
            terrain.assumptions_of_reading(temperature),
            terrain.assumptions_of_classic(temperature, is_opposite, source),
        ],
    };
    all.iter().flatten().map(in_flag_terms).collect()
}

/// Applies the config file to `base`, and then the flags. Also returns [`World::ignored`].
pub fn configure(
    base: Config,
    file: Option<&ConfigFile>,
    flags: &WorldFlags,
) -> Result<(Config, Option<String>)> {
    let (mut config, mut ignored) = (base, None);
    if let Some(file @ ConfigFile { path, .. }) = file {
        let keys;
        (config, keys) = base.with_file(file).about(path)?;
        let owner = if flags.simulate {
            "only classic reads them (`frostline config` lists the simulation's)"
        } else {
            "only the simulation reads them"
        };
        ignored = (!keys.is_empty()).then(|| {
            format!(
                "{}: these options are ignored, as {owner}: {}",
                path.display(),
                keys.join(", ")
            )
        });
    }
    config.map = flags.reading.options();
    config.season.phase = flags.phase.unwrap_or(config.season.phase);
    match &mut config.simulation {
        Some(options) => simulation::apply_flags(options, flags)?,
        None => classic::apply_flags(&mut config, flags),
    }
    Ok((config, ignored))
}
