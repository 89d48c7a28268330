//! The pass that keeps two splatmap textures under the climate's snow.

mod authored;
mod texels;
mod water;

use authored::Authored;
use texels::Reach;
use water::Water;

use super::compat::{create_texture, mapped, wgpu};
use super::data::ClimateData;
use super::limits::{check_compute, check_same_device, check_size, scoped, scoped_async};
use super::patch::Patch;
use super::pool::{Lease, Pool};
use super::probe::Probe;
use super::shader::{PLANE_FORMAT, WORKGROUP, bind, compile};
use super::ticket::{Fate, Ticket};
use super::traffic::Traffic;
use super::transfer::{create_buffer, create_staging};
use crate::base::cell::MOISTURE;
use crate::base::error::Result;
use crate::base::size::Size;
use crate::climate::{Climate, Engine};
use crate::map::HeightMap;
use crate::protocol::SIZES;
use crate::splat::{SplatmapData, SplatmapOptions, check_output};

/// With more changes of terrain than this between two updates, every texel is redone.
const MOST_PATCHES: usize = 1024;

fn source(hex: bool, bare_water: bool) -> String {
    let kernels = include_str!("../../../shaders/splat.wgsl");
    format!("{SIZES}const HEX = {hex};\nconst BARE_WATER = {bare_water};\n{kernels}")
}

/// Two splatmap textures that follow the snow, with no readback.
///
/// They hold the bytes that [`SplatmapData::with_snow`] describes.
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
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The kernels for every texel, and for a list of them.
    whole: wgpu::ComputePipeline,
    listed: wgpu::ComputePipeline,
    probe: Probe,
    /// `Job` in `splat.wgsl`.
    job: wgpu::Buffer,
    snow_layer: u32,
    hex: bool,
    water: Option<Water>,
    /// Where the terrain has changed since the last pass.
    patches: Vec<Patch>,
    outputs: [wgpu::Texture; 2],
    authored: [Option<Authored>; 2],
    /// The signature of the climate that it follows and whether that has a seam, and where its cells reach.
    climate: Option<((u32, bool), Reach)>,
    /// The climate's last recording that the textures show, or `None` if all of them must be redone.
    shown: Option<u32>,
    lists: Pool<wgpu::Buffer>,
    unproven: Vec<Run>,
    traffic: Traffic,
}

/// A recorded pass, until it is known to have run. It proves that by copying `job` into `proof`.
#[derive(Debug)]
struct Run {
    ticket: Ticket,
    proof: wgpu::Buffer,
    _list: Option<Lease<wgpu::Buffer>>,
}

impl SeasonalSplatmaps {
    /// Makes the two textures, `dims` in size, in which `snow_layer` (0 to 7) carries the snow.
    ///
    /// # Errors
    /// `snow_layer` or `dims` is out of range, or the device cannot hold or compute them.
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
        Self::build(device, queue, dims, snow_layer, options.is_hex(), water)
    }

    /// Moves to another device, as [`ClimateData::recover`] does. The textures are new ones, and the
    /// next [`update`](Self::update) fills them.
    ///
    /// # Errors
    /// Those of [`with_options`](Self::with_options). The splatmaps are then as they were.
    pub fn recover(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<()> {
        let dims = [self.outputs[0].width(), self.outputs[0].height()];
        let water = || self.water.as_ref().map(|water| water.copy_to(device, queue)).transpose();
        *self = Self::build(device, queue, dims, self.snow_layer, self.hex, water)?;
        Ok(())
    }

    fn build(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        dims: [u32; 2],
        snow_layer: u32,
        hex: bool,
        water: impl FnOnce() -> Result<Option<Water>>,
    ) -> Result<Self> {
        use wgpu::{BufferUsages as B, TextureUsages as T};
        let size = check_output(dims, snow_layer)?;
        check_compute(&device.limits())?;
        check_size(&device.limits(), size)?;
        let (probe, water) = (Probe::new(device)?, water()?);
        let source = source(hex, water.is_some());
        scoped(device, 8 * size.cells() as u64, || {
            let job = create_buffer(
                device,
                "frostline splat job",
                16,
                B::UNIFORM | B::COPY_SRC | B::COPY_DST,
            );
            queue.write_buffer(&job, 0, bytemuck::bytes_of(&[snow_layer, 1]));
            let usage = T::STORAGE_BINDING | T::TEXTURE_BINDING | T::COPY_SRC;
            Self {
                device: device.clone(),
                queue: queue.clone(),
                whole: compile(device, "frostline splat", &source, "whole", None),
                listed: compile(device, "frostline splat", &source, "listed", None),
                probe,
                job,
                snow_layer,
                hex,
                water,
                patches: Vec::new(),
                outputs: [(); 2].map(|()| {
                    create_texture(device, "frostline splatmap", size, PLANE_FORMAT, usage)
                }),
                authored: [None, None],
                climate: None,
                shown: None,
                lists: Pool::new(),
                unproven: Vec::new(),
                traffic: Traffic::default(),
            }
        })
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
        let Some(water) = &mut self.water else { return Ok(()) };
        water.size.check_same([map.width(), map.height()])?;
        for patch in Patch::under(&map.placement, origin, size) {
            water.write(&self.device, &self.queue, map, &patch)?;
            self.traffic.uploaded_bytes += patch.cells() as u64;
            if self.patches.len() < MOST_PATCHES {
                self.patches.push(patch);
            } else {
                self.shown = None;
            }
        }
        Ok(())
    }

    /// Layers 0 to 3, and 4 to 7: `Rgba8Unorm`, with `TEXTURE_BINDING` and `COPY_SRC`, and the same
    /// two for life.
    #[must_use]
    pub fn textures(&self) -> &[wgpu::Texture; 2] {
        &self.outputs
    }

    /// Records the pass if the climate's texture or an authored map has changed, or the last run was
    /// dropped or failed. Call it after [`ClimateData::update`], with the same encoder.
    ///
    /// Called after every update of the climate, it redoes only the texels over cells that changed. If it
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
        sizes.iter().try_for_each(|&size| check_size(&self.device.limits(), size))?;
        self.probe.check()?;
        self.follow(climate)?;
        let recording = &climate.link.last_recording;

        self.check_runs();
        for (half, map) in authored.iter().enumerate() {
            if Authored::refresh(
                &mut self.authored[half],
                &self.device,
                &self.queue,
                map,
                sizes[half],
            )? {
                self.traffic.uploaded_bytes += map.rgba().len() as u64;
                self.shown = None;
            }
        }
        if self.shown != Some(recording.id) || !self.patches.is_empty() {
            let changed = match self.shown {
                Some(shown) if shown == recording.id => Some(&[][..]),
                Some(_) if self.shown == recording.follows => Some(&recording.footprints[..]),
                _ => None,
            };
            let list = changed.zip(self.climate.as_ref()).and_then(|(changed, (_, reach))| {
                reach.list(changed, &self.patches, self.longest_list())
            });
            self.record(encoder, climate, list.as_deref())?;
            self.shown = Some(recording.id);
            self.patches.clear();
        }
        Ok(())
    }

    /// Totals of the work done so far.
    #[must_use]
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// Prepares for `climate`, unless it is the one that it followed last.
    fn follow(&mut self, climate: &ClimateData) -> Result<()> {
        let ((its_device, signature), placement) =
            (climate.identity(), climate.engine_head().placement);
        let (key, cells) = ((signature, placement.has_seam()), placement.size);
        if self.climate.as_ref().is_some_and(|(followed, _)| *followed == key) {
            return Ok(());
        }
        check_same_device(&self.device, its_device, "the climate")?;
        if let Some(Water { size, .. }) = &self.water {
            cells.check_same([size.width, size.height])?;
        }
        let channel = if climate.simulation_options().is_some() { MOISTURE as u32 } else { 0 };
        self.queue.write_buffer(&self.job, 8, bytemuck::bytes_of(&[key.1.into(), channel]));
        let output = Size { width: self.outputs[0].width(), height: self.outputs[0].height() };
        (self.climate, self.shown) =
            (Some((key, Reach::new(cells, output, self.hex, key.1))), None);
        Ok(())
    }

    /// Forgets the runs that have ended, and has everything redone if one of them did not run.
    fn check_runs(&mut self) {
        for run in self.unproven.extract_if(.., |run| run.ticket.fate() != Fate::Pending) {
            if run.ticket.fate() != Fate::Done
                || !mapped(&run.proof, 8).is_ok_and(|proof| proof[4..] != [0; 4])
            {
                self.shown = None;
            }
        }
    }

    /// Past a quarter of the texels, a list saves too little to be worth making.
    fn longest_list(&self) -> usize {
        let limits = self.device.limits();
        let invocations =
            u64::from(limits.max_compute_workgroups_per_dimension) * u64::from(WORKGROUP);
        let words = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / 8;
        invocations
            .min(words)
            .min(u64::from(self.outputs[0].width() * self.outputs[0].height() / 4)) as usize
    }

    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        climate: &ClimateData,
        list: Option<&[u32]>,
    ) -> Result<()> {
        let (device, bytes) = (&self.device, list.map_or(0, size_of_val) as u64);
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let create = |len: u64| {
            scoped(device, len, || create_buffer(device, "frostline splat list", len, usage))
        };
        let buffer = list.map(|_| self.lists.take(bytes, 2 * bytes, create)).transpose()?;
        let proof = scoped(device, 8, || create_staging(device, 8))?;
        self.lists.age();

        let (kernel, workgroups) = match list.zip(buffer.as_deref()) {
            Some((list, buffer)) => {
                scoped(device, bytes, || {
                    self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(list))
                })?;
                (&self.listed, [(list.len() as u32).div_ceil(WORKGROUP), 1])
            }
            None => (
                &self.whole,
                [self.outputs[0].width(), self.outputs[0].height()].map(|side| side.div_ceil(8)),
            ),
        };
        let authored = self.authored.iter().flatten().map(|authored| &authored.texture);
        // A simulated climate knows its own water.
        let water = self.water.as_ref().filter(|_| climate.simulation_options().is_none());
        let water = water.map_or(climate.texture(), |water| &water.texture);
        let textures =
            [climate.texture()].into_iter().chain(authored).chain(&self.outputs).chain([water]);
        let views: Vec<wgpu::TextureView> =
            textures.map(|texture| texture.create_view(&Default::default())).collect();
        let resources = [self.job.as_entire_binding()]
            .into_iter()
            .chain(views.iter().map(wgpu::BindingResource::TextureView))
            .chain(buffer.as_deref().map(wgpu::Buffer::as_entire_binding));
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("frostline splat"),
            timestamp_writes: None,
        });
        pass.set_pipeline(kernel);
        pass.set_bind_group(0, &bind(device, &kernel.get_bind_group_layout(0), resources), &[]);
        pass.dispatch_workgroups(workgroups[0], workgroups[1], 1);
        drop(pass);

        let ticket = Ticket::default();
        encoder.copy_buffer_to_buffer(&self.job, 0, &proof, 0, 8);
        ticket.map_on_submit(encoder, &proof, 8);
        self.unproven.push(Run { ticket, proof, _list: buffer });
        self.traffic.dispatches += 1;
        self.traffic.uploaded_bytes += bytes;
        self.traffic.staged_bytes += 8;
        Ok(())
    }
}

#[cfg(test)]
#[test]
fn the_splat_kernel_validates_and_translates_with_no_extra_capability() {
    use crate::shader_checks::{offsets, translate_everywhere, validate};
    translate_everywhere(&source(false, false));
    translate_everywhere(&source(true, true));
    let job = [("snow_layer", 0), ("proof", 4), ("seam", 8), ("water_channel", 12)];
    assert_eq!(offsets(&validate(&source(true, true)).0, "Job"), job);
}
