//! What a view's colours mean, in a corner of the map.

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};

use crate::biomes;
use crate::views::View;

const MARGIN: f32 = 10.0;
const LINE: f32 = 17.0;
const BAR: Vec2 = vec2(240.0, 12.0);

pub fn show(painter: &Painter, map: Rect, view: View) {
    match view.layer.map(|layer| layer.legend()) {
        Some([]) => {}
        Some(stops) => bar(painter, card(painter, map, view.title, BAR + vec2(0.0, LINE)), stops),
        None => {
            let size = vec2(130.0, LINE * biomes::COLOURS.len() as f32);
            let mut at = card(painter, map, view.title, size);
            for (biome, colour) in biomes::COLOURS {
                painter.rect_filled(Rect::from_min_size(at, Vec2::splat(BAR.y)), 2.0, colour);
                text(painter, at + vec2(LINE, -1.0), Align2::LEFT_TOP, biome);
                at.y += LINE;
            }
        }
    }
}

fn text(painter: &Painter, at: Pos2, anchor: Align2, text: impl ToString) {
    painter.text(at, anchor, text, FontId::proportional(12.0), Color32::from_gray(230));
}

/// Draws the backing and the title, and returns where contents of `size` go.
fn card(painter: &Painter, map: Rect, title: &str, size: Vec2) -> Pos2 {
    let top = map.left_bottom() + vec2(2.5 * MARGIN, -2.0 * MARGIN - size.y - LINE);
    let all = Rect::from_min_size(top, size + vec2(0.0, LINE));
    painter.rect_filled(all.expand2(vec2(1.5, 0.7) * MARGIN), 4.0, Color32::from_black_alpha(220));
    text(painter, top, Align2::LEFT_TOP, title);
    top + vec2(0.0, LINE)
}

/// The stops are evenly spaced, whatever their values, so that small amounts have room.
fn bar(painter: &Painter, corner: Pos2, stops: &[(f32, [u8; 3])]) {
    const SLICES: usize = 20;
    let apart = BAR.x / (stops.len() - 1) as f32;
    for slice in 0..SLICES * (stops.len() - 1) {
        let [from, to] = [0, 1].map(|next| stops[slice / SLICES + next].1);
        let share = ((slice % SLICES) as f32 + 0.5) / SLICES as f32;
        // As the preview does, in linear light.
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            let [from, to] = [from, to].map(|colour| f32::from(colour[channel]).powf(2.2));
            (from + (to - from) * share).powf(1.0 / 2.2) as u8
        });
        // Each reaches to the end and lies under the next, so that no gap shows.
        let left = corner + vec2(slice as f32 * apart / SLICES as f32, 0.0);
        painter.rect_filled(
            Rect::from_min_max(left, corner + BAR),
            0.0,
            Color32::from_rgb(red, green, blue),
        );
    }
    for (at, (value, _)) in stops.iter().enumerate() {
        text(painter, corner + vec2(at as f32 * apart, BAR.y + 2.0), Align2::CENTER_TOP, value);
    }
}
