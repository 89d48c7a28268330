//! Two splatmap textures, kept under the climate's snow.

mod authored;
mod pass;
mod texels;
mod water;

use authored::Authored;
use pass::Pass;
use water::Water;

use super::compat::{create_texture, wgpu};
use super::data::ClimateData;
use super::limits::{
    check_compute, check_same_device, check_size, has_compute, scoped, scoped_async,
};
use super::patch::Patch;
use super::probe::Probe;
use super::shader::PLANE_FORMAT;
use super::traffic::Traffic;
use crate::base::error::Result;
use crate::base::size::Size;
use crate::map::HeightMap;
use crate::splat::{GridSplatmaps, SplatmapData, SplatmapOptions, Sunken, check_output};

/// Two splatmap textures that follow the snow, with no readback.
///
/// They hold the bytes that [`SplatmapData::with_snow`] describes. On a device with no compute shaders, the CPU works those out.
///
/// ```
/// use frostline::{Adapters, Climate, ClimateData, ClimateGrid, SeasonalSplatmaps, SplatmapData};
///
/// let (device, queue) = frostline::headless(Adapters::Any)?;
/// let mut climate = ClimateData::new(&device, &queue, ClimateGrid::new(1, 1)?)?;
/// let authored = [SplatmapData::solid_layer0(), SplatmapData::empty()];
/// let mut splatmaps = SeasonalSplatmaps::new(&device, &queue, [1, 1], 3)?;
///
/// climate.set_snow_depth(0, 0, 0.2);
/// let mut encoder = device.create_command_encoder(&Default::default());
/// climate.update(&mut encoder);
/// splatmaps.update(&mut encoder, &climate, &authored)?;
/// queue.submit([encoder.finish()]);
/// assert_eq!(frostline::read_texture(&device, &queue, &splatmaps.textures()[0])?, [204, 0, 0, 51]);
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Debug)]
pub struct SeasonalSplatmaps {
    target: Target,
    probe: Probe,
    /// The signature of the climate that it follows, and whether that has a seam.
    followed: Option<(u32, bool)>,
    /// What lays the snow: a pass for that climate, or else the CPU.
    pass: Option<Pass>,
    on_cpu: Option<GridSplatmaps>,
}

#[derive(Clone, Copy, Debug)]
struct Settings {
    size: Size,
    snow_layer: u32,
    hex: bool,
}

/// What it has on the device, whichever climate it follows.
#[derive(Debug)]
struct Target {
    device: wgpu::Device,
    queue: wgpu::Queue,
    settings: Settings,
    outputs: [wgpu::Texture; 2],
    authored: [Option<Authored>; 2],
    water: Option<Water>,
    traffic: Traffic,
}

impl SeasonalSplatmaps {
    /// Makes the two textures, `dims` in size, in which `snow_layer` (0 to 7) carries the snow.
    ///
    /// # Errors
    /// `snow_layer` or `dims` is out of range, or the device cannot hold them.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        dims: [u32; 2],
        snow_layer: u32,
    ) -> Result<Self> {
        Self::with_options(device, queue, dims, snow_layer, &SplatmapOptions::default())
    }

    /// [`new`](Self::new), on hexes or with the water left bare. The latter keeps a byte a cell, on both
    /// the host and the device.
    ///
    /// ```
    /// use frostline::{Adapters, HeightMap, Layout, SeasonalSplatmaps, SplatmapOptions};
    ///
    /// let (device, queue) = frostline::headless(Adapters::Any)?;
    /// let map = HeightMap::new(2, 1, vec![1.0, -1.0])?;
    /// let options = SplatmapOptions::default().with_layout(Layout::Hex { radius: 1.0 }).with_bare_water(&map);
    /// let mut splatmaps = SeasonalSplatmaps::with_options(&device, &queue, [8, 4], 3, &options)?;
    ///
    /// let drained = HeightMap::new(2, 1, vec![1.0, 0.5])?;
    /// splatmaps.set_terrain_in(&drained, [1, 0], [1, 1])?;
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `new`, or the options' map is too large for the device.
    pub fn with_options(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        dims: [u32; 2],
        snow_layer: u32,
        options: &SplatmapOptions<'_>,
    ) -> Result<Self> {
        let water = || options.bare_water.map(|map| Water::new(device, queue, map)).transpose();
        let size = check_output(dims, snow_layer)?;
        Self::build(device, queue, Settings { size, snow_layer, hex: options.is_hex() }, water)
    }

    /// Moves to another device, as [`ClimateData::recover`] does. The textures are new ones, and the
    /// next [`update`](Self::update) fills them.
    ///
    /// # Errors
    /// Those of [`with_options`](Self::with_options). The splatmaps are then as they were.
    pub fn recover(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<()> {
        let Target { water, settings, .. } = &self.target;
        let water = || water.as_ref().map(|water| water.copy_to(device, queue)).transpose();
        *self = Self::build(device, queue, *settings, water)?;
        Ok(())
    }

    fn build(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        settings @ Settings { size, snow_layer, .. }: Settings,
        water: impl FnOnce() -> Result<Option<Water>>,
    ) -> Result<Self> {
        use wgpu::TextureUsages as T;
        let limits = device.limits();
        check_size(&limits, size)?;
        let (on_cpu, written_by) = if has_compute(&limits) {
            (check_compute(&limits).map(|()| None)?, T::STORAGE_BINDING)
        } else {
            (Some(GridSplatmaps::new([size.width, size.height], snow_layer)?), T::COPY_DST)
        };
        let (probe, water) = (Probe::new(device)?, water()?);
        let usage = written_by | T::TEXTURE_BINDING | T::COPY_SRC;
        let create = |()| create_texture(device, "frostline splatmap", size, PLANE_FORMAT, usage);
        let target = Target {
            device: device.clone(),
            queue: queue.clone(),
            settings,
            outputs: scoped(device, 8 * size.cells() as u64, || [(); 2].map(create))?,
            authored: [None, None],
            water,
            traffic: Traffic::default(),
        };
        Ok(Self { target, probe, followed: None, pass: None, on_cpu })
    }

    /// [`new`](Self::new) for a browser, which reports a failure only after the call has returned.
    ///
    /// # Errors
    /// Those of `new`.
    pub async fn new_async(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        dims: [u32; 2],
        snow_layer: u32,
    ) -> Result<Self> {
        Self::with_options_async(device, queue, dims, snow_layer, &SplatmapOptions::default()).await
    }

    /// [`with_options`](Self::with_options) for a browser.
    ///
    /// # Errors
    /// Those of `with_options`.
    pub async fn with_options_async(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        dims: [u32; 2],
        snow_layer: u32,
        options: &SplatmapOptions<'_>,
    ) -> Result<Self> {
        let bytes = 8 * check_output(dims, snow_layer)?.cells() as u64;
        scoped_async(device, bytes, || Self::with_options(device, queue, dims, snow_layer, options))
            .await
    }

    /// Follows a change to a rectangle of `size` cells from `origin` (column, row), at the cost of that
    /// rectangle. `map` is the whole map as it is now, and the next [`update`](Self::update) shows it. Without
    /// [`bare_water`](SplatmapOptions::bare_water) it does nothing.
    ///
    /// # Errors
    /// The map has another size than that of the options.
    pub fn set_terrain_in(
        &mut self,
        map: &HeightMap,
        origin: [i32; 2],
        size: [u32; 2],
    ) -> Result<()> {
        let Target { water: Some(water), device, queue, traffic, .. } = &mut self.target else {
            return Ok(());
        };
        water.size.check_same([map.width(), map.height()])?;
        for patch in Patch::under(&map.placement, origin, size) {
            water.write(device, queue, map, &patch)?;
            traffic.uploaded_bytes += patch.cells() as u64;
            if let Some(pass) = &mut self.pass {
                pass.note_terrain(patch);
            }
        }
        Ok(())
    }

    /// Layers 0 to 3, and 4 to 7: `Rgba8Unorm`, with `TEXTURE_BINDING` and `COPY_SRC`, and the same
    /// two for life.
    #[must_use]
    pub fn textures(&self) -> &[wgpu::Texture; 2] {
        &self.target.outputs
    }

    /// Records the pass if the climate's texture or an authored map has changed, or the last run was
    /// dropped or failed. Call it after [`ClimateData::update`], with the same encoder.
    ///
    /// Called after every update of the climate, it redoes only the texels over cells that changed, or whose
    /// simulated snow has glided on. If it
    /// misses one, it redoes them all. An authored map is uploaded only when its version changed or another
    /// took its place.
    ///
    /// # Errors
    /// An authored map's bytes do not match its `dims` or it is too large for the device, the
    /// climate is on another device or has another size than the options' map, or the device is lost.
    pub fn update(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        climate: &ClimateData,
        authored: &[SplatmapData; 2],
    ) -> Result<()> {
        let sizes = [authored[0].checked_size()?, authored[1].checked_size()?];
        sizes.iter().try_for_each(|&size| check_size(&self.target.device.limits(), size))?;
        self.probe.check()?;
        self.follow(climate)?;
        let Self { target, pass, on_cpu, .. } = self;
        if let Some((pass, climate)) = pass.as_mut().zip(climate.computing()) {
            return pass.update(
                target,
                encoder,
                climate,
                [0, 1].map(|at| (&authored[at], sizes[at])),
            );
        }
        on_cpu.as_mut().map_or(Ok(()), |on_cpu| target.copy_from(on_cpu, climate, authored))
    }

    /// Totals of the work done so far.
    #[must_use]
    pub fn traffic(&self) -> Traffic {
        self.target.traffic
    }

    /// Prepares for `climate`, unless it is the one that it followed last.
    fn follow(&mut self, climate: &ClimateData) -> Result<()> {
        let (its_device, signature) = climate.identity();
        let has_seam = climate.computing().is_some_and(|own| own.shown().placement.has_seam());
        let key = Some((signature, has_seam));
        if self.followed != key {
            check_same_device(&self.target.device, its_device, "the climate")?;
            if let Some(Water { size, .. }) = &self.target.water {
                climate.mirror().size().check_same([size.width, size.height])?;
            }
            self.pass =
                climate.computing().map(|climate| Pass::new(&self.target, climate)).transpose()?;
            self.followed = key;
        }
        Ok(())
    }
}

impl Target {
    /// Has the CPU lay the snow, and uploads the rows that changed.
    fn copy_from(
        &mut self,
        on_cpu: &mut GridSplatmaps,
        climate: &ClimateData,
        authored: &[SplatmapData; 2],
    ) -> Result<()> {
        let sunken = self.water.as_ref().map(|Water { bytes, .. }| move |at: usize| bytes[at] != 0);
        let sunken = sunken.as_ref().map(|sunken| sunken as Sunken<'_>);
        let width = self.settings.size.width as usize;
        for rows in on_cpu.lay(climate.mirror(), authored, self.settings.hex, sunken)? {
            let patch = Patch { cols: 0..width, rows: rows.start as usize..rows.end as usize };
            for (texture, map) in self.outputs.iter().zip(on_cpu.maps()) {
                let texels: &[[u8; 4]] = map.rgba().as_chunks().0;
                patch.write(&self.queue, texture, &texels[patch.rows.start * width..], width);
            }
            self.traffic.uploaded_bytes += 8 * patch.cells() as u64;
        }
        Ok(())
    }
}
