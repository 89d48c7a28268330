//! The window: files, transport and frame time.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui;
use eframe::egui_wgpu::RenderState;
use frostline::PreviewLayer;
use frostline::tool::failure::Result;
use frostline::tool::flags::WorldFlags;
use frostline::tool::output::Files;

use crate::canvas::Canvas;
use crate::readout::readout;
use crate::session::Session;
use crate::sliders::{self, slider};

pub const CHANNELS: [(&str, PreviewLayer); 4] = [
    ("Temperature", PreviewLayer::Temperature),
    ("Moisture", PreviewLayer::Moisture),
    ("Snow", PreviewLayer::SnowDepth),
    ("Effective", PreviewLayer::EffectiveTemperature),
];

pub struct Viewer {
    gpu: RenderState,
    flags: WorldFlags,
    session: Session,
    canvas: Canvas,
    /// Game seconds to a real one.
    speed: f64,
    map_path: String,
    config_path: String,
    status: String,
    last_frame: Instant,
    frame_time: f32,
}

impl Viewer {
    pub fn new(context: &eframe::CreationContext<'_>, flags: WorldFlags) -> Result<Self> {
        let gpu = context.wgpu_render_state.clone().ok_or("eframe has no wgpu device")?;
        let session = Session::open(&gpu.device, &gpu.queue, &flags)?;
        let text = |path: &Option<PathBuf>, otherwise: &str| {
            path.as_ref().map_or(otherwise.to_owned(), |path| path.display().to_string())
        };
        Ok(Self {
            map_path: text(&flags.map, ""),
            config_path: text(&flags.config, "climate.json"),
            status: session.remarks(),
            canvas: Canvas::new(),
            speed: 40.0,
            last_frame: Instant::now(),
            frame_time: 0.0,
            gpu,
            flags,
            session,
        })
    }

    /// Opens the map whose path is typed in. The command line's flags describe the map that it named,
    /// so any other map is opened without them, under the same model.
    fn open(&mut self) -> Result<String> {
        let map = Some(PathBuf::from(self.map_path.trim())).filter(|path| path != Path::new(""));
        let flags = if map == self.flags.map {
            self.flags.clone()
        } else {
            WorldFlags { map, simulate: self.flags.simulate, ..WorldFlags::default() }
        };
        self.session = Session::open(&self.gpu.device, &self.gpu.queue, &flags)?;
        (self.flags, self.canvas.view) = (flags, None);
        Ok(self.session.remarks())
    }

    fn save(&self) -> Result<String> {
        let output = Files::reading(self.flags.map.iter().chain(&self.flags.reading.water_mask))
            .output(Path::new(self.config_path.trim()))?;
        output.write(|file| Ok(writeln!(file, "{}", self.session.config().to_json()?)?))?;
        Ok(format!("Saved {}", self.config_path))
    }

    fn report(&mut self, result: Result<String>) {
        self.status = result.unwrap_or_else(|failure| failure.to_string());
    }

    fn files(&mut self, ui: &mut egui::Ui) {
        let mut row = |text: &mut String, hint: &str, button: &str| {
            let field = egui::TextEdit::singleline(text).hint_text(hint).desired_width(200.0);
            ui.horizontal(|ui| (ui.add(field), ui.button(button).clicked()).1).inner
        };
        let (open, save) = (
            row(&mut self.map_path, "a map; empty for the Earth", "Open"),
            row(&mut self.config_path, "", "Save options"),
        );
        if open {
            let result = self.open();
            self.report(result);
        }
        if save {
            self.report(self.save());
        }
    }

    fn controls(&mut self, ui: &mut egui::Ui) {
        let mut config = self.session.config();
        ui.horizontal(|ui| {
            let seasons = &mut self.session.seasons;
            if ui.button(if seasons.is_paused() { "Play" } else { "Pause" }).clicked() {
                seasons.set_paused(!seasons.is_paused());
            }
            ui.strong(format!(
                "{}, day {} of year {}",
                seasons.evaluate(),
                seasons.day_of_year(),
                seasons.year()
            ));
        });
        slider(ui, "phase", &mut config.season.phase, 0.0..=0.999);
        slider(ui, "speed", &mut self.speed, 1.0..=200.0);
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.canvas.layer, PreviewLayer::Landscape, "Landscape");
            for (name, layer) in CHANNELS {
                ui.selectable_value(&mut self.canvas.layer, layer, name);
            }
            ui.checkbox(&mut self.canvas.hex, "Hexes");
            if ui.button("Fit").clicked() {
                self.canvas.view = None;
            }
        });
        ui.add(egui::Slider::new(&mut self.canvas.brush_radius, 0.0..=100.0).text("brush radius"));
        ui.weak("Drag to pan, scroll to zoom. Right-drag adds snow, and with Shift clears it.");
        ui.separator();
        sliders::show(ui, &mut config);
        if config != self.session.config()
            && let Err(failure) = self.session.configure(config)
        {
            self.status = failure.to_string();
        }
    }
}

impl eframe::App for Viewer {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let dt = std::mem::replace(&mut self.last_frame, Instant::now())
            .elapsed()
            .min(Duration::from_secs(1));
        self.frame_time += 0.2 * (dt.as_secs_f32() - self.frame_time);
        if let Err(failure) = self.session.tick(dt.mul_f64(self.speed)) {
            self.status = failure.to_string();
        }
        egui::Panel::bottom("status").show(ui, |ui| {
            let (time, lag) = (1e3 * self.frame_time, self.session.climate.lag());
            ui.label(format!("{time:.1} ms a frame  |  mirror {lag} behind  |  {}", self.status));
        });
        egui::Panel::left("controls").exact_size(320.0).resizable(false).show(ui, |ui| {
            egui::Panel::bottom("cell").exact_size(120.0).resizable(false).show(ui, |ui| {
                let cell = self.canvas.hovered.and_then(|cell| readout(&self.session, cell));
                ui.monospace(cell.as_deref().unwrap_or("Point at a cell to see its values."));
            });
            egui::ScrollArea::vertical().show(ui, |ui| {
                self.files(ui);
                ui.separator();
                self.controls(ui);
            });
        });
        egui::CentralPanel::no_frame().show(ui, |ui| {
            if let Err(failure) = self.canvas.show(ui, &self.gpu, &mut self.session) {
                self.status = failure.to_string();
            }
        });
        ui.request_repaint();
    }
}
