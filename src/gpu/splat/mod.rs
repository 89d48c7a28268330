//! The pass that keeps two splatmap textures under the climate's snow.

mod authored;
mod texels;

use authored::Authored;
use texels::Reach;

use super::compat::{create_texture, mapped, wgpu};
use super::data::ClimateData;
use super::limits::{check_compute, check_same_device, check_size, scoped, scoped_async};
use super::pool::{Lease, Pool};
use super::probe::Probe;
use super::shader::{PLANE_FORMAT, WORKGROUP, bind, compile};
use super::ticket::{Fate, Ticket};
use super::traffic::Traffic;
use super::transfer::{create_buffer, create_staging};
use crate::base::error::Result;
use crate::base::size::Size;
use crate::splat::{SplatmapData, check_output};

const SOURCE: &str = include_str!("../../../shaders/splat.wgsl");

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
    /// The snow layer, and then a word that is never zero.
    job: wgpu::Buffer,
    outputs: [wgpu::Texture; 2],
    authored: [Option<Authored>; 2],
    /// The signature of the climate that it follows, and where that climate's cells reach.
    climate: Option<(u32, Reach)>,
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
        use wgpu::{BufferUsages as B, TextureUsages as T};
        let size = check_output(dims, snow_layer)?;
        check_compute(&device.limits())?;
        check_size(&device.limits(), size)?;
        let probe = Probe::new(device)?;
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
                whole: compile(device, "frostline splat", SOURCE, "whole", None),
                listed: compile(device, "frostline splat", SOURCE, "listed", None),
                probe,
                job,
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
        let bytes = 8 * check_output(dims, snow_layer)?.cells() as u64;
        scoped_async(device, bytes, || Self::new(device, queue, dims, snow_layer)).await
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
    /// climate is on another device, or the device is lost.
    pub fn update(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        climate: &ClimateData,
        authored: &[SplatmapData; 2],
    ) -> Result<()> {
        let sizes = [authored[0].checked_size()?, authored[1].checked_size()?];
        sizes.iter().try_for_each(|&size| check_size(&self.device.limits(), size))?;
        self.probe.check()?;
        let ((its_device, signature), recording) =
            (climate.identity(), &climate.link.last_recording);
        if self.climate.as_ref().is_none_or(|(followed, _)| *followed != signature) {
            check_same_device(&self.device, its_device, "the climate")?;
            let output = Size { width: self.outputs[0].width(), height: self.outputs[0].height() };
            self.climate = Some((signature, Reach::new(climate.mirror().size(), output)));
        }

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
        if self.shown != Some(recording.id) {
            let follows = self
                .climate
                .as_ref()
                .filter(|_| self.shown.is_some() && self.shown == recording.follows);
            let list = follows
                .and_then(|(_, reach)| reach.list(&recording.footprints, self.longest_list()));
            self.record(encoder, climate.texture(), list.as_deref())?;
            self.shown = Some(recording.id);
        }
        Ok(())
    }

    /// Totals of the work done so far.
    #[must_use]
    pub fn traffic(&self) -> Traffic {
        self.traffic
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
        climate: &wgpu::Texture,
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
        let textures = [climate].into_iter().chain(authored).chain(&self.outputs);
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
    translate_everywhere(SOURCE);
    assert_eq!(offsets(&validate(SOURCE).0, "Job"), [("snow_layer", 0)]);
}
