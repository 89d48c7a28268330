//! A control for each option.

use std::ops::RangeInclusive;

use eframe::egui::{self, CollapsingHeader, Slider, SliderClamping};
use frostline::tool::config::Config;
use frostline::tool::controls::{Control, controls};
use frostline::{HeightMap, Hemisphere, NormalYear, Scope};

/// A value from a file that lies outside the slider's range is left alone until it is dragged.
pub fn slider(ui: &mut egui::Ui, name: &str, value: &mut f64, range: RangeInclusive<f64>) {
    ui.add(Slider::new(value, range).text(name).clamping(SliderClamping::Edits));
}

pub fn show(ui: &mut egui::Ui, config: &mut Config, map: &HeightMap) {
    for (at, (title, controls)) in controls(config, map).into_iter().enumerate() {
        CollapsingHeader::new(title).default_open(at == 0).show(ui, |ui| {
            controls.into_iter().for_each(|(name, control)| show_one(ui, &name, control));
        });
    }
}

fn show_one(ui: &mut egui::Ui, name: &str, control: Control<'_>) {
    match control {
        Control::Sliders([value], range) => slider(ui, name, value, range),
        Control::Sliders(values, range) => {
            for (value, season) in values.iter_mut().zip(["winter", "spring", "summer", "autumn"]) {
                slider(ui, &format!("{season} length"), value, range.clone());
            }
        }
        Control::Whole(value, range) => {
            _ = ui.add(Slider::new(value, *range.start() as u8..=*range.end() as u8).text(name))
        }
        Control::Count(value, range) => {
            let slider = Slider::new(value, *range.start() as u32..=*range.end() as u32);
            ui.add(slider.text(name).clamping(SliderClamping::Edits));
        }
        Control::Seed(seed) => {
            ui.horizontal(|ui| {
                // egui's number fields go through an `f64`, which would round a large seed.
                let mut text = seed.to_string();
                if ui.add(egui::TextEdit::singleline(&mut text).desired_width(140.0)).changed() {
                    *seed = if text.is_empty() { 0 } else { text.parse().unwrap_or(*seed) };
                }
                ui.label(name);
                if ui.button("Next").clicked() {
                    *seed = seed.wrapping_add(1);
                }
            });
        }
        Control::CellMetres(value, range, unset) => {
            ui.horizontal(|ui| {
                let (mut metres, mut is_auto) = (value.unwrap_or(unset), value.is_none());
                let slider = Slider::new(&mut metres, range).logarithmic(true).text(name);
                let moved = ui.add(slider.clamping(SliderClamping::Edits)).changed();
                if ui.checkbox(&mut is_auto, "auto").changed() || moved {
                    *value = (moved || !is_auto).then_some(metres);
                }
            });
        }
        Control::Optional(value, range, label) => {
            ui.horizontal(|ui| {
                let (mut degrees, mut is_given) = (value.unwrap_or(0.0), value.is_some());
                let moved = ui.add(Slider::new(&mut degrees, range).text(name)).changed();
                if ui.checkbox(&mut is_given, label).changed() || moved {
                    *value = (moved || is_given).then_some(degrees);
                }
            });
        }
        Control::Year(value) => {
            let ready = NormalYear::READY_MADE.iter().map(|&(name, year)| (name, Some(year)));
            let choices: Vec<_> = [("from the map", None)].into_iter().chain(ready).collect();
            let chosen = choices
                .iter()
                .find(|choice| choice.1 == *value)
                .map_or("from the config", |choice| choice.0);
            egui::ComboBox::from_label(name).selected_text(chosen).show_ui(ui, |ui| {
                choices
                    .into_iter()
                    .for_each(|(name, year)| _ = ui.selectable_value(value, year, name));
            });
        }
        Control::Flag(value) => _ = ui.checkbox(value, name),
        Control::Scope(scope) => {
            ui.horizontal(|ui| {
                ui.selectable_value(scope, Scope::Continental, "Continental");
                ui.selectable_value(scope, Scope::Local, "Local");
            });
        }
        Control::Latitudes(hemisphere) => {
            let before = [0.0, 1.0].map(|y| hemisphere.degrees_north(y));
            let [mut top, mut bottom] = before;
            slider(ui, "top latitude", &mut top, -90.0..=90.0);
            slider(ui, "bottom latitude", &mut bottom, -90.0..=90.0);
            if [top, bottom] != before {
                *hemisphere = Hemisphere::Range { top, bottom };
            }
        }
    }
}
