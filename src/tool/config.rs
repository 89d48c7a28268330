//! Every option as one JSON file.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::entries::Entries;
use super::failure::{About, Result};
use super::flags::WorldFlags;
use crate::base::options::Options;
use crate::{
    ClimateGrid, HeightMap, ImportOptions, MoistureOptions, SeasonCycle, SeasonOptions,
    SimulationOptions, TemperatureOptions,
};

const MAX_FILE: u64 = 1 << 20;

/// A key given outside any section belongs to the first of these that has it.
const SECTIONS: [&str; 5] = ["temperature", "moisture", "season", "simulation", "map"];

/// The options that `World::load` chooses to suit the map, by section and key.
const LEFT_TO_THE_MAP: [(&str, &str); 8] = [
    ("temperature", "hemisphere"),
    ("temperature", "temperatureJitter"),
    ("moisture", "windBelts"),
    ("season", "oppositeHemispheres"),
    ("simulation", "hemisphere"),
    ("simulation", "spansGlobe"),
    ("simulation", "levelMetres"),
    ("simulation", "longitude"),
];

/// The keys of `season` that both models read.
const SHARED: [&str; 6] =
    ["phase", "paused", "daysPerYear", "dayLength", "seasonLengths", "temperatureAnomaly"];

/// Another way to give `temperatureAnomaly`.
const ANOMALY_CELSIUS: &str = "anomalyCelsius";

/// The text of a config file, which may be a pipe that cannot be read again.
#[derive(Debug)]
pub struct ConfigFile {
    pub(super) path: PathBuf,
    text: String,
}

impl ConfigFile {
    /// The file that the flags name, if they do. The flags come back with its way of reading the map, and with
    /// `simulate` saying which model is in use.
    pub fn of(flags: &WorldFlags) -> Result<(Option<Self>, WorldFlags)> {
        let file = flags.config.as_deref().map(|path| Self::read(path).about(path)).transpose()?;
        let read = |file: &Self| Config::new(true).overridden(file).about(&file.path);
        let (config, given) = file.as_ref().map(read).transpose()?.unwrap_or_default();
        let needs =
            |simulate: bool| given.iter().any(|place| !Config::new(!simulate).reads_place(place));
        let is_wanted = flags.climate.is_some() || flags.longitude.or(flags.wind_from).is_some();
        let mut flags = flags.clone();
        flags.simulate |=
            is_wanted || !flags.classic && flags.scope.is_none() && (needs(true) || !needs(false));
        flags.reading.from_config = config.map;
        Ok((file, flags))
    }

    fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        if std::fs::File::open(path)?.take(MAX_FILE + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE
        {
            return Err("the file is over 1 MiB, which no list of options is".into());
        }
        Ok(Self { path: path.to_owned(), text: encoding_rs::UTF_8.decode(&bytes).0.into_owned() })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Config {
    pub temperature: TemperatureOptions,
    pub moisture: MoistureOptions,
    pub season: SeasonOptions,
    /// `None` under classic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub simulation: Option<SimulationOptions>,
    /// How the terrain file is read.
    pub map: ImportOptions,
}

impl Config {
    /// The defaults of one model.
    pub fn new(simulate: bool) -> Self {
        Self { simulation: simulate.then(SimulationOptions::default), ..Self::default() }
    }

    /// Whether an option means anything to the model in use.
    pub(super) fn reads(&self, section: &str, key: &str) -> bool {
        let is_shared = section == "map" || section == "season" && SHARED.contains(&key);
        is_shared || self.simulation.is_some() == (section == "simulation")
    }

    /// The same for one that is named like `season.phase`.
    fn reads_place(&self, place: &str) -> bool {
        place.split_once('.').is_some_and(|(section, key)| self.reads(section, key))
    }

    /// The options of the model in use.
    pub fn to_json(self) -> Result<String> {
        Ok(serde_json::to_string_pretty(&self.sections()?)?)
    }

    /// As JSON that suits any map: an option that a map can choose is null while it is at its default.
    pub fn to_template(self) -> Result<String> {
        let (ours, defaults) =
            (serde_json::to_value(self)?, serde_json::to_value(Self::new(true))?);
        let mut sections = self.sections()?;
        for (section, options) in &mut sections.0 {
            for (key, value) in &mut options.0 {
                let (section, key) = (section.as_str(), key.as_str());
                if LEFT_TO_THE_MAP.contains(&(section, key))
                    && ours[section][key] == defaults[section][key]
                {
                    *value = RawValue::NULL.to_owned();
                }
            }
        }
        Ok(serde_json::to_string_pretty(&sections)?)
    }

    fn sections(self) -> Result<Entries<Entries>> {
        let mut sections: Entries<Entries> =
            serde_json::from_str(&serde_json::to_string_pretty(&self)?)?;
        sections.0.retain_mut(|(section, options)| {
            options.0.retain(|(key, _)| self.reads(section, key));
            !options.0.is_empty()
        });
        Ok(sections)
    }

    /// These options, with those that the file gives in their place. Also lists those that it
    /// changes in vain, because they are the other model's.
    pub fn with_file(self, file: &ConfigFile) -> Result<(Self, Vec<String>)> {
        // One file can serve both models, so all of it is read and checked under either.
        let both = Self { simulation: Some(self.simulation.unwrap_or_default()), ..self };
        let (config, mut given) = both.overridden(file)?;
        let (before, after) = (serde_json::to_value(both)?, serde_json::to_value(config)?);
        given.retain(|place| {
            let pointer = format!("/{}", place.replace('.', "/"));
            !self.reads_place(place) && after.pointer(&pointer) != before.pointer(&pointer)
        });
        Ok((Self { simulation: self.simulation.and(config.simulation), ..config }, given))
    }

    /// Also lists every option that the file gives.
    fn overridden(self, file: &ConfigFile) -> Result<(Self, Vec<String>)> {
        let mut text = file.text.clone();
        // Comments and trailing commas become spaces, so errors keep their lines and columns.
        json_strip_comments::strip(&mut text)
            .map_err(|_| "not valid JSON: it has a stray / or an open comment")?;
        let entries: Entries =
            serde_json::from_str(&text).map_err(|error| format!("not valid JSON: {error}"))?;

        let (mut all, mut seen) = (serde_json::to_value(self)?, Vec::new());
        for (key, value) in entries.0 {
            match SECTIONS.iter().find(|&&section| section == key) {
                None => set(&mut all, &mut seen, &SECTIONS, &key, &value)?,
                Some(section) => {
                    let entries: Entries = serde_json::from_str(value.get())
                        .map_err(|_| format!("{key} must be an object of options"))?;
                    entries.0.iter().try_for_each(|(key, value)| {
                        set(&mut all, &mut seen, &[section], key, value)
                    })?;
                }
            }
        }
        let mut config: Self = serde_json::from_value(all)?;
        if let Some(options) =
            config.simulation.as_mut().filter(|its| its.check_hemisphere().is_err())
        {
            // The library refuses "north" and "south", but files have them.
            let [top, bottom] = options.degrees_north();
            *options = options.with_latitudes(top, bottom);
        }
        let gives = |key: &str| seen.contains(&format!("simulation.{key}"));
        if let Some(options) =
            config.simulation.as_mut().filter(|_| gives("hemisphere") && !gives("longitude"))
        {
            // A map that is moved to other latitudes is no longer where its file put it.
            options.longitude = options
                .longitude
                .filter(|_| Some(options.hemisphere) == self.simulation.map(|its| its.hemisphere));
        }
        config.validate().map_err(|error| in_json_terms(&error.to_string()))?;
        Ok((config, seen))
    }

    fn validate(&self) -> crate::Result<()> {
        let map = HeightMap::new(1, 1, vec![0.0])?;
        // `generate` takes the jitter channel from its seed, so `from_map` is needed to check ours.
        ClimateGrid::from_map(&map, &self.temperature)?;
        ClimateGrid::generate(&map, 0, &self.temperature, &self.moisture)?;
        self.map.validate()?;
        self.simulation.map_or(Ok(()), Options::check_ranges)?;
        SeasonCycle::new(self.season).map(drop)
    }
}

/// Sets `key` in the first of `sections` that has it.
fn set(
    all: &mut Value,
    seen: &mut Vec<String>,
    sections: &[&str],
    key: &str,
    value: &RawValue,
) -> Result {
    // Editors add "$schema", and people add "_comment" or "//".
    if key.starts_with(['$', '_', '/']) {
        return Ok(());
    }
    if key == ANOMALY_CELSIUS && sections.contains(&"season") {
        let celsius: Option<f64> = serde_json::from_str(value.get())
            .map_err(|_| format!("season.{key} must be a number"))?;
        let anomaly = celsius.map(|celsius| {
            SeasonOptions::default().with_anomaly_celsius(celsius).temperature_anomaly
        });
        let anomaly = serde_json::value::to_raw_value(&anomaly)?;
        return set(all, seen, sections, "temperatureAnomaly", &anomaly);
    }
    let section = *sections
        .iter()
        .find(|&&section| all[section].get(key).is_some())
        .ok_or_else(|| unknown(all, sections, key))?;
    let place = format!("{section}.{key}");
    if seen.contains(&place) {
        return Err(format!("{place} is given twice").into());
    }
    all[section][key] = match serde_json::from_str(value.get())
        .map_err(|_| format!("{place} is too large a number"))?
    {
        Value::Null => return Ok(()),
        Value::Bool(false) if key == "longitude" => Value::Null,
        // serde would refuse 2.0 for a whole-number option, though JSON does not tell it from 2.
        Value::Number(number) => match number.as_f64() {
            Some(float) if float == f64::from(float as u32) => (float as u32).into(),
            _ => number.into(),
        },
        other => other,
    };
    if let Err(error) = Config::deserialize(&*all) {
        // An option that is a choice among names takes them in any letter case, such as "Local".
        if let Value::String(name) = &mut all[section][key] {
            *name = name.trim().to_lowercase();
        }
        Config::deserialize(&*all).map_err(|_| format!("{place}: {error}"))?;
    }
    seen.push(place);
    Ok(())
}

fn unknown(all: &Value, sections: &[&str], key: &str) -> String {
    let known = if key == ANOMALY_CELSIUS { "temperatureAnomaly" } else { key };
    if let Some(home) = SECTIONS.iter().find(|&&section| all[section].get(known).is_some()) {
        return format!("{key} belongs under \"{home}\", not \"{}\"", sections[0]);
    }
    let plain = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "");
    let typed: String = plain(key).chars().take(64).collect();
    let keys = SECTIONS
        .iter()
        .filter_map(|&section| all[section].as_object())
        .flat_map(|options| options.keys());
    let scored = keys
        .map(String::as_str)
        .chain(SECTIONS)
        .chain([ANOMALY_CELSIUS])
        .map(|name| (strsim::normalized_damerau_levenshtein(&typed, &plain(name)), name));
    let key: String = key.chars().take(64).collect();
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness >= 0.5 => {
            format!("unknown key {key:?}; did you mean \"{name}\"?")
        }
        _ => {
            let flag =
                if matches!(sections, ["temperature" | "moisture"]) { " --classic" } else { "" };
            format!("unknown key {key:?}; `frostline config{flag}` lists them all")
        }
    }
}

/// Rewords the library's option names, which are snake_case, with the file's camelCase.
pub(super) fn in_json_terms(text: &str) -> String {
    let mut parts = text.split('_');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        text + &part
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(part.chars().skip(1))
            .collect::<String>()
    })
}
