//! The picture of the map: pan, zoom, hover and the snow brush.

use eframe::egui::{self, PointerButton};
use eframe::egui_wgpu::RenderState;
use frostline::{Climate, Region, ShaderSeason, wgpu};

use crate::preview::{Preview, View};
use crate::session::Session;

pub struct Canvas {
    /// `None` fits the whole map at the next frame.
    pub view: Option<View>,
    pub hex: bool,
    pub channel: Option<u32>,
    pub brush_radius: f32,
    pub hovered: Option<(i32, i32)>,
    target: Option<(wgpu::Texture, egui::TextureId)>,
}

impl Canvas {
    pub fn new() -> Self {
        Self {
            view: None,
            hex: false,
            channel: None,
            brush_radius: 8.0,
            hovered: None,
            target: None,
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, gpu: &RenderState, session: &mut Session) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::drag());
        let (scale, most) = (ui.pixels_per_point(), gpu.device.limits().max_texture_dimension_2d);
        let size =
            [rect.width(), rect.height()].map(|points| ((points * scale) as u32).clamp(1, most));
        let mut view = self
            .view
            .filter(|view| view.hex == self.hex)
            .unwrap_or_else(|| fit(session, self.hex, size));
        view.channel = self.channel;

        let mut corner = egui::Vec2::from(view.corner);
        if response.dragged_by(PointerButton::Primary) {
            corner -= response.drag_delta() * scale * view.units_per_pixel;
        }
        if let Some(pointer) = response.hover_pos() {
            let pixel = (pointer - rect.min) * scale;
            let under = corner + pixel * view.units_per_pixel;
            let zoom =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
            view.units_per_pixel = (view.units_per_pixel / zoom).clamp(0.005, 500.0);
            corner = under - pixel * view.units_per_pixel;

            let (col, row) = view.layout().cell_at(under.into());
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

        let (texture, id) = self.target(gpu, size);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        session.climate.update(&mut encoder);
        let season = ShaderSeason::new(&session.seasons, &session.climate);
        session.preview.draw(&gpu.queue, &mut encoder, texture, &view, season);
        gpu.queue.submit([encoder.finish()]);
        egui::Image::new((*id, rect.size())).paint_at(ui, rect);
    }

    fn target(&mut self, gpu: &RenderState, size: [u32; 2]) -> &(wgpu::Texture, egui::TextureId) {
        let mut renderer = gpu.renderer.write();
        if let Some((_, id)) =
            self.target.take_if(|(texture, _)| [texture.width(), texture.height()] != size)
        {
            renderer.free_texture(&id);
        }
        self.target.get_or_insert_with(|| {
            let texture = Preview::canvas(&gpu.device, size);
            let view = texture.create_view(&Default::default());
            (
                texture,
                renderer.register_native_texture(&gpu.device, &view, wgpu::FilterMode::Nearest),
            )
        })
    }
}

/// The whole map, centred in a picture of `size`.
fn fit(session: &Session, hex: bool, size: [u32; 2]) -> View {
    let (mut view, own) = View::whole(&session.world.map, hex, 4096);
    let [own, size] = [own, size].map(|sides| egui::vec2(sides[0] as f32, sides[1] as f32));
    let extent = own * view.units_per_pixel;
    view.units_per_pixel = (extent / size).max_elem();
    view.corner =
        (egui::Vec2::from(view.corner) - (size * view.units_per_pixel - extent) / 2.0).into();
    view
}
