//! Running the tests' own shaders.

use frostline::wgpu;

use super::host::Host;

impl Host {
    /// Runs a compute shader of the test's own, whose binding 0 is `len` bytes to return.
    pub fn compute(
        &self,
        source: &str,
        inputs: &[wgpu::BindingResource<'_>],
        len: u64,
        workgroups: [u32; 2],
    ) -> Vec<u8> {
        use wgpu::BufferUsages as B;
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &self.module(source),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let (output, staging) = (
            self.buffer(len, B::STORAGE | B::COPY_SRC),
            self.buffer(len, B::MAP_READ | B::COPY_DST),
        );
        let resources = [output.as_entire_binding()].into_iter().chain(inputs.iter().cloned());
        let group = self.bind(&pipeline.get_bind_group_layout(0), resources);

        let mut encoder = self.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(workgroups[0], workgroups[1], 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&output, 0, &staging, 0, len);
        self.submit(encoder);
        staging.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.wait();
        let bytes = staging.get_mapped_range(..);
        #[cfg(not(feature = "wgpu-29"))]
        let bytes = bytes.unwrap();
        bytes.to_vec()
    }

    /// Draws one strip of four corners for each cell into a picture of one pixel a cell.
    pub fn draw_cells(
        &self,
        mut encoder: wgpu::CommandEncoder,
        source: &str,
        climate: &wgpu::Texture,
    ) -> Vec<u8> {
        let (module, entry_point, format) =
            (&self.module(source), None, wgpu::TextureFormat::Rgba8Unorm);
        let options = wgpu::PipelineCompilationOptions::default;
        let pipeline = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            vertex: wgpu::VertexState {
                module,
                entry_point,
                compilation_options: options(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point,
                compilation_options: options(),
                targets: &[Some(format.into())],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            multisample: Default::default(),
            label: None,
            layout: None,
            depth_stencil: None,
            multiview_mask: None,
            cache: None,
        });
        let picture = self.device.create_texture(&wgpu::TextureDescriptor {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            size: climate.size(),
            dimension: climate.dimension(),
            format,
            label: None,
            mip_level_count: 1,
            sample_count: 1,
            view_formats: &[],
            #[cfg(not(any(feature = "wgpu-29", feature = "wgpu-30")))]
            texture_binding_view_dimension: None,
        });
        let [input, view] =
            &[climate, &picture].map(|texture| texture.create_view(&Default::default()));
        let group = self
            .bind(&pipeline.get_bind_group_layout(0), [wgpu::BindingResource::TextureView(input)]);
        let target = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..4, 0..climate.width() * climate.height());
        drop(pass);
        self.submit(encoder);
        self.sample(&picture)
    }

    fn module(&self, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    /// What a shader sees in a texture. It shares no code and no copy command with the library.
    pub fn sample(&self, texture: &wgpu::Texture) -> Vec<u8> {
        let source = "
            @group(0) @binding(0) var<storage, read_write> seen: array<u32>;
            @group(0) @binding(1) var climate: texture_2d<f32>;
            @compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3<u32>) {
                let size = textureDimensions(climate);
                if all(id.xy < size) {
                    let b = vec4<u32>(round(textureLoad(climate, id.xy, 0) * 255.0));
                    seen[id.y * size.x + id.x] = b.r | (b.g << 8u) | (b.b << 16u) | (b.a << 24u);
                }
            }";
        let (width, height, view) =
            (texture.width(), texture.height(), texture.create_view(&Default::default()));
        let inputs = [wgpu::BindingResource::TextureView(&view)];
        self.compute(
            source,
            &inputs,
            4 * u64::from(width * height),
            [width.div_ceil(8), height.div_ceil(8)],
        )
    }
}
