//! The ways to look at a map.

use eframe::egui;
use frostline::PreviewLayer as Layer;

#[derive(Clone, Copy, PartialEq)]
pub struct View {
    /// On its button.
    pub name: &'static str,
    /// Over its legend.
    pub title: &'static str,
    /// `None` for biomes, which the GPU does not have.
    pub layer: Option<Layer>,
}

const fn view(name: &'static str, title: &'static str, layer: Layer) -> View {
    View { name, title, layer: Some(layer) }
}

const LANDSCAPE: View = view("Landscape", "", Layer::Landscape);
const SHELTER: View = view("Shelter", "Shelter, 1 under a roof", Layer::Shelter);

/// The simulation's own.
const FIELDS: [View; 13] = [
    view("Air", "Air, °C", Layer::Celsius),
    view("Precipitation", "Rain and snow, mm a day", Layer::PrecipitationMmPerDay),
    view("Cloud", "Cloud, 1 when overcast", Layer::Cloud),
    view("Wind", "Wind, m/s", Layer::Wind),
    view("Sun", "Sunlight, 1 facing a clear sun", Layer::Sunlight),
    view("Fog", "Fog, 1 when thick", Layer::Fog),
    view("Snow", "Snow, cm", Layer::SnowCm),
    view("Ice", "Ice, cm", Layer::IceCm),
    view("Mud", "Wetness, 1 in deep mud", Layer::Wetness),
    view("Soil", "Soil water, 1 when full", Layer::SoilWater),
    view("Growth", "Growth, 1 at its best", Layer::Growth),
    view("Flood", "Flood, cm", Layer::FloodCm),
    View { name: "Biome", title: "Biome", layer: None },
];

/// Of the climate's texture.
pub const CHANNELS: [View; 4] = [
    view("Temperature", "Base temperature", Layer::Temperature),
    view("Moisture", "Moisture", Layer::Moisture),
    view("Snow depth", "Snow depth, 1 when deep", Layer::SnowDepth),
    view("Effective", "Effective temperature", Layer::EffectiveTemperature),
];

impl Default for View {
    fn default() -> Self {
        LANDSCAPE
    }
}

/// A button for each view that the model has. One that it lacks gives way to the landscape.
pub fn choose(ui: &mut egui::Ui, chosen: &mut View, is_simulated: bool) {
    if !is_simulated && FIELDS.contains(chosen) {
        *chosen = LANDSCAPE;
    }
    let mut buttons = |ui: &mut egui::Ui, views: &[View]| {
        views.iter().for_each(|&view| _ = ui.selectable_value(chosen, view, view.name));
    };
    buttons(ui, &[LANDSCAPE]);
    if is_simulated {
        buttons(ui, &FIELDS);
    }
    buttons(ui, &[SHELTER]);
    ui.separator();
    buttons(ui, &CHANNELS);
}
