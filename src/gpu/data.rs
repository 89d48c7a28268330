//! [`ClimateData`]: construction and the frame loop.

use std::fmt;

use super::backlog::Backlog;
use super::compat::wgpu;
use super::limits::{check_compute, check_size, largest_binding, scoped, scoped_async};
use super::mirror::Mirror;
use super::probe::Probe;
use super::ring::{Ring, Want};
use super::surface::Surface;
use super::{ClimatePipelines, GpuOptions, MirrorReader, Readback};
use crate::base::error::Result;
use crate::climate::{Climate, Engine, Memory};
use crate::grid::{CellChange, ClimateGrid};
use crate::map::{HeightMap, TemperatureOptions};
use crate::plan::{Edit, Meta};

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
    head: Meta,
    backlog: Backlog,
    pub(super) surface: Surface,
    pub(super) ring: Ring,
    mirror: Mirror,
    readback: Readback,
    /// The latest version that a readback was asked for.
    pub(super) requested: u64,
    probe: Probe,
}

/// Running totals of work on the GPU, from [`ClimateData::traffic`] and
/// [`SeasonalSplatmaps::traffic`](crate::SeasonalSplatmaps::traffic).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// Compute dispatches recorded.
    pub dispatches: u64,
    /// Bytes sent to the device after set-up.
    pub uploaded_bytes: u64,
    /// Bytes copied to staging buffers.
    pub staged_bytes: u64,
    /// Bytes of the mirror copied on the host because a snapshot held it.
    pub snapshot_bytes: u64,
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
        check_size(&device.limits(), map.window.size)?;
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
        let surface = scoped(device, 8 * size.cells() as u64, || {
            let surface = Surface::new(device, queue, &grid, pipelines);
            surface.try_pipelines();
            surface
        })?;
        Ok(Self {
            head: grid.meta,
            backlog: Backlog::new(&grid, largest_binding(&limits)),
            surface,
            ring: Ring::new(size, largest_binding(&limits)),
            mirror: Mirror::new(&grid),
            readback: options.readback,
            requested: 0,
            probe,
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
        let bytes = grid.raw_data().len() as u64;
        scoped_async(device, bytes, || Self::with_options(device, queue, grid, options)).await
    }

    /// The texture that shaders sample: `Rgba8Unorm`, with `TEXTURE_BINDING` and `COPY_SRC`, and the
    /// same one for life. R is base temperature, G moisture, B snow depth and A effective temperature.
    #[must_use]
    pub fn texture(&self) -> &wgpu::Texture {
        &self.surface.texture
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

    /// Becomes `grid`, as a quick-load does, and keeps the texture. It is queued like any edit.
    ///
    /// # Errors
    /// `grid` has another size.
    pub fn replace(&mut self, grid: ClimateGrid) -> Result<()> {
        Climate::replace(self, grid)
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
            && (self.backlog.has_unrecorded()
                || self.want().is_some()
                || self.ring.first_dropped().is_some())
    }

    /// Records the queued edits and steps in the order they were made, then the readback.
    ///
    /// Commands recorded after it see the new texture. Submit encoders in the order of their
    /// updates; if one is dropped, fails or comes out of turn, a later update records its work again.
    /// A backlog of thousands of steps is spread over several updates.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.needs_update() && self.probe.check().is_ok() {
            self.ring.make_up_for_dropped(&mut self.backlog);
            self.backlog.plan(&mut self.ring.dirty);
            let want = self.want();
            if want.is_some() || self.backlog.recorded < self.backlog.planned() {
                self.ring.record(encoder, &mut self.surface, &mut self.backlog, want);
            }
        }
        // This keeps memory bounded for a host that never polls. A loss is kept for `poll` to report.
        self.collect().ok();
    }

    /// Takes finished readbacks into the mirror. It polls the device and never waits for it.
    ///
    /// # Errors
    /// The device is lost. The mirror keeps its last version, and can seed a new climate.
    pub fn poll(&mut self) -> Result<()> {
        if !self.probe.is_lost() {
            // A poll that does not wait cannot time out.
            self.surface.device.poll(wgpu::PollType::Poll).ok();
        }
        self.collect()
    }

    /// Totals of the work done so far.
    #[must_use]
    pub fn traffic(&self) -> Traffic {
        Traffic { snapshot_bytes: self.mirror.copied, ..self.surface.traffic }
    }

    fn cells_wanted(&self) -> bool {
        self.readback == Readback::EveryUpdate
            || self.requested > self.ring.promised.max(self.mirror().version())
    }

    fn want(&self) -> Option<Want> {
        self.ring.want(self.cells_wanted(), self.backlog.planned())
    }

    fn collect(&mut self) -> Result<()> {
        self.probe.check()?;
        self.ring
            .collect(&mut self.backlog, &mut self.mirror)
            .inspect_err(|_| self.probe.latch())?;
        if self.readback == Readback::OnRequest {
            self.ring.shed();
        }
        self.skip_idle_steps();
        Ok(())
    }

    /// Steps that made no job changed nothing, so a mirror that has every job has them too.
    fn skip_idle_steps(&mut self) {
        if self.mirror.job == self.backlog.planned() {
            self.mirror.relabel(&self.backlog.meta);
        }
    }
}

impl Engine for ClimateData {
    fn engine_head(&self) -> &Meta {
        &self.head
    }

    fn engine_run(&mut self, edit: Edit) {
        self.head.note(&edit);
        // Nothing will ever take work off a lost device's queue.
        if !self.probe.is_lost() {
            self.backlog.push(edit, self.head.version, &mut self.ring.dirty);
            self.skip_idle_steps();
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
        self.mirror.grid.changes()
    }

    fn memory(&self) -> Memory {
        Memory {
            host: (self.mirror.bytes() + self.backlog.planner_bytes() + self.ring.dirty.bytes())
                as u64,
            queued: self.backlog.queued_bytes() as u64,
            device: 8 * self.head.window.size.cells() as u64 + self.ring.gather_bytes(),
            staging: self.ring.staging_bytes(),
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
