//! [`ClimateData`]: construction and the frame loop.

use std::fmt;

use super::ahead::Ahead;
use super::backlog::Backlog;
use super::compat::wgpu;
use super::executor::Executor;
use super::limits::{check_compute, check_same_device, check_size, scoped_async};
use super::link::Link;
use super::mirror::{Mirror, MirrorReader};
use super::options::{GpuOptions, Readback};
use super::pipelines::ClimatePipelines;
use super::probe::Probe;
use super::sky::SkyTexture;
use super::traffic::Traffic;
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::climate::{Climate, Engine, Memory};
use crate::grid::{ClimateGrid, Meta, Op};
use crate::map::{HeightMap, TemperatureOptions};
use crate::protocol::{Budget, Cost};
use crate::store::{CellChange, Watch};

/// A climate on the GPU, with a mirror of it for gameplay.
///
/// Edits and steps are queued. [`update`](Self::update) records them into your encoder, you submit
/// it, and [`poll`](Self::poll) brings what changed back into the mirror, which the
/// [`Climate`] reads use. Neither waits for the GPU.
///
/// ```
/// use frostline::{Adapters, Climate, ClimateData, HeightMap, SeasonCycle, TemperatureOptions};
///
/// let (device, queue) = frostline::headless(Adapters::Any)?;
/// let map = HeightMap::new(64, 64, vec![1.0; 64 * 64])?;
/// let mut climate = ClimateData::from_map(&device, &queue, &map, &TemperatureOptions::default())?;
///
/// SeasonCycle::default().apply(&mut climate);
/// let mut encoder = device.create_command_encoder(&Default::default());
/// climate.update(&mut encoder);
/// queue.submit([encoder.finish()]);
///
/// climate.sync()?; // a game calls `poll` instead, and reads a frame or two later
/// assert_eq!(climate.snow_depth(10, 0), 1.0);
/// # Ok::<(), frostline::Error>(())
/// ```
pub struct ClimateData {
    /// The climate as of the latest call.
    head: Meta,
    ahead: Ahead,
    backlog: Backlog,
    pub(super) link: Link,
    sky: Option<SkyTexture>,
    mirror: Mirror,
    readback: Readback,
    /// The latest version that a readback was asked for.
    pub(super) requested: u64,
    probe: Probe,
    /// What an update could not report, kept for the next poll or wait.
    failure: Option<Error>,
}

impl ClimateData {
    /// Uploads `grid` and carries on from its version. It needs no optional feature and no raised limit.
    ///
    /// # Errors
    /// The device has no compute shaders, a limit too low for the map, or no memory; or it is lost.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, grid: ClimateGrid) -> Result<Self> {
        Self::with_options(device, queue, grid, &GpuOptions::default())
    }

    /// [`ClimateGrid::from_map`], then [`new`](Self::new).
    ///
    /// # Errors
    /// Those of the two.
    #[doc(alias = "fromMap")]
    pub fn from_map(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        map: &HeightMap,
        options: &TemperatureOptions,
    ) -> Result<Self> {
        check_size(&device.limits(), map.placement.size)?;
        Self::new(device, queue, ClimateGrid::from_map(map, options)?)
    }

    /// [`new`](Self::new), with a choice of readback mode and shared pipelines.
    ///
    /// # Errors
    /// Those of `new`, or the pipelines are another device's.
    pub fn with_options(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        grid: ClimateGrid,
        options: &GpuOptions,
    ) -> Result<Self> {
        let (limits, size) = (device.limits(), grid.size());
        check_compute(&limits)?;
        check_size(&limits, size)?;
        let probe = Probe::new(device)?;
        let pipelines =
            options.pipelines.clone().map_or_else(|| ClimatePipelines::new(device), Ok)?;
        check_same_device(device, &pipelines.0.device, "GpuOptions::pipelines")?;
        pipelines.0.prepare(grid.meta.model.kernels(grid.planes.len() > 1))?;
        let executor =
            Executor::new(pipelines.0, queue, size, &grid.planes, grid.meta.model.overlay_plane())?;
        Ok(Self {
            head: grid.meta.clone(),
            ahead: Ahead::default(),
            backlog: Backlog::new(&grid, executor.quads),
            link: Link::new(executor),
            sky: SkyTexture::new(device, queue, &grid.meta)?,
            mirror: Mirror::new(&grid),
            readback: options.readback,
            requested: 0,
            probe,
            failure: None,
        })
    }

    /// [`new`](Self::new) for a browser, which reports a failure, such as a lack of memory, only after
    /// the call has returned. There `new` cannot return it. Elsewhere the two are the same.
    ///
    /// ```
    /// # pollster::block_on(async {
    /// # let (device, queue) = frostline::headless(frostline::Adapters::Any)?;
    /// let grid = frostline::ClimateGrid::new(64, 64)?;
    /// let climate = frostline::ClimateData::new_async(&device, &queue, grid).await?;
    /// # Ok::<(), frostline::Error>(()) }).unwrap();
    /// ```
    ///
    /// # Errors
    /// Those of `new`.
    pub async fn new_async(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        grid: ClimateGrid,
    ) -> Result<Self> {
        Self::with_options_async(device, queue, grid, &GpuOptions::default()).await
    }

    /// [`with_options`](Self::with_options) for a browser; see [`new_async`](Self::new_async).
    ///
    /// # Errors
    /// Those of `with_options`.
    pub async fn with_options_async(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        grid: ClimateGrid,
        options: &GpuOptions,
    ) -> Result<Self> {
        let bytes = (grid.planes.len() * grid.raw_data().len()) as u64;
        scoped_async(device, bytes, || Self::with_options(device, queue, grid, options)).await
    }

    /// The texture that shaders sample: `Rgba8Unorm`, with `TEXTURE_BINDING` and `COPY_SRC`, and the
    /// same one for life. R is base temperature, G moisture, B snow depth and A effective temperature.
    #[must_use]
    pub fn texture(&self) -> &wgpu::Texture {
        self.link.executor.textures.plane(0).0
    }

    /// The rest of each cell's state, for the WGSL library's `frostline_conditions_…` and `frostline_shelter`.
    /// Bind its default view as a `texture_2d_array<f32>`. It is the same one for life. How many layers it has,
    /// and what they hold, may change between releases.
    ///
    /// A classic climate has none until it has an influence or shelter, or you
    /// [make one](Self::make_ground_texture).
    #[must_use]
    pub fn ground_texture(&self) -> Option<&wgpu::Texture> {
        self.link.executor.textures.textures.get(1)
    }

    /// The [`ground_texture`](Self::ground_texture), made now if there is none yet, so that a material can bind
    /// it before the first roof is built. Under classic it takes 8 bytes a cell.
    ///
    /// # Errors
    /// The device has no memory for it.
    pub fn make_ground_texture(&mut self) -> Result<&wgpu::Texture> {
        self.link.executor.shared.prepare(self.head.model.kernels(true))?;
        self.link.executor.add_layers()?;
        Ok(self.link.executor.textures.plane(1).0)
    }

    /// The weather, for the `frostline_conditions_…` lookups; `None` under classic. Bind it as a `texture_2d<u32>`. It is the
    /// same one for life, and its size and contents may change between releases.
    ///
    /// [`update`](Self::update) writes it through the queue, so every draw of a submit sees the sky of the
    /// last update before it.
    #[must_use]
    pub fn sky_texture(&self) -> Option<&wgpu::Texture> {
        self.sky.as_ref().map(|sky| &sky.texture)
    }

    /// Exactly the bytes that the texture held at the mirror's [`version`](Climate::version).
    #[must_use]
    pub fn mirror(&self) -> &ClimateGrid {
        &self.mirror.grid
    }

    /// A handle through which other threads read the mirror.
    #[must_use]
    pub fn reader(&self) -> MirrorReader {
        self.mirror.reader.clone()
    }

    /// How many edits and steps the mirror trails by.
    #[must_use]
    pub fn lag(&self) -> u64 {
        self.version() - self.mirror().version()
    }

    /// How far updates have got through a long skip, from 0 to 1, for a progress bar. It counts all the steps since
    /// the queue was last empty, and is 1 when none is left to record.
    ///
    /// ```
    /// use frostline::{Adapters, ClimateData, ClimateGrid, HeightMap, SeasonCycle};
    ///
    /// let (device, queue) = frostline::headless(Adapters::Any)?;
    /// let grid = ClimateGrid::simulate(&HeightMap::new(256, 256, vec![1.0; 256 * 256])?, &Default::default())?;
    /// let mut climate = ClimateData::new(&device, &queue, grid)?;
    /// SeasonCycle::default().catch_up(&mut climate, 2.0)?;
    /// while climate.progress() < 1.0 {
    ///     let mut encoder = device.create_command_encoder(&Default::default());
    ///     climate.update(&mut encoder);
    ///     queue.submit([encoder.finish()]);
    ///     climate.poll()?;
    ///     println!("sleeping: {:.0}%", 100.0 * climate.progress());
    /// }
    /// # Ok::<(), frostline::Error>(())
    /// ```
    #[must_use]
    pub fn progress(&self) -> f32 {
        let is_owed = self.link.protocol.has_unrecorded() || self.link.has_dropped_flights();
        let is_done = self.backlog.is_empty() && !is_owed;
        if is_done { 1.0 } else { self.backlog.progress().clamp(0.0, 1.0f32.next_down()) }
    }

    /// The climate as of the latest call, on the CPU. It makes the calls that the mirror has not reached on a copy of
    /// that, so it neither waits for the device nor needs it.
    #[must_use]
    pub fn to_grid(&self) -> ClimateGrid {
        let mut grid = self.mirror().clone();
        self.ahead.calls().for_each(|(op, _)| grid.run(op));
        grid.meta.version = self.version();
        grid
    }

    /// Carries on from the latest call on another device, after [`Error::DeviceLost`]. The textures are new ones.
    ///
    /// Nothing is lost. The calls that the mirror had not reached are queued again, with any made since the loss. The
    /// watch and every [`reader`](Self::reader) stay.
    ///
    /// ```
    /// use frostline::{Adapters, Climate, ClimateData, ClimateGrid, Error, GpuOptions};
    ///
    /// let (device, queue) = frostline::headless(Adapters::Any)?;
    /// let mut climate = ClimateData::new(&device, &queue, ClimateGrid::new(8, 8)?)?;
    /// climate.set_snow_depth(1, 1, 1.0);
    /// device.destroy();
    /// if climate.poll() == Err(Error::DeviceLost) {
    ///     let (device, queue) = frostline::headless(Adapters::Any)?;
    ///     climate.recover(&device, &queue, &GpuOptions::default())?;
    /// }
    /// climate.sync()?;
    /// assert_eq!(climate.snow_depth(1, 1), 1.0);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`with_options`](Self::with_options). The climate is then as it was.
    pub fn recover(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        options: &GpuOptions,
    ) -> Result<()> {
        let mut new = Self::with_options(device, queue, self.mirror().clone(), options)?;
        if self.ground_texture().is_some() {
            new.make_ground_texture()?;
        }
        self.ahead.calls().for_each(|(op, version)| new.backlog.push(op, version));
        (new.head, new.ahead, new.requested) =
            (self.head.clone(), std::mem::take(&mut self.ahead), self.requested);
        std::mem::swap(&mut new.mirror, &mut self.mirror);
        *self = new;
        Ok(())
    }

    /// When changed cells are read back.
    #[must_use]
    pub fn readback(&self) -> Readback {
        self.readback
    }

    /// Changes when changed cells are read back. Nothing that changed meanwhile is missed.
    pub fn set_readback(&mut self, readback: Readback) {
        self.readback = readback;
    }

    /// Has the coming updates bring the mirror up to the present version, which it returns. Only
    /// [`Readback::OnRequest`] needs it.
    pub fn request_readback(&mut self) -> u64 {
        self.requested = self.version();
        self.requested
    }

    /// Whether [`update`](Self::update) has anything to record: queued edits and steps, work from an
    /// encoder that was dropped or failed, or a readback that is owed and now has room.
    #[must_use]
    pub fn needs_update(&self) -> bool {
        !self.probe.is_lost()
            && (!self.backlog.is_empty()
                || self.sky.as_ref().is_some_and(|sky| !sky.shows(&self.backlog.planned))
                || self.link.protocol.order(self.cells_wanted()).is_some()
                || self.link.has_dropped_flights())
    }

    /// Records the queued edits and steps in the order they were made, then the readback.
    ///
    /// Commands recorded after it see the new texture. Submit encoders in the order of their
    /// updates; if one is dropped, fails or comes out of turn, a later update records its work again.
    /// A long backlog is spread over several updates, and [`progress`](Self::progress) says how far they have got.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.needs_update() && self.probe.check().is_ok() {
            let recorded = self.record(encoder);
            self.keep(recorded);
            let shown = self.show_sky();
            self.keep(shown);
        }
        // This keeps memory bounded for a host that never polls.
        let collected = self.collect();
        self.keep(collected);
    }

    /// Takes finished readbacks into the mirror. It polls the device and never waits for it.
    ///
    /// # Errors
    /// The device is lost: call [`recover`](Self::recover). Or an update
    /// found no memory for its buffers: nothing is lost, and later updates try again.
    pub fn poll(&mut self) -> Result<()> {
        if !self.probe.is_lost() {
            // A poll that does not wait cannot time out.
            self.link.executor.shared.device.poll(wgpu::PollType::Poll).ok();
        }
        // With a readback to take in, `collect` makes this check.
        if !self.link.can_land() {
            self.probe.check()?;
        }
        self.collect()?;
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Totals of the work done so far.
    #[must_use]
    pub fn traffic(&self) -> Traffic {
        Traffic {
            snapshot_bytes: self.mirror().planes.copied_bytes(),
            ..self.link.executor.traffic
        }
    }

    /// Its device, and a number that no other climate has.
    pub(crate) fn identity(&self) -> (&wgpu::Device, u32) {
        (&self.link.executor.shared.device, self.link.executor.signature)
    }

    fn cells_wanted(&self) -> bool {
        let coming =
            || self.link.protocol.last_bringing_cells().and_then(|flight| flight.meta.as_deref());
        self.readback == Readback::EveryUpdate
            || self.requested > coming().unwrap_or(&self.mirror().meta).version
    }

    fn record(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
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
        let cells_wanted = self.cells_wanted() && self.backlog.jobs.is_empty();
        let mut launch = |cells_wanted: bool| {
            let order = self.link.protocol.order(cells_wanted);
            order.map_or(Ok(()), |order| self.link.launch(encoder, order, &self.backlog.planned))
        };
        // With no memory for a readback, the texture still moves on.
        result.and(launch(cells_wanted).inspect_err(|_| drop(launch(false))))
    }

    pub(super) fn show_sky(&mut self) -> Result<()> {
        let Executor { shared, queue, traffic, .. } = &mut self.link.executor;
        if let Some(sky) = &mut self.sky {
            traffic.uploaded_bytes += sky.show(&shared.device, queue, &self.backlog.planned)?;
        }
        Ok(())
    }

    fn collect(&mut self) -> Result<()> {
        self.probe.verdict()?;
        self.link.forget_dropped_flights();
        if self.link.can_land() {
            self.probe.check()?;
        }
        while self.link.can_land() {
            if let Err(error) = self.link.land(&mut self.mirror) {
                self.probe.explain_failed_map(error)?;
            }
        }
        self.mirror.grid.planes.first.shed();
        self.link.executor.shed(self.readback == Readback::EveryUpdate);
        self.skip_idle_steps();
        self.ahead.forget_what_is_in(&self.mirror.grid);
        Ok(())
    }

    fn keep(&mut self, result: Result<()>) {
        self.failure = result.err().or(self.failure.take());
    }

    /// Steps that made no job changed nothing, so a mirror that has every job has them too.
    fn skip_idle_steps(&mut self) {
        if self.backlog.jobs.is_empty() && self.link.protocol.is_mirrored() {
            self.mirror.relabel(&self.backlog.planned);
        }
    }
}

impl Engine for ClimateData {
    fn engine_head(&self) -> &Meta {
        &self.head
    }

    fn engine_paint(&self) -> &crate::store::Layer {
        self.ahead.paint(self.mirror())
    }

    fn engine_terrain(&self, index: usize) -> Cell {
        self.ahead.cell(index, self.mirror())
    }

    fn engine_run(&mut self, op: Op) {
        self.head.note(&op);
        self.ahead.note(&op, &self.head, &self.mirror.grid);
        if self.ahead.is_too_far_from(self.mirror()) {
            self.request_readback();
        }
        // Nothing will ever take work off a lost device's queue.
        if !self.probe.is_lost() {
            let is_lone_step = matches!(op, Op::Step(_))
                && self.backlog.is_empty()
                && !self.link.protocol.has_unrecorded();
            self.backlog.push(op, self.head.version);
            // Planning a lone step at once shows whether it needs the GPU at all.
            if is_lone_step {
                self.backlog.plan(Cost::default());
                self.skip_idle_steps();
            }
        }
    }
}

impl Climate for ClimateData {
    fn grid(&self) -> &ClimateGrid {
        self.mirror()
    }

    #[cfg(not(target_family = "wasm"))]
    fn sync(&mut self) -> Result<()> {
        self.wait_for(self.version())
    }

    async fn sync_async(&mut self) -> Result<()> {
        self.wait_for_async(self.version()).await
    }

    fn take_changes(&mut self) -> Vec<CellChange> {
        self.mirror.grid.take_changes()
    }

    fn watch(&mut self, watch: Watch) {
        self.mirror.grid.watch(watch);
    }

    fn memory(&self) -> Memory {
        let Link { executor, protocol, .. } = &self.link;
        Memory {
            host: (self.mirror().host_bytes()
                + self.backlog.planner_bytes()
                + protocol.history_bytes()) as u64,
            queued: (self.ahead.bytes + self.backlog.queued_bytes()) as u64
                + protocol.unconfirmed_cost().bytes,
            device: executor.device_bytes().saturating_sub(protocol.unconfirmed_cost().bytes)
                + self.sky.as_ref().map_or(0, SkyTexture::bytes),
            staging: executor.staging.bytes(),
        }
    }
}

impl fmt::Debug for ClimateData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClimateData")
            .field("version", &self.version())
            .field("mirror", self.mirror())
            .field("readback", &self.readback)
            .finish_non_exhaustive()
    }
}
