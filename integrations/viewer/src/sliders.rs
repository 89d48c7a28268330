//! A control for each option.

use std::ops::RangeInclusive;

use eframe::egui::{self, CollapsingHeader, Slider, SliderClamping};
use frostline::tool::config::Config;
use frostline::{Hemisphere, MoistureOptions, Scope, SeasonOptions, TemperatureOptions};

/// A value from a file that lies outside the slider's range is left alone until it is dragged.
pub fn slider(ui: &mut egui::Ui, name: &str, value: &mut f64, range: RangeInclusive<f64>) {
    ui.add(Slider::new(value, range).text(name).clamping(SliderClamping::Edits));
}

pub fn show(ui: &mut egui::Ui, config: &mut Config) {
    CollapsingHeader::new("Seasons")
        .default_open(true)
        .show(ui, |ui| seasons(ui, &mut config.season));
    ui.collapsing("Calendar", |ui| calendar(ui, &mut config.season));
    ui.collapsing("Temperature", |ui| temperature(ui, &mut config.temperature));
    ui.collapsing("Moisture", |ui| moisture(ui, &mut config.moisture));
}

fn seasons(ui: &mut egui::Ui, options: &mut SeasonOptions) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut options.scope, Scope::Continental, "Continental");
        ui.selectable_value(&mut options.scope, Scope::Local, "Local");
    });
    if options.scope == Scope::Local {
        slider(ui, "summer", &mut options.local_summer, 0.0..=1.0);
        slider(ui, "amplitude", &mut options.local_amplitude, 0.0..=1.0);
        slider(ui, "variation", &mut options.local_variation, 0.0..=1.0);
    } else {
        slider(ui, "polar amplitude", &mut options.polar_amplitude, 0.0..=1.0);
        slider(ui, "equator amplitude", &mut options.equator_amplitude, 0.0..=1.0);
        ui.checkbox(&mut options.opposite_hemispheres, "opposite hemispheres");
    }
    slider(ui, "anomaly", &mut options.temperature_anomaly, -0.5..=0.5);
    slider(ui, "snow threshold", &mut options.snow_threshold, 0.0..=1.0);
    slider(ui, "band", &mut options.band, 0.0..=0.5);
    slider(ui, "accumulation rate", &mut options.accumulation_rate, 0.0..=2.0);
    slider(ui, "melt rate", &mut options.melt_rate, 0.0..=2.0);
}

fn calendar(ui: &mut egui::Ui, options: &mut SeasonOptions) {
    slider(ui, "days a year", &mut options.days_per_year, 1.0..=365.0);
    slider(ui, "seconds a day", &mut options.day_length, 1.0..=600.0);
    for (name, length) in
        ["winter", "spring", "summer", "autumn"].iter().zip(&mut options.season_lengths)
    {
        slider(ui, name, length, 0.1..=5.0);
    }
}

fn temperature(ui: &mut egui::Ui, options: &mut TemperatureOptions) {
    slider(ui, "at a pole", &mut options.low_temperature, -0.5..=1.0);
    slider(ui, "at the equator", &mut options.high_temperature, 0.0..=1.5);
    slider(ui, "jitter", &mut options.temperature_jitter, 0.0..=0.3);
    ui.add(Slider::new(&mut options.jitter_channel, 0..=3).text("jitter channel"));
    let before = [0.0, 1.0].map(|y| options.hemisphere.degrees_north(y));
    let [mut top, mut bottom] = before;
    slider(ui, "top latitude", &mut top, -90.0..=90.0);
    slider(ui, "bottom latitude", &mut bottom, -90.0..=90.0);
    if [top, bottom] != before {
        options.hemisphere = Hemisphere::Range { top, bottom };
    }
}

fn moisture(ui: &mut egui::Ui, options: &mut MoistureOptions) {
    slider(ui, "wind from", &mut options.wind_from, 0.0..=360.0);
    slider(ui, "reach", &mut options.reach, 0.01..=1.0);
    slider(ui, "rain shadow", &mut options.rain_shadow, 0.0..=1.0);
    slider(ui, "jitter", &mut options.moisture_jitter, 0.0..=0.3);
    ui.checkbox(&mut options.wind_belts, "wind belts");
}
