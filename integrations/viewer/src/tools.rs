//! What a click on the map does.

use std::mem::discriminant;

use eframe::egui::{self, Color32, Slider, Stroke};
use frostline::{Climate, Region};

use crate::camera::Shot;
use crate::marks::{Kind, Mark, outline};
use crate::session::Session;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Snow,
    Fire,
    Roof,
}

pub struct Tools {
    chosen: Tool,
    radius: u16,
    celsius: f32,
    shelter: f32,
}

impl Default for Tools {
    fn default() -> Self {
        Self { chosen: Tool::Snow, radius: 8, celsius: 30.0, shelter: 1.0 }
    }
}

impl Tools {
    pub fn show(&mut self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| {
            ui.label("Tool");
            for (tool, name) in
                [(Tool::Snow, "Snow brush"), (Tool::Fire, "Fire"), (Tool::Roof, "Roof")]
            {
                ui.selectable_value(&mut self.chosen, tool, name);
            }
        });
        ui.add(Slider::new(&mut self.radius, 0..=100).text("radius, in cells"));
        let hint = match self.chosen {
            Tool::Snow => "Click or right-drag to add snow. Shift clears it.",
            Tool::Fire => {
                ui.add(Slider::new(&mut self.celsius, 1.0..=100.0).text("°C warmer"));
                "Click to light a fire. Shift-click puts it out."
            }
            Tool::Roof => {
                ui.add(Slider::new(&mut self.shelter, 0.05..=1.0).text("shelter"));
                "Click to build a roof. Shift-click removes it."
            }
        };
        ui.weak(hint);
    }

    /// Uses the chosen tool on `cell`, if the pointer says to.
    pub fn apply(
        &self,
        response: &egui::Response,
        cell: (i32, i32),
        session: &mut Session,
    ) -> frostline::Result<()> {
        let (undo, is_right_down) =
            response.ctx.input(|input| (input.modifiers.shift, input.pointer.secondary_down()));
        let kind = match self.chosen {
            Tool::Fire => Kind::Fire { celsius: self.celsius },
            Tool::Roof => Kind::Roof { shelter: self.shelter },
            Tool::Snow => {
                if response.clicked() || (is_right_down && response.is_pointer_button_down_on()) {
                    let disc =
                        Region::Disc { col: cell.0, row: cell.1, radius: self.radius.into() };
                    match undo {
                        true => session.climate.set_snow_in(disc, 0.0),
                        false => session.climate.add_snow_in(disc, 0.25),
                    }
                }
                return Ok(());
            }
        };
        if !response.clicked() && !response.secondary_clicked() {
            return Ok(());
        }
        let mut marks = session.marks.clone();
        let is_hit =
            |mark: &Mark| discriminant(&mark.kind) == discriminant(&kind) && mark.covers(cell);
        if !undo {
            marks.push(Mark { kind, cell, radius: self.radius });
        } else if let Some(newest) = marks.iter().rposition(is_hit) {
            marks.remove(newest);
        }
        session.set_marks(marks)
    }

    pub fn draw_cursor(&self, painter: &egui::Painter, shot: &Shot, cell: (i32, i32)) {
        // Dark under light shows on snow and on sea alike.
        for stroke in
            [Stroke::new(3.0, Color32::from_black_alpha(110)), Stroke::new(1.0, Color32::WHITE)]
        {
            outline(painter, shot, cell, self.radius, self.chosen != Tool::Roof, stroke);
        }
    }
}
