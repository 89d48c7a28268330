//! A climate whose operations run on the device.

use super::ahead::Ahead;
use super::backlog::Backlog;
use super::compat::wgpu;
use super::executor::Executor;
use super::limits::{check_compute, check_same_device};
use super::link::Link;
use super::mirror::Mirror;
use super::options::{GpuOptions, Readback};
use super::pipelines::ClimatePipelines;
use super::probe::Probe;
use super::sky::SkyTexture;
use crate::base::error::Result;
use crate::climate::Memory;
use crate::grid::{ClimateGrid, Meta, Op};
use crate::protocol::{Budget, Cost};

pub struct Computing {
    /// The climate as of the latest call.
    pub head: Meta,
    pub ahead: Ahead,
    backlog: Backlog,
    pub link: Link,
    pub sky: Option<SkyTexture>,
    /// The latest version that a readback was asked for.
    pub requested: u64,
}

impl Computing {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        grid: &ClimateGrid,
        options: &GpuOptions,
    ) -> Result<Self> {
        check_compute(&device.limits())?;
        let pipelines =
            options.pipelines.clone().map_or_else(|| ClimatePipelines::new(device), Ok)?;
        check_same_device(device, &pipelines.0.device, "GpuOptions::pipelines")?;
        pipelines.0.prepare(grid.meta.model.kernels(grid.planes.len() > 1))?;
        let executor = Executor::new(
            pipelines.0,
            queue,
            grid.size(),
            &grid.planes,
            grid.meta.model.overlay_plane(),
        )?;
        Ok(Self {
            head: grid.meta.clone(),
            ahead: Ahead::default(),
            backlog: Backlog::new(grid, executor.quads),
            link: Link::new(executor),
            sky: SkyTexture::new(device, queue, &grid.meta)?,
            requested: 0,
        })
    }

    /// Queues the calls that `lost` had yet to bring to the mirror.
    pub fn carry_on_from(&mut self, lost: &mut Self) {
        lost.ahead.calls().for_each(|(op, version)| self.backlog.push(op, version));
        (self.head, self.ahead, self.requested) =
            (lost.head.clone(), std::mem::take(&mut lost.ahead), lost.requested);
    }

    /// The climate's, and the ground's once it has any.
    pub fn textures(&self) -> &[wgpu::Texture] {
        &self.link.executor.textures.textures
    }

    /// The climate as the textures show it, once the last update has been submitted.
    pub fn shown(&self) -> &Meta {
        &self.backlog.planned
    }

    pub fn add_layers(&mut self) -> Result<()> {
        self.link.executor.shared.prepare(self.head.model.kernels(true))?;
        self.link.executor.add_layers()
    }

    pub fn progress(&self) -> f32 {
        let is_owed = self.link.protocol.has_unrecorded() || self.link.has_dropped_flights();
        let is_done = self.backlog.is_empty() && !is_owed;
        if is_done { 1.0 } else { self.backlog.progress().clamp(0.0, 1.0f32.next_down()) }
    }

    pub fn run(&mut self, op: Op, mirror: &mut Mirror, is_lost: bool) {
        self.head.note(&op);
        self.ahead.note(&op, &self.head, &mirror.grid);
        if self.ahead.is_too_far_from(&mirror.grid) {
            self.requested = self.head.version;
        }
        // Nothing will ever take work off a lost device's queue.
        if !is_lost {
            let is_lone_step = matches!(op, Op::Step(_))
                && self.backlog.is_empty()
                && !self.link.protocol.has_unrecorded();
            self.backlog.push(op, self.head.version);
            // Planning a lone step at once shows whether it needs the GPU at all.
            if is_lone_step {
                self.backlog.plan(Cost::default());
                self.skip_idle_steps(mirror);
            }
        }
    }

    pub fn needs_update(&self, mirror: &Mirror, readback: Readback) -> bool {
        !self.backlog.is_empty()
            || self.sky.as_ref().is_some_and(|sky| !sky.shows(self.shown()))
            || self.link.protocol.order(self.cells_wanted(mirror, readback)).is_some()
            || self.link.has_dropped_flights()
    }

    fn cells_wanted(&self, mirror: &Mirror, readback: Readback) -> bool {
        let coming =
            || self.link.protocol.last_bringing_cells().and_then(|flight| flight.meta.as_deref());
        readback == Readback::EveryUpdate
            || self.requested > coming().unwrap_or(&mirror.grid.meta).version
    }

    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        mirror: &Mirror,
        readback: Readback,
    ) -> Result<()> {
        self.link.forget_dropped_flights();
        let repeated = self.link.protocol.unrecorded_cost();
        let mut result = Ok(());
        if !self.backlog.budget.is_spent(repeated) {
            self.backlog.plan(repeated);
            let unconfirmed = self.link.protocol.unconfirmed_cost();
            let count = Budget::jobs_to_take(&self.backlog.jobs, repeated, unconfirmed);
            if count > 0 {
                result = self
                    .link
                    .add_batch(&self.backlog.jobs[..count])
                    .inspect(|()| self.backlog.take_jobs(count));
            }
        }
        // With planned jobs left over, the batches do not add up to a version that the mirror could take.
        let cells_wanted = self.cells_wanted(mirror, readback) && self.backlog.jobs.is_empty();
        let mut launch = |cells_wanted: bool| {
            let order = self.link.protocol.order(cells_wanted);
            order.map_or(Ok(()), |order| self.link.launch(encoder, order, &self.backlog.planned))
        };
        // With no memory for a readback, the texture still moves on.
        result.and(launch(cells_wanted).inspect_err(|_| drop(launch(false))))
    }

    pub fn show_sky(&mut self) -> Result<()> {
        let Executor { shared, queue, traffic, .. } = &mut self.link.executor;
        if let Some(sky) = &mut self.sky {
            traffic.uploaded_bytes += sky.show(&shared.device, queue, &self.backlog.planned)?;
        }
        Ok(())
    }

    pub fn collect(
        &mut self,
        mirror: &mut Mirror,
        probe: &mut Probe,
        readback: Readback,
    ) -> Result<()> {
        probe.verdict()?;
        self.link.forget_dropped_flights();
        if self.link.can_land() {
            probe.check()?;
        }
        while self.link.can_land() {
            if let Err(error) = self.link.land(mirror) {
                probe.explain_failed_map(error)?;
            }
        }
        mirror.grid.planes.first.shed();
        self.link.executor.shed(readback == Readback::EveryUpdate);
        self.skip_idle_steps(mirror);
        self.ahead.forget_what_is_in(&mirror.grid);
        Ok(())
    }

    /// Steps that made no job changed nothing, so a mirror that has every job has them too.
    fn skip_idle_steps(&mut self, mirror: &mut Mirror) {
        if self.backlog.jobs.is_empty() && self.link.protocol.is_mirrored() {
            mirror.relabel(&self.backlog.planned);
        }
    }

    /// All but the mirror's.
    pub fn memory(&self) -> Memory {
        let Link { executor, protocol, .. } = &self.link;
        Memory {
            host: (self.backlog.planner_bytes() + protocol.history_bytes()) as u64,
            queued: (self.ahead.bytes + self.backlog.queued_bytes()) as u64
                + protocol.unconfirmed_cost().bytes,
            device: executor.device_bytes().saturating_sub(protocol.unconfirmed_cost().bytes)
                + self.sky.as_ref().map_or(0, SkyTexture::bytes),
            staging: executor.staging.bytes(),
        }
    }
}
