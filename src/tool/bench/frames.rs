//! Timing a game's frames on the GPU.

use std::f64::consts::TAU;

use super::device::Gpu;
use super::timing::{Motion, ensure, timed};
use crate::tool::failure::Result;
use crate::{Climate, ClimateData, ClimateGrid, GpuOptions, Readback, SeasonCycle, SeasonOptions};

/// What a game does on each frame.
#[derive(Clone, Copy)]
pub struct Case {
    pub motion: Motion,
    pub options: SeasonOptions,
    /// How far `temperature_anomaly` swings each way, once a day.
    pub swing: f64,
    pub readback: Readback,
}

impl Default for Case {
    fn default() -> Self {
        Self {
            motion: Motion::Eased(1),
            options: SeasonOptions::default(),
            swing: 0.0,
            readback: Readback::EveryUpdate,
        }
    }
}

impl Case {
    pub fn advance(&self, seasons: &mut SeasonCycle) -> Result {
        self.motion.advance(seasons)?;
        let anomaly = self.swing * (TAU * seasons.time_of_day()).sin();
        Ok(seasons.set_options(seasons.options().with_temperature_anomaly(anomaly))?)
    }
}

/// Means over some frames. Times are milliseconds.
#[derive(Clone, Copy)]
pub struct Timing {
    pub frame: f64,
    /// The frame less the submit and the wait for it.
    pub host: f64,
    /// Bytes read back, as a share of the texture.
    pub staged: f64,
}

impl Timing {
    pub const NONE: Self = Self { frame: f64::INFINITY, host: f64::INFINITY, staged: 0.0 };

    /// Other programs only ever add time, so of two runs of the same work the faster is the truer.
    pub fn best(self, other: Self) -> Self {
        Self {
            frame: self.frame.min(other.frame),
            host: self.host.min(other.host),
            staged: other.staged,
        }
    }
}

/// A climate on the GPU, and the same on the CPU to check it against.
pub struct Game<'a> {
    pub gpu: &'a Gpu,
    pub case: Case,
    pub seasons: SeasonCycle,
    pub climate: ClimateData,
    pub twin: ClimateGrid,
}

/// A copy that shares no memory with `grid`, so that neither pays for the other's snapshot.
pub fn own_copy(grid: &ClimateGrid) -> ClimateGrid {
    let mut copy = grid.clone();
    copy.set_snow_depth(0, 0, grid.snow_depth(0, 0));
    copy
}

impl<'a> Game<'a> {
    /// Starts from `start` as it is. Also returns the milliseconds that the climate took to construct.
    pub fn new(gpu: &'a Gpu, start: &ClimateGrid, case: Case) -> Result<(Self, f64)> {
        let options = GpuOptions::default()
            .with_readback(case.readback)
            .with_pipelines(gpu.pipelines.clone());
        let (grid, twin) = (own_copy(start), own_copy(start));
        let (climate, time) = timed(|| {
            let climate = ClimateData::with_options(&gpu.device, &gpu.queue, grid, &options);
            gpu.finish(gpu.encoder());
            climate
        });
        Ok((
            Self { gpu, case, seasons: SeasonCycle::new(case.options)?, climate: climate?, twin },
            time,
        ))
    }

    /// A game that has been running for a few frames.
    pub fn settled(gpu: &'a Gpu, start: &ClimateGrid, case: Case) -> Result<Self> {
        let mut game = Self::new(gpu, start, case)?.0;
        game.go_to(case.options.phase)?;
        Ok(game)
    }

    /// Jumps to a phase, and plays a few frames there.
    pub fn go_to(&mut self, phase: f64) -> Result {
        self.seasons.set_phase(phase)?;
        self.case.advance(&mut self.seasons)?;
        self.seasons.apply(&mut self.twin);
        self.seasons.apply(&mut self.climate);
        self.climate.sync()?;
        self.play(3).map(drop)
    }

    pub fn play(&mut self, frames: u32) -> Result<Timing> {
        self.play_with(frames, |_, _| {}, |_, _| Ok(()))
    }

    /// Times `frames`, each waited for. `edit` comes before each step, with the frame's number, and `use_it`
    /// after each update, with its encoder. The twin plays afterward, so as not to disturb the caches.
    pub fn play_with(
        &mut self,
        frames: u32,
        edit: impl Fn(&mut dyn Climate, u32),
        mut use_it: impl FnMut(&mut ClimateData, &mut crate::wgpu::CommandEncoder) -> Result,
    ) -> Result<Timing> {
        let (case, mut again, before) = (self.case, self.seasons.clone(), self.climate.traffic());
        let calls = |seasons: &mut SeasonCycle, climate: &mut dyn Climate, frame: u32| {
            edit(climate, frame);
            case.advance(seasons).map(|()| case.motion.apply(seasons, climate))
        };
        let mut device = 0.0;
        let (played, all) = timed(|| {
            (0..frames).try_for_each(|frame| {
                let mut encoder = self.gpu.encoder();
                calls(&mut self.seasons, &mut self.climate, frame)?;
                self.climate.update(&mut encoder);
                use_it(&mut self.climate, &mut encoder)?;
                device += timed(|| self.gpu.finish(encoder)).1;
                self.climate.poll()?;
                ensure(
                    self.climate.is_current() || case.readback == Readback::OnRequest,
                    "the mirror fell behind",
                )
            })
        });
        played?;
        (0..frames).try_for_each(|frame| calls(&mut again, &mut self.twin, frame))?;
        let (frames, staged) =
            (f64::from(frames), self.climate.traffic().staged_bytes - before.staged_bytes);
        Ok(Timing {
            frame: all / frames,
            host: (all - device) / frames,
            staged: staged as f64 / frames / self.twin.raw_data().len() as f64,
        })
    }

    /// Times a quarter-second at each of as many phases, spread over the year.
    pub fn year(&mut self, phases: u32) -> Result<Vec<Timing>> {
        let quarter_second = |at: u32| {
            self.go_to(f64::from(at) / f64::from(phases))?;
            let timing = self.play(15)?;
            self.check_mirror().map(|()| timing)
        };
        let timings = (0..phases).map(quarter_second).collect::<Result<_>>()?;
        self.check().map(|()| timings)
    }

    fn check_mirror(&mut self) -> Result {
        self.climate.sync()?;
        ensure(
            self.climate.mirror().checksum() == self.twin.checksum(),
            "the mirror differs from the CPU",
        )
    }

    pub fn check(&mut self) -> Result {
        self.check_mirror()?;
        let texture =
            crate::read_texture(&self.gpu.device, &self.gpu.queue, self.climate.texture())?;
        ensure(texture == self.twin.raw_data(), "the texture differs from the CPU")
    }
}
