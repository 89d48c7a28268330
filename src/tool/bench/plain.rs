//! The plain GPU port that a game would write for itself, with its whole-texture readback.

use super::device::Gpu;
use super::frames::Case;
use super::timing::{Motion, check_baseline, mean};
use crate::gpu::compat::mapped;
use crate::tool::failure::Result;
use crate::{Climate, ClimateGrid, Readback, Scope, SeasonCycle, wgpu};

/// Its mean milliseconds a frame. It does the same work at any time of year.
pub fn time(gpu: &Gpu, start: &ClimateGrid, case: &Case) -> Result<f64> {
    let (mut plain, mut seasons) = (Plain::new(gpu, start), SeasonCycle::new(case.options)?);
    let time = mean(|| {
        case.advance(&mut seasons)?;
        plain.frame(gpu, &seasons, case.motion, case.readback == Readback::EveryUpdate)
    })?;
    plain.frame(gpu, &seasons, case.motion, true)?;
    check_baseline(&plain.mirror, &seasons, start).map(|()| time)
}

struct Plain {
    pipeline: wgpu::ComputePipeline,
    season: wgpu::Buffer,
    staging: wgpu::Buffer,
    /// Each texture, with the bind group that writes it from the other.
    sides: [(wgpu::Texture, wgpu::BindGroup); 2],
    mirror: Vec<u8>,
}

impl Plain {
    fn new(Gpu { device, queue, .. }: &Gpu, grid: &ClimateGrid) -> Self {
        use wgpu::{BufferUsages as B, TextureUsages as T};
        let module =
            device.create_shader_module(wgpu::include_wgsl!("../../../shaders/plain_port.wgsl"));
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("plain"),
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let buffer = |size: usize, usage: B| {
            let (label, size) = (Some("plain"), size as u64);
            device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let season = buffer(32, B::UNIFORM | B::COPY_DST);
        let descriptor = wgpu::TextureDescriptor {
            label: Some("plain"),
            size: wgpu::Extent3d {
                width: grid.width(),
                height: grid.height(),
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: T::TEXTURE_BINDING | T::STORAGE_BINDING | T::COPY_SRC,
            view_formats: &[],
            #[cfg(not(any(feature = "wgpu-29", feature = "wgpu-30")))]
            texture_binding_view_dimension: None,
        };
        let textures = [(); 2].map(|()| {
            use wgpu::util::DeviceExt;
            device.create_texture_with_data(queue, &descriptor, Default::default(), grid.raw_data())
        });
        let views = textures.each_ref().map(|texture| texture.create_view(&Default::default()));
        let sides = [0, 1].map(|side: usize| {
            let view = |side: usize| wgpu::BindingResource::TextureView(&views[side]);
            let entries = [(0, season.as_entire_binding()), (1, view(1 - side)), (2, view(side))]
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
            let (label, layout) = (Some("plain"), &pipeline.get_bind_group_layout(0));
            let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
                label,
                layout,
                entries: &entries,
            });
            (textures[side].clone(), group)
        });
        let staging = buffer(grid.raw_data().len(), B::MAP_READ | B::COPY_DST);
        Self { pipeline, season, staging, sides, mirror: grid.raw_data().to_vec() }
    }

    fn frame(
        &mut self,
        gpu: &Gpu,
        seasons: &SeasonCycle,
        motion: Motion,
        read_back: bool,
    ) -> Result {
        let (up, down) = motion.paces(seasons);
        let local = f64::from(u8::from(seasons.options().scope == Scope::Local));
        let season =
            [seasons.evaluate().winter, up, down, local, seasons.options().temperature_anomaly]
                .map(|value| value as f32);
        gpu.queue.write_buffer(&self.season, 0, bytemuck::bytes_of(&season));
        self.sides.swap(0, 1);
        let (texture, group) = &self.sides[0];

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(texture.width().div_ceil(16), texture.height().div_ceil(16), 1);
        drop(pass);
        if read_back {
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * texture.width()),
                ..Default::default()
            };
            let into = wgpu::TexelCopyBufferInfo { buffer: &self.staging, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), into, texture.size());
            encoder.map_buffer_on_submit(&self.staging, wgpu::MapMode::Read, .., drop);
        }
        gpu.finish(encoder);
        if read_back {
            self.mirror.copy_from_slice(&mapped(&self.staging, self.staging.size())?);
            self.staging.unmap();
        }
        Ok(())
    }
}
