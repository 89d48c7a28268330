//! [`ClimateData`]: construction and the frame loop.

use std::fmt;

use super::compat::wgpu;
use super::computing::Computing;
use super::copying::Copying;
use super::limits::{check_size, has_compute, scoped_async};
use super::mirror::{Mirror, MirrorReader};
use super::options::{GpuOptions, Readback};
use super::probe::Probe;
use super::traffic::Traffic;
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::climate::{Climate, Engine, Memory};
use crate::grid::{ClimateGrid, Meta, Op};
use crate::map::{HeightMap, TemperatureOptions};
use crate::store::{CellChange, Watch};

/// A climate on the GPU, with a mirror of it for gameplay.
///
/// Edits and steps are queued. [`update`](Self::update) records them into your encoder, you submit
/// it, and [`poll`](Self::poll) brings what changed back into the mirror, which the
/// [`Climate`] reads use. Neither waits for the GPU.
///
/// On a device with no compute shaders, such as WebGL's, the CPU runs each call at once and `update` uploads what changed.
/// The calls, the textures and their bytes are the same.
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
    pub(super) runner: Runner,
    mirror: Mirror,
    readback: Readback,
    probe: Probe,
    /// What an update could not report, kept for the next poll or wait.
    failure: Option<Error>,
}

/// Where the operations run.
pub(super) enum Runner {
    Device(Box<Computing>),
    Host(Box<Copying>),
}

impl ClimateData {
    /// Uploads `grid` and carries on from its version. It needs no optional feature and no raised limit.
    ///
    /// # Errors
    /// The device has a limit too low for the map, or no memory; or it is lost.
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
        check_size(&device.limits(), grid.size())?;
        let (probe, mut mirror) = (Probe::new(device)?, Mirror::new(&grid));
        let runner = if has_compute(&device.limits()) {
            Runner::Device(Box::new(Computing::new(device, queue, &grid, options)?))
        } else {
            Runner::Host(Box::new(Copying::new(device, queue, &mut mirror.grid)?))
        };
        Ok(Self { runner, mirror, readback: options.readback, probe, failure: None })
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
        &self.textures()[0]
    }

    /// The rest of each cell's state, for the WGSL library's `frostline_conditions_…` and `frostline_shelter`.
    /// Bind its default view as a `texture_2d_array<f32>`. It is the same one for life. How many layers it has,
    /// and what they hold, may change between releases.
    ///
    /// A classic climate has none until it has an influence or shelter, or you
    /// [make one](Self::make_ground_texture).
    #[must_use]
    pub fn ground_texture(&self) -> Option<&wgpu::Texture> {
        self.textures().get(1)
    }

    /// The [`ground_texture`](Self::ground_texture), made now if there is none yet, so that a material can bind
    /// it before the first roof is built. Under classic it takes 8 bytes a cell.
    ///
    /// # Errors
    /// The device has no memory for it.
    pub fn make_ground_texture(&mut self) -> Result<&wgpu::Texture> {
        match &mut self.runner {
            Runner::Device(own) => own.add_layers()?,
            Runner::Host(own) => own.add_layers(&self.mirror.grid)?,
        }
        Ok(&self.textures()[1])
    }

    /// The weather, for the `frostline_conditions_…` lookups; `None` under classic. Bind it as a `texture_2d<u32>`. It is the
    /// same one for life, and its size and contents may change between releases.
    ///
    /// [`update`](Self::update) writes it through the queue, so every draw of a submit sees the sky of the
    /// last update before it.
    #[must_use]
    pub fn sky_texture(&self) -> Option<&wgpu::Texture> {
        match &self.runner {
            Runner::Device(own) => own.sky.as_ref().map(|sky| &sky.texture),
            Runner::Host(own) => own.sky.as_ref(),
        }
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
        self.computing().map_or(1.0, Computing::progress)
    }

    /// The climate as of the latest call, on the CPU. It makes the calls that the mirror has not reached on a copy of
    /// that, so it neither waits for the device nor needs it.
    #[must_use]
    pub fn to_grid(&self) -> ClimateGrid {
        let mut grid = self.mirror().clone();
        self.computing().iter().flat_map(|own| own.ahead.calls()).for_each(|(op, _)| grid.run(op));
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
        std::mem::swap(&mut new.mirror, &mut self.mirror);
        match (&mut self.runner, &mut new.runner) {
            (Runner::Device(old), Runner::Device(new)) => new.carry_on_from(old),
            (Runner::Device(old), Runner::Host(_)) => new.mirror.change(|grid| {
                old.ahead.calls().for_each(|(op, _)| grid.run(op));
                grid.meta.version = old.head.version;
            }),
            (Runner::Host(_), _) => {}
        }
        new.mirror.grid.restart_uploads();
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
        if let Runner::Device(own) = &mut self.runner {
            own.requested = own.head.version;
        }
        self.version()
    }

    /// Whether [`update`](Self::update) has anything to record: queued edits and steps, work from an
    /// encoder that was dropped or failed, or a readback that is owed and now has room.
    #[must_use]
    pub fn needs_update(&self) -> bool {
        !self.probe.is_lost()
            && match &self.runner {
                Runner::Device(own) => own.needs_update(&self.mirror, self.readback),
                Runner::Host(own) => own.shown != Some(self.version()),
            }
    }

    /// Records the queued edits and steps in the order they were made, then the readback.
    ///
    /// Commands recorded after it see the new texture. Submit encoders in the order of their
    /// updates; if one is dropped, fails or comes out of turn, a later update records its work again.
    /// A long backlog is spread over several updates, and [`progress`](Self::progress) says how far they have got.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.needs_update() && self.probe.check().is_ok() {
            if let Runner::Device(own) = &mut self.runner {
                let recorded = own.record(encoder, &self.mirror, self.readback);
                self.keep(recorded);
            }
            let shown = self.write_to_queue();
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
            self.identity().0.poll(wgpu::PollType::Poll).ok();
        }
        // With a readback to take in, `collect` makes this check.
        if !self.computing().is_some_and(|own| own.link.can_land()) {
            self.probe.check()?;
        }
        self.collect()?;
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Totals of the work done so far.
    #[must_use]
    pub fn traffic(&self) -> Traffic {
        let traffic = match &self.runner {
            Runner::Device(own) => own.link.executor.traffic,
            Runner::Host(own) => own.traffic,
        };
        Traffic { snapshot_bytes: self.mirror().planes.copied_bytes(), ..traffic }
    }

    /// Its device, and a number that no other climate has.
    pub(crate) fn identity(&self) -> (&wgpu::Device, u32) {
        match &self.runner {
            Runner::Device(own) => (&own.link.executor.shared.device, own.link.executor.signature),
            Runner::Host(own) => (&own.device, own.signature),
        }
    }

    pub(super) fn computing(&self) -> Option<&Computing> {
        if let Runner::Device(own) = &self.runner { Some(own) } else { None }
    }

    fn textures(&self) -> &[wgpu::Texture] {
        match &self.runner {
            Runner::Device(own) => own.textures(),
            Runner::Host(own) => &own.textures,
        }
    }

    /// Brings up to date whatever needs no encoder.
    pub(super) fn write_to_queue(&mut self) -> Result<()> {
        match &mut self.runner {
            Runner::Device(own) => own.show_sky(),
            Runner::Host(own) => own.show(&mut self.mirror.grid),
        }
    }

    fn collect(&mut self) -> Result<()> {
        match &mut self.runner {
            Runner::Device(own) => own.collect(&mut self.mirror, &mut self.probe, self.readback),
            Runner::Host(_) => Ok(()),
        }
    }

    fn keep(&mut self, result: Result<()>) {
        self.failure = result.err().or(self.failure.take());
    }
}

impl Engine for ClimateData {
    fn engine_head(&self) -> &Meta {
        self.computing().map_or(&self.mirror().meta, |own| &own.head)
    }

    fn engine_paint(&self) -> &crate::store::Layer {
        let mirror = self.mirror();
        self.computing().map_or_else(|| mirror.engine_paint(), |own| own.ahead.paint(mirror))
    }

    fn engine_terrain(&self, index: usize) -> Cell {
        let mirror = self.mirror();
        self.computing()
            .map_or_else(|| mirror.engine_terrain(index), |own| own.ahead.cell(index, mirror))
    }

    fn engine_run(&mut self, op: Op) {
        match &mut self.runner {
            Runner::Device(own) => own.run(op, &mut self.mirror, self.probe.is_lost()),
            Runner::Host(_) => self.mirror.change(|grid| grid.run(op)),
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
        let own = match &self.runner {
            Runner::Device(own) => own.memory(),
            Runner::Host(own) => Memory { device: own.bytes(), ..Memory::default() },
        };
        Memory { host: own.host + self.mirror().host_bytes() as u64, ..own }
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
