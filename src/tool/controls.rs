//! The config's options as controls for the viewer, straight from their declarations.

use std::any::Any;
use std::ops::RangeInclusive;

use super::config::Config;
use crate::base::options::{Options, Setting};
use crate::{Hemisphere, Scope};

/// A way to change one option.
#[derive(Debug)]
pub enum Control<'a> {
    /// A slider for each number.
    Sliders(&'a mut [f64], RangeInclusive<f64>),
    /// A slider of whole numbers.
    Whole(&'a mut u8, RangeInclusive<f64>),
    /// A checkbox.
    Flag(&'a mut bool),
    /// A choice of scope.
    Scope(&'a mut Scope),
    /// The latitudes of the top and bottom edges.
    Latitudes(&'a mut Hemisphere),
}

/// Each section's title, and the name and control of each of its options that has one.
pub fn controls(config: &mut Config) -> [(&'static str, Vec<(String, Control<'_>)>); 3] {
    let Config { season, temperature, moisture } = config;
    [
        ("Seasons", season.fields()),
        ("Temperature", temperature.fields()),
        ("Moisture", moisture.fields()),
    ]
    .map(|(title, fields)| {
        // The viewer's play button stands for `paused`.
        let shown = fields.into_iter().filter(|field| field.name != "paused");
        (
            title,
            shown
                .filter_map(|field| Some((field.name.replace('_', " "), control(field)?)))
                .collect(),
        )
    })
}

fn control(Setting { value, slider, .. }: Setting<'_>) -> Option<Control<'_>> {
    let value: &mut dyn Any = value;
    Some(match value {
        _ if value.is::<f64>() => {
            Control::Sliders(std::slice::from_mut(value.downcast_mut()?), slider?)
        }
        _ if value.is::<[f64; 4]>() => Control::Sliders(value.downcast_mut::<[f64; 4]>()?, slider?),
        _ if value.is::<u8>() => Control::Whole(value.downcast_mut()?, slider?),
        _ if value.is::<bool>() => Control::Flag(value.downcast_mut()?),
        _ if value.is::<Scope>() => Control::Scope(value.downcast_mut()?),
        _ => Control::Latitudes(value.downcast_mut()?),
    })
}

#[cfg(test)]
#[test]
fn both_ends_of_every_slider_are_valid_and_reach_the_config() {
    for end in [RangeInclusive::start, RangeInclusive::end] {
        let (mut config, mut sliders) = (Config::default(), 0);
        for (_, control) in controls(&mut config).into_iter().flat_map(|(_, controls)| controls) {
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
