//! The image that a game's own materials bind, under the simulation.
//!
//! Rows take a tick one after another, so in heavy snow the climate's own texture has a line that passes down the map. A lookup
//! that is given only that texture cannot hide it. So this copy has the snow that the `conditions` lookups give, which glides.

use frostline::{ClimateData, wgpu};

const SHADER: &str = "
    @group(0) @binding(0) var climate: texture_2d<f32>;
    @group(0) @binding(1) var ground: texture_2d_array<f32>;
    @group(0) @binding(2) var sky: texture_2d<u32>;

    @vertex fn corner(@builtin(vertex_index) at: u32) -> @builtin(position) vec4<f32> {
        return vec4(4.0 * vec2<f32>(vec2(at & 1u, at >> 1u)) - 1.0, 0.0, 1.0);
    }

    @fragment fn cell(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
        return frostline_private_gliding(climate, ground, sky, vec2<i32>(at.xy));
    }";

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub fn compile(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let (label, source) = (Some("frostline gliding"), [frostline::WGSL, SHADER].concat());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let options = wgpu::PipelineCompilationOptions::default;
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: options(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

pub struct Gliding {
    pub texture: wgpu::Texture,
    /// That of the climate when it was last drawn.
    pub version: Option<u64>,
    pipeline: wgpu::RenderPipeline,
    inputs: wgpu::BindGroup,
}

impl Gliding {
    /// `None` under classic.
    pub fn new(
        device: &wgpu::Device,
        pipeline: &wgpu::RenderPipeline,
        climate: &ClimateData,
    ) -> Option<Self> {
        let views = [climate.texture(), climate.ground_texture()?, climate.sky_texture()?]
            .map(|texture| texture.create_view(&Default::default()));
        let entries = [0, 1, 2].map(|binding: u32| wgpu::BindGroupEntry {
            binding,
            resource: wgpu::BindingResource::TextureView(&views[binding as usize]),
        });
        let layout = &pipeline.get_bind_group_layout(0);
        let inputs = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("frostline gliding"),
            layout,
            entries: &entries,
        });
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let texture = crate::images::create(device, climate.texture().size(), FORMAT, usage);
        Some(Self { texture, version: None, pipeline: pipeline.clone(), inputs })
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder) {
        let view = &self.texture.create_view(&Default::default());
        let target = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("frostline gliding"),
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.inputs, &[]);
        pass.draw(0..3, 0..1);
    }
}
