//! A stand-in for the window and the person at it. It finds a control by the text that is drawn on it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::Parser;
use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape};
use eframe::egui_wgpu::{RenderState, ScreenDescriptor};
use frostline::{Climate, ClimateData, wgpu};

use crate::app::Viewer;
use crate::{Args, wgpu_options};

/// In points. A narrow window and large pixels spare a software adapter.
const WINDOW: [f32; 2] = [900.0, 820.0];
const PIXELS_PER_POINT: f32 = 0.5;

pub struct User {
    pub viewer: Viewer,
    pub folder: tempfile::TempDir,
    gpu: RenderState,
    context: egui::Context,
    seconds: f64,
    /// What the last frame drew.
    shapes: Vec<egui::epaint::ClippedShape>,
    /// Tests take turns, as the library's do: a validation layer can crash when devices open side by side.
    _turn: MutexGuard<'static, ()>,
}

impl User {
    /// Opens a map of 60 by 40 cells, paused: sea in the ten western columns, and then land that rises to 2450 m.
    pub fn open(flags: &[&str]) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let map = folder.path().join("coast.asc");
        let row: String = (0..60).map(|col| format!("{} ", 50 * (col - 10))).collect();
        let header = "ncols 60\nnrows 40\nxllcorner 500000\nyllcorner 500000\ncellsize 1000\n";
        std::fs::write(&map, header.to_owned() + &(row + "\n").repeat(40)).unwrap();
        let args = ["viewer", map.to_str().unwrap(), "--phase", "0", "--latitudes", "55,54"];
        let flags = Args::parse_from(args.iter().chain(flags)).world;

        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let gpu = pollster::block_on(RenderState::create(
            &wgpu_options(),
            &instance,
            None,
            Default::default(),
        ))
        .expect("no adapter; scripts/test installs a software one");
        println!("on {} through {:?}", gpu.adapter.get_info().name, gpu.adapter.get_info().backend);
        let viewer = Viewer::new(gpu.clone(), flags).unwrap();
        let context = egui::Context::default();
        context.all_styles_mut(|style| style.animation_time = 0.0);
        let mut user =
            Self { viewer, folder, gpu, context, seconds: 0.0, shapes: Vec::new(), _turn };
        user.frame([]);
        user.press("Pause");
        user
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.seconds += 0.25;
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, WINDOW.into())),
            time: Some(self.seconds),
            events: events.into_iter().collect(),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(PIXELS_PER_POINT);
        let mut output = self.context.run_ui(input, |ui| self.viewer.show(ui));
        let RenderState { device, queue, renderer, .. } = &self.gpu;
        for (&id, changes) in &output.textures_delta.set {
            changes
                .iter()
                .for_each(|change| renderer.write().update_texture(device, queue, id, change));
        }
        output.textures_delta.clear();
        self.shapes = output.shapes;
    }

    /// Lets the GPU finish, and the window show the result.
    fn settle(&mut self) {
        self.viewer.session.climate.sync().unwrap();
        self.frame([]);
    }

    pub fn climate(&self) -> &ClimateData {
        &self.viewer.session.climate
    }

    fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some((text.galley.text(), text.visual_bounding_rect())),
            _ => None,
        })
    }

    pub fn sees(&self, part: &str) -> bool {
        self.texts().any(|(text, _)| text.contains(part))
    }

    /// The first one, and the side panel is drawn first.
    pub fn find(&self, label: &str) -> Rect {
        let found = self.texts().find(|(text, _)| *text == label);
        found
            .unwrap_or_else(|| {
                panic!("{label:?} is not among {:?}", self.texts().collect::<Vec<_>>())
            })
            .1
    }

    pub fn on_screen(&self, cell: (i32, i32)) -> Pos2 {
        self.viewer.canvas.camera.shot.unwrap().center(cell)
    }

    pub fn point_at(&mut self, cell: (i32, i32)) {
        self.frame([Event::PointerMoved(self.on_screen(cell))]);
        self.settle();
    }

    /// Presses at the first point and lets go at the last.
    pub fn drag(&mut self, button: PointerButton, modifiers: Modifiers, path: &[Pos2]) {
        let set = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame([Event::ModifiersChanged(modifiers), Event::PointerMoved(path[0])]);
        self.frame([set(path[0], true)]);
        path[1..].iter().for_each(|&point| self.frame([Event::PointerMoved(point)]));
        self.frame([set(path[path.len() - 1], false)]);
        self.settle();
    }

    pub fn click(&mut self, point: Pos2) {
        self.drag(PointerButton::Primary, Modifiers::NONE, &[point]);
    }

    pub fn press(&mut self, label: &str) {
        self.click(self.find(label).center());
    }

    pub fn click_cell(&mut self, modifiers: Modifiers, cell: (i32, i32)) {
        self.drag(PointerButton::Primary, modifiers, &[self.on_screen(cell)]);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.frame([Event::Zoom(factor)]);
    }

    /// Replaces the text of the field just left of `label`.
    pub fn fill_in(&mut self, label: &str, text: &str) {
        self.click(self.find(label).left_center() - egui::vec2(25.0, 0.0));
        let key = |key, modifiers| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        self.frame([key(Key::A, Modifiers::COMMAND), Event::Text(text.to_owned())]);
        self.frame([key(Key::Enter, Modifiers::NONE)]);
        self.settle();
    }

    /// Plays for at least this much of a year.
    pub fn play(&mut self, phase: f64) {
        let until = self.viewer.session.seasons.phase() + phase;
        self.press("Play");
        while self.viewer.session.seasons.phase() < until {
            self.frame([]);
        }
        self.press("Pause");
    }

    /// Renders the whole window, and gives the colour at each point.
    pub fn screenshot(&self) -> impl Fn(Pos2) -> [u8; 3] + use<> {
        let RenderState { device, queue, renderer, target_format, .. } = &self.gpu;
        let [width, height] = WINDOW.map(|side| (side * PIXELS_PER_POINT) as u32);
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("the window"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: *target_format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let meshes = self.context.tessellate(self.shapes.clone(), PIXELS_PER_POINT);
        let screen = ScreenDescriptor {
            size_in_pixels: [width, height],
            pixels_per_point: PIXELS_PER_POINT,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads =
            renderer.write().update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        renderer.read().render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        let bytes = frostline::read_texture(device, queue, &target).unwrap();
        move |point| {
            let point = point * PIXELS_PER_POINT;
            let at = 4 * (point.y as usize * width as usize + point.x as usize);
            [bytes[at], bytes[at + 1], bytes[at + 2]]
        }
    }
}
