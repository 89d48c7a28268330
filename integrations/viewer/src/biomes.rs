//! The view of biomes. Only the host knows a cell's normal year, so the host draws it.

use eframe::egui::{self, Color32, ColorImage, TextureHandle, TextureOptions};
use frostline::{Biome, Climate, Surface};

use crate::camera::Shot;

pub const COLOURS: [(Biome, Color32); 10] = [
    (Biome::Rainforest, Color32::from_rgb(16, 110, 56)),
    (Biome::Savanna, Color32::from_rgb(170, 186, 70)),
    (Biome::Desert, Color32::from_rgb(238, 208, 140)),
    (Biome::Steppe, Color32::from_rgb(206, 152, 76)),
    (Biome::Mediterranean, Color32::from_rgb(200, 96, 72)),
    (Biome::TemperateForest, Color32::from_rgb(90, 184, 92)),
    (Biome::ContinentalForest, Color32::from_rgb(64, 160, 156)),
    (Biome::Taiga, Color32::from_rgb(48, 100, 116)),
    (Biome::Tundra, Color32::from_rgb(168, 158, 186)),
    (Biome::IceCap, Color32::from_rgb(238, 242, 248)),
];

const WATER: Color32 = Color32::from_rgb(18, 34, 64);
const OFF_THE_MAP: Color32 = Color32::from_rgb(25, 28, 34);

/// It holds for one climate: start a new one when that is rebuilt.
#[derive(Default)]
pub struct Biomes {
    /// Each cell's colour, once it has been on the screen.
    cells: Vec<Option<Color32>>,
    drawn: Option<(Shot, TextureHandle)>,
}

impl Biomes {
    pub fn picture(
        &mut self,
        context: &egui::Context,
        climate: &impl Climate,
        shot: &Shot,
    ) -> egui::TextureId {
        if let Some((_, texture)) = self.drawn.as_ref().filter(|(drawn, _)| drawn == shot) {
            return texture.id();
        }
        self.cells.resize(climate.width() as usize * climate.height() as usize, None);
        // One pixel to a point is fine enough, and keeps panning quick on a dense screen.
        let size = [shot.rect.width(), shot.rect.height()].map(|points| (points as usize).max(1));
        let pixels = (0..size[0] * size[1]).map(|at| {
            let point = egui::vec2((at % size[0]) as f32 + 0.5, (at / size[0]) as f32 + 0.5);
            self.colour(climate, shot.cell_at(shot.rect.min + point))
        });
        let image = ColorImage::new(size, pixels.collect());
        let texture = context.load_texture("biomes", image, TextureOptions::NEAREST);
        self.drawn.insert((*shot, texture)).1.id()
    }

    fn colour(&mut self, climate: &impl Climate, (col, row): (i32, i32)) -> Color32 {
        if col as u32 >= climate.width() || row as u32 >= climate.height() {
            return OFF_THE_MAP;
        }
        *self.cells[row as usize * climate.width() as usize + col as usize].get_or_insert_with(
            || {
                let land =
                    climate.normals(col, row).filter(|normals| normals.surface == Surface::Land);
                let found =
                    land.and_then(|land| COLOURS.iter().find(|(biome, _)| *biome == land.biome));
                found.map_or(WATER, |&(_, colour)| colour)
            },
        )
    }
}
