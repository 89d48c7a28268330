//! The picture of the map: pan, zoom, hover and the snow brush.

use eframe::egui::{self, PointerButton};
use eframe::egui_wgpu::RenderState;
use frostline::{Climate, Layout, PreviewLayer, PreviewView, Region, wgpu};
use glam::Vec2;

use crate::session::Session;

pub struct Canvas {
    /// `None` fits the whole map at the next frame.
    pub view: Option<PreviewView>,
    pub hex: bool,
    pub layer: PreviewLayer,
    pub brush_radius: f32,
    pub hovered: Option<(i32, i32)>,
    /// The preview's texture as last registered with egui, and its id there.
    registered: Option<(wgpu::Texture, egui::TextureId)>,
}

impl Canvas {
    pub fn new() -> Self {
        Self {
            view: None,
            hex: false,
            layer: PreviewLayer::Landscape,
            brush_radius: 8.0,
            hovered: None,
            registered: None,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        gpu: &RenderState,
        session: &mut Session,
    ) -> frostline::Result<()> {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::drag());
        let (scale, most) = (ui.pixels_per_point(), gpu.device.limits().max_texture_dimension_2d);
        let size =
            [rect.width(), rect.height()].map(|points| ((points * scale) as u32).clamp(1, most));
        let layout =
            if self.hex { Layout::Hex { radius: 1.0 } } else { Layout::Square { size: 1.0 } };
        let mut view = self
            .view
            .filter(|view| view.layout == layout)
            .unwrap_or_else(|| PreviewView::fit(&session.world.map, layout, size));
        view.layer = self.layer;

        let in_pixels = |points: egui::Vec2| Vec2::new(points.x, points.y) * scale;
        let mut corner = Vec2::from(view.corner);
        if response.dragged_by(PointerButton::Primary) {
            corner -= in_pixels(response.drag_delta()) * view.units_per_pixel;
        }
        if let Some(pointer) = response.hover_pos() {
            let pixel = in_pixels(pointer - rect.min);
            let under = corner + pixel * view.units_per_pixel;
            let zoom =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
            view.units_per_pixel = (view.units_per_pixel / zoom).clamp(0.005, 500.0);
            corner = under - pixel * view.units_per_pixel;

            let (col, row) = layout.cell_at(under.into());
            self.hovered = Some((col, row));
            if response.is_pointer_button_down_on()
                && ui.input(|input| input.pointer.secondary_down())
            {
                let amount = if ui.input(|input| input.modifiers.shift) { -0.25 } else { 0.25 };
                session
                    .climate
                    .add_snow_in(Region::Disc { col, row, radius: self.brush_radius }, amount);
            }
        }
        view.corner = corner.into();
        self.view = Some(view);

        session.preview.resize(size)?;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        session.climate.update(&mut encoder);
        session.preview.draw(&mut encoder, &session.climate, &session.seasons, &view)?;
        gpu.queue.submit([encoder.finish()]);
        let id = self.register(gpu, session.preview.texture());
        egui::Image::new((id, rect.size())).paint_at(ui, rect);
        Ok(())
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
