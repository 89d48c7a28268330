//! Fires and roofs. The viewer keeps its own list of them, to give to each climate that it builds.

use eframe::egui::{Color32, Painter, Rect, Shape, Stroke, StrokeKind, Vec2};
use frostline::{Climate, Influence, Region};

use crate::camera::Shot;

const FLAME: Color32 = Color32::from_rgb(255, 120, 30);
const TILES: Color32 = Color32::from_rgb(190, 50, 120);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Round, and this much warmer.
    Fire { celsius: f32 },
    /// Square, and keeps this share off.
    Roof { shelter: f32 },
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub kind: Kind,
    pub cell: (i32, i32),
    /// In cells. 0 is the middle one alone.
    pub radius: u16,
}

impl Mark {
    fn region(&self) -> Region {
        let ((col, row), radius) = (self.cell, self.radius);
        match self.kind {
            Kind::Fire { .. } => Region::Disc { col, row, radius: radius.into() },
            Kind::Roof { .. } => {
                let (reach, side) = (i32::from(radius), 2 * u32::from(radius) + 1);
                Region::Rect { col: col - reach, row: row - reach, width: side, height: side }
            }
        }
    }

    pub fn covers(&self, (col, row): (i32, i32)) -> bool {
        let [across, down] = [col - self.cell.0, row - self.cell.1].map(f64::from);
        let distance = match self.kind {
            Kind::Fire { .. } => across.hypot(down),
            Kind::Roof { .. } => across.abs().max(down.abs()),
        };
        distance <= self.radius.into()
    }

    /// `key` must differ from that of every other fire.
    pub fn place(&self, key: u64, climate: &mut impl Climate) -> frostline::Result<()> {
        match self.kind {
            Kind::Fire { celsius } => {
                climate.set_influence(key, Influence::new(self.region()).with_celsius(celsius))?
            }
            Kind::Roof { shelter } => climate.set_shelter_in(self.region(), shelter),
        }
        Ok(())
    }

    /// A roof takes with it the shelter of any that it overlaps.
    pub fn lift(&self, key: u64, climate: &mut impl Climate) {
        match self.kind {
            Kind::Fire { .. } => _ = climate.remove_influence(key),
            Kind::Roof { .. } => climate.set_shelter_in(self.region(), 0.0),
        }
    }

    /// Only an outline and a dot, so that its effect shows through.
    pub fn draw(&self, painter: &Painter, shot: &Shot) {
        let is_fire = matches!(self.kind, Kind::Fire { .. });
        let stroke = Stroke::new(2.0, if is_fire { FLAME } else { TILES });
        outline(painter, shot, self.cell, self.radius, is_fire, stroke);
        if is_fire {
            painter.circle_filled(shot.center(self.cell), 3.0, FLAME);
        }
    }
}

/// A ring or a square around the cells within `radius`, large enough to see at any zoom.
pub fn outline(
    painter: &Painter,
    shot: &Shot,
    cell: (i32, i32),
    radius: u16,
    is_round: bool,
    stroke: Stroke,
) {
    let center = shot.center(cell);
    let reach = (shot.pitch() * (f32::from(radius) + 0.5)).max(Vec2::splat(4.0));
    painter.add(match is_round {
        true => Shape::ellipse_stroke(center, reach, stroke),
        false => Shape::rect_stroke(
            Rect::from_center_size(center, 2.0 * reach),
            0.0,
            stroke,
            StrokeKind::Middle,
        ),
    });
}
