//! Pan and zoom, and where a cell is on the screen.

use eframe::egui::{self, PointerButton, Pos2, Rect};
use frostline::{HeightMap, Layout, PreviewView};
use glam::Vec2;

#[derive(Default)]
pub struct Camera {
    pub hex: bool,
    /// Until it is panned or zoomed, it keeps the whole map fitted to the window.
    is_moved: bool,
    /// That of the last frame.
    pub shot: Option<Shot>,
}

/// What the camera sees in one frame.
#[derive(Clone, Copy, PartialEq)]
pub struct Shot {
    pub view: PreviewView,
    /// In pixels.
    pub size: [u32; 2],
    /// In egui's points.
    pub rect: Rect,
    pixels_per_point: f32,
}

impl Camera {
    pub fn fit(&mut self) {
        self.is_moved = false;
    }

    /// Pans and zooms as the pointer says. The picture's sides have at most `most` pixels.
    pub fn follow(&mut self, response: &egui::Response, map: &HeightMap, most: u32) -> Shot {
        let (rect, scale) = (response.rect, response.ctx.pixels_per_point());
        let size =
            [rect.width(), rect.height()].map(|points| ((points * scale) as u32).clamp(1, most));
        let layout =
            if self.hex { Layout::Hex { radius: 1.0 } } else { Layout::Square { size: 1.0 } };
        let mut view = self
            .shot
            .map(|shot| shot.view)
            .filter(|view| self.is_moved && view.layout == layout)
            .unwrap_or_else(|| PreviewView::fit(map, layout, size));

        let in_pixels = |points: egui::Vec2| Vec2::new(points.x, points.y) * scale;
        let mut corner = Vec2::from(view.corner);
        if response.dragged_by(PointerButton::Primary) {
            corner -= in_pixels(response.drag_delta()) * view.units_per_pixel;
        }
        if let Some(pointer) = response.hover_pos() {
            let zoom = response
                .ctx
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
            let zoomed = (view.units_per_pixel / zoom).clamp(0.005, 500.0);
            corner += in_pixels(pointer - rect.min) * (view.units_per_pixel - zoomed);
            view.units_per_pixel = zoomed;
        }
        self.is_moved |= corner != Vec2::from(view.corner);
        view.corner = corner.into();
        *self.shot.insert(Shot { view, size, rect, pixels_per_point: scale })
    }
}

impl Shot {
    fn units_per_point(&self) -> f32 {
        self.view.units_per_pixel * self.pixels_per_point
    }

    pub fn cell_at(&self, point: Pos2) -> (i32, i32) {
        let offset = (point - self.rect.min) * self.units_per_point();
        self.view.layout.cell_at((Pos2::from(self.view.corner) + offset).into())
    }

    pub fn center(&self, (col, row): (i32, i32)) -> Pos2 {
        let offset = Pos2::from(self.view.layout.center(col, row)) - Pos2::from(self.view.corner);
        self.rect.min + offset / self.units_per_point()
    }

    /// The points from one column to the next, and from one row to the next.
    pub fn pitch(&self) -> egui::Vec2 {
        // Two rows down, since a hex map's odd rows are shifted.
        let [near, far] = [0, 2].map(|at| Pos2::from(self.view.layout.center(at, at)));
        (far - near) / 2.0 / self.units_per_point()
    }
}
