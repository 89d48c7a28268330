//! Draws a map from above through its climate texture.

use frostline::{HeightMap, wgpu};
use wgpu::util::DeviceExt;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// What part of the map to draw.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct View {
    /// The position at the picture's top left corner, in cells.
    pub corner: [f32; 2],
    pub cells_per_pixel: f32,
    unused: u32,
}

impl View {
    /// The whole map, and the size of a picture of it with `pixels` along its longer side.
    pub fn whole(map: &HeightMap, pixels: u32) -> (Self, [u32; 2]) {
        let extent = [map.width() as f32, map.height() as f32];
        let cells_per_pixel = extent[0].max(extent[1]) / pixels as f32;
        let size = extent.map(|side| ((side / cells_per_pixel).round() as u32).max(1));
        (Self { corner: [0.0; 2], cells_per_pixel, unused: 0 }, size)
    }
}

pub struct Preview {
    pipeline: wgpu::RenderPipeline,
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl Preview {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        map: &HeightMap,
        climate: &wgpu::Texture,
    ) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("preview"),
            source: wgpu::ShaderSource::Wgsl(source().into()),
        });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("preview"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let uniform = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("preview"),
            size: size_of::<View>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let format = wgpu::TextureFormat::R32Float;
        let descriptor =
            describe([map.width(), map.height()], format, wgpu::TextureUsages::TEXTURE_BINDING);
        let levels = device.create_texture_with_data(
            queue,
            &descriptor,
            Default::default(),
            bytemuck::cast_slice(map.levels()),
        );
        let views = [climate, &levels].map(|texture| texture.create_view(&Default::default()));
        let [climate, levels] = views.each_ref().map(wgpu::BindingResource::TextureView);
        let entries = [(0, uniform.as_entire_binding()), (1, climate), (2, levels)];
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("preview"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
        });
        Self { pipeline, uniform, group }
    }

    /// A texture to draw in. It holds sRGB bytes, and can be sampled or copied.
    pub fn canvas(device: &wgpu::Device, size: [u32; 2]) -> wgpu::Texture {
        use wgpu::TextureUsages as T;
        device.create_texture(&describe(
            size,
            FORMAT,
            T::RENDER_ATTACHMENT | T::TEXTURE_BINDING | T::COPY_SRC,
        ))
    }

    /// Records one picture. Submit it before drawing another.
    pub fn draw(
        &self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &wgpu::Texture,
        view: &View,
    ) {
        queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(view));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("preview"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn source() -> String {
    include_str!("../../../../shaders/preview.wgsl").to_owned()
}

fn describe(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("preview"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        #[cfg(not(any(feature = "wgpu-29", feature = "wgpu-30")))]
        texture_binding_view_dimension: None,
    }
}
