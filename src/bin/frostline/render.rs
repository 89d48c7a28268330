//! `frostline render`: a year as a GIF, or a moment as a PNG.

use frostline::tool::failure::{About, Result};
use frostline::tool::output::{Files, Output, has_extension};
use frostline::tool::shrink::shrink;
use frostline::tool::world::World;
use frostline::{Adapters, Climate, ClimateData, Layout, Preview, PreviewView, SeasonCycle, wgpu};

use crate::animation::Animation;
use crate::args::Render;
use crate::console::{assumed, name_adapter, note, progress, say};
use crate::cover::{Cover, print_table, write_csv};
use crate::picture::write_png;

/// How many times of year the cover table lists when the output is a PNG.
const MOMENTS: u32 = 8;

pub fn run(args: &Render) -> Result {
    let animated = has_extension(&args.output, "gif");
    if !animated && !has_extension(&args.output, "png") {
        return Err("the name must end in .gif, for a year, or .png, for a moment")
            .about(&args.output);
    }
    let mut files = Files::reading(args.world.map.iter().chain(&args.world.config));
    let output = files.output(&args.output)?;
    let csv = args.csv.as_ref().map(|path| files.output(path)).transpose()?;
    let world = World::load(&args.world)?;
    assumed(&world.assumptions);
    let mut studio = Studio::new(world, args)?;
    let size = studio.size;

    let mut year = Vec::new();
    if animated {
        let bar = progress("drawing", args.frames);
        let mut samples = Vec::new();
        for quarter in 0..4 {
            studio.go_to(f64::from(quarter) / 4.0)?;
            samples.extend(studio.draw()?);
        }
        output.write(|file| {
            let mut animation = Animation::new(file, size, args.frames, &samples)?;
            for frame in 0..args.frames {
                let turned = f64::from(frame) / f64::from(args.frames);
                studio.go_to(args.world.phase.unwrap_or(0.0) + turned)?;
                year.push(studio.cover());
                animation.add(&studio.draw()?)?;
                bar.inc(1);
            }
            animation.finish()
        })?;
    } else {
        let bar = progress("measuring", MOMENTS);
        for moment in 0..MOMENTS {
            studio.go_to(f64::from(moment) / f64::from(MOMENTS))?;
            year.push(studio.cover());
            bar.inc(1);
        }
        studio.go_to(studio.world.config.season.phase)?;
        output.write(|file| write_png(file, size, &studio.draw()?))?;
    }
    csv.iter().try_for_each(|csv| csv.write(|file| write_csv(&year, file)))?;
    // The table must not end up inside a file that was sent to standard output.
    if csv.iter().chain([&output]).filter_map(Output::stream).any(|stream| stream.is_stdout) {
        print_table(&year, |line| {
            note(line);
            Ok(())
        })
    } else {
        print_table(&year, say)
    }
}

/// A world on the GPU, and a picture to draw it in.
struct Studio {
    world: World,
    seasons: SeasonCycle,
    device: wgpu::Device,
    queue: wgpu::Queue,
    climate: ClimateData,
    preview: Preview,
    view: PreviewView,
    size: [u32; 2],
}

impl Studio {
    fn new(mut world: World, args: &Render) -> Result<Self> {
        let seasons = SeasonCycle::new(world.config.season)?;
        let (device, queue) = frostline::headless(Adapters::Any)?;
        name_adapter(&device);
        let most = device.limits().max_texture_dimension_2d;
        let pixels = args.pixels.min(most);
        // The most cells worth drawing along a side: finer squares would not show, and a hex needs
        // six pixels to look like one.
        let useful = if args.hex { (pixels / 6).max(1) } else { (2 * pixels).max(2160).min(most) };
        if let Some(smaller) = shrink(&world.map, useful)? {
            note(format_args!(
                "drawing the map averaged down to {}x{} cells",
                smaller.width(),
                smaller.height()
            ));
            world.map = smaller;
        }
        let climate = ClimateData::new(&device, &queue, world.climate()?)?;
        let layout =
            if args.hex { Layout::Hex { radius: 1.0 } } else { Layout::Square { size: 1.0 } };
        let (view, size) = PreviewView::whole(&world.map, layout, pixels);
        let preview = Preview::new(&device, &queue, &world.map, size)?;
        Ok(Self { world, seasons, device, queue, climate, preview, view, size })
    }

    fn go_to(&mut self, phase: f64) -> Result {
        self.seasons.set_phase(phase)?;
        self.seasons.apply(&mut self.climate);
        Ok(self.climate.sync()?)
    }

    fn cover(&self) -> Cover {
        let hemisphere = self.world.config.temperature.hemisphere;
        Cover::measure(&self.world.map, hemisphere, self.climate.mirror(), self.seasons.evaluate())
    }

    fn draw(&mut self) -> Result<Vec<u8>> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.preview.draw(&mut encoder, &self.climate, &self.seasons, &self.view)?;
        self.queue.submit([encoder.finish()]);
        Ok(frostline::read_texture(&self.device, &self.queue, self.preview.texture())?)
    }
}
