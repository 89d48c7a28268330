//! A chart of one cell's year: a line of temperature over bars of what falls or lies.

use std::f64::consts::TAU;

use eframe::egui::{self, Align2, Color32, FontId, Pos2, Rangef, Rect, Stroke, pos2, vec2};
use frostline::{Climate, Conditions, Normals, SeasonState, WATER_FREEZE_POINT};

use crate::session::Session;

const WARMTH: Color32 = Color32::from_rgb(235, 110, 70);
const WATER: Color32 = Color32::from_rgb(70, 135, 205);

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// How many forecasts make up a classic year.
const SAMPLES: usize = 96;

pub struct Chart {
    pub line: Series,
    pub bars: Series,
    /// The value on the line at which water freezes.
    freezing: f32,
    /// How far along the chart the present is, from 0 to 1, and the temperature then.
    pub now: (f32, f32),
    /// Each with its place, from 0 to 1.
    dates: Vec<(f32, String)>,
}

pub struct Series {
    title: String,
    /// One for each equal part of the year.
    pub values: Vec<f32>,
    /// At the bottom of the chart and at its top.
    ends: Rangef,
}

impl Chart {
    /// `None` off the map.
    pub fn of(session: &Session, (col, row): (i32, i32)) -> Option<Self> {
        let Session { seasons, climate, .. } = session;
        if let Some(normals) = climate.normals(col, row) {
            return Some(Self::simulated(
                normals,
                climate.conditions(col, row)?,
                seasons.evaluate(),
            ));
        }
        let forecast = |sample: usize| {
            let ahead = ((sample as f64 + 0.5) / SAMPLES as f64 - seasons.phase()).rem_euclid(1.0);
            let then =
                seasons.forecast(climate, col, row, ahead * seasons.options().days_per_year)?;
            Some((then.effective_temperature, then.snow_depth))
        };
        let (warmth, snow) = (0..SAMPLES).map(forecast).collect::<Option<_>>()?;
        let series = |title: &str, values| Series {
            title: title.to_owned(),
            values,
            ends: Rangef::new(0.0, 1.0),
        };
        Some(Self {
            line: series("Effective temperature, by phase", warmth),
            bars: series("Snow depth", snow),
            freezing: WATER_FREEZE_POINT,
            now: (seasons.phase() as f32, climate.effective_temperature(col, row)),
            dates: [0.0, 0.25, 0.5, 0.75, 1.0].map(|phase| (phase, phase.to_string())).into(),
        })
    }

    fn simulated(normals: Normals, now: Conditions, season: SeasonState) -> Self {
        let Normals { celsius, monthly_precipitation_mm: mm, precipitation_mm, .. } = normals;
        // Months stretch with seasons of unequal length, as these two do and the phase does not.
        let turns = (season.warming - 0.5).atan2(season.winter - 0.5) / TAU;
        let month = |month: f32| (month + 0.5).rem_euclid(12.0) / 12.0;
        let most = |values: &[f32]| values.iter().copied().fold(0.0, f32::max);
        // With room for weather, so that the scale stays still while the dot moves.
        let [cold, warm] =
            [celsius.map(|it| -it), celsius].map(|all| (most(&all) / 10.0 + 0.5).ceil() * 10.0);
        Self {
            line: Series {
                title: format!(
                    "Normal air, °C; {:.1} over the year",
                    celsius.iter().sum::<f32>() / 12.0
                ),
                values: celsius.into(),
                ends: Rangef::new(-cold, warm),
            },
            bars: Series {
                title: format!("Rain and snow, mm a month; {precipitation_mm:.0} a year"),
                values: mm.into(),
                ends: Rangef::new(0.0, (most(&mm) / 100.0).ceil().max(1.0) * 100.0),
            },
            freezing: 0.0,
            now: (month(12.0 * turns as f32), now.celsius),
            dates: (0u8..)
                .zip(MONTHS)
                .map(|(at, name)| (month(at.into()), name.to_owned()))
                .collect(),
        }
    }

    pub fn show(&self, ui: &mut egui::Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::hover());
        let plot = response.rect.shrink2(vec2(42.0, 20.0));
        if !plot.is_positive() {
            return;
        }
        let (ink, faint) = (ui.visuals().strong_text_color(), ui.visuals().weak_text_color());
        let text = |at: Pos2, anchor: Align2, text: &dyn ToString, colour: Color32| {
            painter.text(at, anchor, text.to_string(), FontId::proportional(12.0), colour);
        };
        let x = |along: f32| egui::lerp(plot.x_range(), along);
        let y = |series: &Series, value: f32| {
            egui::remap_clamp(value, series.ends, plot.bottom()..=plot.top())
        };
        let Self { line, bars, .. } = self;
        painter.rect_filled(plot, 0.0, ui.visuals().extreme_bg_color);

        let width = 1.0 / bars.values.len() as f32;
        for (at, &value) in bars.values.iter().enumerate() {
            let [left, right] = [0.1, 0.9].map(|side| x((at as f32 + side) * width));
            let bar = Rect::from_x_y_ranges(left..=right, y(bars, value)..=plot.bottom());
            painter.rect_filled(bar, 0.0, WATER.gamma_multiply(0.6));
        }
        painter.hline(plot.x_range(), y(line, self.freezing), Stroke::new(1.0, faint));
        let points = line.values.iter().enumerate();
        let points = points.map(|(at, &value)| pos2(x((at as f32 + 0.5) * width), y(line, value)));
        painter.line(points.collect(), Stroke::new(2.0, WARMTH));

        let now = pos2(x(self.now.0), y(line, self.now.1));
        painter.vline(now.x, plot.y_range(), Stroke::new(1.0, ink));
        painter.circle(now, 3.5, WARMTH, Stroke::new(1.0, ink));
        text(pos2(now.x + 4.0, plot.top() + 1.0), Align2::LEFT_TOP, &"now", ink);

        text(plot.left_top() - vec2(0.0, 3.0), Align2::LEFT_BOTTOM, &line.title, WARMTH);
        text(plot.right_top() - vec2(0.0, 3.0), Align2::RIGHT_BOTTOM, &bars.title, WATER);
        for value in [line.ends.min, self.freezing, line.ends.max] {
            text(pos2(plot.left() - 5.0, y(line, value)), Align2::RIGHT_CENTER, &value, WARMTH);
        }
        for value in [bars.ends.min, bars.ends.center(), bars.ends.max] {
            text(pos2(plot.right() + 5.0, y(bars, value)), Align2::LEFT_CENTER, &value, WATER);
        }
        for (along, name) in &self.dates {
            text(
                pos2(x(*along), plot.bottom() + 3.0),
                Align2::CENTER_TOP,
                name,
                ui.visuals().text_color(),
            );
        }
    }
}
