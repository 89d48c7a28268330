//! The pass that keeps two splatmap textures under the climate's snow.

use super::compat::{create_texture, mapped, wgpu};
use super::limits::{check_compute, check_same_device, check_size, scoped, scoped_async};
use super::probe::Probe;
use super::shader::{bind, compile};
use super::ticket::{Fate, Ticket};
use super::transfer::{create_buffer, create_staging, upload};
use super::{ClimateData, Traffic};
use crate::base::error::Result;
use crate::base::size::Size;
use crate::splat::{SplatmapData, check_output};

const SOURCE: &str = include_str!("../../shaders/splat.wgsl");
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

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
    kernel: wgpu::ComputePipeline,
    probe: Probe,
    /// The snow layer, and then a word that is never zero.
    job: wgpu::Buffer,
    outputs: [wgpu::Texture; 2],
    authored: [Option<Uploaded>; 2],
    /// The climate's `Surface::batch` at the last run.
    batch: Option<u32>,
    /// The last run, until it is known to have happened: it copies `job` into the buffer.
    unproven: Option<(Ticket, wgpu::Buffer)>,
    traffic: Traffic,
}

#[derive(Debug)]
struct Uploaded {
    texture: wgpu::Texture,
    /// Identity, version and size.
    key: (u64, u64, Size),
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
                kernel: compile(device, "frostline splat", SOURCE, "main", None),
                probe,
                job,
                outputs: [(); 2]
                    .map(|()| create_texture(device, "frostline splatmap", size, FORMAT, usage)),
                authored: [None, None],
                batch: None,
                unproven: None,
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
    /// An authored map is uploaded only when its version changed or another took its place.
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
        check_same_device(&self.device, &climate.link.executor.shared.device, "the climate")?;

        let mut stale = self.last_run_failed()?;
        stale |= self.batch.replace(climate.link.last_recording.id)
            != Some(climate.link.last_recording.id);
        let inputs =
            [0, 1].map(|half: usize| self.upload(half, &authored[half], sizes[half], &mut stale));
        if stale {
            self.record(encoder, [climate.texture(), &inputs[0], &inputs[1]]);
        }
        Ok(())
    }

    /// Totals of the work done so far.
    #[must_use]
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    fn last_run_failed(&mut self) -> Result<bool> {
        match self.unproven.take_if(|(ticket, _)| ticket.fate() != Fate::Pending) {
            None => Ok(false),
            Some((ticket, proof)) => {
                Ok(ticket.fate() != Fate::Done || mapped(&proof, 8)?[4..] == [0; 4])
            }
        }
    }

    fn upload(
        &mut self,
        half: usize,
        map: &SplatmapData,
        size: Size,
        stale: &mut bool,
    ) -> wgpu::Texture {
        let (key, last) = ((map.identity, map.version, size), self.authored[half].take());
        let changed = last.as_ref().is_none_or(|last| last.key != key);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = match last {
            Some(last) if last.key.2 == size => last.texture,
            _ => create_texture(&self.device, "frostline authored", size, FORMAT, usage),
        };
        if changed {
            upload(
                &self.queue,
                &texture,
                map.rgba().as_chunks().0,
                self.device.limits().max_buffer_size,
                || {},
            );
            self.traffic.uploaded_bytes += map.rgba().len() as u64;
            *stale = true;
        }
        self.authored[half] = Some(Uploaded { texture: texture.clone(), key });
        texture
    }

    fn record(&mut self, encoder: &mut wgpu::CommandEncoder, inputs: [&wgpu::Texture; 3]) {
        let textures = inputs.into_iter().chain(&self.outputs);
        let views: Vec<wgpu::TextureView> =
            textures.map(|texture| texture.create_view(&Default::default())).collect();
        let resources = std::iter::once(self.job.as_entire_binding())
            .chain(views.iter().map(wgpu::BindingResource::TextureView));
        let (label, group) = (
            Some("frostline splat"),
            bind(&self.device, &self.kernel.get_bind_group_layout(0), resources),
        );
        let mut pass = encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label, timestamp_writes: None });
        pass.set_pipeline(&self.kernel);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(
            self.outputs[0].width().div_ceil(8),
            self.outputs[0].height().div_ceil(8),
            1,
        );
        drop(pass);

        let (ticket, proof) = (Ticket::default(), create_staging(&self.device, 8));
        encoder.copy_buffer_to_buffer(&self.job, 0, &proof, 0, 8);
        ticket.map_on_submit(encoder, &proof, 8);
        self.unproven = Some((ticket, proof));
        self.traffic.dispatches += 1;
        self.traffic.staged_bytes += 8;
    }
}

#[cfg(test)]
#[test]
fn the_splat_kernel_validates_and_translates_with_no_extra_capability() {
    use crate::shader_checks::{offsets, translate_everywhere, validate};
    translate_everywhere(SOURCE);
    assert_eq!(offsets(&validate(SOURCE).0, "Job"), [("snow_layer", 0)]);
}
