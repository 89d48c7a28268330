//! A world on the GPU, its clock, and a picture to draw it in.

use frostline::tool::failure::Result;
use frostline::tool::world::World;
use frostline::{Adapters, Climate, ClimateData, Layout, Preview, PreviewView, SeasonCycle, wgpu};

use crate::args::Render;
use crate::console::{name_adapter, note};
use crate::cover::{Cover, Survey};
use crate::playing::{check_clock, wind_to};

/// Its times are in years, from phase 0 of year 0. A simulated world's may only grow.
pub struct Studio {
    /// The time of the first picture.
    pub start: f64,
    pub size: [u32; 2],
    seasons: SeasonCycle,
    device: wgpu::Device,
    queue: wgpu::Queue,
    climate: ClimateData,
    survey: Survey,
    /// A row whose seasons are the map's.
    typical_row: i32,
    preview: Preview,
    view: PreviewView,
}

impl Studio {
    pub fn new(mut world: World, args: &Render, mut start: f64) -> Result<Self> {
        let mut seasons = SeasonCycle::new(world.config.season.with_phase(start))?;
        if world.config.simulation.is_some() {
            check_clock(&seasons)?;
        }
        let (device, queue) = frostline::headless(Adapters::Any)?;
        name_adapter(&device);
        let most = device.limits().max_texture_dimension_2d;
        let pixels = args.pixels.min(most);
        // The most cells worth drawing along a side: finer squares would not show, and a hex needs
        // six pixels to look like one.
        let useful = if args.hex { (pixels / 6).max(1) } else { (2 * pixels).max(2160).min(most) };
        if world.shrink(useful)? {
            note(format_args!(
                "drawing the map averaged down to {}x{} cells",
                world.map.width(),
                world.map.height()
            ));
        }
        let mut climate = ClimateData::new(&device, &queue, world.climate()?)?;
        if world.config.simulation.is_some() {
            // Begin a year early, so that the first picture has a year of weather behind it.
            start = seasons.phase();
            seasons.set_year(-1);
            seasons.apply(&mut climate);
        }
        let survey = Survey::new(&world, climate.mirror());
        // A map that lies well to the south goes by the south's seasons, and any other by its northmost row's.
        let last = world.map.height() - 1;
        let is_southern =
            world.degrees_north(last / 2) + world.degrees_north(last.div_ceil(2)) < -20.0;
        let typical_row = if (world.degrees_north(last) > world.degrees_north(0)) != is_southern {
            last as i32
        } else {
            0
        };
        let layout =
            if args.hex { Layout::Hex { radius: 1.0 } } else { Layout::Square { size: 1.0 } };
        let (view, size) = PreviewView::whole(&world.map, layout, pixels);
        let preview = Preview::new(&device, &queue, &world.map, size)?;
        Ok(Self {
            start,
            size,
            seasons,
            device,
            queue,
            climate,
            survey,
            typical_row,
            preview,
            view,
        })
    }

    fn is_simulated(&self) -> bool {
        self.climate.simulation_options().is_some()
    }

    /// The phases 0, `1 / count` and so on, as times that can be visited in turn before `start`.
    pub fn lead_up(&self, count: u32) -> Vec<f64> {
        let mut times: Vec<f64> = (0..count)
            .map(|part| f64::from(part) / f64::from(count))
            .map(|phase| phase - f64::from(self.is_simulated() && phase > self.start))
            .collect();
        times.sort_by(f64::total_cmp);
        times
    }

    pub fn go_to(&mut self, time: f64) -> Result {
        if self.is_simulated() {
            wind_to(&mut self.seasons, time)?;
        } else {
            self.seasons.set_phase(time)?;
        }
        self.seasons.apply(&mut self.climate);
        Ok(self.climate.sync()?)
    }

    /// The cover now, which is at `time`.
    pub fn cover(&self, time: f64) -> Result<Cover> {
        // A clock that was wound here can be a hair short, and so in the season before.
        let exact = SeasonCycle::new(self.seasons.options().with_phase(time))?;
        let here = exact.evaluate_at(&self.climate, 0, self.typical_row);
        let when = here.unwrap_or_else(|| exact.evaluate());
        Ok(self.survey.measure(self.climate.mirror(), when))
    }

    pub fn draw(&mut self) -> Result<Vec<u8>> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.preview.draw(&mut encoder, &self.climate, &self.seasons, &self.view)?;
        self.queue.submit([encoder.finish()]);
        Ok(frostline::read_texture(&self.device, &self.queue, self.preview.texture())?)
    }
}
