//! One open map and its climate.

use std::time::Duration;

use frostline::tool::config::Config;
use frostline::tool::failure::Result;
use frostline::tool::flags::WorldFlags;
use frostline::tool::world::World;
use frostline::{Climate, ClimateData, ClimateGrid, Preview, SeasonCycle, wgpu};

use crate::biomes::Biomes;
use crate::marks::Mark;

pub struct Session {
    /// As it was opened with.
    flags: WorldFlags,
    pub world: World,
    /// The other model's, as it was left. Each model reads a map in its own way.
    other: Option<World>,
    pub seasons: SeasonCycle,
    pub climate: ClimateData,
    pub preview: Preview,
    pub biomes: Biomes,
    /// Oldest first. A fire's key is its place here.
    pub marks: Vec<Mark>,
}

impl Session {
    pub fn open(device: &wgpu::Device, queue: &wgpu::Queue, flags: &WorldFlags) -> Result<Self> {
        let world = load(device, flags)?;
        let seasons = SeasonCycle::new(world.config.season)?;
        let mut climate = ClimateData::new(device, queue, world.climate()?)?;
        seasons.apply(&mut climate);
        // The canvas sets the size on every frame.
        let preview = Preview::new(device, queue, &world.map, [1, 1])?;
        let (flags, biomes, marks) = (flags.clone(), Biomes::default(), Vec::new());
        Ok(Self { flags, world, other: None, seasons, climate, preview, biomes, marks })
    }

    pub fn is_simulated(&self) -> bool {
        self.world.config.simulation.is_some()
    }

    /// The flags that open this map under the model in use.
    pub fn flags(&self) -> WorldFlags {
        self.flags_for(self.is_simulated())
    }

    fn flags_for(&self, simulate: bool) -> WorldFlags {
        // Each model leaves out the flags that only the other has.
        let flags = WorldFlags { simulate, classic: !simulate, ..self.flags.clone() };
        match simulate {
            true => WorldFlags { scope: None, ..flags },
            false => WorldFlags { climate: None, longitude: None, wind_from: None, ..flags },
        }
    }

    /// What was assumed or ignored in opening it.
    pub fn remarks(&self) -> String {
        let all = self.world.ignored.iter().chain(&self.world.assumptions);
        all.cloned().collect::<Vec<_>>().join("; ")
    }

    /// The options as they stand, at the present time of year.
    pub fn config(&self) -> Config {
        Config {
            season: self.world.config.season.with_phase(self.seasons.phase()),
            ..self.world.config
        }
    }

    /// Changes to the other model. The date, the calendar, the fires and the roofs carry over.
    pub fn switch_model(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result {
        let flags = self.flags_for(!self.is_simulated());
        let other = match &mut self.other {
            Some(other) => other,
            none => none.insert(load(device, &flags)?),
        };
        let (ours, theirs) = (self.world.config.season, &mut other.config.season);
        *theirs = theirs
            .with_days_per_year(ours.days_per_year)
            .with_day_length(ours.day_length)
            .with_season_lengths(ours.season_lengths)
            .with_temperature_anomaly(ours.temperature_anomaly);
        let climate = ClimateData::new(device, queue, build(other, &self.marks)?)?;
        let preview = Preview::new(device, queue, &other.map, [1, 1])?;
        self.seasons.set_options(other.config.season)?;

        std::mem::swap(&mut self.world, other);
        (self.climate, self.preview, self.biomes) = (climate, preview, Biomes::default());
        self.seasons.apply(&mut self.climate);
        Ok(())
    }

    /// Takes edited options, and shows their effect at once. Options that are refused change nothing.
    pub fn configure(&mut self, config: Config) -> Result {
        let (old, old_seed, mut seasons) = (self.config(), self.world.seed, self.seasons.clone());
        seasons.set_options(config.season)?;
        // New lengths of season move the phase, which the old one must not undo.
        if config.season.phase != old.season.phase {
            seasons.set_phase(config.season.phase)?;
        }
        self.world.config = config;
        if config.temperature.jitter_channel != old.temperature.jitter_channel {
            self.world.seed = config.temperature.jitter_channel.into();
        }
        let rebuilds = Config { season: old.season, ..config } != old;
        if rebuilds {
            build(&self.world, &self.marks)
                .and_then(|grid| self.climate.replace(grid))
                .inspect_err(|_| (self.world.config, self.world.seed) = (old, old_seed))?;
        }
        self.seasons = seasons;
        if config.season.phase < old.season.phase {
            self.seasons.settle(&mut self.climate);
        } else {
            self.seasons.apply(&mut self.climate);
        }
        if rebuilds && self.is_simulated() {
            // Biomes are read from the mirror only once, so it must not trail.
            self.biomes = Biomes::default();
            self.climate.sync()?;
        }
        Ok(())
    }

    pub fn set_marks(&mut self, marks: Vec<Mark>) -> frostline::Result<()> {
        // Roofs overlap and keys shift, so the plain way is to lay them all again.
        (0..).zip(&self.marks).for_each(|(key, mark)| mark.lift(key, &mut self.climate));
        self.marks = marks;
        place(&self.marks, &mut self.climate)?;
        // A step of no time shows the warmth even while paused, and leaves painted snow.
        self.seasons.apply_eased(&mut self.climate, Duration::ZERO);
        Ok(())
    }

    /// While paused nothing steps, so that painted snow stays to be looked at.
    pub fn tick(&mut self, dt: Duration) -> Result {
        if !self.seasons.is_paused() {
            self.seasons.advance(dt);
            self.seasons.apply_eased(&mut self.climate, dt);
        }
        Ok(self.climate.poll()?)
    }
}

fn load(device: &wgpu::Device, flags: &WorldFlags) -> Result<World> {
    let mut world = World::load(flags)?;
    if world.shrink(device.limits().max_texture_dimension_2d)? {
        world.assumptions.push("averaged down to fit the GPU".to_owned());
    }
    Ok(world)
}

fn build(world: &World, marks: &[Mark]) -> frostline::Result<ClimateGrid> {
    let mut grid = world.climate()?;
    place(marks, &mut grid)?;
    Ok(grid)
}

fn place(marks: &[Mark], climate: &mut impl Climate) -> frostline::Result<()> {
    (0..).zip(marks).try_for_each(|(key, mark)| mark.place(key, climate))
}
