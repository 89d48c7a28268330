//! The config's options as controls for the viewer, straight from their declarations.

use std::any::Any;
use std::ops::RangeInclusive;

use super::config::{Config, in_json_terms};
use crate::base::options::{Options, Setting};
use crate::{HeightMap, Hemisphere, Scope};

/// A way to change one option.
#[derive(Debug)]
pub enum Control<'a> {
    /// A slider for each number.
    Sliders(&'a mut [f64], RangeInclusive<f64>),
    /// A slider of whole numbers.
    Whole(&'a mut u8, RangeInclusive<f64>),
    /// The same, for an option that goes past 255.
    Count(&'a mut u32, RangeInclusive<f64>),
    /// Any whole number. There is no order among seeds to slide through.
    Seed(&'a mut u64),
    /// The side of a cell, and what it is while that is `None`.
    CellMetres(&'a mut Option<f64>, RangeInclusive<f64>, f64),
    /// A checkbox.
    Flag(&'a mut bool),
    /// A choice of scope.
    Scope(&'a mut Scope),
    /// The latitudes of the top and bottom edges.
    Latitudes(&'a mut Hemisphere),
    /// A number that may be left out, and the label of the checkbox that says whether it is given.
    Optional(&'a mut Option<f64>, RangeInclusive<f64>, &'static str),
    /// A choice among the ready-made years.
    Year(&'a mut Option<crate::NormalYear>),
}

/// Each section's title, and the name and control of each of its options that has one. The other
/// model's options are left out.
pub fn controls<'a>(
    config: &'a mut Config,
    map: &HeightMap,
) -> Vec<(&'static str, Vec<(String, Control<'a>)>)> {
    let model = *config;
    let unset = model.simulation.unwrap_or_default().with_cell_metres(None);
    let cell_metres = unset.cell_metres_in(map.placement.world);
    let Config { season, temperature, moisture, simulation, .. } = config;
    let sections = [
        ("Simulation", "simulation", simulation.as_mut().map_or(Vec::new(), Options::fields)),
        ("Seasons", "season", season.fields()),
        ("Temperature", "temperature", temperature.fields()),
        ("Moisture", "moisture", moisture.fields()),
    ];
    let sections = sections.into_iter().filter_map(|(title, section, fields)| {
        let shown: Vec<_> = fields
            .into_iter()
            // The viewer's play button stands for `paused`.
            .filter(|field| field.name != "paused")
            .filter(|field| model.reads(section, &in_json_terms(field.name)))
            .filter_map(|field| Some((field.name.replace('_', " "), control(field, cell_metres)?)))
            .collect();
        (!shown.is_empty()).then_some((title, shown))
    });
    sections.collect()
}

fn control(setting: Setting<'_>, cell_metres: f64) -> Option<Control<'_>> {
    let Setting { name, value, range, slider, .. } = setting;
    let value: &mut dyn Any = value;
    Some(match value {
        _ if value.is::<f64>() => {
            Control::Sliders(std::slice::from_mut(value.downcast_mut()?), slider?)
        }
        _ if value.is::<[f64; 4]>() => Control::Sliders(value.downcast_mut::<[f64; 4]>()?, slider?),
        _ if value.is::<u8>() => Control::Whole(value.downcast_mut()?, slider?),
        _ if value.is::<u32>() => Control::Count(value.downcast_mut()?, slider?),
        _ if value.is::<u64>() => Control::Seed(value.downcast_mut()?),
        _ if name == "cell_metres" => {
            let unset = cell_metres.clamp(*range.start(), *range.end());
            Control::CellMetres(value.downcast_mut()?, range, unset)
        }
        _ if name == "longitude" => Control::Optional(value.downcast_mut()?, range, "Earth"),
        _ if ["wind_from", "fixed_hour"].contains(&name) => {
            Control::Optional(value.downcast_mut()?, range, "Set")
        }
        _ if name == "normal_year" => Control::Year(value.downcast_mut()?),
        _ if value.is::<bool>() => Control::Flag(value.downcast_mut()?),
        _ if value.is::<Scope>() => Control::Scope(value.downcast_mut()?),
        _ => Control::Latitudes(value.downcast_mut()?),
    })
}

#[cfg(test)]
fn all(config: &mut Config) -> Vec<(String, Control<'_>)> {
    let map = HeightMap::new(1, 1, vec![0.0]).unwrap();
    controls(config, &map).into_iter().flat_map(|(_, controls)| controls).collect()
}

#[cfg(test)]
#[test]
fn both_ends_of_every_slider_are_valid_and_reach_the_config() {
    for end in [RangeInclusive::start, RangeInclusive::end] {
        let (mut config, mut sliders) = (Config::default(), 0);
        for (_, control) in all(&mut config) {
            if let Control::Sliders(values, range) = control {
                values.fill(*end(&range));
                sliders += 1;
            }
        }
        assert!(sliders >= 20 && config.season.band != Config::default().season.band);
        assert_eq!(
            config
                .season
                .check_ranges()
                .and(config.temperature.validate())
                .and(config.moisture.check_ranges()),
            Ok(())
        );
    }
}

#[cfg(test)]
#[test]
fn the_simulation_has_a_control_for_each_option_and_the_calendars_but_none_of_classics() {
    for end in [RangeInclusive::start, RangeInclusive::end] {
        let (mut config, mut names) = (Config::new(true), Vec::new());
        for (name, control) in all(&mut config) {
            match control {
                Control::Sliders(values, range) => values.fill(*end(&range)),
                Control::Count(value, range) => *value = *end(&range) as u32,
                Control::CellMetres(value, range, _) => *value = Some(*end(&range)),
                _ => {}
            }
            names.push(name);
        }
        let has = |name: &str| names.iter().any(|found| found == name);
        for field in crate::SimulationOptions::default().fields() {
            assert!(has(&field.name.replace('_', " ")), "{} has no control", field.name);
        }
        assert!(has("days per year"));
        assert!(!["scope", "snow threshold", "jitter channel"].into_iter().any(has));
        assert_ne!(config.simulation, Config::new(true).simulation);
        assert_eq!(config.simulation.map(Options::check_ranges), Some(Ok(())));
    }
}
