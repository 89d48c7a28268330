//! The picture of the map, and what is drawn over it.

use eframe::egui::{self, Color32, Stroke};
use eframe::egui_wgpu::RenderState;
use frostline::{Climate, PreviewLayer, PreviewView, SeasonCycle, wgpu};

use crate::camera::{Camera, Shot};
use crate::legend;
use crate::session::Session;
use crate::tools::Tools;
use crate::views::View;

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    pub view: View,
    pub tools: Tools,
    /// The last cell of the map that was pointed at.
    pub hovered: Option<(i32, i32)>,
    /// The preview's texture as last registered with egui, and its id there.
    registered: Option<(wgpu::Texture, egui::TextureId)>,
    /// What that texture shows. Drawing it is most of a frame on a software adapter, so a still map is drawn once.
    drawn: Option<(egui::TextureId, PreviewView, u64, SeasonCycle)>,
}

impl Canvas {
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        gpu: &RenderState,
        session: &mut Session,
    ) -> frostline::Result<()> {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), egui::Sense::click_and_drag());
        let most = gpu.device.limits().max_texture_dimension_2d;
        let shot = self.camera.follow(&response, &session.world.map, most);
        let pointed = response.hover_pos().map(|pointer| shot.cell_at(pointer));
        let pointed = pointed.filter(|&(col, row)| session.world.map.level(col, row).is_some());
        if let Some(cell) = pointed {
            self.hovered = pointed;
            self.tools.apply(&response, cell, session)?;
        }

        let picture = self.picture(ui.ctx(), gpu, session, &shot)?;
        egui::Image::new((picture, shot.rect.size())).paint_at(ui, shot.rect);

        if self.view.layer == Some(PreviewLayer::Wind) {
            wind_arrows(&painter, &shot, &session.climate);
        }
        session.marks.iter().for_each(|mark| mark.draw(&painter, &shot));
        if let Some(cell) = pointed {
            self.tools.draw_cursor(&painter, &shot, cell);
        }
        legend::show(&painter, shot.rect, self.view);
        Ok(())
    }

    /// Brings the climate's textures up to date, and the picture with them.
    fn picture(
        &mut self,
        context: &egui::Context,
        gpu: &RenderState,
        session: &mut Session,
        shot: &Shot,
    ) -> frostline::Result<egui::TextureId> {
        let Session { climate, seasons, preview, biomes, .. } = session;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if climate.needs_update() {
            self.drawn = None;
        }
        climate.update(&mut encoder);
        let id = match self.view.layer {
            Some(layer) => {
                let mut view = shot.view;
                view.layer = layer;
                preview.resize(shot.size)?;
                let id = self.register(gpu, preview.texture());
                let wanted = Some((id, view, climate.version(), seasons.clone()));
                if self.drawn != wanted {
                    preview.draw(&mut encoder, climate, seasons, &view)?;
                    self.drawn = wanted;
                }
                id
            }
            None => biomes.picture(context, climate, shot),
        };
        gpu.queue.submit([encoder.finish()]);
        Ok(id)
    }

    /// egui's id for `texture`, which is a new one after a resize or when another map is opened.
    fn register(&mut self, gpu: &RenderState, texture: &wgpu::Texture) -> egui::TextureId {
        let mut renderer = gpu.renderer.write();
        if let Some((_, id)) = self.registered.take_if(|(known, _)| known != texture) {
            renderer.free_texture(&id);
        }
        let (_, id) = self.registered.get_or_insert_with(|| {
            let view = texture.create_view(&Default::default());
            let id =
                renderer.register_native_texture(&gpu.device, &view, wgpu::FilterMode::Nearest);
            (texture.clone(), id)
        });
        *id
    }
}

/// A colour can show the wind's speed, but not which way it blows.
fn wind_arrows(painter: &egui::Painter, shot: &Shot, climate: &impl Climate) {
    const APART: f32 = 36.0;
    let [across, down] = [shot.rect.width(), shot.rect.height()].map(|side| (side / APART) as u32);
    for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
        let at = shot.rect.min + APART * egui::vec2(x as f32 + 0.5, y as f32 + 0.5);
        let (col, row) = shot.cell_at(at);
        if let Some(now) = climate.conditions(col, row) {
            let toward = egui::Vec2::angled((now.wind_from + 90.0).to_radians());
            let arrow = toward * (5.0 + 2.0 * now.wind).min(APART - 4.0);
            painter.arrow(at - arrow / 2.0, arrow, Stroke::new(1.0, Color32::WHITE));
        }
    }
}
