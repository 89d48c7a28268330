//! The window: its panels, the files, the model and the clock.

use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui;
use eframe::egui_wgpu::RenderState;
use frostline::tool::failure::Result;
use frostline::tool::flags::WorldFlags;
use frostline::tool::output::Files;

use crate::canvas::Canvas;
use crate::chart::Chart;
use crate::readout::readout;
use crate::session::Session;
use crate::sliders::{self, slider};
use crate::views;

pub struct Viewer {
    gpu: RenderState,
    pub session: Session,
    pub canvas: Canvas,
    /// Game seconds to a real one.
    speed: f64,
    map_path: String,
    config_path: String,
    status: String,
    frame_time: f32,
}

impl Viewer {
    pub fn new(gpu: RenderState, flags: WorldFlags) -> Result<Self> {
        let session = Session::open(&gpu.device, &gpu.queue, &flags)?;
        let text = |path: &Option<PathBuf>, otherwise: &str| {
            path.as_ref().map_or(otherwise.to_owned(), |path| path.display().to_string())
        };
        Ok(Self {
            map_path: text(&flags.map, ""),
            config_path: text(&flags.config, "climate.json"),
            status: session.remarks(),
            canvas: Canvas::default(),
            speed: 40.0,
            frame_time: 0.0,
            gpu,
            session,
        })
    }

    /// Opens the map whose path is typed in. The command line's flags describe the map that it named,
    /// so any other map is opened without them, under the same model.
    fn open(&mut self) -> Result<String> {
        let map = Some(PathBuf::from(self.map_path.trim())).filter(|path| path != Path::new(""));
        let flags = match self.session.flags() {
            flags if flags.map == map => flags,
            WorldFlags { classic, .. } => WorldFlags { map, classic, ..WorldFlags::default() },
        };
        self.session = Session::open(&self.gpu.device, &self.gpu.queue, &flags)?;
        self.canvas.camera.fit();
        Ok(self.session.remarks())
    }

    fn save(&self) -> Result<String> {
        let flags = self.session.flags();
        let output = Files::reading(flags.map.iter().chain(&flags.reading.water_mask))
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

    fn model(&mut self, ui: &mut egui::Ui) {
        let mut simulate = self.session.is_simulated();
        ui.horizontal(|ui| {
            ui.label("Model");
            ui.selectable_value(&mut simulate, true, "Simulation");
            ui.selectable_value(&mut simulate, false, "Classic");
        });
        if simulate != self.session.is_simulated() {
            let result = self.session.switch_model(&self.gpu.device, &self.gpu.queue);
            self.report(result.map(|()| self.session.remarks()));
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
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.canvas.camera.hex, "Hexes");
            if ui.button("Fit").clicked() {
                self.canvas.camera.fit();
            }
            ui.weak("Drag to pan, scroll to zoom.");
        });
        ui.separator();
        self.canvas.tools.show(ui);
        ui.separator();
        sliders::show(ui, &mut config, &self.session.world.map);
        if config != self.session.config()
            && let Err(failure) = self.session.configure(config)
        {
            self.status = failure.to_string();
        }
    }

    fn cell(&self, ui: &mut egui::Ui) {
        let found = self.canvas.hovered.and_then(|cell| {
            Some((readout(&self.session, cell)?, Chart::of(&self.session, cell)?))
        });
        let Some((values, chart)) = found else {
            ui.monospace("Point at a cell to see its values and its year.");
            return;
        };
        egui::Panel::left("values").exact_size(310.0).resizable(false).show(ui, |ui| {
            ui.monospace(values);
        });
        chart.show(ui);
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        let dt = Duration::from_secs_f32(ui.input(|input| input.unstable_dt).clamp(0.0, 1.0));
        self.frame_time += 0.2 * (dt.as_secs_f32() - self.frame_time);
        if let Err(failure) = self.session.tick(dt.mul_f64(self.speed)) {
            self.status = failure.to_string();
        }
        egui::Panel::bottom("status").show(ui, |ui| {
            let (time, lag) = (1e3 * self.frame_time, self.session.climate.lag());
            ui.label(format!("{time:.1} ms a frame  |  mirror {lag} behind  |  {}", self.status));
        });
        egui::Panel::left("controls").exact_size(350.0).resizable(false).show(ui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                self.files(ui);
                ui.separator();
                self.model(ui);
                self.controls(ui);
            });
        });
        egui::Panel::top("views").show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                views::choose(ui, &mut self.canvas.view, self.session.is_simulated());
            });
        });
        egui::Panel::bottom("cell").exact_size(170.0).resizable(false).show(ui, |ui| self.cell(ui));
        egui::CentralPanel::no_frame().show(ui, |ui| {
            if let Err(failure) = self.canvas.show(ui, &self.gpu, &mut self.session) {
                self.status = failure.to_string();
            }
        });
        ui.request_repaint();
    }
}

impl eframe::App for Viewer {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
